//! Every message, with who may hear it and what it leaves behind.
//!
//! A row is `Name: audience, trace;`, and becomes a variant of `Message`.
//!
//! - The audience is an `Address` from `audience.rs`. The server sends by it, and the client's
//!   model checks by it.
//! - The trace is a `Trace` from `trace.rs`: what a client that comes later still has to be told.
//!   Most messages leave nothing (`Passes`), or hold until the next of their kind (`Sets(own(0))`).
//! - In both, `it` is the message. In a trace, `rules` is the build's `Behaviour`, and `own(n)` is
//!   a key that only this kind of message uses, with `n` for its slot or the like.
//! - `Name(Box)` keeps a large and rare message from making every `Message` as large.

use super::declare::{cell, messages};
use crate::{
    audience::{
        Address::{AnyClient, ByGame, ByObject, BySight, Only, Server, Usually},
        Hearers::{Holders, Owner, Seers, Watchers},
        if_any,
    },
    trace::{
        Key, Topic,
        Trace::{Amends, Clears, ClearsAll, Counts, Flips, Modelled, Passes, Sets},
        aspect, bar_change, pair, prop_change, side, slot, text, variant,
    },
};
#[allow(clippy::wildcard_imports, reason = "the table names them all")]
use crate::{
    combat::*, communication::*, effects::*, interface::*, joining::*, r#match::*, movement::*,
    objectives::*, replication::*, shop::*, spectating::*, spells::*, units::*, vision::*,
    votes::*,
};

messages! {
    |it, own, rules|

    // Units
    CreateChampion:           BySight,                        Modelled;
    SpawnBot:                 BySight,                        Modelled;
    SpawnFromBarracks:        BySight,                        Modelled;
    SpawnUnit:                BySight,                        Modelled;
    CreateNeutral(Box):       BySight,                        Modelled;
    SpawnPet:                 BySight,                        Modelled;
    CreateTurret:             BySight,                        Modelled;
    PlaceTurret(Box):         BySight,                        Modelled;
    SpawnTurret:              BySight,                        Modelled;
    CreateFollower:           ByObject,                       Modelled;
    FollowerMaster:           ByObject,                       Modelled;
    SpawnMarker:              BySight,                        Modelled;
    MarkerMoved:              Usually(it.marker, Seers),      Sets(own(0));
    MapProp:                  BySight,                        Modelled;
    MapPropChanged:           Only(it.prop, Holders),         prop_change(it).map_or(Passes, |index| Sets(own(index)));
    CharacterPreload:         ByGame,                         Sets(own(pair(text(it.character.as_bytes()), it.skin.cast_unsigned())));
    TeamChanged:              BySight,                        Modelled;
    TargetableChanged:        Only(it.unit, Holders),         Sets(own(0));
    ChampionRemoved:          BySight,                        Modelled;
    BotDebug(Box):            Usually(it.unit, Seers),        Passes;
    BotTargets:               Usually(it.unit, Seers),        Passes;
    BotState:                 Usually(it.unit, Seers),        Passes;

    // Vision
    EnterSight:               BySight,                        Modelled;
    EnterLocalSight:          BySight,                        Modelled;
    EnterTeamSight:           BySight,                        Modelled;
    LeaveSight:               BySight,                        Modelled;
    LeaveLocalSight:          BySight,                        Modelled;
    LeaveTeamSight:           BySight,                        Modelled;
    ParticleEnterTeamSight:   BySight,                        Modelled;
    ParticleLeaveTeamSight:   BySight,                        Modelled;
    RegionAdded:              ByObject,                       Modelled;
    RegionAttached:           ByObject,                       Modelled;
    RegionMoved:              ByObject,                       Modelled;
    RegionRemoved:            ByObject,                       Modelled;
    FogSet:                   ByGame,                         Sets(Key(Topic::Fog, 0));
    FogToggled:               ByGame,                         Flips(Topic::Fog);

    // Movement
    MoveOrder:                Server,                         Passes;
    WaypointGroup:            ByObject,                       Modelled;
    WaypointGroupAtSpeed:     ByObject,                       Modelled;
    WaypointAck:              Server,                         Passes;
    Path:                     Usually(it.unit, Seers),        Modelled;
    PathWithSpeed:            Usually(it.unit, Seers),        Modelled;
    UnitStopped:              Usually(it.unit, Seers),        Modelled;
    FaceDirection:            Usually(it.unit, Seers),        Modelled;
    FacePosition:             Server,                         Passes;
    UnitLookAt:               Usually(it.unit, Seers),        Sets(own(0));
    DrawPathMode:             Only(it.champion, Owner),       Sets(own(0));
    DrawPath:                 Server,                         Passes;
    MovementBounds:           ByGame,                         Sets(own(0));
    NavigationFlags:          ByGame,                         Sets(own(0));

    // Combat
    Attack:                   Usually(it.attacker, Seers),    Passes;
    AttackFrom:               Usually(it.attacker, Seers),    Passes;
    StopAttack:               Usually(it.unit, Seers),        Passes;
    AttackSpeedBounds:        Usually(it.unit, Seers),        Sets(own(pair(it.sets_ceiling.into(), it.sets_floor.into())));
    AttackIndicators:         Usually(it.champion, Owner),    Sets(own(0));
    GroundAttackMode:         Usually(it.champion, Owner),    Sets(own(0));
    HoverIndicator:           Usually(it.unit, Seers),        Sets(own(0));
    HoverTarget:              Usually(it.unit, Seers),        Sets(own(0));
    TargetUnit:               Usually(it.attacker, Seers),    Sets(own(0));
    TargetHeldChampion:       ByGame,                         Passes;
    UseObject:                Server,                         Passes;
    Damage:                   Usually(it.target, Seers),      Passes;
    UnitDied:                 Only(it.unit, Holders),         Modelled;
    UnitDiedOnMap:            Only(it.unit, Seers),           Modelled;
    ChampionDied:             Usually(it.champion, Holders),  Modelled;
    ForceDeath:               Usually(it.unit, Seers),        Modelled;
    DeathTimer:               Usually(it.champion, Holders),  Sets(Key(Topic::DeathTimer, 0));
    DeathHistory:             ByGame,                         Passes;
    GreyscaleWhenDead:        Only(it.champion, Owner),       Sets(own(0));
    Respawned:                Usually(it.champion, Seers),    Modelled;
    Revived:                  Usually(it.champion, Seers),    Modelled;
    BuildingDied:             Usually(it.building, Holders),  Modelled;
    InhibitorState:           Usually(it.inhibitor, Holders), Modelled;

    // Spells
    CastSpell:                Server,                         Passes;
    SpellCharge:              Server,                         Passes;
    SpellCastAnswer:          Usually(it.unit, Seers),        Passes;
    Autocast:                 Usually(it.unit, Seers),        Sets(own(0));
    AutocastReport:           Server,                         Passes;
    SpellInSlot:              Usually(it.unit, Seers),        Sets(own(slot(it.slot.into(), it.summoner_spell)));
    SpellSlotChanged:         Only(it.unit, Holders),         Sets(Key(Topic::SpellSlot, aspect(&it.spell)));
    SpellSlotChangedForOwner: Only(it.unit, Owner),           Sets(Key(Topic::OwnSpellSlot, aspect(&it.spell)));
    SpellToggled:             Usually(it.unit, Owner),        Sets(own(it.slot.into()));
    SpellCostChanged:         Only(it.champion, Owner),       Sets(own(pair((it.kind == SpellCostKind::Flat).into(), it.slot.cast_unsigned())));
    SpellCooldown:            Only(it.unit, Owner),           Sets(own(slot(it.slot.into(), it.summoner_spell)));
    CooldownSet:              Server,                         Passes;
    SpellCharges:             Only(it.unit, Owner),           Sets(own(slot(it.slot, it.summoner_spell)));
    SpellNumbers:             ByObject,                       if it.entries.len() == 1 {
                                                                  Sets(own(it.entries[0].slot.into()))
                                                              } else {
                                                                  Modelled
                                                              };
    UpgradeSpell:             Server,                         Passes;
    SpellUpgraded:            Usually(it.unit, Holders),      Sets(Key(Topic::SpellRank, it.slot.into()));
    SpellLevel:               Usually(it.unit, Seers),        if rules.units.spell_level_adds == Some(true) {
                                                                  Counts(Key(Topic::SpellLevel, it.slot.into()))
                                                              } else {
                                                                  Sets(Key(Topic::SpellLevel, it.slot.into()))
                                                              };
    SpellRankLimits:          Only(it.champion, Owner),       Sets(own(0));
    CancelTargeting:          Usually(it.unit, Owner),        Passes;
    CursorRings:              Only(it.champion, Owner),       Sets(own(0));
    SpellTargeterShown:       Only(it.champion, Owner),       Sets(Key(Topic::Targeter, it.slot.cast_unsigned().into()));
    SpellTargeterHidden:      Usually(it.champion, Owner),    Clears(Key(Topic::Targeter, it.slot.cast_unsigned().into()));
    MissileLaunched:          Usually(it.caster, Seers),      Passes;
    MissileState(Box):        ByObject,                       Modelled;
    MissileRetarget:          ByObject,                       Modelled;
    MissileSpeed:             ByObject,                       Modelled;
    BounceMissile:            ByObject,                       Modelled;
    ChainTargets:             ByObject,                       Passes;
    MissileHits:              ByObject,                       Passes;
    DestroyMissile:           ByObject,                       Modelled;
    MissileReport(Box):       Server,                         Passes;

    // Effects
    EffectAdded:              Usually(it.unit, Seers),        Sets(Key(Topic::Effect, it.slot.into()));
    EffectCount:              Usually(it.unit, Seers),        Amends(Key(Topic::Effect, it.slot.into()));
    EffectReplaced:           Usually(it.unit, Seers),        Amends(Key(Topic::Effect, it.slot.into()));
    EffectCounter:            Usually(it.unit, Seers),        Sets(Key(Topic::EffectCounter, it.slot.into()));
    EffectRemoved:            Usually(it.unit, Seers),        Clears(Key(Topic::Effect, it.slot.into()));
    EffectAddedGroup:         ByObject,                       Modelled;
    EffectCountGroup:         ByObject,                       Modelled;
    EffectReplacedGroup:      ByObject,                       Modelled;
    EffectRemovedGroup:       ByObject,                       Modelled;
    ParticlesCreated:         ByObject,                       Modelled;
    KillParticle:             ByObject,                       Modelled;
    ParticleSource:           Usually(it.unit, Seers),        Sets(own(it.slot.into()));
    EmitterPause(Box):        ByGame,                         Sets(own(text(it.group.as_bytes()).into()));
    PlayAnimation:            Usually(it.unit, Seers),        if it.locked && (it.looped || it.hold_last_frame) {
                                                                  Sets(Key(Topic::Animation, 0))
                                                              } else {
                                                                  Passes
                                                              };
    StopAnimation:            Usually(it.unit, Seers),        Clears(Key(Topic::Animation, 0));
    PauseAnimation:           Usually(it.unit, Seers),        Sets(own(0));
    AnimationAdvanced:        Usually(it.unit, Seers),        Passes;
    AnimationUnlocked:        Usually(it.unit, Seers),        Clears(Key(Topic::Animation, 0));
    AnimationOverrides:       Usually(it.unit, Seers),        Sets(own(0));
    AppearancePushed:         Usually(it.unit, Seers),        Sets(Key(Topic::Layer, it.layer.into()));
    AppearancePopped:         Usually(it.unit, Seers),        if rules.units.pop_clears_layers == Some(true) {
                                                                  ClearsAll(Topic::Layer)
                                                              } else {
                                                                  Clears(Key(Topic::Layer, it.layer.into()))
                                                              };
    AppearanceCleared:        Usually(it.unit, Seers),        ClearsAll(Topic::Layer);
    VoiceOverride:            Usually(it.unit, Seers),        Sets(own(0));
    FadeTo:                   Usually(it.unit, Seers),        Sets(Key(Topic::Fade, it.fade.cast_unsigned().into()));
    FadeRemoved:              Usually(it.unit, Seers),        Clears(Key(Topic::Fade, it.fade.cast_unsigned().into()));
    FadeMinions:              ByGame,                         Sets(own(side(it.side).into()));
    ScreenTint:               ByGame,                         Sets(own(side(it.side).into()));
    NexusIdle:                ByGame,                         Sets(own(0));
    NexusSkin:                ByGame,                         Sets(own(side(it.side).into()));

    // Replication
    Replication:              ByObject,                       Modelled;
    TransientAck:             Server,                         Passes;
    ValueGroup0:              Usually(it.unit, Owner),        Amends(own(0));
    ValueGroup1:              Usually(it.unit, Seers),        Amends(own(0));
    ValueGroup2:              Usually(it.unit, Seers),        Amends(own(0));
    ValueGroup3:              Usually(it.unit, Seers),        Amends(own(0));
    GoldGained:               Only(it.unit, Owner),           Passes;
    GoldEarned:               Usually(it.champion, Owner),    Amends(own(0));
    GoldRedirect:             Usually(it.unit, Seers),        Sets(own(0));
    GoldSourcesLog:           ByGame,                         Passes;
    ExperienceGained:         Usually(it.unit, Owner),        Passes;
    LevelUp:                  Only(it.unit, Seers),           Sets(own(0));
    LevelCap:                 Usually(it.champion, Owner),    Sets(own(0));
    HealthBar:                Only(it.unit, Holders),         Sets(own(bar_change(it)));
    ShieldAdded:              Usually(it.unit, Seers),        Amends(own(pair(it.physical.into(), it.magical.into())));
    ResourceDisplay:          Usually(it.unit, Seers),        Sets(own(0));
    ResourceKindChanged:      Usually(it.unit, Seers),        Sets(own(0));
    ChampionStats(Box):       Only(it.champion, Holders),     Sets(Key(Topic::Stats, 0));
    MinionKillCount:          Usually(it.champion, Seers),    Counts(Key(Topic::MinionKills, 0));
    MultikillCount:           ByGame,                         Passes;
    ScoreAdded:               Usually(it.champion, Holders),  Amends(own(variant(&it.category)));
    StatisticIncremented:     Usually(it.champion, Seers),    Counts(own(variant(&it.statistic)));

    // Shop
    Loadout:                  Usually(it.champion, Holders),  Sets(own(0));
    InventorySnapshot:        Only(it.unit, Holders),         Modelled;
    InventorySnapshotOnMap:   Only(it.unit, Seers),           Modelled;
    InventorySlot:            Only(it.unit, Seers),           Modelled;
    BuyItem:                  Server,                         Passes;
    ItemAdded:                Only(it.unit, Seers),           Modelled;
    RemoveItem:               Server,                         Passes;
    RemoveItemAnswer:         Usually(it.unit, Seers),        Modelled;
    SwapItems:                Server,                         Passes;
    SwapItemsAnswer:          Usually(it.unit, Seers),        Modelled;
    ItemUsed:                 Usually(it.unit, Seers),        Modelled;
    ItemCharges:              Usually(it.unit, Seers),        Modelled;
    ShopUndo:                 Server,                         Passes;
    ShopUndoCount:            Usually(it.champion, Owner),    Sets(own(0));
    ItemSubstitution:         Usually(it.champion, Owner),    Sets(Key(Topic::Substitution, it.original.0.into()));
    SubstitutionCleared:      Usually(it.champion, Owner),    Clears(Key(Topic::Substitution, it.original.0.into()));
    ShopEnabled:              Usually(it.champion, Owner),    Sets(own(0));
    TutorialShopOpened:       Server,                         Passes;
    CloseShop:                ByGame,                         Passes;

    // Objectives
    CampMarker:               ByGame,                         Sets(own(it.camp.into()));
    CampOpened(Box):          ByGame,                         Sets(own(it.camp.into()));
    CampCleared:              ByGame,                         Sets(own(pair(it.camp, it.for_order.into())));
    CampTimer:                ByGame,                         Sets(own(it.timer.0.into()));
    CapturePointChanged:      Usually(it.unit, Holders),      Sets(own(it.point.into()));
    CapturePointValue:        ByGame,                         Sets(own(it.point.into()));
    RespawnPoint:             ByGame,                         Sets(own(pair((it.action == RespawnPointAction::Offer).into(), it.point.into())));
    TeamScore:                ByGame,                         Sets(own(side(it.side).into()));
    DragonBuffCount:          ByGame,                         Sets(own(pair(side(it.side), it.counter)));
    AscendedUnit:             ByGame,                         Sets(own(0));
    WorldEvent:               ByGame,                         Passes;

    // Interface
    FloatingText:             Only(it.unit, Watchers),        Passes;
    FloatingTextOnMap:        Only(it.unit, Watchers),        Passes;
    ClientEvent:              ByGame,                         Passes;
    UnitText(Box):            Usually(it.unit, Watchers),     Passes;
    Announcement:             ByGame,                         Passes;
    AfkWarning:               ByGame,                         Passes;
    Situation:                Usually(it.champion, Owner),    Passes;
    DebugHidden:              ByGame,                         Passes;
    Camera:                   Server,                         Passes;
    CameraAck:                AnyClient,                      Passes;
    CameraLockSet:            ByGame,                         Passes;
    CameraLock:               Server,                         Passes;
    CameraBehaviour:          Usually(it.champion, Owner),    Passes;
    MoveCamera:               if_any(it.champion, Owner),     Passes;
    ZoomReport:               Server,                         Passes;
    InputLock:                ByGame,                         Sets(Key(Topic::Controls, it.controls.bits().into()));
    InputLockToggled:         ByGame,                         Flips(Topic::Controls);
    SelectObject:             Server,                         Passes;
    MinimapIcon(Box):         Usually(it.unit, Seers),        Sets(own(pair(it.change_icon.into(), it.change_border.into())));
    UnitHighlighted:          Usually(it.unit, Seers),        Sets(Key(Topic::Highlight, 0));
    UnitHighlightRemoved:     Usually(it.unit, Seers),        Clears(Key(Topic::Highlight, 0));
    UiHighlight:              ByGame,                         Sets(own(variant(&it.element)));
    HudHighlighted:           ByGame,                         Sets(own(variant(&it.part) ^ pair(it.element.0.into(), it.number.into())));
    HudHighlightToggled:      ByGame,                         Sets(own(variant(&it.part) ^ pair(it.element.0.into(), it.number.into())));
    QuestUpdated(Box):        ByGame,                         Sets(own(pair((it.action == QuestAction::Activate).into(), it.quest.cast_unsigned())));
    QuestEvent:               Server,                         Passes;
    TipShown(Box):            Usually(it.champion, Owner),    Passes;
    TipEvent:                 Server,                         Passes;
    TutorialPopup(Box):       ByGame,                         Passes;
    TutorialPopupClosed:      Server,                         Passes;
    TutorialChatLine(Box):    ByGame,                         Passes;
    ObjectiveShown(Box):      ByGame,                         Sets(Key(Topic::Objective, 0));
    ObjectiveReplaced(Box):   ByGame,                         Sets(Key(Topic::Objective, 0));
    ObjectiveHidden:          ByGame,                         Sets(Key(Topic::Objective, 0));
    SideTextShown(Box):       ByGame,                         Sets(Key(Topic::SideText, 0));
    SideTextRefreshed(Box):   ByGame,                         Sets(Key(Topic::SideText, 1));
    SideTextHidden:           ByGame,                         Sets(Key(Topic::SideText, 0));

    // Communication
    Chat:                     AnyClient,                      Passes;
    SystemMessage(Box):       AnyClient,                      Passes;
    ChatAllowance:            AnyClient,                      Passes;
    MapPing:                  Server,                         Passes;
    PingPlaced:               ByGame,                         Passes;
    PlayEmote:                Server,                         Passes;
    EmotePlayed:              Usually(it.champion, Seers),    Passes;
    ContextEmote:             Usually(it.champion, Seers),    Passes;
    VoiceCommand:             Usually(it.champion, Seers),    Passes;
    VoiceEvent(Box):          if_any(it.speaker, Seers),      Passes;
    VoiceEventDone:           Server,                         Passes;
    SoundPlayed(Box):         if_any(it.owner, Seers),        Passes;
    FadeSounds:               ByGame,                         Sets(own(0));
    VolumeMuted:              ByGame,                         Sets(own(variant(&it.category)));
    MusicCue:                 Usually(it.champion, Owner),    Passes;
    ThemeMusic:               Usually(it.champion, Owner),    Sets(own(0));

    // Votes
    SurrenderAllowed:         Usually(it.champion, Owner),    Sets(own(0));
    SurrenderVote:            Server,                         Passes;
    SurrenderVoteCalled:      ByGame,                         Passes;
    SurrenderStatus:          ByGame,                         Passes;
    BalanceVoteAnswer:        Server,                         Passes;
    BalanceVoteRefused:       Server,                         Passes;
    BalanceVote:              ByGame,                         Passes;
    BalanceResult:            ByGame,                         Passes;

    // Joining
    Register:                 Server,                         Passes;
    Registered:               AnyClient,                      Passes;
    MatchIdentity(Box):       AnyClient,                      Passes;
    QueryStatus:              Server,                         Passes;
    QueryStatusAnswer:        AnyClient,                      Passes;
    ClientVersion(Box):       Server,                         Passes;
    VersionSync(Box):         AnyClient,                      Passes;
    JoinSide:                 Server,                         Passes;
    Roster:                   AnyClient,                      Passes;
    SeatName:                 AnyClient,                      Passes;
    SeatChampion:             AnyClient,                      Passes;
    LoadingProgress:          Server,                         Passes;
    SeatLoadProgress(Box):    AnyClient,                      Passes;
    CharacterSelected:        Server,                         Passes;
    SpawnStart:               AnyClient,                      Passes;
    SpawnEnd:                 AnyClient,                      Passes;
    ResyncEnded:              AnyClient,                      Passes;
    ClientReady:              Server,                         Passes;
    StartGame:                AnyClient,                      Passes;
    MatchStarted:             AnyClient,                      Passes;
    GameOptions:              Server,                         Passes;
    StatsRequest:             Server,                         Passes;

    // Match
    ClockSync:                AnyClient,                      Passes;
    ClockReply:               Server,                         Passes;
    ClockConvergence:         AnyClient,                      Passes;
    GameSpeed:                ByGame,                         Sets(own(0));
    StatTick:                 ByGame,                         Passes;
    Pause:                    Server,                         Passes;
    Paused:                   AnyClient,                      Passes;
    Resume:                   Server,                         Passes;
    Resumed:                  AnyClient,                      Passes;
    Exit:                     Server,                         Passes;
    Shutdown:                 AnyClient,                      Passes;
    BotKick:                  AnyClient,                      Passes;
    PlayerDisconnected:       ByGame,                         Passes;
    ReconnectedInMatch:       Server,                         Passes;
    Reconnected:              AnyClient,                      Passes;
    SoftReconnect:            AnyClient,                      Passes;
    HudDisabled:              ByGame,                         Sets(own(0));
    VictoryDance:             ByGame,                         Passes;
    GameEnded:                AnyClient,                      Passes;
    ClientFinished:           Server,                         Passes;
    Empty:                    AnyClient,                      Passes;
    Unhandled286:             ByGame,                         Passes;

    // Spectating
    StreamRequest:            Server,                         Passes;
    StreamMetadata:           AnyClient,                      Passes;
    StreamChunkRange:         AnyClient,                      Passes;
    StreamChunk:              AnyClient,                      Passes;
}
