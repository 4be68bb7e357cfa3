use rift_wire::{NetId, layout};

use crate::ItemId;

/// States a unit's whole inventory. On 4.20 this is the form for every client.
#[layout(sent(server, events, reliable), builds = "3.9..", command = 268)]
pub struct InventorySnapshot {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// What it has.
    pub inventory: Inventory,
}

/// [`InventorySnapshot`] for only the clients that can see the unit.
#[layout(sent(server, events, reliable), builds = "4.20", command = 295)]
pub struct InventorySnapshotOnMap {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// What it has.
    pub inventory: Inventory,
}

/// A unit's slots. Each list is filled up to the build's count: 8, then 9 from 3.14, then 10 from
/// 4.7.
#[layout(builds = "3.9..")]
pub struct Inventory {
    /// The slots in order.
    #[layout(count = ["3.9" => 8, "3.14" => 9, "4.7" => 10])]
    pub items: Vec<InventoryItem>,
    /// Each slot's wait, in seconds; -1 leaves it as it is.
    #[layout(builds = "3.11..", count = ["3.11" => 8, "3.14" => 9, "4.7" => 10], default = vec![-1.0; 8])]
    pub cooldowns: Vec<f32>,
    /// Each slot's whole wait, in seconds.
    #[layout(builds = "4.11..", count = 10)]
    pub max_cooldowns: Vec<f32>,
}

/// One slot of an [`Inventory`].
#[layout]
pub struct InventoryItem {
    /// The item. With none, real servers leave junk in the other fields.
    #[layout(width = u32)]
    pub item: ItemId,
    /// The slot's number. A client goes by the place in the list.
    pub slot: u8,
    /// How many are stacked there.
    pub in_slot: u8,
    /// How many uses are left.
    pub charges: u8,
}
