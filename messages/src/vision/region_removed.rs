use rift_wire::{RegionId, layout};

/// Removes a region.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 87, "0.9.22.14" => 84, "1.0.0.63" => 90, "1.0.0.74" => 91, "1.0.0.82" => 95,
    "1.0.0.97" => 96, "1.0.0.103" => 97, "1.0.0.107" => 98, "1.0.0.109" => 99, "1.0.0.110" => 53,
    "1.0.0.117" => 54, "1.0.0.119" => 55, "1.0.0.124" => 56, "1.0.0.144" => 53, "1.0.0.150" => 50,
    "4.11" => 51,
])]
pub struct RegionRemoved {
    /// The `marker` that it was added with.
    pub region: RegionId,
}
