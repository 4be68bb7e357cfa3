//! What is true of the match, whoever has been told.

use rift_wire::{NetId, Origin, Packet, Target};
use rustc_hash::FxHashMap;

use super::{
    ServerError,
    ids::{Leftovers, UsedIds},
    region::Region,
    route::{MAX_POINTS, Route},
    tracked::Tracked,
    unit::Sort,
};
use crate::{Message, Side, behaviour::Behaviour};

/// Room for most encoded messages, so that the buffer for one need not grow.
pub(super) const USUAL_BYTES: usize = 512;

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub target: Target,
    pub rules: Behaviour,
    /// Seconds since the match began.
    pub now: f64,
    /// Counts up with each change whose order matters.
    pub changes: u64,
    pub units: FxHashMap<NetId, Tracked>,
    pub regions: Vec<Region>,
    pub used_ids: UsedIds,
    /// The dead that clients have not yet removed.
    pub corpses: Leftovers,
    /// Missiles and particles that clients may still have.
    pub strays: Leftovers,
}

impl Field {
    pub(super) fn new(target: Target, rules: &Behaviour) -> Self {
        Self {
            target,
            rules: *rules,
            now: 0.0,
            changes: 0,
            units: FxHashMap::default(),
            regions: Vec::new(),
            used_ids: UsedIds::default(),
            corpses: Leftovers::default(),
            strays: Leftovers::default(),
        }
    }

    pub(super) fn get(&self, unit: NetId) -> Result<&Tracked, ServerError> {
        self.units.get(&unit).filter(|it| !it.gone).ok_or(ServerError::NoUnit(unit))
    }

    pub(super) fn get_mut(&mut self, unit: NetId) -> Result<&mut Tracked, ServerError> {
        self.units.get_mut(&unit).filter(|it| !it.gone).ok_or(ServerError::NoUnit(unit))
    }

    /// Checks that `id` is a unit, which a missile or a particle is not.
    pub(super) fn check_unit(&self, id: NetId) -> Result<(), ServerError> {
        match self.get(id)?.unit.sort {
            Sort::Missile | Sort::Particle => {
                Err(ServerError::WrongKind(id, "take a unit's messages"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn next_change(&mut self) -> u64 {
        self.changes += 1;
        self.changes
    }

    /// Whether `id` is, or has been, that of an object of the server's.
    pub(super) fn has_used(&self, id: NetId) -> bool {
        self.used_ids.contains(id) || self.units.contains_key(&id)
    }

    pub(super) fn side_sees(&self, side: Side, tracked: &Tracked) -> bool {
        let unit = &tracked.unit;
        tracked.is_there()
            && match self.units.get(&unit.anchor) {
                Some(anchor) => self.side_sees(side, anchor),
                None => unit.side == side || unit.is_fixture() || tracked.seen_by.contains(&side),
            }
    }

    /// Whether the build can be sent `route` inside a `WaypointGroup` or an `EnterSight`.
    pub(super) fn can_group(&self, route: &Route) -> bool {
        let fits = |grid: Origin| route.points().iter().all(|it| grid.to_grid(*it).is_some());
        self.rules.movement.has_path_groups == Some(true)
            && route.points().len() <= MAX_POINTS
            && (self.rules.movement.paths_on_grid != Some(true)
                || self.target.origin().is_some_and(fits))
    }

    /// A message of the server's own making, less the fields that the build lacks. `None` if it
    /// lacks the message.
    pub(super) fn conform(&self, message: &Message) -> Option<Message> {
        let mut bytes = Vec::with_capacity(USUAL_BYTES);
        message.encode_with(self.target.lossy(), &mut bytes).ok()?;
        Message::decode(&bytes, self.target.build()).ok()
    }
}
