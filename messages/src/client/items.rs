//! What a unit carries.

use super::{Object, world::World};
use crate::{HeldItem, Inventory, ItemId, Message};

/// A count of zero empties the slot.
pub(super) fn stock(unit: &mut Object, slot: u8, item: ItemId, in_slot: u8, charges: u8) {
    unit.items.retain(|held| held.slot != slot);
    if in_slot > 0 && item != ItemId(0) {
        unit.items.push(HeldItem { slot, in_slot, charges, item, ..HeldItem::default() });
    }
}

pub(super) fn restock(unit: &mut Object, inventory: &Inventory, reads: Option<usize>) {
    if reads.is_some() {
        unit.items.clear();
    }
    for (slot, entry) in (0..=u8::MAX).zip(&inventory.items).take(reads.unwrap_or(usize::MAX)) {
        stock(unit, slot, entry.item, entry.in_slot, entry.charges);
    }
}

/// Acts on the messages that use, remove or rearrange what a unit already has.
pub(super) fn move_items(world: &mut World, message: &Message) {
    let mut change = |id, slot, change: &dyn Fn(&mut HeldItem)| {
        world.update(id, |unit| {
            unit.items.iter_mut().filter(|held| held.slot == slot).for_each(change);
            unit.items.retain(|held| held.slot != slot || held.in_slot > 0);
        })
    };
    match message {
        Message::RemoveItemAnswer(it) => change(it.unit, it.slot, &|held| held.in_slot = it.left),
        Message::ItemCharges(it) => change(it.unit, it.slot, &|held| held.charges = it.charges),
        Message::ItemUsed(it) => {
            change(it.unit, it.slot, &|held| (held.in_slot, held.charges) = (it.left, it.charges))
        }
        Message::SwapItemsAnswer(it) => world.update(it.unit, |unit| {
            for held in &mut unit.items {
                if held.slot == it.from {
                    held.slot = it.to;
                } else if held.slot == it.to {
                    held.slot = it.from;
                }
            }
        }),
        _ => return,
    };
}
