//! What clients do, build by build. This is the only place outside the layouts that names builds.
//!
//! In each table the first row that has the build counts, and a build in no row is not recorded.
//! `docs/sources.md` lists the places where the sources disagree.

use rift_wire::{Build, Builds, builds};

macro_rules! behaviours {
    ($($(#[$doc:meta])* $name:ident: $ty:ty { $($builds:literal => $value:expr),* $(,)? })*) => {
        /// The rules of one build. `None` means that the sources do not record the rule for it.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Behaviour {
            $($(#[$doc])* pub $name: Option<$ty>,)*
        }

        impl Behaviour {
            /// Looks up every rule for `build`.
            #[must_use]
            pub fn of(build: Build) -> Self {
                use {Clash::*, Copied::*, EffectFor::*, Outcome::*, UnknownTurret::*};
                Self {$($name: look_up(&[$((builds!($builds), $value)),*], build),)*}
            }
        }
    };
}

/// The value of the first row that has `build`.
pub(crate) fn look_up<T: Copy>(rows: &[(Builds, T)], build: Build) -> Option<T> {
    rows.iter().find(|row| row.0.contains(build)).map(|row| row.1)
}

/// What a client does when a message creates an object under an id that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clash {
    /// It stops.
    Stops,
    /// It removes the old object first.
    Replaces,
    /// It does that only if a soft reconnect has marked the old object.
    ReplacesIfMarked,
    /// Both exist, and the id moves to the new one.
    NewWins,
    /// Both exist, and the id stays with the old one.
    OldWins,
    /// Both exist, and both answer to the id.
    BothAnswer,
    /// Both exist; which of them answers is not recorded.
    KeepsBoth,
}

/// What comes of a message that a client cannot make sense of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The client fails.
    Fails,
    /// It does nothing.
    Ignored,
    /// Anything may happen.
    Undefined,
    /// It goes ahead.
    Accepted,
}

/// What a clone gets from its original.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Copied {
    /// Nothing; the two are only linked.
    Link,
    /// Its health and other stats.
    Stats,
    /// Those and its items.
    StatsAndItems,
}

/// When a client uses the effect and spell level of a new pet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectFor {
    /// If the owner is on the client's node.
    OwnersNode,
    /// If the pet is.
    PetsNode,
    /// If the owner is on the client's side.
    OwnersSide,
    /// Never.
    Nobody,
}

/// What a client does with a turret's name that its map lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnknownTurret {
    /// Nothing.
    Nothing,
    /// It removes whatever holds the id.
    RemovesHolder,
    /// It gives the id to the map's last turret, and fails if there is none.
    TakesLast,
}

behaviours! {
    /// Creation over a held id, for the messages and builds that have no row below.
    clash: Clash {
        "0.8.13.26" => Stops,
        "0.9.25.24..1.0.0.61" => NewWins,
        "1.0.0.96, 1.0.0.126, 4.1..4.17, 4.18..4.20" => OldWins,
    }
    /// The same for `CreateChampion`.
    champion_clash: Clash {
        "1.0.0.25..=1.0.0.57, 1.0.0.63..=1.0.0.129, 1.0.0.140, 3.03..4.18, 4.20" => Replaces,
        "1.0.0.61, 1.0.0.132" => KeepsBoth,
        "1.0.0.150" => ReplacesIfMarked,
    }
    /// For `SpawnBot`.
    bot_clash: Clash {
        "1.0.0.126..=1.0.0.129, 1.0.0.140" => BothAnswer,
        "1.0.0.130..1.0.0.140" => KeepsBoth,
        "1.0.0.150" => ReplacesIfMarked,
        "3.03..4.20" => Replaces,
    }
    /// For `SpawnFromBarracks`.
    minion_clash: Clash { "1.0.0.127" => KeepsBoth, "3.10, 4.17, 4.20" => Replaces }
    /// For `SpawnUnit`.
    unit_clash: Clash {
        "1.0.0.63..=1.0.0.86, 1.0.0.97..=1.0.0.124, 1.0.0.129, 3.03.." => Replaces,
        "1.0.0.87..=1.0.0.96, 1.0.0.125..=1.0.0.128, 1.0.0.140" => BothAnswer,
        "1.0.0.61, 1.0.0.132..1.0.0.140" => KeepsBoth,
        "1.0.0.150" => ReplacesIfMarked,
    }
    /// For `CreateNeutral`.
    monster_clash: Clash { "3.10, 4.17, 4.20" => Replaces }
    /// For `SpawnPet`.
    pet_clash: Clash { "..1.0.0.143" => BothAnswer, "1.0.0.143.." => Replaces }
    /// For `CreateTurret`.
    turret_clash: Clash {
        "1.0.0.110..=1.0.0.129, 3.03..4.18, 4.20" => Replaces,
        "1.0.0.150" => ReplacesIfMarked,
    }
    /// For `MapProp`.
    prop_clash: Clash { "1.0.0.126..=1.0.0.127" => BothAnswer, "1.0.0.124..4.18, 4.20" => Replaces }
    /// For `CreateFollower`.
    follower_clash: Clash { "4.17" => Replaces }

    /// Whether every message is dropped until the client has sent `CharacterSelected`.
    waits_for_selection: bool { "..1.0.0.61, 1.0.0.126" => false, "3.10.." => true }
    /// Whether champions and monsters are dropped while the navigation data is not loaded.
    waits_for_navigation: bool { "1.0.0.25..1.0.0.61, 1.0.0.126" => false, "1.0.0.63..4.18" => true }
    /// Whether a resynchronising client drops a `SpawnFromBarracks` for an id that it holds.
    resync_skips_minion: bool { "1.0.0.25..1.0.0.61, 1.0.0.96..=1.0.0.127" => true }
    /// The same for `SpawnUnit`.
    resync_skips_unit: bool { "1.0.0.25..1.0.0.61, 1.0.0.96..=1.0.0.128" => true }
    /// The same for `CreateNeutral`.
    resync_skips_monster: bool { "1.0.0.25..1.0.0.61, 1.0.0.96..=1.0.0.126" => true }
    /// Whether it also drops a `SpawnUnit` with no asset.
    resync_skips_blank_unit: bool { "1.0.0.25..1.0.0.61, 1.0.0.96, 1.0.0.125..=1.0.0.128" => true }
    /// And a `CreateNeutral` with no asset.
    resync_skips_blank_monster: bool { "1.0.0.25..1.0.0.61, 1.0.0.96" => true }
    /// And a `SpawnFromBarracks` whose kind is above 4.
    resync_skips_odd_minion: bool { "1.0.0.25..1.0.0.61, 1.0.0.96, 1.0.0.126..=1.0.0.127" => true }
    /// And a death of a unit that it does not hold.
    resync_skips_death: bool { "1.0.0.25..=1.0.0.57" => true }
    /// The stage of `SoftReconnect` that marks, and the bits of it that are read.
    marking_stage: (u32, u32) {
        "1.0.0.143..3.11, 4.17" => (0, 0b11),
        "1.0.0.143..4.18" => (0, u32::MAX),
        "4.18.." => (1, u32::MAX),
    }

    /// Whether a bot's champion gets a name from the client, in place of the one sent.
    names_bots: bool { "0.9.22.14..=1.0.0.62" => false, "1.0.0.63..4.18" => true }
    /// Whether the name of its own champion becomes the player's.
    renames_player: bool { "0.9.25.24" => false, "1.0.0.25..4.18" => true }
    /// What comes of a minion's kind above 3.
    odd_minion_kind: Outcome {
        "1.0.0.74..=1.0.0.81, 1.0.0.97..=1.0.0.127, 1.0.0.132" => Ignored,
        "..=1.0.0.96" => Undefined,
    }
    /// Whether a minion without a spawn point still removes the holder of its id.
    lost_minion_evicts: bool { "4.20" => true }
    /// Whether the header of `SpawnFromBarracks` must be the new minion.
    header_names_minion: bool { "1.0.0.150..4.18" => true, "4.20" => false }
    /// Whether the `targetable` of a `SpawnUnit` counts.
    spawns_targetable: bool { "1.0.0.129..=1.0.0.142" => true }
    /// What comes of a `SpawnUnit` whose art cannot be loaded.
    unloadable_unit: Outcome {
        "0.8.13.26, 1.0.0.58..=1.0.0.62" => Fails,
        "1.0.0.63..=1.0.0.129, 1.0.0.132.." => Ignored,
    }
    /// And of such a `MapProp`.
    unloadable_prop: Outcome { "1.0.0.126" => Fails }
    /// What a `SpawnUnit` copies from the unit that it is a clone of.
    unit_copies: Copied {
        "..0.9.25.36, 1.0.0.25..=1.0.0.57" => Link,
        "1.0.0.58..=1.0.0.62" => Stats,
        "1.0.0.63..=1.0.0.129, 1.0.0.132.." => StatsAndItems,
    }
    /// The same for `SpawnPet`.
    pet_copies: Copied { "1.0.0.25..=1.0.0.57" => Link, "1.0.0.58..=1.0.0.74" => Stats }

    /// How many times a monster's damage bonus is added.
    monster_damage: i64 { "..1.0.0.103" => 2, "1.0.0.103.." => 1 }
    /// How many times its health bonus is added to its maximum health, and to its health.
    monster_health: (i64, i64) {
        "1.0.0.25..=1.0.0.57" => (3, 3),
        "1.0.0.58..=1.0.0.62" => (3, 1),
        "1.0.0.63..=1.0.0.102" => (2, 2),
        "1.0.0.103.." => (1, 1),
    }
    /// Whether a monster whose camp is unknown founds it where it stands, or else joins none.
    founds_camp: bool { "1.0.0.25..=1.0.0.102" => true, "..4.18" => false }
    /// Whether a monster turns towards its `facing`.
    monster_turns: bool { "..1.0.0.104" => false, "1.0.0.104..4.18, 4.20" => true }

    /// Whether a new pet removes its owner's earlier one, and does not just kill it.
    pet_removes_earlier: bool { "..0.9.25.36" => true, ".." => false }
    /// Whether a pet takes its owner's side, and not one of its own.
    pet_takes_side: bool { "..3.12" => true, "3.12.." => false }
    /// Whether it also takes its owner's sight.
    pet_takes_sight: bool { "1.0.0.25..=1.0.0.74" => false, "..=1.0.0.128" => true }
    /// When its effect counts.
    pet_effect: EffectFor {
        "..1.0.0.128" => OwnersNode,
        "1.0.0.128" => PetsNode,
        "1.0.0.129..1.0.0.144" => OwnersSide,
        "1.0.0.144.." => Nobody,
    }

    /// Whether `CreateTurret` builds a turret, and does not name one of the map's.
    builds_turrets: bool { "0.8.13.26" => true, "0.9.25.24.." => false }
    /// Whether a turret's name must match in case.
    turret_case_counts: bool {
        "0.9.25.24..=1.0.0.109" => false,
        "1.0.0.110..=1.0.0.129, 1.0.0.132..=1.0.0.140, 1.0.0.150, 3.03..4.18, 4.20" => true,
    }
    /// What every turret's name ends in.
    turret_suffix: &'static str { "1.0.0.140.." => "_A" }
    /// What comes of a name that the map lacks.
    unknown_turret: UnknownTurret {
        "0.9.25.24..=1.0.0.109, 1.0.0.150" => Nothing,
        "1.0.0.110..=1.0.0.129, 3.03..4.18, 4.20" => RemovesHolder,
        "1.0.0.132..1.0.0.139, 1.0.0.140" => TakesLast,
    }
    /// Whether naming a dead turret rebuilds it.
    rebuilds_turrets: bool {
        "0.9.25.24..=1.0.0.109" => false,
        "1.0.0.110..=1.0.0.140, 1.0.0.143..4.18" => true,
    }
    /// Whether a turret's second id works in `LevelUp` and the team-sight messages.
    second_id_works: bool { "0.9.25.24..4.1" => true, "4.17" => false }

    /// Whether new scenery takes over scenery of the same name, and an active prop faces along its
    /// rotation.
    props_have_kinds: bool { "1.0.0.110..1.0.0.124" => false, "1.0.0.124..4.18" => true }
    /// Whether the ninth byte of a prop change's name is read again as a count of effects.
    rereads_prop_name: bool { "1.0.0.110..1.0.0.124" => true, "1.0.0.124.." => false }
    /// Whether an animation's `option` removes the prop afterwards.
    animation_removes: bool { "1.0.0.126..=1.0.0.127" => false, "1.0.0.124.." => true }
    /// Whether an animation's start and length must both be zero or both not.
    animation_needs_both_times: bool { "4.18.." => true }

    /// Whether a client reads a champion's or minion's `EnterSight` to its end, whatever its length.
    reads_whole_sight: bool {
        "0.8.13.26" => false,
        "0.9.22.14..3.01, 3.10, 4.1, 4.10..4.20" => true,
    }
    /// Whether it reads the body of `EnterSight` at all.
    reads_sight_body: bool { "0.8.13.26" => false, "0.9.22.14.." => true }
    /// Whether that body replaces the unit's items.
    sight_states_items: bool { "..1.0.0.97" => false, "1.0.0.97.." => true }
    /// Whether it reads the vitals of a unit's `EnterLocalSight`, whatever its length.
    reads_whole_local_sight: bool { "1.0.0.142..3.01" => true }
    /// Whether it ignores those vitals and just reveals the unit.
    local_sight_only_reveals: bool { "..1.0.0.61" => true, "1.0.0.61.." => false }
    /// Whether it keeps health between zero and the maximum.
    clamps_health: bool { "1.0.0.61..1.0.0.128" => true }
    /// Whether, for a unit it holds, it takes carried messages there for the vitals.
    misreads_carried_vitals: bool { "1.0.0.138..1.0.0.142" => true }
    /// Whether `LeaveLocalSight` hides a unit.
    local_leave_hides: bool { "..0.9.25.36, 3.10.." => true, "1.0.0.58..1.0.0.127" => false }
    /// Whether a create message may travel inside `EnterSight`.
    carries_creation: bool { "..1.0.0.138" => false, "1.0.0.138.." => true }
    /// Whether the `targetable` of a view counts.
    heeds_targetable: bool { "1.0.0.138..1.0.0.143" => true }
    /// Whether four messages have a second form, for a narrower audience.
    has_narrow_forms: bool { "..4.20" => false, "4.20" => true }
    /// The most points that a path may have.
    longest_path: usize { "..1.0.0.58" => 32767, "1.0.0.58..1.0.0.83" => 2048 }
    /// What comes of a `ParticleLeaveTeamSight` that names some other kind of object.
    not_a_particle: Outcome { "1.0.0.126, 1.0.0.140" => Fails }
    /// Whether floating text needs its unit in local sight as well.
    text_needs_local_sight: bool { "4.17" => true }

    /// Whether `EnterSight` restates the layers of a unit's model.
    sight_states_layers: bool { "..1.0.0.138" => false, "1.0.0.138.." => true }
    /// Whether `AppearancePopped` takes off every layer.
    pop_clears_layers: bool { "..1.0.0.128" => true, "1.0.0.128.." => false }
    /// Whether `SpellLevel` adds one to a spell's rank, and does not set it.
    spell_level_adds: bool { "..4.5" => true, "4.5.." => false }
    /// Whether there is a `WaypointGroup`, and sync ids are compared.
    has_path_groups: bool { "0.8.13.26" => false, "0.9.22.14.." => true }
    /// Whether the path of a unit that is not held makes it misread the rest of the group.
    unheld_path_garbles: bool { "1.0.0.96..1.0.0.141" => true }
    /// Whether its paths are on the map's grid.
    paths_on_grid: bool { "..1.0.0.81" => false, "1.0.0.81.." => true }
    /// Whether a champion that returns to life is put where the message says.
    return_places: bool { "..1.0.0.110" => false, "1.0.0.110.." => true }
    /// Whether there is a `ForceDeath`.
    has_forced_death: bool { "..1.0.0.103" => false, "1.0.0.103.." => true }
    /// Whether a `Reconnected` that names the client has it catch up until `ResyncEnded`.
    resynchronises: bool { "0.9.22.14..1.0.0.143" => true, ".." => false }

    /// The region id that means "make one up".
    anonymous_region: u32 { "..1.0.0.128" => 0, "1.0.0.128..4.1" => u32::MAX }
    /// Whether a region that repeats a live one in all but its id and lifetime only renews that.
    merges_regions: bool { "..1.0.0.128" => true, "1.0.0.128..4.1" => false }
    /// Whether a second region under one id leaves the first beyond reach.
    strands_regions: bool { "0.8.13.26" => true }
    /// Whether a lifetime of zero lasts for ever, and does not end at once.
    zero_lifetime_lasts: bool { "..3.11" => false, "4.1.." => true }
    /// Whether a region's audience is a side's index.
    audience_is_side: bool { "..1.0.0.128" => true, "1.0.0.128..4.1" => false }
    /// What comes of a region that is not a circle.
    odd_region_shape: Outcome { "4.1..4.20" => Ignored, "4.20" => Accepted }
    /// What comes of a region attached to a unit that is not held.
    loose_region: Outcome {
        "0.8.13.26" => Fails,
        "0.9.22.14..1.0.0.128" => Ignored,
        "1.0.0.128..4.1" => Accepted,
    }
    /// What comes of removing an unknown region.
    unknown_region_removed: Outcome { "1.0.0.126..4.20" => Ignored }
    /// And of moving one.
    unknown_region_moved: Outcome { "4.1..4.20" => Fails }

    /// Whether a death needs a killer to take effect.
    death_needs_killer: bool {
        "0.8.13.26, 0.9.25.24, 1.0.0.25..1.0.0.141, 1.0.0.147..3.01, 3.03..3.14, 4.17, 4.20" => true,
    }
    /// Whether a unit that dies as a zombie lives on.
    zombie_lives: bool { "4.17" => true }
    /// The seconds after which a client removes a dead minion, monster or pet.
    corpse_lasts: f32 { "4.1..4.20" => 4.0 }
    /// Whether `LevelUp` counts for champions only.
    only_champions_level: bool { "..3.11" => true, "4.1.." => false }
    /// How many entries of a snapshot are read, after every slot has been emptied.
    snapshot_reads: usize { "4.20" => 9 }
    /// How many of a champion's slots hold what it buys. The seventh is the trinket's.
    bought_slots: u8 { "..3.14" => 6, "3.14.." => 7 }
    /// The highest slot that `InventorySlot` can set.
    last_item_slot: u8 { "1.0.0.97..3.14" => 37, "4.1..4.5, 4.20" => 38, "4.17" => 39 }
}
