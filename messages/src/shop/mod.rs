//! Items, the shop, and what a player brings to the match.
//!
//! A client asks for a change to its inventory, and the server makes it:
//!
//! | The client sends | The server answers |
//! |---|---|
//! | [`BuyItem`] | [`ItemAdded`] |
//! | [`RemoveItem`] | [`RemoveItemAnswer`] |
//! | [`SwapItems`] | [`SwapItemsAnswer`] |
//!
//! The server can also send those answers unasked, or state an inventory outright with
//! [`InventorySlot`] and [`InventorySnapshot`]. Slots count from zero.

mod inventory_slot;
mod inventory_snapshot;
mod item_added;
mod item_use;
mod loadout;
mod shop_enabled;
mod substitution;
mod swap_items;
mod trade;
mod window;

pub use self::{
    inventory_slot::*, inventory_snapshot::*, item_added::*, item_use::*, loadout::*,
    shop_enabled::*, substitution::*, swap_items::*, trade::*, window::*,
};

/// A kind of item, as the client's data numbers it. Zero is no item.
#[rift_wire::layout]
pub struct ItemId(pub u32);
