//! Paths, stops and turns after a unit has come into sight.

use rift_wire::{NetId, Origin, Path, Points, Vec2};

use super::{Client, Object, Rule};
use crate::{Message, movement::is_behind};

impl Client {
    /// Acts on the messages that move or turn a unit.
    pub(super) fn follow_motion(&mut self, message: &Message) {
        match message {
            Message::WaypointGroup(group) => {
                for it in &group.movements {
                    self.take_path(it.unit, group.sync_id, &it.path, true);
                }
            }
            Message::WaypointGroupAtSpeed(group) => {
                for it in &group.movements {
                    self.take_path(it.unit, group.sync_id, &it.path, false);
                }
            }
            Message::Path(it) => self.take_points(it.unit, it.sync_id, &it.points),
            Message::PathWithSpeed(it) => self.take_points(it.unit, it.sync_id, &it.points),
            Message::UnitStopped(it) => {
                if let Some(unit) = self.in_step(it.unit, it.sync_id, false) {
                    (unit.at, unit.facing) = (Some(it.at.ground()), Some(it.facing.ground()));
                    unit.path.clear();
                }
            }
            Message::SpellCastAnswer(it) => _ = self.in_step(it.unit, it.sync_id, false),
            Message::FaceDirection(it) => {
                self.world.update(it.unit, |unit| unit.facing = Some(it.toward.ground()));
            }
            _ => {}
        }
    }

    /// The unit, if it walks and takes a message with this sync id.
    fn in_step(&mut self, id: NetId, sync_id: u32, is_unreliable: bool) -> Option<&mut Object> {
        let compares = self.rules.movement.has_path_groups == Some(true);
        let unit = self.world.find(id).filter(|unit| unit.kind.walks())?;
        if compares {
            if is_behind(sync_id, unit.sync_id.unwrap_or(u32::MAX)) {
                return None;
            }
            // It stays set while the reliable messages are catching up.
            unit.may_have_overtaken =
                is_unreliable || unit.may_have_overtaken && unit.sync_id == Some(sync_id);
            unit.sync_id = Some(sync_id);
        }
        Some(unit)
    }

    fn take_points(&mut self, id: NetId, sync_id: u32, points: &[Vec2]) {
        if let Some(unit) = self.in_step(id, sync_id, false).filter(|_| !points.is_empty()) {
            (unit.at, unit.facing) = (points.first().copied(), None);
            points.clone_into(&mut unit.path);
        }
    }

    fn take_path(&mut self, id: NetId, sync_id: u32, path: &Path, is_unreliable: bool) {
        let origin = self.files.origin;
        if self.rules.movement.unheld_path_garbles == Some(true) && self.world.find(id).is_none() {
            let effect = Some("misreads the paths after this one");
            self.report_once(Rule::NotHeld, id, "it has a path, and is not held", effect);
        }
        if let Some(unit) = self.in_step(id, sync_id, is_unreliable).filter(|_| !path.is_empty()) {
            unit.set_path(path, origin);
            (unit.at, unit.facing) = (unit.path.first().copied(), None);
        }
    }
}

impl Object {
    /// Where its path ends, or else where it stands.
    #[must_use]
    pub fn destination(&self) -> Option<Vec2> {
        self.path.last().copied().or(self.at)
    }

    pub(super) fn set_path(&mut self, path: &Path, origin: Option<Origin>) {
        self.path.clear();
        match (path.points(), origin) {
            (Points::World(points), _) => self.path.extend_from_slice(points),
            (Points::Grid(points), Some(origin)) => {
                points.iter().for_each(|point| self.path.push(origin.to_world(*point)));
            }
            (Points::Grid(_), None) => {}
        }
    }
}
