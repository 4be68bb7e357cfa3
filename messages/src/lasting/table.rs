//! The trace that each message leaves.

use std::fmt::Debug;

use rift_wire::Packet;

use crate::{
    BarKind, Message, PropChange, QuestAction, RespawnPointAction, Side, SlotChange, SpellChange,
    SpellCostKind, behaviour::Behaviour,
};

/// What a piece of lasting state is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    /// Whatever the one message of this name sets.
    Own(&'static str),
    Animation,
    Controls,
    DeathTimer,
    Effect,
    EffectCounter,
    Fade,
    Fog,
    Highlight,
    Layer,
    MinionKills,
    Objective,
    OwnSpellSlot,
    SideText,
    SpellLevel,
    SpellRank,
    SpellSlot,
    Stats,
    Substitution,
    Targeter,
}

/// One piece of lasting state: a topic, and which slot or the like within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key(pub Topic, pub u64);

/// What a message does to the lasting state of its unit, or of the match if it is about none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trace {
    /// Nothing that a client coming later would miss.
    Passes,
    /// It changes which objects there are, or their sight, place, life, items or values, all of
    /// which are kept in forms of their own.
    Modelled,
    /// It takes the place of the earlier message with this key.
    Sets(Key),
    /// It changes a part of that message, or adds to it.
    Amends(Key),
    /// Each time that it comes counts.
    Counts(Key),
    /// It reverses a switch, so that two in a row come to nothing.
    Flips(Topic),
    /// It undoes the message with this key.
    Clears(Key),
    /// It undoes every message on this topic.
    ClearsAll(Topic),
}

impl Trace {
    /// Whether what was kept under `old` no longer holds after this.
    pub(crate) fn voids(self, old: Key) -> bool {
        match self {
            Self::Sets(key) | Self::Clears(key) => {
                old == key || key.0.dependent().is_some_and(|topic| old == Key(topic, key.1))
            }
            Self::ClearsAll(topic) => old.0 == topic,
            _ => false,
        }
    }
}

impl Topic {
    /// The topic that only refines this one, and goes when this one is set or cleared.
    fn dependent(self) -> Option<Self> {
        match self {
            Self::Effect => Some(Self::EffectCounter),
            Self::SpellRank => Some(Self::SpellLevel),
            Self::SpellSlot => Some(Self::OwnSpellSlot),
            Self::Stats => Some(Self::MinionKills),
            _ => None,
        }
    }
}

fn pair(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

fn slot(slot: u32, summoner_spell: bool) -> u64 {
    pair(summoner_spell.into(), slot)
}

fn side(side: Side) -> u32 {
    side.index().map_or(u32::MAX, |index| index.0.into())
}

fn text(bytes: &[u8]) -> u32 {
    crc32fast::hash(bytes)
}

/// A number for each value of an enumeration, from its name.
fn variant(value: &dyn Debug) -> u64 {
    text(format!("{value:?}").as_bytes()).into()
}

fn aspect(spell: &SlotChange) -> u64 {
    let kind = match spell.change {
        SpellChange::Targeting(_) => 0,
        SpellChange::Name(_) => 1,
        SpellChange::Range(_) => 2,
        SpellChange::MaxRange(_) => 3,
        SpellChange::ShownRange(_) => 4,
        SpellChange::Icon(_) => 5,
        SpellChange::Targets(_) => 6,
        SpellChange::Other(_) => 7,
    };
    slot(kind << 8 | u32::from(spell.slot), spell.summoner_spell)
}

impl Message {
    /// Every message has its own row, so that a new one cannot be forgotten unconsidered.
    #[deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
    #[expect(clippy::match_same_arms, clippy::too_many_lines, reason = "it is a table")]
    #[rustfmt::skip]
    pub(crate) fn trace(&self, rules: &Behaviour) -> Trace {
        use Trace::{Amends, Clears, ClearsAll, Counts, Flips, Modelled, Passes, Sets};
        let own = |index: u64| Key(Topic::Own(self.name()), index);
        match self {
            // Units
            Self::CreateChampion(_) => Modelled,
            Self::SpawnBot(_) => Modelled,
            Self::SpawnFromBarracks(_) => Modelled,
            Self::SpawnUnit(_) => Modelled,
            Self::CreateNeutral(_) => Modelled,
            Self::SpawnPet(_) => Modelled,
            Self::CreateTurret(_) => Modelled,
            Self::PlaceTurret(_) => Modelled,
            Self::SpawnTurret(_) => Modelled,
            Self::CreateFollower(_) => Modelled,
            Self::FollowerMaster(_) => Modelled,
            Self::SpawnMarker(_) => Modelled,
            Self::MarkerMoved(_) => Sets(own(0)),
            Self::MapProp(_) => Modelled,
            Self::MapPropChanged(it) => Sets(own(match it.change {
                PropChange::Apply => 0,
                PropChange::Animate => pair(1, it.option.min(1).into()),
                PropChange::LinkEffect => pair(2, it.effect.into()),
                PropChange::Look => pair(3, 0),
                PropChange::Other(_) => return Passes,
            })),
            Self::CharacterPreload(it) => Sets(own(pair(text(it.character.as_bytes()), it.skin.cast_unsigned()))),
            Self::TeamChanged(_) => Modelled,
            Self::TargetableChanged(_) => Sets(own(0)),
            Self::ChampionRemoved(_) => Modelled,
            Self::BotDebug(_) => Passes,
            Self::BotTargets(_) => Passes,
            Self::BotState(_) => Passes,

            // Vision
            Self::EnterSight(_) => Modelled,
            Self::EnterLocalSight(_) => Modelled,
            Self::EnterTeamSight(_) => Modelled,
            Self::LeaveSight(_) => Modelled,
            Self::LeaveLocalSight(_) => Modelled,
            Self::LeaveTeamSight(_) => Modelled,
            Self::ParticleEnterTeamSight(_) => Modelled,
            Self::ParticleLeaveTeamSight(_) => Modelled,
            Self::RegionAdded(_) => Modelled,
            Self::RegionAttached(_) => Modelled,
            Self::RegionMoved(_) => Modelled,
            Self::RegionRemoved(_) => Modelled,
            Self::FogSet(_) => Sets(Key(Topic::Fog, 0)),
            Self::FogToggled(_) => Flips(Topic::Fog),

            // Movement
            Self::MoveOrder(_) => Passes,
            Self::WaypointGroup(_) => Modelled,
            Self::WaypointGroupAtSpeed(_) => Modelled,
            Self::WaypointAck(_) => Passes,
            Self::Path(_) => Modelled,
            Self::PathWithSpeed(_) => Modelled,
            Self::UnitStopped(_) => Modelled,
            Self::FaceDirection(_) => Modelled,
            Self::FacePosition(_) => Passes,
            Self::UnitLookAt(_) => Sets(own(0)),
            Self::DrawPathMode(_) => Sets(own(0)),
            Self::DrawPath(_) => Passes,
            Self::MovementBounds(_) => Sets(own(0)),
            Self::NavigationFlags(_) => Sets(own(0)),

            // Combat
            Self::Attack(_) => Passes,
            Self::AttackFrom(_) => Passes,
            Self::StopAttack(_) => Passes,
            Self::AttackSpeedBounds(it) => Sets(own(pair(it.sets_ceiling.into(), it.sets_floor.into()))),
            Self::AttackIndicators(_) => Sets(own(0)),
            Self::GroundAttackMode(_) => Sets(own(0)),
            Self::HoverIndicator(_) => Sets(own(0)),
            Self::HoverTarget(_) => Sets(own(0)),
            Self::TargetUnit(_) => Sets(own(0)),
            Self::TargetHeldChampion(_) => Passes,
            Self::UseObject(_) => Passes,
            Self::Damage(_) => Passes,
            Self::UnitDied(_) => Modelled,
            Self::UnitDiedOnMap(_) => Modelled,
            Self::ChampionDied(_) => Modelled,
            Self::ForceDeath(_) => Modelled,
            Self::DeathTimer(_) => Sets(Key(Topic::DeathTimer, 0)),
            Self::DeathHistory(_) => Passes,
            Self::GreyscaleWhenDead(_) => Sets(own(0)),
            Self::Respawned(_) => Modelled,
            Self::Revived(_) => Modelled,
            Self::BuildingDied(_) => Modelled,
            Self::InhibitorState(_) => Modelled,

            // Spells
            Self::CastSpell(_) => Passes,
            Self::SpellCharge(_) => Passes,
            Self::SpellCastAnswer(_) => Passes,
            Self::Autocast(_) => Sets(own(0)),
            Self::AutocastReport(_) => Passes,
            Self::SpellInSlot(it) => Sets(own(slot(it.slot.into(), it.summoner_spell))),
            Self::SpellSlotChanged(it) => Sets(Key(Topic::SpellSlot, aspect(&it.spell))),
            Self::SpellSlotChangedForOwner(it) => Sets(Key(Topic::OwnSpellSlot, aspect(&it.spell))),
            Self::SpellToggled(it) => Sets(own(it.slot.into())),
            Self::SpellCostChanged(it) => Sets(own(pair((it.kind == SpellCostKind::Flat).into(), it.slot.cast_unsigned()))),
            Self::SpellCooldown(it) => Sets(own(slot(it.slot.into(), it.summoner_spell))),
            Self::CooldownSet(_) => Passes,
            Self::SpellCharges(it) => Sets(own(slot(it.slot, it.summoner_spell))),
            Self::SpellNumbers(it) if it.entries.len() == 1 => Sets(own(it.entries[0].slot.into())),
            Self::SpellNumbers(_) => Modelled,
            Self::UpgradeSpell(_) => Passes,
            Self::SpellUpgraded(it) => Sets(Key(Topic::SpellRank, it.slot.into())),
            Self::SpellLevel(it) if rules.units.spell_level_adds == Some(true) => Counts(Key(Topic::SpellLevel, it.slot.into())),
            Self::SpellLevel(it) => Sets(Key(Topic::SpellLevel, it.slot.into())),
            Self::SpellRankLimits(_) => Sets(own(0)),
            Self::CancelTargeting(_) => Passes,
            Self::CursorRings(_) => Sets(own(0)),
            Self::SpellTargeterShown(it) => Sets(Key(Topic::Targeter, it.slot.cast_unsigned().into())),
            Self::SpellTargeterHidden(it) => Clears(Key(Topic::Targeter, it.slot.cast_unsigned().into())),
            Self::MissileLaunched(_) => Passes,
            Self::MissileState(_) => Modelled,
            Self::MissileRetarget(_) => Modelled,
            Self::MissileSpeed(_) => Modelled,
            Self::BounceMissile(_) => Modelled,
            Self::ChainTargets(_) => Passes,
            Self::MissileHits(_) => Passes,
            Self::DestroyMissile(_) => Modelled,
            Self::MissileReport(_) => Passes,

            // Effects
            Self::EffectAdded(it) => Sets(Key(Topic::Effect, it.slot.into())),
            Self::EffectCount(it) => Amends(Key(Topic::Effect, it.slot.into())),
            Self::EffectReplaced(it) => Amends(Key(Topic::Effect, it.slot.into())),
            Self::EffectCounter(it) => Sets(Key(Topic::EffectCounter, it.slot.into())),
            Self::EffectRemoved(it) => Clears(Key(Topic::Effect, it.slot.into())),
            Self::EffectAddedGroup(_) => Modelled,
            Self::EffectCountGroup(_) => Modelled,
            Self::EffectReplacedGroup(_) => Modelled,
            Self::EffectRemovedGroup(_) => Modelled,
            Self::ParticlesCreated(_) => Modelled,
            Self::KillParticle(_) => Modelled,
            Self::ParticleSource(it) => Sets(own(it.slot.into())),
            Self::EmitterPause(it) => Sets(own(text(it.group.as_bytes()).into())),
            Self::PlayAnimation(it) if it.locked && (it.looped || it.hold_last_frame) => Sets(Key(Topic::Animation, 0)),
            Self::PlayAnimation(_) => Passes,
            Self::StopAnimation(_) => Clears(Key(Topic::Animation, 0)),
            Self::PauseAnimation(_) => Sets(own(0)),
            Self::AnimationAdvanced(_) => Passes,
            Self::AnimationUnlocked(_) => Clears(Key(Topic::Animation, 0)),
            Self::AnimationOverrides(_) => Sets(own(0)),
            Self::AppearancePushed(it) => Sets(Key(Topic::Layer, it.layer.into())),
            Self::AppearancePopped(_) if rules.units.pop_clears_layers == Some(true) => ClearsAll(Topic::Layer),
            Self::AppearancePopped(it) => Clears(Key(Topic::Layer, it.layer.into())),
            Self::AppearanceCleared(_) => ClearsAll(Topic::Layer),
            Self::VoiceOverride(_) => Sets(own(0)),
            Self::FadeTo(it) => Sets(Key(Topic::Fade, it.fade.cast_unsigned().into())),
            Self::FadeRemoved(it) => Clears(Key(Topic::Fade, it.fade.cast_unsigned().into())),
            Self::FadeMinions(it) => Sets(own(side(it.side).into())),
            Self::ScreenTint(it) => Sets(own(side(it.side).into())),
            Self::NexusIdle(_) => Sets(own(0)),
            Self::NexusSkin(it) => Sets(own(side(it.side).into())),

            // Replication
            Self::Replication(_) => Modelled,
            Self::TransientAck(_) => Passes,
            Self::ValueGroup0(_) => Amends(own(0)),
            Self::ValueGroup1(_) => Amends(own(0)),
            Self::ValueGroup2(_) => Amends(own(0)),
            Self::ValueGroup3(_) => Amends(own(0)),
            Self::GoldGained(_) => Passes,
            Self::GoldEarned(_) => Amends(own(0)),
            Self::GoldRedirect(_) => Sets(own(0)),
            Self::GoldSourcesLog(_) => Passes,
            Self::ExperienceGained(_) => Passes,
            Self::LevelUp(_) => Sets(own(0)),
            Self::LevelCap(_) => Sets(own(0)),
            Self::HealthBar(it) => Sets(own(match (it.kind, &it.change) {
                (None | Some(BarKind::SAME), _) => 0,
                (Some(_), None) => 1,
                (Some(_), Some(change)) => pair(2, side(change.side)),
            })),
            Self::ShieldAdded(it) => Amends(own(pair(it.physical.into(), it.magical.into()))),
            Self::ResourceDisplay(_) => Sets(own(0)),
            Self::ResourceKindChanged(_) => Sets(own(0)),
            Self::ChampionStats(_) => Sets(Key(Topic::Stats, 0)),
            Self::MinionKillCount(_) => Counts(Key(Topic::MinionKills, 0)),
            Self::MultikillCount(_) => Passes,
            Self::ScoreAdded(it) => Amends(own(variant(&it.category))),
            Self::StatisticIncremented(it) => Counts(own(variant(&it.statistic))),

            // Shop
            Self::Loadout(_) => Sets(own(0)),
            Self::InventorySnapshot(_) => Modelled,
            Self::InventorySnapshotOnMap(_) => Modelled,
            Self::InventorySlot(_) => Modelled,
            Self::BuyItem(_) => Passes,
            Self::ItemAdded(_) => Modelled,
            Self::RemoveItem(_) => Passes,
            Self::RemoveItemAnswer(_) => Modelled,
            Self::SwapItems(_) => Passes,
            Self::SwapItemsAnswer(_) => Modelled,
            Self::ItemUsed(_) => Modelled,
            Self::ItemCharges(_) => Modelled,
            Self::ShopUndo(_) => Passes,
            Self::ShopUndoCount(_) => Sets(own(0)),
            Self::ItemSubstitution(it) => Sets(Key(Topic::Substitution, it.original.0.into())),
            Self::SubstitutionCleared(it) => Clears(Key(Topic::Substitution, it.original.0.into())),
            Self::ShopEnabled(_) => Sets(own(0)),
            Self::TutorialShopOpened(_) => Passes,
            Self::CloseShop(_) => Passes,

            // Objectives
            Self::CampMarker(it) => Sets(own(it.camp.into())),
            Self::CampOpened(it) => Sets(own(it.camp.into())),
            Self::CampCleared(it) => Sets(own(pair(it.camp, it.for_order.into()))),
            Self::CampTimer(it) => Sets(own(it.timer.0.into())),
            Self::CapturePointChanged(it) => Sets(own(it.point.into())),
            Self::CapturePointValue(it) => Sets(own(it.point.into())),
            Self::RespawnPoint(it) => Sets(own(pair((it.action == RespawnPointAction::Offer).into(), it.point.into()))),
            Self::TeamScore(it) => Sets(own(side(it.side).into())),
            Self::DragonBuffCount(it) => Sets(own(pair(side(it.side), it.counter))),
            Self::AscendedUnit(_) => Sets(own(0)),
            Self::WorldEvent(_) => Passes,

            // Interface
            Self::FloatingText(_) => Passes,
            Self::FloatingTextOnMap(_) => Passes,
            Self::ClientEvent(_) => Passes,
            Self::UnitText(_) => Passes,
            Self::Announcement(_) => Passes,
            Self::AfkWarning(_) => Passes,
            Self::Situation(_) => Passes,
            Self::DebugHidden(_) => Passes,
            Self::Camera(_) => Passes,
            Self::CameraAck(_) => Passes,
            Self::CameraLockSet(_) => Passes,
            Self::CameraLock(_) => Passes,
            Self::CameraBehaviour(_) => Passes,
            Self::MoveCamera(_) => Passes,
            Self::ZoomReport(_) => Passes,
            Self::InputLock(it) => Sets(Key(Topic::Controls, it.controls.bits().into())),
            Self::InputLockToggled(_) => Flips(Topic::Controls),
            Self::SelectObject(_) => Passes,
            Self::MinimapIcon(it) => Sets(own(pair(it.change_icon.into(), it.change_border.into()))),
            Self::UnitHighlighted(_) => Sets(Key(Topic::Highlight, 0)),
            Self::UnitHighlightRemoved(_) => Clears(Key(Topic::Highlight, 0)),
            Self::UiHighlight(it) => Sets(own(variant(&it.element))),
            Self::HudHighlighted(it) => Sets(own(variant(&it.part) ^ pair(it.element.0.into(), it.number.into()))),
            Self::HudHighlightToggled(it) => Sets(own(variant(&it.part) ^ pair(it.element.0.into(), it.number.into()))),
            Self::QuestUpdated(it) => Sets(own(pair((it.action == QuestAction::Activate).into(), it.quest.cast_unsigned()))),
            Self::QuestEvent(_) => Passes,
            Self::TipShown(_) => Passes,
            Self::TipEvent(_) => Passes,
            Self::TutorialPopup(_) => Passes,
            Self::TutorialPopupClosed(_) => Passes,
            Self::TutorialChatLine(_) => Passes,
            Self::ObjectiveShown(_) => Sets(Key(Topic::Objective, 0)),
            Self::ObjectiveReplaced(_) => Sets(Key(Topic::Objective, 0)),
            Self::ObjectiveHidden(_) => Sets(Key(Topic::Objective, 0)),
            Self::SideTextShown(_) => Sets(Key(Topic::SideText, 0)),
            Self::SideTextRefreshed(_) => Sets(Key(Topic::SideText, 1)),
            Self::SideTextHidden(_) => Sets(Key(Topic::SideText, 0)),

            // Communication
            Self::Chat(_) => Passes,
            Self::SystemMessage(_) => Passes,
            Self::ChatAllowance(_) => Passes,
            Self::MapPing(_) => Passes,
            Self::PingPlaced(_) => Passes,
            Self::PlayEmote(_) => Passes,
            Self::EmotePlayed(_) => Passes,
            Self::ContextEmote(_) => Passes,
            Self::VoiceCommand(_) => Passes,
            Self::VoiceEvent(_) => Passes,
            Self::VoiceEventDone(_) => Passes,
            Self::SoundPlayed(_) => Passes,
            Self::FadeSounds(_) => Sets(own(0)),
            Self::VolumeMuted(it) => Sets(own(variant(&it.category))),
            Self::MusicCue(_) => Passes,
            Self::ThemeMusic(_) => Sets(own(0)),

            // Votes
            Self::SurrenderAllowed(_) => Sets(own(0)),
            Self::SurrenderVote(_) => Passes,
            Self::SurrenderVoteCalled(_) => Passes,
            Self::SurrenderStatus(_) => Passes,
            Self::BalanceVoteAnswer(_) => Passes,
            Self::BalanceVoteRefused(_) => Passes,
            Self::BalanceVote(_) => Passes,
            Self::BalanceResult(_) => Passes,

            // Joining
            Self::Register(_) => Passes,
            Self::Registered(_) => Passes,
            Self::MatchIdentity(_) => Passes,
            Self::QueryStatus(_) => Passes,
            Self::QueryStatusAnswer(_) => Passes,
            Self::ClientVersion(_) => Passes,
            Self::VersionSync(_) => Passes,
            Self::JoinSide(_) => Passes,
            Self::Roster(_) => Passes,
            Self::SeatName(_) => Passes,
            Self::SeatChampion(_) => Passes,
            Self::LoadingProgress(_) => Passes,
            Self::SeatLoadProgress(_) => Passes,
            Self::CharacterSelected(_) => Passes,
            Self::SpawnStart(_) => Passes,
            Self::SpawnEnd(_) => Passes,
            Self::ResyncEnded(_) => Passes,
            Self::ClientReady(_) => Passes,
            Self::StartGame(_) => Passes,
            Self::MatchStarted(_) => Passes,
            Self::GameOptions(_) => Passes,
            Self::StatsRequest(_) => Passes,

            // Match
            Self::ClockSync(_) => Passes,
            Self::ClockReply(_) => Passes,
            Self::ClockConvergence(_) => Passes,
            Self::GameSpeed(_) => Sets(own(0)),
            Self::StatTick(_) => Passes,
            Self::Pause(_) => Passes,
            Self::Paused(_) => Passes,
            Self::Resume(_) => Passes,
            Self::Resumed(_) => Passes,
            Self::Exit(_) => Passes,
            Self::Shutdown(_) => Passes,
            Self::BotKick(_) => Passes,
            Self::PlayerDisconnected(_) => Passes,
            Self::ReconnectedInMatch(_) => Passes,
            Self::Reconnected(_) => Passes,
            Self::SoftReconnect(_) => Passes,
            Self::HudDisabled(_) => Sets(own(0)),
            Self::VictoryDance(_) => Passes,
            Self::GameEnded(_) => Passes,
            Self::ClientFinished(_) => Passes,
            Self::Empty(_) => Passes,
            Self::Unhandled286(_) => Passes,

            // Spectating
            Self::StreamRequest(_) => Passes,
            Self::StreamMetadata(_) => Passes,
            Self::StreamChunkRange(_) => Passes,
            Self::StreamChunk(_) => Passes,

            Self::Unknown(_) => Passes,
        }
    }
}
