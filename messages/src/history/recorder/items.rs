//! What champions carry, buy and sell.

use rift_wire::NetId;

use super::{Recorder, Stage};
use crate::{InventorySnapshot, InventorySnapshotOnMap, Message};

impl Recorder {
    #[inline]
    pub(super) fn follow_items(&mut self, message: &Message) {
        match message {
            Message::ItemAdded(it) => {
                self.watch(message, it.unit);
                if it.in_slot > 0 && self.is_trade(it.unit, it.slot) {
                    self.chronicle.bought(self.when, it.unit, it.item);
                }
            }
            Message::RemoveItemAnswer(it) => {
                let held = self.census.get(it.unit).and_then(|unit| unit.items.last());
                let item = held.and_then(|items| items.get(usize::from(it.slot)).copied());
                self.watch(message, it.unit);
                if self.is_trade(it.unit, it.slot) {
                    self.chronicle.sold(self.when, it.unit, item.filter(|item| item.0 != 0));
                }
            }
            Message::ItemUsed(it) => self.watch(message, it.unit),
            Message::SwapItemsAnswer(it) => self.watch(message, it.unit),
            Message::InventorySlot(it) => self.watch(message, it.unit),
            Message::InventorySnapshot(InventorySnapshot { unit, .. })
            | Message::InventorySnapshotOnMap(InventorySnapshotOnMap { unit, .. }) => {
                self.watch(message, *unit);
                self.note_restocked(*unit);
            }
            // A server sends this with all else that a champion has, to a client that comes late.
            Message::ChampionStats(it) if self.stage == Stage::Spawning => {
                self.tick();
                self.note_restocked(it.champion);
            }
            _ => {}
        }
    }

    fn is_trade(&self, unit: NetId, slot: u8) -> bool {
        slot < self.slots && self.stage != Stage::Spawning && self.census.is_champion(unit)
    }

    fn note_restocked(&mut self, champion: NetId) {
        if let Some(unit) = self.census.champion(champion) {
            unit.tally.restocked.push(self.when.tick, ());
        }
    }
}
