//! The payloads of events about gold and items.

use rift_wire::{Slots, Text, layout};

use crate::{ItemId, Side};

/// Gold that a unit earned.
#[layout]
pub struct Earnings {
    /// How much.
    pub gold: f32,
    /// A server sends zero. Its meaning is not recorded.
    #[layout(builds = "3.6..")]
    pub detail: u32,
    /// Likewise.
    #[layout(builds = "3.14..")]
    pub sub_detail: u32,
}

/// What follows [`Event::ConsumableBought`](super::Event::ConsumableBought).
#[layout]
pub struct ConsumablePurchase {
    /// The item.
    #[layout(builds = "0.9.22.14..")]
    pub item: ItemId,
}

/// What follows [`Event::ItemBought`](super::Event::ItemBought).
#[layout]
pub struct Purchase {
    /// The item.
    #[layout(builds = "0.9.22.16..")]
    pub item: ItemId,
}

/// A purchase that was taken back.
#[layout(builds = "4.13..")]
pub struct Refund {
    /// The item.
    pub item: ItemId,
    /// The items that it was made from.
    #[layout(count = ["4.13" => 1, "4.16" => 7])]
    pub parts: Slots<ItemId>,
    /// The gold that is paid back.
    pub gold: f32,
}

/// An item that a player draws attention to.
// Each name is a string as it lies in the client's memory: text, length, capacity.
#[layout(builds = "1.0.0.135..3.12", fields(item, quantity,
    _: 4, bracketed_name, _: u32 = len(bracketed_name), _: u32 = 15,
    _: 4, name, _: u32 = len(name), _: u32 = 15, side))]
#[layout(builds = "3.12..", fields(item, quantity,
    bracketed_name, _: u32 = len(bracketed_name), _: u32 = 15,
    name, _: u32 = len(name), _: u32 = 15, side))]
pub struct Callout {
    /// The item.
    pub item: ItemId,
    /// How many.
    pub quantity: u32,
    /// The name that the line opens with. Keep it to 15 bytes: a client needs the closing zero.
    pub name: Text<16>,
    /// The name in brackets after that, with the same limit.
    pub bracketed_name: Text<16>,
    /// The player's side.
    #[layout(builds = "1.0.0.138..")]
    pub side: Side,
}

/// An item that the shop sells in place of another.
#[layout(builds = "3.14..")]
pub struct Substitution {
    /// Whether the exchange begins, as opposed to ending.
    pub enabled: bool,
    /// The usual item.
    pub original: ItemId,
    /// The one in its place; when the exchange ends, the usual one again.
    pub substitute: ItemId,
}
