use rift_wire::{NetId, layout};

use crate::ItemId;

/// Sets one slot of a unit's inventory.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.97" => 44, "1.0.0.103" => 45, "1.0.0.107" => 46, "1.0.0.110" => 82, "1.0.0.117" => 83,
    "1.0.0.119" => 84, "1.0.0.124" => 86, "1.0.0.132" => 87, "1.0.0.138" => 89, "1.0.0.144" => 83,
    "1.0.0.150" => 80, "3.01" => 82, "4.11" => 83,
])]
#[layout(builds = "..1.0.0.135", fields(slot, item, count, charges))]
#[layout(builds = "1.0.0.135..", fields(item, slot, count, charges))]
pub struct InventorySlot {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// The slot's number.
    pub slot: u8,
    /// The item.
    pub item: ItemId,
    /// How many are stacked there; zero empties the slot.
    pub count: u8,
    /// How many uses are left.
    pub charges: u8,
}
