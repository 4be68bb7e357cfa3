//! The regions that a client has, indexed so that no message has to search them.

use std::collections::BTreeMap;

use rift_wire::{NetId, RegionId, Vec2};
use rustc_hash::FxHashMap;

use super::{deadlines::Deadlines, index::Index, recent::Recent, world::widened};
use crate::{Audience, Side};

/// A region that a client has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// The id by which a server can name it; `None` if the client made one up.
    pub id: Option<RegionId>,
    /// Its centre, unless only its unit gives that.
    pub at: Option<Vec2>,
    /// The unit that it moves with.
    pub unit: Option<NetId>,
    /// Its radius after scaling, in world units.
    pub radius: f32,
    /// The side that it belongs to, where the message gives one.
    pub side: Option<Side>,
    /// Whether it lifts the fog for its side; `None` if that is not recorded.
    pub grants_sight: Option<bool>,
    /// Whether it also exposes hidden units.
    pub reveals_hidden: bool,
    /// Whether walls block its sight.
    pub blocked_by_walls: bool,
    /// When it ends, in the seconds that [`advance`](super::Client::advance) has counted; `None`
    /// for never.
    pub ends_at: Option<f64>,

    /// The rest of what an old client compares to see whether two regions are one.
    pub(super) likeness: (Audience, bool, bool, u32, u32),
}

/// All that an old client compares, in a form that can be ordered.
type Looks = ([u32; 4], [bool; 2], Option<[u32; 2]>, Option<NetId>);

impl Region {
    fn looks(&self) -> Looks {
        let (audience, flag, second, extra, other) = self.likeness;
        // Adding zero makes the two zeros one.
        let at = self.at.map(|at| [at.x, at.z].map(|axis| (axis + 0.0).to_bits()));
        ([audience.0, self.radius.to_bits(), extra, other], [flag, second], at, self.unit)
    }
}

/// Numbers the regions in the order in which they were added.
type Serial = u64;

#[derive(Clone, Debug, Default)]
pub(super) struct RegionTable {
    live: BTreeMap<Serial, Region>,
    added: Serial,
    by_id: FxHashMap<RegionId, Serial>,
    by_unit: Index,
    by_looks: Index<Looks>,
    ends: Deadlines,
    /// Ids that once named a region. Removing one again is harmless, and real servers do.
    ended: Recent<RegionId, ()>,
}

impl RegionTable {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Region> {
        self.live.values()
    }

    /// No live region may have its id.
    pub(super) fn add(&mut self, region: Region) {
        self.added += 1;
        self.put(self.added, region);
    }

    fn put(&mut self, serial: Serial, region: Region) {
        self.by_id.extend(region.id.map(|id| (id, serial)));
        if let Some(unit) = region.unit {
            self.by_unit.insert(widened(unit), serial);
        }
        self.by_looks.insert(region.looks(), serial);
        self.ends.insert(region.ends_at, serial);
        self.live.insert(serial, region);
    }

    fn take(&mut self, serial: Serial) -> Option<Region> {
        let region = self.live.remove(&serial)?;
        if let Some(id) = region.id {
            self.by_id.remove(&id);
        }
        if let Some(unit) = region.unit {
            self.by_unit.remove(widened(unit), serial);
        }
        self.by_looks.remove(region.looks(), serial);
        self.ends.remove(region.ends_at, serial);
        Some(region)
    }

    /// Takes out the oldest region that an old client cannot tell from `region`.
    pub(super) fn take_twin(&mut self, region: &Region) -> Option<Region> {
        self.take(self.by_looks.first(region.looks())?)
    }

    /// Takes out the region with this id, if it passes `test`.
    pub(super) fn take_if(
        &mut self,
        id: RegionId,
        test: impl Fn(&Region) -> bool,
    ) -> Option<Region> {
        let serial = *self.by_id.get(&id)?;
        if test(self.live.get(&serial)?) { self.take(serial) } else { None }
    }

    /// Takes `id` from the region that has it, which stays only if `keeps`. Says whether one had.
    pub(super) fn free_id(&mut self, id: RegionId, keeps: bool) -> bool {
        self.rewrite(id, |region| keeps.then_some(Region { id: None, ..region }))
    }

    /// Says whether there is such a region.
    pub(super) fn move_to(&mut self, id: RegionId, to: Vec2) -> bool {
        self.rewrite(id, |region| Some(Region { at: Some(to), ..region }))
    }

    fn rewrite(&mut self, id: RegionId, change: impl FnOnce(Region) -> Option<Region>) -> bool {
        let Some(&serial) = self.by_id.get(&id) else { return false };
        if let Some(region) = self.take(serial).and_then(change) {
            self.put(serial, region);
        }
        true
    }

    pub(super) fn first_on_unit(&self, unit: NetId) -> Option<&Region> {
        self.live.get(&self.by_unit.first(widened(unit))?)
    }

    pub(super) fn end(&mut self, id: RegionId) {
        if let Some(&serial) = self.by_id.get(&id) {
            self.end_serial(serial);
        }
    }

    pub(super) fn end_on_unit(&mut self, unit: NetId) {
        while let Some(serial) = self.by_unit.first(widened(unit)) {
            self.end_serial(serial);
        }
    }

    #[inline]
    pub(super) fn end_due(&mut self, now: f64) {
        while let Some(serial) = self.ends.take_due(now) {
            self.end_serial(serial);
        }
    }

    fn end_serial(&mut self, serial: Serial) {
        let id = self.take(serial).and_then(|region| region.id);
        self.note_ended(id);
    }

    pub(super) fn note_ended(&mut self, id: Option<RegionId>) {
        if let Some(id) = id {
            self.ended.insert(id, ());
        }
    }

    pub(super) fn has_ended(&self, id: RegionId) -> bool {
        self.ended.contains(id)
    }
}
