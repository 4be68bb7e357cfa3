use rift_wire::{NetId, layout};

use crate::SideIndex;

/// Notes that a side can now see a particle. Every client on record discards it.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.139" => 237, "1.0.0.141" => 239, "1.0.0.144" => 226, "1.0.0.150" => 223, "3.01" => 226,
    "4.1" => 225, "4.11" => 226,
])]
pub struct ParticleEnterTeamSight {
    /// The particle.
    pub particle: NetId,
    /// The side.
    pub side: SideIndex,
}
