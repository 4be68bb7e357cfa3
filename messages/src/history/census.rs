//! The client's model, and a record for each object that it has ever held.

use rift_wire::{Build, NetId};
use rustc_hash::FxHashMap;

use super::{log::Tick, unit::Unit};
use crate::{
    Message,
    client::{Client, Kind},
};

/// The client's model decides which objects exist. This keeps a record of each, also after it has
/// gone.
#[derive(Clone, Debug)]
pub(super) struct Census {
    client: Client,
    /// In the order of their creation.
    pub units: Vec<Unit>,
    /// The latest record under each id.
    latest: FxHashMap<NetId, Latest>,
    /// Whether champions are the only walking units to be tracked from now on.
    pub skips_minions: bool,
}

#[derive(Clone, Copy, Debug)]
struct Latest {
    index: usize,
    /// Whether the client still held its object when that last changed.
    is_held: bool,
    /// As in the record, which most messages about a skipped minion then need not touch.
    is_tracked: bool,
}

impl Census {
    pub(super) fn new(build: Build) -> Self {
        Self {
            client: Client::onlooker(build),
            units: Vec::new(),
            latest: FxHashMap::default(),
            skips_minions: false,
        }
    }

    /// Lets the client act on a message, and records what it did to `subject` and to any object
    /// that it made, killed or removed.
    pub(super) fn watch(&mut self, tick: Tick, message: &Message, subject: NetId) {
        self.client.watch(message);
        self.catch_up(tick);
        self.observe(tick, subject);
    }

    /// The client has been started again, and holds nothing.
    pub(super) fn start_over(&mut self, tick: Tick) {
        self.client.start_over();
        self.catch_up(tick);
    }

    fn catch_up(&mut self, tick: Tick) {
        while let Some(id) = self.client.take_changed() {
            self.observe(tick, id);
        }
    }

    fn observe(&mut self, tick: Tick, id: NetId) {
        let object = self.client.object(id);
        let id = object.map_or(id, |object| object.id);
        if let Some(latest) = self.latest.get_mut(&id) {
            let unit = &mut self.units[latest.index];
            let same = object.filter(|object| object.identity == unit.identity);
            unit.observe(tick, same);
            latest.is_held = same.is_some();
            if latest.is_held {
                return;
            }
        }
        if let Some(object) = object {
            let is_minor = object.kind.walks() && object.kind != Kind::Champion;
            let mut unit = Unit::new(object, tick, !(is_minor && self.skips_minions));
            unit.observe(tick, Some(object));
            self.latest.insert(
                id,
                Latest { index: self.units.len(), is_held: true, is_tracked: unit.is_tracked },
            );
            self.units.push(unit);
        }
    }

    /// Where the record is of the object that has `id` as its first id.
    #[inline]
    fn index(&self, id: NetId) -> Option<usize> {
        self.latest.get(&id).filter(|latest| latest.is_held).map(|latest| latest.index)
    }

    /// The record of the object that answers to `id`.
    pub(super) fn get(&self, id: NetId) -> Option<&Unit> {
        self.units.get(self.index(self.client.object(id)?.id)?)
    }

    /// The same, but an object of the map gets its record when it is first named.
    #[inline]
    pub(super) fn meet(&mut self, tick: Tick, id: NetId) -> Option<&mut Unit> {
        let index = self.index(id).or_else(|| self.ask_client(tick, id))?;
        self.units.get_mut(index)
    }

    /// The same, if its places, values and sight are kept.
    #[inline]
    pub(super) fn tracked(&mut self, tick: Tick, id: NetId) -> Option<&mut Unit> {
        if self.is_untracked(id) { None } else { self.meet(tick, id) }
    }

    #[inline]
    pub(super) fn is_untracked(&self, id: NetId) -> bool {
        self.latest.get(&id).is_some_and(|latest| latest.is_held && !latest.is_tracked)
    }

    /// For an id with no record of its own, which may be a turret's later id or the map's.
    #[cold]
    fn ask_client(&mut self, tick: Tick, id: NetId) -> Option<usize> {
        let object = self.client.meet(id)?;
        let id = object.id;
        if object.kind.is_building() {
            self.observe(tick, id);
        }
        self.index(id)
    }

    pub(super) fn champion(&mut self, id: NetId) -> Option<&mut Unit> {
        let index = self.index(id)?;
        self.units.get_mut(index).filter(|unit| unit.is_champion())
    }

    pub(super) fn is_champion(&self, id: NetId) -> bool {
        self.index(id).is_some_and(|index| self.units[index].is_champion())
    }

    /// Puts a unit where the client's model has it, if its create message gave a place.
    pub(super) fn place(&mut self, tick: Tick, id: NetId) {
        if let Some(at) = self.client.object(id).and_then(|object| object.at)
            && let Some(unit) = self.tracked(tick, id)
        {
            unit.route.stand(tick, at);
        }
    }
}
