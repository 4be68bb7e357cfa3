use rift_wire::{NetId, layout};

use crate::ItemId;

/// Gives a unit an item, bought or not.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 42, "1.0.0.82" => 45, "1.0.0.97" => 46, "1.0.0.103" => 47, "1.0.0.107" => 48,
    "1.0.0.110" => 108, "1.0.0.111" => 109, "1.0.0.117" => 110, "1.0.0.119" => 111,
    "1.0.0.124" => 114, "1.0.0.132" => 115, "1.0.0.138" => 117, "1.0.0.144" => 111,
    "1.0.0.150" => 108, "3.01" => 110, "4.11" => 111,
])]
#[layout(builds = "..1.0.0.135", fields(slot, item, in_slot, activate))]
#[layout(builds = "1.0.0.135..1.0.0.147, 4.18..", fields(item, slot, in_slot, charges, activate, u8 { announce }))]
#[layout(builds = "1.0.0.147..4.18", fields(item, slot, in_slot, charges, u8 { _: 6, announce }))]
pub struct ItemAdded {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// The item.
    pub item: ItemId,
    /// The slot that it goes in.
    pub slot: u8,
    /// How many are now stacked there.
    pub in_slot: u8,
    /// How many uses it has. Earlier clients look that up in their own data.
    #[layout(builds = "3.6..")]
    pub charges: u8,
    /// Whether the client should answer by asking for the item's removal.
    #[layout(builds = "1.0.0.99..1.0.0.138")]
    pub activate: bool,
    /// Whether to tell the unit's allies.
    pub announce: bool,
}
