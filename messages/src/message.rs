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
    PlaceTurret(Box<PlaceTurret>),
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
    Attack,
    AttackFrom,
    StopAttack,
    AttackSpeedBounds,
    AttackIndicators,
    GroundAttackMode,
    HoverIndicator,
    HoverTarget,
    TargetUnit,
    TargetHeldChampion,
    UseObject,
    Damage,
    UnitDied,
    UnitDiedOnMap,
    ChampionDied,
    ForceDeath,
    DeathTimer,
    DeathHistory,
    GreyscaleWhenDead,
    Respawned,
    Revived,
    BuildingDied,
    InhibitorState,

    // Spells
    CastSpell,
    SpellCharge,
    SpellCastAnswer,
    Autocast,
    AutocastReport,
    SpellInSlot,
    SpellSlotChanged,
    SpellSlotChangedForOwner,
    SpellToggled,
    SpellCostChanged,
    SpellCooldown,
    CooldownSet,
    SpellCharges,
    SpellNumbers,
    UpgradeSpell,
    SpellUpgraded,
    SpellLevel,
    SpellRankLimits,
    CancelTargeting,
    CursorRings,
    SpellTargeterShown,
    SpellTargeterHidden,
    MissileLaunched,
    MissileState(Box<MissileState>),
    MissileRetarget,
    MissileSpeed,
    BounceMissile,
    ChainTargets,
    MissileHits,
    DestroyMissile,
    MissileReport(Box<MissileReport>),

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
    Loadout,
    InventorySnapshot,
    InventorySnapshotOnMap,
    InventorySlot,
    BuyItem,
    ItemAdded,
    RemoveItem,
    RemoveItemAnswer,
    SwapItems,
    SwapItemsAnswer,
    ItemUsed,
    ItemCharges,
    ShopUndo,
    ShopUndoCount,
    ItemSubstitution,
    SubstitutionCleared,
    ShopEnabled,
    TutorialShopOpened,
    CloseShop,

    // Objectives
    CampMarker,
    CampOpened(Box<CampOpened>),
    CampCleared,
    CampTimer,
    CapturePointChanged,
    CapturePointValue,
    RespawnPoint,
    TeamScore,
    DragonBuffCount,
    AscendedUnit,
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
