//! The client on which a match's history is built.

use rift_wire::{Build, ClientId, NetId};

use super::{Client, Object};
use crate::Message;

impl Client {
    /// A client that takes each message as its server meant it, without this build's quirks, and
    /// that keeps a journal of the objects that come, die and go.
    pub(crate) fn onlooker(build: Build) -> Self {
        let mut client = Self::new(build, ClientId::NONE);
        client.is_onlooker = true;
        client.world.journal = Some(Vec::new());
        let rules = &mut client.rules;
        (rules.champions.names_bots, rules.items.snapshot_reads, rules.life.zombie_lives) =
            (None, None, None);
        (rules.turrets.suffix, rules.turrets.second_id_works) = (None, None);
        rules.turrets.rebuilds = Some(false);
        rules.life.death_needs_killer = Some(true);
        client
    }

    /// Acts on a message, but not on those that it carries, and finds no fault.
    pub(crate) fn watch(&mut self, message: &Message) {
        self.act(message);
        self.findings.clear();
    }

    /// Like [`object`](Self::object), but one of the map's appears when it is first asked for.
    pub(crate) fn meet(&mut self, id: NetId) -> Option<&Object> {
        self.world.find(id).map(|object| &*object)
    }

    /// Takes an id out of the journal.
    pub(crate) fn take_changed(&mut self) -> Option<NetId> {
        self.world.journal.as_mut()?.pop()
    }

    /// Drops every object, as a client does that is started again, and enters each in the journal.
    pub(crate) fn start_over(&mut self) {
        let held = self.world.objects.keys().copied().collect();
        *self = Self::onlooker(self.build);
        self.world.journal = Some(held);
    }
}
