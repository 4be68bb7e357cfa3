//! Dying, and coming back.

use rift_wire::{NetId, Vec3};

use super::{Client, Kind, Rule};
use crate::{Death, InhibitorStatus, Message, audience::Hearers, trace::Topic};

/// How many dead units are kept while nothing else removes them.
const MAX_CORPSES: usize = 1 << 14;

impl Client {
    /// Acts on the deaths and returns of champions and buildings.
    pub(super) fn follow_life(&mut self, message: &Message) {
        match message {
            Message::ChampionDied(it) if it.killer != NetId::NONE => {
                self.put_down(it.champion, it.zombie);
            }
            Message::ForceDeath(it) => self.kill(it.unit),
            Message::Revived(it) => self.bring_back(it.champion, it.at, true),
            Message::Respawned(it) => self.bring_back(it.champion, it.at, false),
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
        self.world.update(id, |object| {
            (object.dead, object.zombie) = (dead, false);
            if let Some(vitals) = object.vitals.as_mut().filter(|_| dead) {
                vitals.health = 0.0;
            }
        });
        self.world.note(id);
    }

    fn bring_back(&mut self, id: NetId, at: Vec3, even_if_alive: bool) {
        let places = self.rules.life.return_places == Some(true);
        self.world.update(id, |unit| {
            if !(even_if_alive || unit.dead || unit.zombie) {
                return;
            }
            unit.record.drop_topic(Topic::DeathTimer);
            if let Some(vitals) = &mut unit.vitals {
                vitals.health = vitals.max_health;
            }
            if places && unit.kind.walks() {
                (unit.at, unit.facing) = (Some(at.ground()), None);
                unit.path.clear();
            }
        });
        self.set_dead(id, false);
    }

    /// A zombie stays on the field until its second death, whether or not it counts as dead.
    fn put_down(&mut self, id: NetId, zombie: bool) {
        if !zombie || self.is_onlooker {
            return self.kill(id);
        }
        let is_dead = self.rules.life.zombie_lives != Some(true);
        self.world.update(id, |unit| {
            if !unit.dead {
                (unit.dead, unit.zombie) = (is_dead, true);
            }
        });
    }

    pub(super) fn die(&mut self, id: NetId, meant: Hearers, death: &Death) {
        if self.stage.resyncing
            && self.rules.joining.resync_skips_death == Some(true)
            && self.world.get(id).is_none()
        {
            return;
        }
        self.change(id, meant, |_| {});

        if death.killer != NetId::NONE || self.rules.life.death_needs_killer != Some(true) {
            self.put_down(id, death.zombie);
        } else if self.world.get(id).is_some() {
            self.report(Rule::BadValue, id, "it names no killer", Some("leaves the unit alive"));
        }
    }

    pub(super) fn kill(&mut self, id: NetId) {
        let Some(unit) = self.world.get(id).filter(|unit| !unit.dead || unit.zombie) else {
            return;
        };
        let lasts = self.rules.life.corpse_lasts.and_then(|corpse| match unit.kind {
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
