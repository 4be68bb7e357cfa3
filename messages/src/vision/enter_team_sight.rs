use rift_wire::{NetId, layout};

use crate::SideIndex;

/// Notes that a side can now see an object.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.120" => 226, "1.0.0.123" => 227, "1.0.0.124" => 236, "1.0.0.125" => 237,
    "1.0.0.126" => 238, "1.0.0.132" => 239, "1.0.0.135" => 236, "1.0.0.136" => 234,
    "1.0.0.138" => 236, "1.0.0.139" => 235, "1.0.0.141" => 237, "1.0.0.144" => 224,
    "1.0.0.150" => 221, "3.01" => 224, "4.1" => 223, "4.11" => 224,
])]
pub struct EnterTeamSight {
    /// The object.
    #[layout(header)]
    pub unit: NetId,
    /// The side.
    pub side: SideIndex,
}
