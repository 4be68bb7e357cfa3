//! Rearranging an inventory.

use rift_wire::{NetId, layout};

/// Asks to exchange what two inventory slots hold. The server grants it with [`SwapItemsAnswer`].
///
/// The highest slot that a client names depends on its build: 5 up to 1.0.0.110, 37 on 1.0.0.126,
/// 6 from 4.4 to 4.17, and 5 on 4.20.
#[layout(sent(client, requests, reliable), command = [
    "1.0.0.70" => 45, "1.0.0.82" => 48, "1.0.0.97" => 49, "1.0.0.103" => 50, "1.0.0.107" => 51,
    "1.0.0.110" => 34, "1.0.0.124" => 35, "1.0.0.144" => 32,
])]
pub struct SwapItems {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// The slot that the item leaves.
    pub from: u8,
    /// The slot that it goes to, which is always a different one.
    pub to: u8,
}

/// Exchanges what two slots of a unit's inventory hold. Before 1.0.0.128 it works only on slots
/// 0 to 5.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 46, "1.0.0.82" => 49, "1.0.0.97" => 50, "1.0.0.103" => 51, "1.0.0.107" => 52,
    "1.0.0.110" => 64, "1.0.0.117" => 65, "1.0.0.119" => 66, "1.0.0.124" => 68, "1.0.0.132" => 69,
    "1.0.0.144" => 64, "1.0.0.150" => 61, "4.11" => 62,
])]
pub struct SwapItemsAnswer {
    /// The unit whose inventory changes.
    #[layout(header)]
    pub unit: NetId,
    /// One of the slots.
    pub from: u8,
    /// The other.
    pub to: u8,
}
