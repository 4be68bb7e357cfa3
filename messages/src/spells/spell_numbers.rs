use rift_wire::{NetId, layout};

/// Supplies the numbers that tooltips leave blank, for many spells and units at once.
#[layout(sent(server, events, reliable), local = "0.9.25.21..0.9.25.36", command = [
    "0.9.25.21" => 168, "0.9.25.36" => 166, "1.0.0.74" => 167, "1.0.0.82" => 171, "1.0.0.97" => 172,
    "1.0.0.98" => 173, "1.0.0.103" => 175, "1.0.0.104" => 181, "1.0.0.107" => 182,
    "1.0.0.109" => 183, "1.0.0.110" => 124, "1.0.0.111" => 125, "1.0.0.117" => 126,
    "1.0.0.119" => 127, "1.0.0.124" => 131, "1.0.0.132" => 132, "1.0.0.138" => 134,
    "1.0.0.144" => 128, "1.0.0.150" => 125, "3.01" => 127, "4.1" => 126, "4.11" => 127,
])]
pub struct SpellNumbers {
    /// One entry for each tooltip.
    #[layout(len = u16)]
    pub entries: Vec<SpellNumberSet>,
}

/// The numbers in one tooltip.
#[layout(builds = "0.9.25.21..")]
pub struct SpellNumberSet {
    /// The unit that the tooltip belongs to.
    pub unit: NetId,
    /// Which of its tooltips.
    ///
    /// Before 0.9.25.36 this is a spell's slot, and a client fails if the unit has no such slot.
    /// From 1.0.0.58 to 1.0.0.140, add 60 to a spell's slot and 120 to a summoner spell's. Lower
    /// numbers refer to a separate list that the unit has, and 1.0.0.96 fails on one beyond its
    /// end. Real servers of 3.8.0.154 and 4.12 still number spells from 60.
    pub slot: u8,
    /// The numbers, filled up with zeros to the build's count: 3, then 5 from 1.0.0.154, then 16
    /// from 4.7.
    #[layout(count = ["0.9.25.21" => 3, "1.0.0.154" => 5, "4.7" => 16])]
    pub values: Vec<f32>,
    /// For each number, whether it is kept from the unit's enemies.
    #[layout(builds = "3.15..", count = ["3.15" => 5, "4.7" => 16])]
    pub hidden: Vec<bool>,
}
