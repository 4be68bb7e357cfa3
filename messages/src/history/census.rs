//! The client's model, and a record for each object that it has ever held.

use rift_wire::{Build, NetId};
use rustc_hash::FxHashMap;

use super::{Unit, log::Tick};
use crate::{Message, client::Client};

/// The client's model alone says what exists. The records outlive its objects.
#[derive(Clone, Debug)]
pub(super) struct Census {
    client: Client,
    /// In the order of their creation.
    pub units: Vec<Unit>,
    /// The latest record under each id.
    latest: FxHashMap<NetId, usize>,
}

impl Census {
    pub(super) fn new(build: Build) -> Self {
        Self { client: Client::onlooker(build), units: Vec::new(), latest: FxHashMap::default() }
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
        if let Some(&index) = self.latest.get(&id) {
            let unit = &mut self.units[index];
            let same = object.filter(|object| object.identity == unit.identity);
            unit.observe(tick, same);
            if same.is_some() {
                return;
            }
        }
        if let Some(object) = object {
            let mut unit = Unit::new(object, tick);
            unit.observe(tick, Some(object));
            self.latest.insert(id, self.units.len());
            self.units.push(unit);
        }
    }

    /// The record of the object that answers to `id`.
    pub(super) fn get(&self, id: NetId) -> Option<&Unit> {
        self.units.get(*self.latest.get(&self.client.object(id)?.id)?)
    }

    /// The same, but an object of the map gets its record when it is first named.
    pub(super) fn meet(&mut self, tick: Tick, id: NetId) -> Option<&mut Unit> {
        let object = self.client.meet(id)?;
        let id = object.id;
        if object.kind.is_building() {
            self.observe(tick, id);
        }
        self.units.get_mut(*self.latest.get(&id)?)
    }

    pub(super) fn champion(&mut self, id: NetId) -> Option<&mut Unit> {
        self.client.object(id)?;
        self.units.get_mut(*self.latest.get(&id)?).filter(|unit| unit.is_champion())
    }

    pub(super) fn is_champion(&self, id: NetId) -> bool {
        self.get(id).is_some_and(Unit::is_champion)
    }

    /// Puts a unit where the client's model has it, if its create message gave a place.
    pub(super) fn place(&mut self, tick: Tick, id: NetId) {
        if let Some(at) = self.client.object(id).and_then(|object| object.at)
            && let Some(unit) = self.meet(tick, id)
        {
            unit.route.stand(tick, at);
        }
    }
}
