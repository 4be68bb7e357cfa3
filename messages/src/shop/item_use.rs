//! Items that are used up.

use rift_wire::{NetId, layout};

/// Updates a slot after a unit has used the item in it. Before 1.0.0.127, a client drops the
/// message if it has nothing in that slot.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.74" => 47, "1.0.0.82" => 50, "1.0.0.97" => 51, "1.0.0.103" => 52, "1.0.0.107" => 53,
    "1.0.0.110" => 158, "1.0.0.111" => 159, "1.0.0.117" => 160, "1.0.0.119" => 161,
    "1.0.0.124" => 165, "1.0.0.125" => 166, "1.0.0.126" => 167, "1.0.0.132" => 168,
    "1.0.0.135" => 170, "1.0.0.136" => 168, "1.0.0.138" => 170, "1.0.0.139" => 169,
    "1.0.0.144" => 159, "1.0.0.150" => 156, "3.01" => 159, "4.1" => 158, "4.11" => 159,
])]
pub struct ItemUsed {
    /// The unit that used the item.
    #[layout(header)]
    pub unit: NetId,
    /// The item's slot. Never go past 36 before 1.0.0.97, as those clients do not check. From
    /// 1.0.0.110 to 1.0.0.126, they drop the message if it is past 37.
    pub slot: u8,
    /// How many remain stacked there; zero empties the slot.
    pub left: u8,
    /// How many more times the item can be used.
    pub charges: u8,
}

/// Sets an item's charges, and leaves the rest of its slot alone.
#[layout(sent(server, events, reliable), command = ["3.6" => 253, "4.1" => 252, "4.11" => 253])]
pub struct ItemCharges {
    /// The unit that carries the item.
    #[layout(header)]
    pub unit: NetId,
    /// The item's slot.
    pub slot: u8,
    /// How many more times it can be used.
    pub charges: u8,
}
