//! A path in world units, and how far along it a unit has come.

use rift_wire::{NetId, Origin, Points, Vec2};

use crate::{
    Message, Motion, Movement, MovementAtSpeed, PathWithSpeed, SpeedParams, Stance, movement,
};

/// The most points of a path that every build can be sent.
pub(super) const MAX_POINTS: usize = 127;

#[derive(Clone, Debug)]
pub(super) struct Route {
    /// Where the unit is, and then the points that it has yet to pass.
    points: Vec<Vec2>,
    pub facing: Vec2,
    /// For a dash or a throw.
    pub terms: Option<SpeedParams>,
    pub teleport_token: Option<u8>,
}

impl Route {
    /// `points` is not empty.
    pub(super) fn new(points: Vec<Vec2>, terms: Option<SpeedParams>) -> Self {
        Self { points, facing: Vec2::new(0.0, 1.0), terms, teleport_token: None }
    }

    /// The route of a unit that is doing `motion`, if it has a path that can be read.
    pub(super) fn of(motion: &Motion, origin: Option<Origin>) -> Option<Self> {
        let (path, terms, teleport_token) = match motion {
            Motion::Moving(it) => (&it.path, None, it.teleport_token),
            Motion::MovingAtSpeed(it) => (&it.path, Some(it.terms.clone()), it.teleport_token),
            _ => return None,
        };
        let points = match path.points() {
            Points::World(points) => points.clone(),
            Points::Grid(_) => path.to_world(origin?),
        };
        (!points.is_empty()).then(|| Self { teleport_token, ..Self::new(points, terms) })
    }

    pub(super) fn points(&self) -> &[Vec2] {
        &self.points
    }

    pub(super) fn at(&self) -> Vec2 {
        self.points[0]
    }

    pub(super) fn has_ended(&self) -> bool {
        self.points.len() == 1
    }

    /// Moves the unit on for `seconds`, at `speed` unless the route has a speed of its own.
    pub(super) fn advance(&mut self, seconds: f32, speed: f32) {
        let mut reach = seconds * self.terms.as_ref().map_or(speed, |terms| terms.speed);
        while let [at, next, ..] = &mut self.points[..]
            && reach > 0.0
        {
            let length = at.distance(*next);
            self.facing = (*next - *at).direction().unwrap_or(self.facing);
            if length > reach {
                *at += self.facing * reach;
                return;
            }
            reach -= length;
            self.points.remove(0);
        }
    }

    pub(super) fn stance(&self) -> Motion {
        Motion::Standing(Stance { at: self.at(), facing: self.facing, ..Stance::default() })
    }

    /// The rest of it as an entry of a `WaypointGroup`.
    pub(super) fn movement(&self, unit: NetId) -> Movement {
        let (path, teleport_token) = (self.points.clone().into(), self.teleport_token);
        Movement { unit, teleport_token, path, ..Movement::default() }
    }

    /// The rest of it as a part of an `EnterSight`.
    pub(super) fn motion(&self, unit: NetId) -> Motion {
        if self.has_ended() {
            return self.stance();
        }
        let Movement { teleport_token, path, .. } = self.movement(unit);
        match self.terms.clone() {
            None => Motion::Moving(Movement { unit, teleport_token, path, ..<_>::default() }),
            Some(terms) => Motion::MovingAtSpeed(MovementAtSpeed {
                unit,
                teleport_token,
                terms,
                path,
                ..<_>::default()
            }),
        }
    }

    /// The rest of it as a reliable message in world units, which every build has.
    pub(super) fn message(&self, unit: NetId, sync_id: u32) -> Message {
        let points = self.points.clone();
        match self.terms.clone().filter(|_| !self.has_ended()) {
            None => movement::Path { unit, sync_id, points, ..<_>::default() }.into(),
            Some(terms) => PathWithSpeed { unit, sync_id, terms, points, ..<_>::default() }.into(),
        }
    }
}
