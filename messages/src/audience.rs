//! Who may hear each message. The server sends by this table, and the client's model checks by it.

use rift_wire::NetId;

use crate::Message;

/// The clients that hear of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hearers {
    /// Every client that holds the unit.
    Holders,
    /// Those whose side sees it.
    Seers,
    /// Those that have it in their own view. Any other would drop the message.
    Watchers,
    /// If it is a champion, its own client; otherwise as `Seers`.
    Owner,
}

/// Where a message goes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Address {
    /// To this audience of this unit, and no further.
    Only(NetId, Hearers),
    /// To this audience of this unit, though no rule keeps it from other clients.
    Usually(NetId, Hearers),
    /// Wherever the server's record of what each client holds and sees calls for it.
    BySight,
    /// To each client that may know of one of its objects or regions, with only those left in it.
    ByObject,
    /// Wherever the game decides, from facts that the server does not keep.
    ByGame,
    /// To the clients that the game picks, whatever they hold and however far they have loaded.
    AnyClient,
    /// To the server alone.
    Server,
}

impl Address {
    /// The unit that the message is about, and who is to hear it.
    pub(crate) fn unit(self) -> Option<(NetId, Hearers)> {
        match self {
            Self::Only(unit, audience) | Self::Usually(unit, audience) => Some((unit, audience)),
            _ => None,
        }
    }
}

impl Message {
    /// Every message has its own row, so that a new one cannot be let through unconsidered.
    #[deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
    #[expect(clippy::match_same_arms, clippy::too_many_lines, reason = "it is a table")]
    #[rustfmt::skip]
    pub(crate) fn address(&self) -> Address {
        use Address::{AnyClient, ByGame, ByObject, BySight, Only, Server, Usually};
        use Hearers::{Holders, Owner, Seers, Watchers};
        match self {
            // Units
            Self::CreateChampion(_) => BySight,
            Self::SpawnBot(_) => BySight,
            Self::SpawnFromBarracks(_) => BySight,
            Self::SpawnUnit(_) => BySight,
            Self::CreateNeutral(_) => BySight,
            Self::SpawnPet(_) => BySight,
            Self::CreateTurret(_) => BySight,
            Self::PlaceTurret(_) => BySight,
            Self::SpawnTurret(_) => BySight,
            Self::CreateFollower(_) => ByObject,
            Self::FollowerMaster(_) => ByObject,
            Self::SpawnMarker(_) => BySight,
            Self::MarkerMoved(it) => Usually(it.marker, Seers),
            Self::MapProp(_) => BySight,
            Self::MapPropChanged(it) => Only(it.prop, Holders),
            Self::CharacterPreload(_) => ByGame,
            Self::TeamChanged(_) => BySight,
            Self::TargetableChanged(it) => Only(it.unit, Holders),
            Self::ChampionRemoved(_) => BySight,
            Self::BotDebug(it) => Usually(it.unit, Seers),
            Self::BotTargets(it) => Usually(it.unit, Seers),
            Self::BotState(it) => Usually(it.unit, Seers),

            // Vision
            Self::EnterSight(_) => BySight,
            Self::EnterLocalSight(_) => BySight,
            Self::EnterTeamSight(_) => BySight,
            Self::LeaveSight(_) => BySight,
            Self::LeaveLocalSight(_) => BySight,
            Self::LeaveTeamSight(_) => BySight,
            Self::ParticleEnterTeamSight(_) => BySight,
            Self::ParticleLeaveTeamSight(_) => BySight,
            Self::RegionAdded(_) => ByObject,
            Self::RegionAttached(_) => ByObject,
            Self::RegionMoved(_) => ByObject,
            Self::RegionRemoved(_) => ByObject,
            Self::FogSet(_) => ByGame,
            Self::FogToggled(_) => ByGame,

            // Movement
            Self::MoveOrder(_) => Server,
            Self::WaypointGroup(_) => ByObject,
            Self::WaypointGroupAtSpeed(_) => ByObject,
            Self::WaypointAck(_) => Server,
            Self::Path(it) => Usually(it.unit, Seers),
            Self::PathWithSpeed(it) => Usually(it.unit, Seers),
            Self::UnitStopped(it) => Usually(it.unit, Seers),
            Self::FaceDirection(it) => Usually(it.unit, Seers),
            Self::FacePosition(_) => Server,
            Self::UnitLookAt(it) => Usually(it.unit, Seers),
            Self::DrawPathMode(it) => Only(it.champion, Owner),
            Self::DrawPath(_) => Server,
            Self::MovementBounds(_) => ByGame,
            Self::NavigationFlags(_) => ByGame,

            // Combat
            Self::Attack(it) => Usually(it.attacker, Seers),
            Self::AttackFrom(it) => Usually(it.attacker, Seers),
            Self::StopAttack(it) => Usually(it.unit, Seers),
            Self::AttackSpeedBounds(it) => Usually(it.unit, Seers),
            Self::AttackIndicators(it) => Usually(it.champion, Owner),
            Self::GroundAttackMode(it) => Usually(it.champion, Owner),
            Self::HoverIndicator(it) => Usually(it.unit, Seers),
            Self::HoverTarget(it) => Usually(it.unit, Seers),
            Self::TargetUnit(it) => Usually(it.attacker, Seers),
            Self::TargetHeldChampion(_) => ByGame,
            Self::UseObject(_) => Server,
            Self::Damage(it) => Usually(it.target, Seers),
            Self::UnitDied(it) => Only(it.unit, Holders),
            Self::UnitDiedOnMap(it) => Only(it.unit, Seers),
            Self::ChampionDied(it) => Usually(it.champion, Holders),
            Self::ForceDeath(it) => Usually(it.unit, Seers),
            Self::DeathTimer(it) => Usually(it.champion, Holders),
            Self::DeathHistory(_) => ByGame,
            Self::GreyscaleWhenDead(it) => Only(it.champion, Owner),
            Self::Respawned(it) => Usually(it.champion, Seers),
            Self::Revived(it) => Usually(it.champion, Seers),
            Self::BuildingDied(it) => Usually(it.building, Holders),
            Self::InhibitorState(it) => Usually(it.inhibitor, Holders),

            // Spells
            Self::CastSpell(_) => Server,
            Self::SpellCharge(_) => Server,
            Self::SpellCastAnswer(it) => Usually(it.unit, Seers),
            Self::Autocast(it) => Usually(it.unit, Seers),
            Self::AutocastReport(_) => Server,
            Self::SpellInSlot(it) => Usually(it.unit, Seers),
            Self::SpellSlotChanged(it) => Only(it.unit, Holders),
            Self::SpellSlotChangedForOwner(it) => Only(it.unit, Owner),
            Self::SpellToggled(it) => Usually(it.unit, Owner),
            Self::SpellCostChanged(it) => Only(it.champion, Owner),
            Self::SpellCooldown(it) => Only(it.unit, Owner),
            Self::CooldownSet(_) => Server,
            Self::SpellCharges(it) => Only(it.unit, Owner),
            Self::SpellNumbers(_) => ByObject,
            Self::UpgradeSpell(_) => Server,
            Self::SpellUpgraded(it) => Usually(it.unit, Holders),
            Self::SpellLevel(it) => Usually(it.unit, Seers),
            Self::SpellRankLimits(it) => Only(it.champion, Owner),
            Self::CancelTargeting(it) => Usually(it.unit, Owner),
            Self::CursorRings(it) => Only(it.champion, Owner),
            Self::SpellTargeterShown(it) => Only(it.champion, Owner),
            Self::SpellTargeterHidden(it) => Usually(it.champion, Owner),
            Self::MissileLaunched(it) => Usually(it.caster, Seers),
            Self::MissileState(_) => ByObject,
            Self::MissileRetarget(_) => ByObject,
            Self::MissileSpeed(_) => ByObject,
            Self::BounceMissile(_) => ByObject,
            Self::ChainTargets(_) => ByObject,
            Self::MissileHits(_) => ByObject,
            Self::DestroyMissile(_) => ByObject,
            Self::MissileReport(_) => Server,

            // Effects
            Self::EffectAdded(it) => Usually(it.unit, Seers),
            Self::EffectCount(it) => Usually(it.unit, Seers),
            Self::EffectReplaced(it) => Usually(it.unit, Seers),
            Self::EffectCounter(it) => Usually(it.unit, Seers),
            Self::EffectRemoved(it) => Usually(it.unit, Seers),
            Self::EffectAddedGroup(_) => ByObject,
            Self::EffectCountGroup(_) => ByObject,
            Self::EffectReplacedGroup(_) => ByObject,
            Self::EffectRemovedGroup(_) => ByObject,
            Self::ParticlesCreated(_) => ByObject,
            Self::KillParticle(_) => ByObject,
            Self::ParticleSource(it) => Usually(it.unit, Seers),
            Self::EmitterPause(_) => ByGame,
            Self::PlayAnimation(it) => Usually(it.unit, Seers),
            Self::StopAnimation(it) => Usually(it.unit, Seers),
            Self::PauseAnimation(it) => Usually(it.unit, Seers),
            Self::AnimationAdvanced(it) => Usually(it.unit, Seers),
            Self::AnimationUnlocked(it) => Usually(it.unit, Seers),
            Self::AnimationOverrides(it) => Usually(it.unit, Seers),
            Self::AppearancePushed(it) => Usually(it.unit, Seers),
            Self::AppearancePopped(it) => Usually(it.unit, Seers),
            Self::AppearanceCleared(it) => Usually(it.unit, Seers),
            Self::VoiceOverride(it) => Usually(it.unit, Seers),
            Self::FadeTo(it) => Usually(it.unit, Seers),
            Self::FadeRemoved(it) => Usually(it.unit, Seers),
            Self::FadeMinions(_) => ByGame,
            Self::ScreenTint(_) => ByGame,
            Self::NexusIdle(_) => ByGame,
            Self::NexusSkin(_) => ByGame,

            // Replication
            Self::Replication(_) => ByObject,
            Self::TransientAck(_) => Server,
            Self::ValueGroup0(it) => Usually(it.unit, Owner),
            Self::ValueGroup1(it) => Usually(it.unit, Seers),
            Self::ValueGroup2(it) => Usually(it.unit, Seers),
            Self::ValueGroup3(it) => Usually(it.unit, Seers),
            Self::GoldGained(it) => Only(it.unit, Owner),
            Self::GoldEarned(it) => Usually(it.champion, Owner),
            Self::GoldRedirect(it) => Usually(it.unit, Seers),
            Self::GoldSourcesLog(_) => ByGame,
            Self::ExperienceGained(it) => Usually(it.unit, Owner),
            Self::LevelUp(it) => Only(it.unit, Seers),
            Self::LevelCap(it) => Usually(it.champion, Owner),
            Self::HealthBar(it) => Only(it.unit, Holders),
            Self::ShieldAdded(it) => Usually(it.unit, Seers),
            Self::ResourceDisplay(it) => Usually(it.unit, Seers),
            Self::ResourceKindChanged(it) => Usually(it.unit, Seers),
            Self::ChampionStats(it) => Only(it.champion, Holders),
            Self::MinionKillCount(it) => Usually(it.champion, Seers),
            Self::MultikillCount(_) => ByGame,
            Self::ScoreAdded(it) => Usually(it.champion, Holders),
            Self::StatisticIncremented(it) => Usually(it.champion, Seers),

            // Shop
            Self::Loadout(it) => Usually(it.champion, Holders),
            Self::InventorySnapshot(it) => Only(it.unit, Holders),
            Self::InventorySnapshotOnMap(it) => Only(it.unit, Seers),
            Self::InventorySlot(it) => Only(it.unit, Seers),
            Self::BuyItem(_) => Server,
            Self::ItemAdded(it) => Only(it.unit, Seers),
            Self::RemoveItem(_) => Server,
            Self::RemoveItemAnswer(it) => Usually(it.unit, Seers),
            Self::SwapItems(_) => Server,
            Self::SwapItemsAnswer(it) => Usually(it.unit, Seers),
            Self::ItemUsed(it) => Usually(it.unit, Seers),
            Self::ItemCharges(it) => Usually(it.unit, Seers),
            Self::ShopUndo(_) => Server,
            Self::ShopUndoCount(it) => Usually(it.champion, Owner),
            Self::ItemSubstitution(it) => Usually(it.champion, Owner),
            Self::SubstitutionCleared(it) => Usually(it.champion, Owner),
            Self::ShopEnabled(it) => Usually(it.champion, Owner),
            Self::TutorialShopOpened(_) => Server,
            Self::CloseShop(_) => ByGame,

            // Objectives
            Self::CampMarker(_) => ByGame,
            Self::CampOpened(_) => ByGame,
            Self::CampCleared(_) => ByGame,
            Self::CampTimer(_) => ByGame,
            Self::CapturePointChanged(it) => Usually(it.unit, Holders),
            Self::CapturePointValue(_) => ByGame,
            Self::RespawnPoint(_) => ByGame,
            Self::TeamScore(_) => ByGame,
            Self::DragonBuffCount(_) => ByGame,
            Self::AscendedUnit(_) => ByGame,
            Self::WorldEvent(_) => ByGame,

            // Interface
            Self::FloatingText(it) => Only(it.unit, Watchers),
            Self::FloatingTextOnMap(it) => Only(it.unit, Watchers),
            Self::ClientEvent(_) => ByGame,
            Self::UnitText(it) => Usually(it.unit, Watchers),
            Self::Announcement(_) => ByGame,
            Self::AfkWarning(_) => ByGame,
            Self::Situation(it) => Usually(it.champion, Owner),
            Self::DebugHidden(_) => ByGame,
            Self::Camera(_) => Server,
            Self::CameraAck(_) => AnyClient,
            Self::CameraLockSet(_) => ByGame,
            Self::CameraLock(_) => Server,
            Self::CameraBehaviour(it) => Usually(it.champion, Owner),
            Self::MoveCamera(it) if it.champion == NetId::NONE => ByGame,
            Self::MoveCamera(it) => Usually(it.champion, Owner),
            Self::ZoomReport(_) => Server,
            Self::InputLock(_) => ByGame,
            Self::InputLockToggled(_) => ByGame,
            Self::SelectObject(_) => Server,
            Self::MinimapIcon(it) => Usually(it.unit, Seers),
            Self::UnitHighlighted(it) => Usually(it.unit, Seers),
            Self::UnitHighlightRemoved(it) => Usually(it.unit, Seers),
            Self::UiHighlight(_) => ByGame,
            Self::HudHighlighted(_) => ByGame,
            Self::HudHighlightToggled(_) => ByGame,
            Self::QuestUpdated(_) => ByGame,
            Self::QuestEvent(_) => Server,
            Self::TipShown(it) => Usually(it.champion, Owner),
            Self::TipEvent(_) => Server,
            Self::TutorialPopup(_) => ByGame,
            Self::TutorialPopupClosed(_) => Server,
            Self::TutorialChatLine(_) => ByGame,
            Self::ObjectiveShown(_) => ByGame,
            Self::ObjectiveReplaced(_) => ByGame,
            Self::ObjectiveHidden(_) => ByGame,
            Self::SideTextShown(_) => ByGame,
            Self::SideTextRefreshed(_) => ByGame,
            Self::SideTextHidden(_) => ByGame,

            // Communication
            Self::Chat(_) => AnyClient,
            Self::SystemMessage(_) => AnyClient,
            Self::ChatAllowance(_) => AnyClient,
            Self::MapPing(_) => Server,
            Self::PingPlaced(_) => ByGame,
            Self::PlayEmote(_) => Server,
            Self::EmotePlayed(it) => Usually(it.champion, Seers),
            Self::ContextEmote(it) => Usually(it.champion, Seers),
            Self::VoiceCommand(it) => Usually(it.champion, Seers),
            Self::VoiceEvent(it) if it.speaker == NetId::NONE => ByGame,
            Self::VoiceEvent(it) => Usually(it.speaker, Seers),
            Self::VoiceEventDone(_) => Server,
            Self::SoundPlayed(it) if it.owner == NetId::NONE => ByGame,
            Self::SoundPlayed(it) => Usually(it.owner, Seers),
            Self::FadeSounds(_) => ByGame,
            Self::VolumeMuted(_) => ByGame,
            Self::MusicCue(it) => Usually(it.champion, Owner),
            Self::ThemeMusic(it) => Usually(it.champion, Owner),

            // Votes
            Self::SurrenderAllowed(it) => Usually(it.champion, Owner),
            Self::SurrenderVote(_) => Server,
            Self::SurrenderVoteCalled(_) => ByGame,
            Self::SurrenderStatus(_) => ByGame,
            Self::BalanceVoteAnswer(_) => Server,
            Self::BalanceVoteRefused(_) => Server,
            Self::BalanceVote(_) => ByGame,
            Self::BalanceResult(_) => ByGame,

            // Joining
            Self::Register(_) => Server,
            Self::Registered(_) => AnyClient,
            Self::MatchIdentity(_) => AnyClient,
            Self::QueryStatus(_) => Server,
            Self::QueryStatusAnswer(_) => AnyClient,
            Self::ClientVersion(_) => Server,
            Self::VersionSync(_) => AnyClient,
            Self::JoinSide(_) => Server,
            Self::Roster(_) => AnyClient,
            Self::SeatName(_) => AnyClient,
            Self::SeatChampion(_) => AnyClient,
            Self::LoadingProgress(_) => Server,
            Self::SeatLoadProgress(_) => AnyClient,
            Self::CharacterSelected(_) => Server,
            Self::SpawnStart(_) => AnyClient,
            Self::SpawnEnd(_) => AnyClient,
            Self::ResyncEnded(_) => AnyClient,
            Self::ClientReady(_) => Server,
            Self::StartGame(_) => AnyClient,
            Self::MatchStarted(_) => AnyClient,
            Self::GameOptions(_) => Server,
            Self::StatsRequest(_) => Server,

            // Match
            Self::ClockSync(_) => AnyClient,
            Self::ClockReply(_) => Server,
            Self::ClockConvergence(_) => AnyClient,
            Self::GameSpeed(_) => ByGame,
            Self::StatTick(_) => ByGame,
            Self::Pause(_) => Server,
            Self::Paused(_) => AnyClient,
            Self::Resume(_) => Server,
            Self::Resumed(_) => AnyClient,
            Self::Exit(_) => Server,
            Self::Shutdown(_) => AnyClient,
            Self::BotKick(_) => AnyClient,
            Self::PlayerDisconnected(_) => ByGame,
            Self::ReconnectedInMatch(_) => Server,
            Self::Reconnected(_) => AnyClient,
            Self::SoftReconnect(_) => AnyClient,
            Self::HudDisabled(_) => ByGame,
            Self::VictoryDance(_) => ByGame,
            Self::GameEnded(_) => AnyClient,
            Self::ClientFinished(_) => Server,
            Self::Empty(_) => AnyClient,
            Self::Unhandled286(_) => ByGame,

            // Spectating
            Self::StreamRequest(_) => Server,
            Self::StreamMetadata(_) => AnyClient,
            Self::StreamChunkRange(_) => AnyClient,
            Self::StreamChunk(_) => AnyClient,

            Self::Unknown(_) => ByGame,
        }
    }
}
