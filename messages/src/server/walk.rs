//! Moving units.

use rift_wire::{NetId, Vec2};

use super::{
    Deliveries, Server, ServerError,
    route::{MAX_POINTS, Route},
    seat::beliefs_about,
    secrecy::Censor,
    tracked::Tracked,
};
use crate::{
    Message, Motion, SpeedParams, Stance, UnitValues, WaypointGroup, WaypointGroupAtSpeed,
    audience::Hearers, movement::is_behind, value,
};

#[expect(clippy::missing_errors_doc, reason = "`ServerError` lists them")]
impl Server {
    /// Has a unit walk `path` at `speed`, both in world units. The first point is where it starts,
    /// which is usually its [`position`](Self::position), and there are at most 127.
    ///
    /// The next [`tick`](Self::tick) sends the path in the build's own form, along with `speed` as
    /// the unit's `MOVE_SPEED` where the build has a table of values. From 1.0.0.81 the points are
    /// rounded to the map's grid.
    pub fn walk(&mut self, unit: NetId, path: &[Vec2], speed: f32) -> Result<(), ServerError> {
        let points = self.check_path(unit, path)?;
        if !(speed.is_finite() && speed > 0.0) {
            return Err(ServerError::BadPath(unit, "needs a speed above zero"));
        }
        if let Ok(table) = self.table_of(unit) {
            self.store_values(unit, table, &UnitValues::new().with(value::MOVE_SPEED, speed));
        }
        self.field.get_mut(unit)?.speed = speed;
        self.set_route(unit, Some(Route::new(points, None)), None);
        self.owe_path(unit);
        Ok(())
    }

    /// Ends a unit's walk where it has got to. The next [`tick`](Self::tick) says so.
    pub fn stop(&mut self, unit: NetId) -> Result<(), ServerError> {
        self.field.get(unit)?;
        self.halt(unit);
        Ok(())
    }

    /// Has a unit dash or be thrown along `path`, which is as for [`walk`](Self::walk).
    pub fn dash(
        &mut self,
        unit: NetId,
        path: &[Vec2],
        terms: SpeedParams,
    ) -> Result<Deliveries, ServerError> {
        let route = Route::new(self.check_path(unit, path)?, Some(terms));
        match route.motion(unit) {
            Motion::MovingAtSpeed(dash) if self.field.can_group(&route) => {
                let group = WaypointGroupAtSpeed { movements: vec![dash], ..<_>::default() };
                self.tell_paths(&group.into())
            }
            _ => self.pass_on(route.message(unit, self.next_path_sync(&[unit]))),
        }
    }

    /// Puts a unit at `at` at once, as a teleport does.
    pub fn place(&mut self, unit: NetId, at: Vec2) -> Result<Deliveries, ServerError> {
        self.check_path(unit, &[at])?;
        let mut state = self.field.get(unit)?.unit.state.clone();
        state.set_motion(Motion::standing(at));
        self.set_state(unit, state)?;
        Ok(self.caught_up(unit))
    }

    /// The points of `path` as clients will have them.
    pub(super) fn check_path(&self, unit: NetId, path: &[Vec2]) -> Result<Vec<Vec2>, ServerError> {
        if !self.field.get(unit)?.unit.walks() {
            return Err(ServerError::WrongKind(unit, "walk"));
        } else if path.is_empty() || path.len() > MAX_POINTS {
            return Err(ServerError::BadPath(unit, "needs from 1 to 127 points"));
        }
        let grid = self
            .field
            .target
            .origin()
            .filter(|_| self.field.rules.movement.paths_on_grid == Some(true));
        let mut points = Vec::with_capacity(path.len());
        for &point in path {
            let point = match grid {
                Some(grid) => grid.to_grid(point).map(|point| grid.to_world(point)),
                None => Some(point).filter(|it| it.is_finite()),
            };
            points
                .push(point.ok_or(ServerError::BadPath(unit, "has a point that is off the map"))?);
        }
        Ok(points)
    }

    /// A sync id that is ahead of the server's latest, and of those of `units`.
    pub(super) fn next_path_sync(&self, units: &[NetId]) -> u32 {
        let mut latest = self.path_sync;
        for last in units.iter().filter_map(|unit| self.field.units.get(unit)?.sync_id()) {
            if is_behind(latest, last) {
                latest = last;
            }
        }
        latest.wrapping_add(1)
    }

    /// Notes that clients have had `sync_id` for a unit.
    pub(super) fn set_sync(&mut self, unit: NetId, sync_id: u32) {
        if is_behind(self.path_sync, sync_id) {
            self.path_sync = sync_id;
        }
        if let Ok(tracked) = self.field.get_mut(unit)
            && let Some(movement) = &mut tracked.unit.state.view.movement
        {
            movement.sync_id = sync_id;
        }
    }

    /// Gives a unit a route, and for its state either `motion` or a stance at the route's start.
    fn set_route(&mut self, unit: NetId, route: Option<Route>, motion: Option<Motion>) {
        let change = self.field.next_change();
        let Ok(tracked) = self.field.get_mut(unit) else { return };
        let Some(movement) = &mut tracked.unit.state.view.movement else { return };
        if let Some(motion) = motion.or_else(|| route.as_ref().map(Route::stance)) {
            movement.motion = motion;
        }
        (tracked.route, tracked.path_changed) = (route, change);
        for told in beliefs_about(unit, &mut self.seats) {
            told.path_due = None;
        }
    }

    /// Has the next tick send a unit's path to those who see it.
    fn owe_path(&mut self, unit: NetId) {
        for told in beliefs_about(unit, &mut self.seats) {
            told.path_due = told.in_sight.then_some(0.0);
        }
    }

    /// Leaves a unit standing where it has got to.
    pub(super) fn halt(&mut self, unit: NetId) {
        let route = self.field.units.get(&unit).and_then(|tracked| tracked.route.as_ref());
        if let Some(at) = route.filter(|route| !route.has_ended()).map(Route::at) {
            let points = self.check_path(unit, &[at]).unwrap_or_else(|_| vec![at]);
            self.set_route(unit, Some(Route::new(points, None)), None);
            self.owe_path(unit);
        }
    }

    /// Puts a champion that has come back to life at `at`.
    pub(super) fn return_to(&mut self, unit: NetId, at: Vec2) {
        self.set_route(unit, None, Some(Motion::standing(at)));
        for told in beliefs_about(unit, &mut self.seats) {
            told.old_view |= self.field.rules.life.return_places != Some(true);
            // A client fills the health up to the maximum that it has.
            told.old_vitals |= told.old_values.contains(value::MAX_HEALTH);
        }
    }

    /// Replaces a sync id in `message` that clients would drop, or whose acknowledgement could be
    /// taken for another message's.
    pub(super) fn keep_in_step(&self, unit: NetId, message: &mut Message) {
        let Some(last) = self.field.units.get(&unit).and_then(Tracked::sync_id) else { return };
        let fresh = || self.next_path_sync(&[unit]);
        let (sync_id, fresh) = match message {
            _ if self.field.rules.movement.has_path_groups != Some(true) => return,
            Message::Path(it) => (&mut it.sync_id, fresh()),
            Message::PathWithSpeed(it) => (&mut it.sync_id, fresh()),
            Message::UnitStopped(it) => (&mut it.sync_id, fresh()),
            // A newer id in a cast would make a client drop any path that is still on its way.
            Message::SpellCastAnswer(it) => (&mut it.sync_id, last),
            _ => return,
        };
        let mut awaited = self.seats.iter().flat_map(|seat| &seat.unanswered);
        // A client that comes later starts its count at -1.
        let is_dropped = is_behind(*sync_id, last) || is_behind(*sync_id, u32::MAX);
        if is_dropped || awaited.any(|it| it.of_paths && it.sync_id == *sync_id) {
            *sync_id = fresh;
            // The first builds that compare sync ids have none in a cast.
            if let Some(fitted) = self.field.conform(message) {
                *message = fitted;
            }
        }
    }

    /// Updates a unit's route from a message that has just gone to those who see it.
    pub(super) fn follow_motion(&mut self, unit: NetId, message: &Message) {
        let route = |points: &[Vec2], terms| Some(Route::new(points.to_vec(), terms));
        let stance = |at, facing| Motion::Standing(Stance { at, facing, ..Stance::default() });
        let tracked = &self.field.units[&unit];
        let sync_id = match message {
            Message::Path(it) if it.points.is_empty() => it.sync_id,
            Message::PathWithSpeed(it) if it.points.is_empty() => it.sync_id,
            Message::Path(it) => {
                self.set_route(unit, route(&it.points, None), None);
                it.sync_id
            }
            Message::PathWithSpeed(it) => {
                self.set_route(unit, route(&it.points, Some(it.terms.clone())), None);
                it.sync_id
            }
            Message::UnitStopped(it) => {
                self.set_route(unit, None, Some(stance(it.at.ground(), it.facing.ground())));
                it.sync_id
            }
            Message::SpellCastAnswer(it)
                if tracked.sync_id().is_some_and(|last| is_behind(last, it.sync_id)) =>
            {
                // After this newer id a client drops any path that is still on its way, but
                // acknowledges it. Counting the path as changed has it sent again.
                let change = self.field.next_change();
                if let Ok(tracked) = self.field.get_mut(unit) {
                    tracked.path_changed = change;
                }
                it.sync_id
            }
            Message::FaceDirection(it) => {
                let is_still = tracked.route.as_ref().is_none_or(Route::has_ended);
                if let Some(at) = tracked.position().filter(|_| is_still)
                    && let Ok(tracked) = self.field.get_mut(unit)
                    && let Some(movement) = &mut tracked.unit.state.view.movement
                {
                    movement.motion = stance(at, it.toward.ground());
                    tracked.route.iter_mut().for_each(|route| route.facing = it.toward.ground());
                }
                return;
            }
            _ => return,
        };
        if self.field.rules.movement.has_path_groups == Some(true) {
            self.set_sync(unit, sync_id);
        }
    }

    /// Takes a `WaypointGroup` or a `WaypointGroupAtSpeed`, under a sync id of the server's.
    pub(super) fn tell_paths(&mut self, message: &Message) -> Result<Deliveries, ServerError> {
        let (mut motions, mut sent) = (Vec::new(), Vec::new());
        let Some(message) = self.fit(message)? else { return Ok(sent) };
        match &message {
            Message::WaypointGroup(WaypointGroup { movements, .. }) => {
                for it in movements {
                    motions.push((it.unit, it.path.is_empty(), Motion::Moving(it.clone())));
                }
            }
            Message::WaypointGroupAtSpeed(WaypointGroupAtSpeed { movements, .. }) => {
                for it in movements {
                    motions.push((it.unit, it.path.is_empty(), Motion::MovingAtSpeed(it.clone())));
                }
            }
            _ => {}
        }
        let mut units = Vec::new();
        for &(unit, is_empty, _) in &motions {
            if !self.field.get(unit)?.unit.walks() {
                return Err(ServerError::WrongKind(unit, "walk"));
            } else if is_empty {
                return Err(ServerError::BadPath(unit, "has no points"));
            }
            units.push(unit);
        }
        for (unit, _, motion) in motions {
            self.set_route(unit, Route::of(&motion, self.field.target.origin()), Some(motion));
        }
        let Message::WaypointGroupAtSpeed(dashes) = message else {
            units.iter().for_each(|unit| self.owe_path(*unit));
            for place in 0..self.seats.len() {
                self.send_paths(place, &self.seats[place].owed(), &mut sent);
            }
            return Ok(sent);
        };

        let sync_id = self.next_path_sync(&units);
        units.iter().for_each(|unit| self.set_sync(*unit, sync_id));
        for seat in &self.seats {
            let mut part = WaypointGroupAtSpeed { sync_id, ..dashes.clone() };
            part.movements.retain(|it| seat.hears(Hearers::Seers, &self.field.units[&it.unit]));
            if !part.movements.is_empty() {
                sent.push(Censor { seat, field: &self.field }.delivery(part.into()));
            }
        }
        Ok(sent)
    }
}
