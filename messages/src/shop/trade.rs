//! Buying, selling, and taking either back.

use rift_wire::{NetId, layout};

use crate::ItemId;

/// Asks to buy an item. The server grants it with [`ItemAdded`](crate::ItemAdded).
#[layout(sent(client, requests, reliable), command = [
    "0.8.13.26" => 41, "1.0.0.82" => 44, "1.0.0.97" => 45, "1.0.0.103" => 46, "1.0.0.107" => 47,
    "1.0.0.110" => 128, "1.0.0.111" => 129, "1.0.0.117" => 130, "1.0.0.119" => 131,
    "1.0.0.124" => 135, "1.0.0.132" => 136, "1.0.0.138" => 138, "1.0.0.139" => 137,
    "1.0.0.144" => 131, "1.0.0.150" => 128, "3.01" => 130, "4.1" => 129, "4.11" => 130,
])]
pub struct BuyItem {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// What the player wants.
    pub item: ItemId,
}

/// Asks to give up an item. The server grants it with [`RemoveItemAnswer`].
#[layout(sent(client, requests, reliable), command = [
    "0.8.13.26" => 43, "1.0.0.82" => 46, "1.0.0.97" => 47, "1.0.0.103" => 48, "1.0.0.107" => 49,
    "1.0.0.110" => 9,
])]
#[layout(builds = "..1.0.0.126")]
#[layout(builds = "1.0.0.126..4.18", fields(u8 { slot: 7, sell }))]
#[layout(builds = "4.18..", fields(slot, u8 { sell }))]
pub struct RemoveItem {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// The slot that holds the item.
    pub slot: u8,
    /// Whether the item is sold, and not thrown away. Clients before 1.0.0.99 always sell. From
    /// there to 1.0.0.125, `false` is a reply to
    /// [`ItemAdded::activate`](crate::ItemAdded::activate).
    pub sell: bool,
}

/// Shrinks or empties one slot of a unit's inventory, whether or not a [`RemoveItem`] asked for it.
/// Up to 4.17 the player also loses any spell or action that they had selected.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 44, "1.0.0.82" => 47, "1.0.0.97" => 48, "1.0.0.103" => 49, "1.0.0.107" => 50,
    "1.0.0.110" => 11,
])]
#[layout(builds = "..3.9", fields(slot, left))]
#[layout(builds = "3.9..4.18", fields(u8 { slot: 7, notify }, left))]
#[layout(builds = "4.18..", fields(slot, left, u8 { notify }))]
pub struct RemoveItemAnswer {
    /// The unit that loses the item.
    #[layout(header)]
    pub unit: NetId,
    /// The slot that holds it. Never go past 36 before 1.0.0.97, as those clients do not check.
    /// Later ones drop the message if the slot is past their last: 36, then 37 from 1.0.0.99, then
    /// 39 from 3.9 to 4.17.
    pub slot: u8,
    /// How many remain stacked there; zero empties the slot.
    pub left: u8,
    /// Whether the interface is redrawn. The inventory changes even if it is not.
    pub notify: bool,
}

/// Asks to take back the latest purchase or sale.
///
/// A client offers this only once [`VersionSync`](crate::VersionSync) has turned the feature on and
/// a [`ShopUndoCount`] has given it something to undo.
#[layout(sent(client, requests, reliable), builds = "3.9..", command = 266)]
pub struct ShopUndo {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
}

/// Tells a player how far back [`ShopUndo`] can go.
#[layout(sent(server, events, reliable), builds = "3.9..", command = 267)]
pub struct ShopUndoCount {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// How many purchases and sales can be taken back.
    pub steps: u8,
}
