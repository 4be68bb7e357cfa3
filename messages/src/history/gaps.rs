//! What is missing from a match's messages, and which facts that puts in doubt.

use super::log::Tick;

/// A sort of fact that can be lost apart from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    /// The announcements that kills and fallen structures are counted from.
    Events,
    MinionKills,
    Damage,
    /// Which units there are.
    Creations,
    Values,
    Paths,
    Items,
    Life,
    /// What each side sees, as a spectator is told.
    TeamSight,
    /// What the viewer's side sees.
    OwnSight,
}

impl Topic {
    const COUNT: usize = Self::OwnSight as usize + 1;

    /// What the message of this name may have told; `None` if it could be anything.
    pub(super) fn of(message: &str, is_spectator: bool) -> Option<&'static [Self]> {
        Some(match message {
            "Header" | "Batch" => return None,
            "SpawnStart" | "SoftReconnect" if !is_spectator => return None,
            "ClientEvent" | "WorldEvent" => &[Self::Events],
            "Damage" => &[Self::Damage],
            "MinionKillCount" => &[Self::MinionKills],
            "UnitDied" | "UnitDiedOnMap" => &[Self::MinionKills, Self::Life],
            "ChampionDied" | "ForceDeath" | "Revived" | "Respawned" => &[Self::Life, Self::Paths],
            "BuildingDied" | "InhibitorState" | "ChampionRemoved" => &[Self::Life],
            "CreateChampion" | "SpawnBot" => &[Self::Creations, Self::Damage],
            "SpawnFromBarracks" | "CreateNeutral" | "SpawnUnit" | "SpawnPet" | "CreateTurret"
            | "SpawnTurret" => &[Self::Creations],
            "Replication" => &[Self::Values],
            "WaypointGroup"
            | "WaypointGroupAtSpeed"
            | "Path"
            | "PathWithSpeed"
            | "UnitStopped"
            | "AttackFrom" => &[Self::Paths],
            "ItemAdded"
            | "RemoveItemAnswer"
            | "ItemUsed"
            | "SwapItemsAnswer"
            | "InventorySlot"
            | "InventorySnapshot"
            | "InventorySnapshotOnMap" => &[Self::Items],
            "EnterTeamSight" | "LeaveTeamSight" => &[Self::TeamSight],
            // A spectator hears of items and health as they change, and a player on sight.
            "EnterSight" if is_spectator => &[Self::Creations, Self::Paths],
            "EnterSight" => &[Self::Creations, Self::Paths, Self::Items, Self::OwnSight],
            "EnterLocalSight" if is_spectator => &[Self::Creations],
            "EnterLocalSight" => &[Self::Creations, Self::Life, Self::OwnSight],
            "LeaveSight" if !is_spectator => &[Self::OwnSight],
            _ => &[],
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Gaps {
    /// The first tick after each stretch that is missing.
    pub stretches: Vec<Tick>,
    /// For each topic, the ticks of its lost messages.
    losses: [Vec<Tick>; Topic::COUNT],
    /// The name of each sort of message among those, with the tick of the first.
    pub names: Vec<(Tick, &'static str)>,
}

impl Gaps {
    pub(super) fn lose(&mut self, tick: Tick, name: &'static str, topics: &[Topic]) {
        topics.iter().for_each(|topic| self.losses[*topic as usize].push(tick));
        if self.names.iter().all(|known| known.1 != name) {
            self.names.push((tick, name));
        }
    }

    pub(super) fn add_stretch(&mut self, end: Tick) {
        self.stretches.insert(self.stretches.partition_point(|other| *other <= end), end);
    }

    /// The last tick before `until` at which something of `topic` was missed.
    pub(super) fn latest(&self, topic: Topic, until: Tick) -> Option<Tick> {
        let last =
            |ticks: &[Tick]| ticks[..ticks.partition_point(|at| *at < until)].last().copied();
        last(&self.stretches).max(last(&self.losses[topic as usize]))
    }

    /// Whether nothing of `topic` is missing.
    pub(super) fn has_all(&self, topic: Topic) -> bool {
        self.latest(topic, Tick::MAX).is_none()
    }

    /// Forgets all from `until` on.
    pub(super) fn truncate(&mut self, until: Tick) {
        for ticks in self.losses.iter_mut().chain([&mut self.stretches]) {
            ticks.retain(|tick| *tick < until);
        }
        self.names.retain(|name| name.0 < until);
    }
}
