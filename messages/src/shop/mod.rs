//! Items and the shop.

mod inventory_slot;
mod inventory_snapshot;
mod item_added;
mod shop_enabled;

pub use self::{inventory_slot::*, inventory_snapshot::*, item_added::*, shop_enabled::*};

/// A kind of item, as the client's data numbers it. Zero is no item.
#[rift_wire::layout]
pub struct ItemId(pub u32);
