//! The public property check, on every message of ours.

use rift_messages::{wire::testing::check, *};

/// A test for each message, so that they run side by side and fail by name.
macro_rules! each {
    ($($message:ident),* $(,)?) => {
        $(#[test]
        #[expect(non_snake_case)]
        fn $message() {
            check::<rift_messages::$message>();
        })*

        #[test]
        fn no_message_is_left_out() {
            let names: Vec<_> = Message::CATALOG.messages().iter().map(|message| message.name()).collect();
            assert_eq!(names, [$(stringify!($message)),*]);
        }
    };
}

each! {
    CreateChampion, SpawnBot, SpawnFromBarracks, SpawnUnit, CreateNeutral, SpawnPet, CreateTurret,
    SpawnTurret, CreateFollower, FollowerMaster, SpawnMarker, MarkerMoved, MapProp, MapPropChanged,
    CharacterPreload, TeamChanged, TargetableChanged, ChampionRemoved, BotDebug, BotTargets, BotState,
    EnterSight, EnterLocalSight, EnterTeamSight, LeaveSight, LeaveLocalSight, LeaveTeamSight,
    ParticleEnterTeamSight, ParticleLeaveTeamSight, RegionAdded, RegionAttached, RegionMoved,
    RegionRemoved, FogSet, FogToggled, UnitDied, UnitDiedOnMap, FloatingText, FloatingTextOnMap,
    GoldGained, LevelUp, InventorySnapshot, InventorySnapshotOnMap, InventorySlot, ItemAdded,
    ShopEnabled, SpellSlotChanged, SpellSlotChangedForOwner, SpellCooldown, SpellCharges,
}

#[test]
fn the_set_dispatches_every_variant() {
    wire::testing::Check { cases: 2, seed: 1 }
        .run::<Message>()
        .unwrap_or_else(|failure| panic!("{failure}"));
}
