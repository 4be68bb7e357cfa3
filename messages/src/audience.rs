//! Who may hear each message. The server sends by this table, and the client's model checks by it.

use rift_wire::NetId;

use crate::Message;

/// The clients that hear of a unit.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hearers {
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
    pub(crate) fn address(&self) -> Address {
        use Address::{AnyClient, ByGame, BySight, Only, Server, Usually};
        use Hearers::{Holders, Owner, Seers, Watchers};
        match self {
            Self::UnitDied(it) => Only(it.unit, Holders),
            Self::InventorySnapshot(it) => Only(it.unit, Holders),
            Self::SpellSlotChanged(it) => Only(it.unit, Holders),
            Self::TargetableChanged(it) => Only(it.unit, Holders),
            Self::MapPropChanged(it) => Only(it.prop, Holders),
            Self::ChampionStats(it) => Only(it.champion, Holders),
            Self::HealthBar(it) => Only(it.unit, Holders),

            Self::UnitDiedOnMap(it) => Only(it.unit, Seers),
            Self::InventorySnapshotOnMap(it) => Only(it.unit, Seers),
            Self::InventorySlot(it) => Only(it.unit, Seers),
            Self::ItemAdded(it) => Only(it.unit, Seers),
            Self::LevelUp(it) => Only(it.unit, Seers),
            Self::SpellCastAnswer(it) => Usually(it.unit, Seers),
            Self::MarkerMoved(it) => Usually(it.marker, Seers),
            Self::BotDebug(it) => Usually(it.unit, Seers),
            Self::BotTargets(it) => Usually(it.unit, Seers),
            Self::BotState(it) => Usually(it.unit, Seers),

            Self::FloatingText(it) => Only(it.unit, Watchers),
            Self::FloatingTextOnMap(it) => Only(it.unit, Watchers),

            Self::SpellSlotChangedForOwner(it) => Only(it.unit, Owner),
            Self::SpellCooldown(it) => Only(it.unit, Owner),
            Self::SpellCharges(it) => Only(it.unit, Owner),
            Self::GoldGained(it) => Only(it.unit, Owner),
            Self::ShopEnabled(it) => Usually(it.champion, Owner),

            Self::CreateChampion(_)
            | Self::SpawnBot(_)
            | Self::SpawnFromBarracks(_)
            | Self::SpawnUnit(_)
            | Self::CreateNeutral(_)
            | Self::SpawnPet(_)
            | Self::CreateTurret(_)
            | Self::SpawnTurret(_)
            | Self::SpawnMarker(_)
            | Self::MapProp(_)
            | Self::TeamChanged(_)
            | Self::ChampionRemoved(_)
            | Self::EnterSight(_)
            | Self::EnterLocalSight(_)
            | Self::LeaveSight(_)
            | Self::LeaveLocalSight(_) => BySight,

            Self::CreateFollower(_)
            | Self::FollowerMaster(_)
            | Self::CharacterPreload(_)
            | Self::EnterTeamSight(_)
            | Self::LeaveTeamSight(_)
            | Self::ParticleEnterTeamSight(_)
            | Self::ParticleLeaveTeamSight(_)
            | Self::RegionAdded(_)
            | Self::RegionAttached(_)
            | Self::RegionMoved(_)
            | Self::RegionRemoved(_)
            | Self::FogSet(_)
            | Self::FogToggled(_)
            | Self::Replication(_)
            | Self::ClientEvent(_)
            | Self::WorldEvent(_)
            | Self::DeathHistory(_)
            | Self::Unknown(_) => ByGame,

            Self::Registered(_) | Self::Roster(_) | Self::VersionSync(_) | Self::Chat(_) => {
                AnyClient
            }

            Self::Register(_) | Self::MoveOrder(_) => Server,
        }
    }
}
