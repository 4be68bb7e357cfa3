use rift_wire::{NetId, layout};

/// Takes a unit out of the sight of this one client. The client still holds it.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 62, "0.9.22.14" => 58, "1.0.0.74" => 59, "1.0.0.82" => 62, "1.0.0.97" => 63,
    "1.0.0.103" => 64, "1.0.0.107" => 65, "1.0.0.110" => 55, "1.0.0.117" => 56, "1.0.0.119" => 57,
    "1.0.0.124" => 58, "1.0.0.144" => 55, "1.0.0.150" => 52, "4.11" => 53,
])]
pub struct LeaveLocalSight {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
}
