use rift_wire::{NetId, layout};

use crate::SideIndex;

/// Notes that a side can no longer see a particle.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.123" => 230, "1.0.0.124" => 239, "1.0.0.125" => 240, "1.0.0.126" => 241,
    "1.0.0.132" => 242, "1.0.0.135" => 239, "1.0.0.136" => 237, "1.0.0.138" => 239,
    "1.0.0.139" => 238, "1.0.0.141" => 240, "1.0.0.144" => 227, "1.0.0.150" => 224, "3.01" => 227,
    "4.1" => 226, "4.11" => 227,
])]
pub struct ParticleLeaveTeamSight {
    /// The particle. Any other kind of object crashes some clients.
    pub particle: NetId,
    /// The side.
    pub side: SideIndex,
}
