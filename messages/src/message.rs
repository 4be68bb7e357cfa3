//! The set of all our messages.

use rift_wire::layout;

#[allow(clippy::wildcard_imports, reason = "the list below names them all")]
use crate::{
    combat::*, communication::*, effects::*, interface::*, joining::*, movement::*,
    objectives::*, r#match::*, replication::*, shop::*, spectating::*, spells::*, units::*, vision::*, votes::*,
};

/// Any message, from either end and on any channel. The largest, which are also rare, are boxed.
#[layout(set)]
#[rustfmt::skip]
pub enum Message {
    // Units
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

    // Vision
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

    // Movement
    MoveOrder,

    // Combat
    UnitDied,
    UnitDiedOnMap,
    DeathHistory,

    // Spells
    SpellSlotChanged,
    SpellSlotChangedForOwner,
    SpellCooldown,
    SpellCharges,
    SpellCastAnswer,

    // Effects

    // Replication
    Replication,
    TransientAck,
    ValueGroup0,
    ValueGroup1,
    ValueGroup2,
    ValueGroup3,
    GoldGained,
    GoldEarned,
    GoldRedirect,
    GoldSourcesLog,
    ExperienceGained,
    LevelUp,
    LevelCap,
    HealthBar,
    ShieldAdded,
    ResourceDisplay,
    ResourceKindChanged,
    ChampionStats,
    MinionKillCount,
    MultikillCount,
    ScoreAdded,
    StatisticIncremented,

    // Shop
    InventorySnapshot,
    InventorySnapshotOnMap,
    InventorySlot,
    ItemAdded,
    ShopEnabled,

    // Objectives
    WorldEvent,

    // Interface
    FloatingText,
    FloatingTextOnMap,
    ClientEvent,

    // Communication
    Chat,

    // Votes

    // Joining
    Register,
    Registered,
    Roster,
    VersionSync(Box<VersionSync>),

    // Match

    // Spectating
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
