use rift_wire::{NetId, layout};

use crate::Side;

/// Moves a unit to another side.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.110" => 212, "1.0.0.111" => 213, "1.0.0.117" => 214, "1.0.0.119" => 215,
    "1.0.0.123" => 216, "1.0.0.124" => 222, "1.0.0.125" => 223, "1.0.0.126" => 224,
    "1.0.0.132" => 225, "1.0.0.135" => 227, "1.0.0.136" => 225, "1.0.0.138" => 227,
    "1.0.0.139" => 226, "1.0.0.141" => 228, "1.0.0.144" => 215, "1.0.0.150" => 212,
    "3.01" => 215, "4.1" => 214, "4.11" => 215,
])]
pub struct TeamChanged {
    /// The header's net id, if it is not `unit`.
    #[layout(header, or = unit)]
    pub subject: Option<NetId>,
    /// The unit.
    pub unit: NetId,
    /// Its new side.
    pub side: Side,
}
