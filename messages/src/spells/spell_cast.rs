use rift_wire::{NetId, Vec3, layout};

use crate::NameHash;

/// Starts a unit's cast of a spell.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 36, "1.0.0.103" => 37, "1.0.0.107" => 38, "1.0.0.110" => 180, "1.0.0.111" => 181,
    "1.0.0.117" => 182, "1.0.0.119" => 183, "1.0.0.124" => 187, "1.0.0.125" => 188,
    "1.0.0.126" => 189, "1.0.0.132" => 190, "1.0.0.135" => 192, "1.0.0.136" => 190,
    "1.0.0.138" => 192, "1.0.0.139" => 191, "1.0.0.141" => 193, "1.0.0.144" => 181,
    "1.0.0.150" => 178, "3.01" => 181, "4.1" => 180, "4.11" => 181,
])]
#[layout(builds = "..1.0.0.147")]
#[layout(builds = "1.0.0.147..", fields(sync_id, u8 { ends_charge }, cast))]
pub struct SpellCastAnswer {
    /// The unit that casts.
    #[layout(header)]
    pub unit: NetId,
    /// Its movement sync id, which decides whether the client corrects its place.
    #[layout(builds = "1.0.0.81..")]
    pub sync_id: u32,
    /// Whether this releases a spell that the unit has been charging.
    #[layout(builds = "1.0.0.138..")]
    pub ends_charge: bool,
    /// The cast.
    pub cast: SpellCast,
}

/// One cast of a spell or a basic attack.
#[layout(fields(size(self): u16, spell, id, level, attack_speed, caster, chain_owner, package, missile,
    target, target_end, hits, cast_time, extra_cast_time, total_time, cooldown, started_at,
    u8 { basic_attack, second_basic_attack, forced, overrides_aim, clicked },
    slot, cost, launch, charges_used, recharge_time, applies_recharge))]
pub struct SpellCast {
    /// The spell.
    pub spell: NameHash,
    /// The id by which later messages name this cast.
    pub id: NetId,
    /// The spell's rank, where the first is zero.
    pub level: u8,
    /// How many times its base rate the caster attacks at.
    pub attack_speed: f32,
    /// The unit that casts.
    pub caster: NetId,
    /// The unit that gets the credit. Real servers of 1.0.0.136 and 3.8.0.154 put a new id here,
    /// which on the latter is the missile's.
    pub chain_owner: NetId,
    /// The set of art and sounds.
    #[layout(builds = "3.11..")]
    pub package: NameHash,
    /// The id that its missile is to have, if it has one.
    #[layout(builds = "3.13..")]
    pub missile: NetId,
    /// The point that it is aimed at.
    pub target: Vec3,
    /// The far end of an aim that is dragged. It means nothing in a basic attack.
    pub target_end: Vec3,
    /// The units that it hits. A 4.17 client takes up to 32.
    #[layout(len = u8)]
    pub hits: Vec<SpellHit>,
    /// Seconds before it goes off.
    pub cast_time: f32,
    /// Seconds on top of that.
    pub extra_cast_time: f32,
    /// Seconds from start to finish.
    pub total_time: f32,
    /// Seconds until it can be cast again.
    pub cooldown: f32,
    /// When it began, in seconds.
    #[layout(builds = "1.0.0.61..")]
    pub started_at: f32,
    /// Whether it is a basic attack.
    pub basic_attack: bool,
    /// Whether it is the second of two swings.
    pub second_basic_attack: bool,
    /// Whether it happens without an order from whoever controls the caster.
    #[layout(builds = "1.0.0.72..")]
    pub forced: bool,
    /// Whether `target` takes the place of the caster's own aim.
    #[layout(builds = "1.0.0.79..")]
    pub overrides_aim: bool,
    /// Whether the player used the spell's button. A client ignores it.
    #[layout(builds = "1.0.0.79..")]
    pub clicked: bool,
    /// The spell's slot.
    pub slot: u8,
    /// How much of the caster's resource it takes.
    pub cost: f32,
    /// Where its missile starts.
    pub launch: Vec3,
    /// How many charges it takes.
    #[layout(builds = "3.8.0.154..")]
    pub charges_used: i32,
    /// Seconds until one comes back.
    #[layout(builds = "3.8.0.154..")]
    pub recharge_time: f32,
    /// Whether the slot's wait for a charge grows to `recharge_time`.
    #[layout(builds = "3.8.0.154..3.11")]
    pub applies_recharge: bool,
}

/// A unit that a cast hits.
#[layout]
pub struct SpellHit {
    /// The unit.
    pub unit: NetId,
    /// Where it is hit.
    #[layout(builds = "1.0.0.119..4.17")]
    pub at: Vec3,
    /// How the hit lands. The values are not recorded; real servers nearly always send zero.
    pub result: u8,
}
