use rift_wire::{NetId, layout};

/// Raises a unit's level.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 47, "1.0.0.74" => 48, "1.0.0.82" => 51, "1.0.0.97" => 52, "1.0.0.103" => 53,
    "1.0.0.107" => 54, "1.0.0.110" => 65, "1.0.0.117" => 66, "1.0.0.119" => 67, "1.0.0.124" => 69,
    "1.0.0.132" => 70, "1.0.0.144" => 65, "1.0.0.150" => 62, "4.11" => 63,
])]
pub struct LevelUp {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// Its new level.
    pub level: u8,
    /// How many spell points it has unspent.
    pub points_to_spend: u8,
}
