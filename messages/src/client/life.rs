//! Dying, and coming back.

use rift_wire::NetId;

use super::{Client, Kind, Rule};
use crate::{Death, InhibitorStatus, Message, Respawned, Revived, audience::Hearers};

/// How many dead units are kept while nothing else removes them.
const MAX_CORPSES: usize = 1 << 14;

impl Client {
    /// Acts on the deaths and returns of champions and buildings.
    pub(super) fn follow_life(&mut self, message: &Message) {
        match message {
            Message::ChampionDied(it) if it.killer != NetId::NONE => self.kill(it.champion),
            Message::ForceDeath(it) => self.kill(it.unit),
            Message::Revived(Revived { champion, .. })
            | Message::Respawned(Respawned { champion, .. }) => self.set_dead(*champion, false),
            Message::BuildingDied(it) => self.set_dead(it.building, true),
            Message::InhibitorState(it) => match it.state {
                InhibitorStatus::Down => self.set_dead(it.inhibitor, true),
                InhibitorStatus::Restored => self.set_dead(it.inhibitor, false),
                InhibitorStatus::Other(_) => {}
            },
            _ => {}
        }
    }

    fn set_dead(&mut self, id: NetId, dead: bool) {
        self.world.update(id, |object| object.dead = dead);
        self.world.note(id);
    }

    pub(super) fn die(&mut self, id: NetId, meant: Hearers, death: &Death) {
        if self.stage.resyncing
            && self.rules.resync_skips_death == Some(true)
            && self.world.get(id).is_none()
        {
            return;
        }
        self.change(id, meant, |_| {});
        if death.zombie && self.rules.zombie_lives == Some(true) {
            return;
        }
        if death.killer != NetId::NONE || self.rules.death_needs_killer != Some(true) {
            self.kill(id);
        } else if self.world.get(id).is_some() {
            self.report(Rule::BadValue, id, "it names no killer", Some("leaves the unit alive"));
        }
    }

    pub(super) fn kill(&mut self, id: NetId) {
        let Some(unit) = self.world.get(id).filter(|unit| !unit.dead) else { return };
        let lasts = self.rules.corpse_lasts.and_then(|corpse| match unit.kind {
            Kind::Minion | Kind::Unit | Kind::Monster | Kind::Pet => Some(corpse),
            _ => unit.death_delay,
        });
        if unit.is_mortal() {
            self.corpses.push_back(id);
        }
        self.set_dead(id, true);
        self.world.set_end(id, lasts.map(|seconds| self.deadline(seconds)));

        if self.corpses.len() > MAX_CORPSES
            && let Some(oldest) = self.corpses.pop_front()
            && self.world.get(oldest).is_some_and(|unit| unit.dead && unit.is_mortal())
        {
            self.remove(oldest);
        }
    }
}
