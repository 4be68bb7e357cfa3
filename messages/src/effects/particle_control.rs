use rift_wire::{NetId, Text, layout};

/// Removes a particle that [`ParticlesCreated`](crate::ParticlesCreated) made.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 22, "1.0.0.110" => 58, "1.0.0.117" => 59, "1.0.0.119" => 60, "1.0.0.124" => 61,
    "1.0.0.144" => 58, "1.0.0.150" => 55, "4.11" => 56,
])]
pub struct KillParticle {
    /// The unit that carries it. Real servers often leave this at [`NetId::NONE`].
    #[layout(header)]
    pub bound_to: NetId,
    /// The particle's id.
    pub particle: NetId,
}

/// Makes the particles that stay on a unit follow a value, such as the progress of a capture.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.124" => 217, "1.0.0.125" => 218, "1.0.0.126" => 219, "1.0.0.132" => 220,
    "1.0.0.135" => 222, "1.0.0.136" => 220, "1.0.0.138" => 222, "1.0.0.139" => 221,
    "1.0.0.141" => 223, "1.0.0.144" => 210, "1.0.0.150" => 207, "3.01" => 210, "4.1" => 209,
    "4.11" => 210,
])]
pub struct ParticleSource {
    /// The unit that carries the particles.
    pub unit: NetId,
    /// The parameter of theirs that the value drives.
    pub slot: u8,
    /// Which capture point to follow, for [`ParticleDriver::CapturePoint`].
    pub point: u8,
    /// The value to follow.
    #[layout(width = ["1.0.0.124" => u8, "4.18" => u32])]
    pub source: ParticleDriver,
}

/// A value that particles can follow.
#[layout]
pub enum ParticleDriver {
    /// How far a capture point has been taken.
    #[layout(value = ["1.0.0.124" => 0, "4.18" => 1])]
    CapturePoint,
    /// How full the unit's resource bar is.
    #[layout(value = ["1.0.0.124" => 1, "4.18" => 2])]
    Resource,
    /// The same, with sudden changes evened out.
    #[layout(value = ["1.0.0.150" => 2, "4.18" => 3])]
    ResourceSmoothed,
    /// Any other number, which disconnects the parameter.
    #[layout(other)]
    Other(u32),
}

/// Pauses, resumes or restarts a group of particle emitters.
///
/// A 3.03 client also takes this for a [`ChatAllowance`](crate::ChatAllowance), and reads the
/// number of lines from the start of `group`.
#[layout(sent(server, events, reliable), command = ["3.01" => 248, "4.1" => 247, "4.11" => 248])]
pub struct EmitterPause {
    /// The group's name.
    pub group: Text<256>,
    /// For [`EmitterOperation::Emission`], whether the emitters stop or carry on.
    #[layout(width = u32)]
    pub paused: bool,
    /// What to do with the group.
    #[layout(width = ["3.01" => u8, "4.18" => u32])]
    pub group_operation: EmitterOperation,
}

/// What [`EmitterPause`] does.
#[layout]
pub enum EmitterOperation {
    /// Turn emission off or on.
    #[layout(value = ["3.01" => 0, "4.18" => 1])]
    Emission,
    /// Play every emitter again from its beginning.
    #[layout(value = ["4.18" => 2])]
    Restart,
    /// Any other number, which does nothing.
    #[layout(other)]
    Other(u32),
}
