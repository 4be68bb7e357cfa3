use rift_wire::{NetId, layout};

/// Takes a unit out of the sight of the client's side. The client still holds it.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 60, "0.9.22.14" => 56, "1.0.0.74" => 57, "1.0.0.82" => 60, "1.0.0.97" => 61,
    "1.0.0.103" => 62, "1.0.0.107" => 63, "1.0.0.110" => 80, "1.0.0.117" => 81, "1.0.0.119" => 82,
    "1.0.0.124" => 84, "1.0.0.132" => 85, "1.0.0.138" => 87, "1.0.0.144" => 81, "1.0.0.150" => 78,
    "3.01" => 80, "4.11" => 81,
])]
pub struct LeaveSight {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
}
