//! Where one unit was told to go, and where that puts it.

use std::ops::Range;

use rift_wire::{Origin, Path, Points, Vec2};

use super::{
    log::{Known, Log, Tick},
    values::Sent,
};
use crate::movement::is_behind;

/// What a unit does until it is told otherwise.
#[derive(Clone, Debug)]
enum Leg {
    Stand(Vec2),
    Travel {
        /// Its stretch of [`Route::points`].
        points: Range<usize>,
        /// Whether those are measured from the map's origin, which may be learned only later.
        from_origin: bool,
        /// For a dash, the speed that takes the place of the unit's own.
        speed: Option<f32>,
    },
    /// It stays wherever the leg before has brought it.
    Halt,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    legs: Log<Leg>,
    points: Vec<Vec2>,
    sync_id: Option<u32>,
    is_pinned: bool,
}

/// What it takes to turn a route into places.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub origin: Option<Origin>,
    /// The time of each tick.
    pub times: &'a [f64],
    /// The unit's own speed, each time that it was sent.
    pub speeds: &'a [Sent],
}

impl Route {
    /// Whether an order with this sync id counts, or has been overtaken by a later one.
    pub(super) fn accepts(&mut self, sync_id: u32) -> bool {
        let is_fresh = self.sync_id.is_none_or(|last| !is_behind(sync_id, last));
        if is_fresh {
            self.sync_id = Some(sync_id);
        }
        is_fresh
    }

    pub(super) fn stand(&mut self, tick: Tick, at: Vec2) {
        self.legs.push(tick, Leg::Stand(at));
    }

    /// Stops the unit, and keeps it at the start of any path until it is released. Servers go on
    /// sending the paths that a dead champion's player clicks, and do not walk them.
    pub(super) fn pin(&mut self, tick: Tick) {
        self.is_pinned = true;
        if let Some(Leg::Travel { .. }) = self.legs.last() {
            self.legs.push(tick, Leg::Halt);
        }
    }

    pub(super) fn release(&mut self) {
        self.is_pinned = false;
    }

    pub(super) fn follow(&mut self, tick: Tick, path: &Path, speed: Option<f32>) {
        match path.points() {
            Points::World(points) => self.travel(tick, points, speed),
            Points::Grid(points) => {
                let (start, zero) = (self.points.len(), Origin(Vec2::default()));
                self.points.extend(points.iter().map(|point| zero.to_world(*point)));
                self.set_out(tick, start, true, speed);
            }
        }
    }

    pub(super) fn travel(&mut self, tick: Tick, points: &[Vec2], speed: Option<f32>) {
        let start = self.points.len();
        self.points.extend_from_slice(points);
        self.set_out(tick, start, false, speed);
    }

    fn set_out(&mut self, tick: Tick, start: usize, from_origin: bool, speed: Option<f32>) {
        if self.is_pinned {
            self.points.truncate(start + 1);
        }
        let points = start..self.points.len();
        if !points.is_empty() {
            self.legs.push(tick, Leg::Travel { points, from_origin, speed });
        }
    }

    /// Whether it has had an order among the known ticks.
    pub(super) fn is_steered(&self, known: Known) -> bool {
        self.legs.at(known).is_some()
    }

    /// Where the unit is at `time`. Without one, only a unit that stands has a place.
    pub(super) fn at(&self, time: Option<f64>, known: Known, terms: Terms<'_>) -> Option<Vec2> {
        let ((tick, leg), time) = match self.legs.before(known.until) {
            [.., leg, (halt, Leg::Halt)] => (leg, time.and(Some(terms.times[*halt as usize]))),
            legs => (legs.last()?, time),
        };
        let at = match leg {
            _ if *tick < known.since => return None,
            Leg::Halt => return None,
            Leg::Stand(at) => *at,
            Leg::Travel { points, from_origin, speed } => {
                let zero = if *from_origin { terms.origin?.0 } else { Vec2::default() };
                let points = &self.points[points.clone()];
                let length = points.windows(2).map(|pair| pair[0].distance_f64(pair[1])).sum();
                let start = terms.times[*tick as usize];
                let covered = match speed {
                    _ if length == 0.0 || time? <= start => 0.0,
                    Some(speed) => f64::from(*speed) * (time? - start),
                    None => terms.walked(*tick, time?, length)?,
                };
                zero + along(points, covered)
            }
        };
        at.is_finite().then_some(at)
    }
}

impl Terms<'_> {
    /// How far the unit gets from `tick` until `end`. The sum stops once it has reached `limit`.
    fn walked(&self, tick: Tick, end: f64, limit: f64) -> Option<f64> {
        // A new unit's speed comes a moment after its first path, and holds from the start.
        let first = self.speeds.partition_point(|sent| sent.tick <= tick).saturating_sub(1);
        let (mut speed, changes) = self.speeds[first..].split_first()?;
        let (mut now, mut covered) = (self.times[tick as usize], 0.0);
        let pace = |sent: &Sent| f64::from(f32::from_bits(sent.word).max(0.0));
        for change in changes {
            match self.times.get(change.tick as usize) {
                Some(&time) if time < end && covered < limit => {
                    covered += pace(speed) * (time - now);
                    (now, speed) = (time, change);
                }
                _ => break,
            }
        }
        Some(covered + pace(speed) * (end - now))
    }
}

/// The place that lies `covered` along some points, or the last of them.
#[expect(clippy::cast_possible_truncation, reason = "a share is between 0 and 1")]
fn along(points: &[Vec2], covered: f64) -> Vec2 {
    let mut left = covered.max(0.0);
    for pair in points.windows(2) {
        let (from, to, length) = (pair[0], pair[1], pair[0].distance_f64(pair[1]));
        if left < length {
            return from.lerp(to, (left / length) as f32);
        }
        left -= length;
    }
    points.last().copied().unwrap_or_default()
}
