//! The set of all our messages.

use rift_wire::layout;

#[allow(clippy::wildcard_imports, reason = "the list below names them all")]
use crate::{
    combat::*, communication::*, events::*, interface::*, joining::*, movement::*, replication::*,
    shop::*, spells::*, units::*, vision::*,
};

/// Any message, from either end and on any channel. The largest, which are also rare, are boxed.
#[layout(set)]
pub enum Message {
    CreateChampion,
    SpawnBot,
    SpawnFromBarracks,
    SpawnUnit,
    CreateNeutral(Box<CreateNeutral>),
    SpawnPet,
    CreateTurret,
    SpawnTurret,
    CreateFollower,
    FollowerMaster,
    SpawnMarker,
    MarkerMoved,
    MapProp,
    MapPropChanged,
    CharacterPreload,
    TeamChanged,
    TargetableChanged,
    ChampionRemoved,
    BotDebug(Box<BotDebug>),
    BotTargets,
    BotState,

    EnterSight,
    EnterLocalSight,
    EnterTeamSight,
    LeaveSight,
    LeaveLocalSight,
    LeaveTeamSight,
    ParticleEnterTeamSight,
    ParticleLeaveTeamSight,
    RegionAdded,
    RegionAttached,
    RegionMoved,
    RegionRemoved,
    FogSet,
    FogToggled,

    UnitDied,
    UnitDiedOnMap,
    FloatingText,
    FloatingTextOnMap,
    GoldGained,
    LevelUp,
    InventorySnapshot,
    InventorySnapshotOnMap,
    InventorySlot,
    ItemAdded,
    ShopEnabled,
    SpellSlotChanged,
    SpellSlotChangedForOwner,
    SpellCooldown,
    SpellCharges,

    Register,
    Registered,
    Roster,
    VersionSync(Box<VersionSync>),
    Chat,
    MoveOrder,
    SpellCastAnswer,
    Replication,
    ChampionStats,
    HealthBar,
    ClientEvent,
    WorldEvent,
    DeathHistory,
}

impl Message {
    /// The messages that this one carries.
    #[must_use]
    pub fn carried(&self) -> &[Self] {
        match self {
            Self::EnterSight(message) => &message.messages,
            Self::EnterLocalSight(message) => &message.messages,
            _ => &[],
        }
    }
}
