use rift_wire::{NetId, field::Carried, layout};

use crate::{ItemId, Message, View};

/// Brings a unit into the sight of the client's side, with all that it takes to draw it.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 59, "0.9.22.14" => 55, "1.0.0.74" => 56, "1.0.0.82" => 59, "1.0.0.97" => 60,
    "1.0.0.103" => 61, "1.0.0.107" => 62, "1.0.0.110" => 185, "1.0.0.111" => 186,
    "1.0.0.117" => 187, "1.0.0.119" => 188, "1.0.0.124" => 192, "1.0.0.125" => 193,
    "1.0.0.126" => 194, "1.0.0.132" => 195, "1.0.0.135" => 197, "1.0.0.136" => 195,
    "1.0.0.138" => 197, "1.0.0.139" => 196, "1.0.0.141" => 198, "1.0.0.144" => 186,
    "1.0.0.150" => 183, "3.01" => 186, "4.1" => 185, "4.11" => 186,
])]
#[layout(builds = "..1.0.0.138", fields(items, end, view))]
#[layout(builds = "1.0.0.138..4.1", fields(u16 { size(messages): 11 }, messages, items, end, view))]
#[layout(builds = "4.1..4.18", fields(u16 { size(messages): 13 }, messages, items, end, view))]
#[layout(builds = "4.18..", fields(size(messages): u16, messages, items, end, view))]
pub struct EnterSight {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// Messages that act first, as if each had come alone. Usually the one that creates the unit.
    #[layout(as = Carried)]
    pub messages: Vec<Message>,
    /// Slots of its inventory. Real servers list only those that have changed since the client last
    /// saw the unit.
    #[layout(builds = "1.0.0.97..", len = u8)]
    pub items: Vec<HeldItem>,
    /// Its looks and its place. Champions and minions need it; buildings do not.
    pub view: Option<View>,
}

/// An inventory slot of a unit that comes into sight.
#[layout]
pub struct HeldItem {
    /// The slot's number.
    pub slot: u8,
    /// How many are stacked there.
    pub in_slot: u8,
    /// How many uses are left.
    pub charges: u8,
    /// The item.
    #[layout(width = u32)]
    pub item: ItemId,
}
