//! Where one unit was told to go, and where that puts it.

use rift_wire::{GridPoint, Origin, Path, Points, Vec2};

use super::{
    log::{Known, Log, Tick, make_room},
    values::Sent,
};
use crate::movement::is_behind;

/// What a unit does until it is told otherwise.
#[derive(Clone, Copy, Debug)]
enum Leg {
    Stand(Vec2),
    /// It follows a path at its own speed.
    Walk(Stretch),
    /// It follows a path at the speed that came with it.
    Dash(Stretch, f32),
    /// It stays wherever the leg before has brought it.
    Halt,
}

/// Where the points of one path are in their [`Route`]. A match has many, so this is kept small.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    is_on_grid: bool,
    start: u32,
    end: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    legs: Log<Leg>,
    /// The points of all its paths, by kind. Those on the grid stay as they were sent, since the
    /// map's origin may be learned only later.
    world: Vec<Vec2>,
    grid: Vec<GridPoint>,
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
        if let Some(Leg::Walk(_) | Leg::Dash(..)) = self.legs.last() {
            self.legs.push(tick, Leg::Halt);
        }
    }

    pub(super) fn release(&mut self) {
        self.is_pinned = false;
    }

    #[inline]
    pub(super) fn follow(&mut self, tick: Tick, path: &Path, speed: Option<f32>) {
        match path.points() {
            Points::World(points) => self.travel(tick, points, speed),
            Points::Grid(points) => {
                let stretch = Stretch::append(&mut self.grid, points, self.is_pinned, true);
                self.set_out(tick, stretch, speed);
            }
        }
    }

    pub(super) fn travel(&mut self, tick: Tick, points: &[Vec2], speed: Option<f32>) {
        let stretch = Stretch::append(&mut self.world, points, self.is_pinned, false);
        self.set_out(tick, stretch, speed);
    }

    #[inline]
    fn set_out(&mut self, tick: Tick, stretch: Stretch, speed: Option<f32>) {
        if stretch.start < stretch.end {
            let leg = speed.map_or(Leg::Walk(stretch), |speed| Leg::Dash(stretch, speed));
            self.legs.push(tick, leg);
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
        let (stretch, speed) = match *leg {
            _ if *tick < known.since => return None,
            Leg::Halt => return None,
            Leg::Stand(at) => return at.is_finite().then_some(at),
            Leg::Walk(stretch) => (stretch, None),
            Leg::Dash(stretch, speed) => (stretch, Some(speed)),
        };
        let zero = if stretch.is_on_grid { terms.origin?.0 } else { Vec2::default() };
        let point = |index: u32| {
            if stretch.is_on_grid {
                Origin(Vec2::default()).to_world(self.grid[index as usize])
            } else {
                self.world[index as usize]
            }
        };
        let steps = (stretch.start + 1..stretch.end).map(|to| (point(to - 1), point(to)));
        let length = steps.clone().map(|(from, to)| from.distance_f64(to)).sum();
        let start = terms.times[*tick as usize];
        let covered = match speed {
            _ if length == 0.0 || time? <= start => 0.0,
            Some(speed) => f64::from(speed) * (time? - start),
            None => terms.walked(*tick, time?, length)?,
        };
        let at = zero + along(steps, covered).unwrap_or_else(|| point(stretch.end - 1));
        at.is_finite().then_some(at)
    }
}

impl Stretch {
    /// Adds `points` to `all`; only the first, if the unit `is_pinned`.
    #[inline]
    fn append<P: Copy>(all: &mut Vec<P>, points: &[P], is_pinned: bool, is_on_grid: bool) -> Self {
        let end = |all: &[P]| u32::try_from(all.len()).unwrap_or(u32::MAX);
        let start = end(all);
        make_room(all);
        all.extend_from_slice(if is_pinned { &points[..points.len().min(1)] } else { points });
        Self { is_on_grid, start, end: end(all) }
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

/// The place that lies `covered` along some steps, unless they end before it.
#[expect(clippy::cast_possible_truncation, reason = "a share is between 0 and 1")]
fn along(steps: impl Iterator<Item = (Vec2, Vec2)>, covered: f64) -> Option<Vec2> {
    let mut left = covered.max(0.0);
    for (from, to) in steps {
        let length = from.distance_f64(to);
        if left < length {
            return Some(from.lerp(to, (left / length) as f32));
        }
        left -= length;
    }
    None
}
