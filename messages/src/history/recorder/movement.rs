//! The messages that say where a unit is, or is going.

use rift_wire::{NetId, Vec2};

use super::Recorder;
use crate::{Message, Motion, history::route::Route};

impl Recorder {
    #[inline]
    pub(super) fn follow_movement(&mut self, message: &Message) {
        match message {
            Message::WaypointGroup(group) => {
                let tick = self.tick();
                for it in &group.movements {
                    self.steer(it.unit, group.sync_id, |route| route.follow(tick, &it.path, None));
                }
            }
            Message::WaypointGroupAtSpeed(group) => {
                let tick = self.tick();
                for it in &group.movements {
                    let speed = Some(it.terms.speed);
                    self.steer(it.unit, group.sync_id, |route| route.follow(tick, &it.path, speed));
                }
            }
            Message::Path(it) => {
                let tick = self.tick();
                self.steer(it.unit, it.sync_id, |route| route.travel(tick, &it.points, None));
            }
            Message::PathWithSpeed(it) => {
                let (tick, speed) = (self.tick(), Some(it.terms.speed));
                self.steer(it.unit, it.sync_id, |route| route.travel(tick, &it.points, speed));
            }
            Message::UnitStopped(it) => {
                let tick = self.tick();
                self.steer(it.unit, it.sync_id, |route| route.stand(tick, it.at.ground()));
            }
            Message::EnterSight(it) => {
                let Some(state) = it.view.as_ref().and_then(|view| view.movement.as_ref()) else {
                    return;
                };
                let tick = self.when.tick;
                self.steer(it.unit, state.sync_id, |route| match &state.motion {
                    Motion::Standing(it) => route.stand(tick, it.at),
                    Motion::Moving(it) => route.follow(tick, &it.path, None),
                    Motion::MovingAtSpeed(it) => route.follow(tick, &it.path, Some(it.terms.speed)),
                    Motion::Nothing | Motion::Other(_) => {}
                });
            }
            Message::AttackFrom(it) => {
                self.put(it.attacker, it.from.ground());
                self.sign(it.attacker, |signs| Some(&mut signs.deeds));
            }
            Message::Revived(it) => self.put(it.champion, it.at.ground()),
            Message::Respawned(it) => self.put(it.champion, it.at.ground()),
            Message::RegionAdded(it) => self.locate(it.unit, it.at.ground()),
            Message::RegionAttached(it) => self.locate(it.unit, it.at.ground()),
            _ => {}
        }
    }

    fn steer(&mut self, id: NetId, sync_id: u32, order: impl FnOnce(&mut Route)) {
        if let Some(unit) = self.census.tracked(self.when.tick, id)
            && unit.route.accepts(sync_id)
        {
            order(&mut unit.route);
        }
    }

    fn put(&mut self, id: NetId, at: Vec2) {
        let tick = self.tick();
        if let Some(unit) = self.census.tracked(tick, id) {
            unit.route.stand(tick, at);
        }
    }

    /// No message says where the map's structures stand, but the region that each sees does.
    fn locate(&mut self, id: NetId, at: Vec2) {
        if at != Vec2::default() && self.census.get(id).is_some_and(|unit| !unit.kind.walks()) {
            self.put(id, at);
        }
    }
}
