//! The rules for items.

use super::table::rules;

rules! {
    /// What a client makes of a unit's inventory.
    pub struct ItemRules;

    /// How many entries of an `InventorySnapshot` are read, after every slot has been emptied.
    snapshot_reads: usize { "4.20" => 9 }

    /// How many of a champion's slots hold what it buys. The seventh is the trinket's.
    bought_slots: u8 { "..3.14" => 6, "3.14.." => 7 }

    /// The highest slot that `InventorySlot` can set.
    last_slot: u8 { "1.0.0.97..3.14" => 37, "4.1..4.5, 4.20" => 38, "4.17" => 39 }
}
