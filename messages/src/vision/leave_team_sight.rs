use rift_wire::{NetId, layout};

use crate::SideIndex;

/// Notes that a side can no longer see an object.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.120" => 227, "1.0.0.123" => 228, "1.0.0.124" => 237, "1.0.0.125" => 238,
    "1.0.0.126" => 239, "1.0.0.132" => 240, "1.0.0.135" => 237, "1.0.0.136" => 235,
    "1.0.0.138" => 237, "1.0.0.139" => 236, "1.0.0.141" => 238, "1.0.0.144" => 225,
    "1.0.0.150" => 222, "3.01" => 225, "4.1" => 224, "4.11" => 225,
])]
pub struct LeaveTeamSight {
    /// The object.
    #[layout(header)]
    pub unit: NetId,
    /// The side.
    pub side: SideIndex,
}
