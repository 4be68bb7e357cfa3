use rift_wire::{
    NetId, Position, Text, Vec3,
    field::{Grid, World},
    layout,
};

use crate::NameHash;

/// Creates particles. Each is an object until it ends or [`KillParticle`](crate::KillParticle)
/// removes it.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 21, "1.0.0.110" => 132, "1.0.0.111" => 133, "1.0.0.117" => 134,
    "1.0.0.119" => 135, "1.0.0.124" => 139, "1.0.0.126" => 140, "1.0.0.132" => 141,
    "1.0.0.138" => 143, "1.0.0.139" => 142, "1.0.0.144" => 136, "1.0.0.150" => 133, "3.01" => 135,
    "4.1" => 134, "4.11" => 135,
])]
pub struct ParticlesCreated {
    /// The particles, grouped by their art.
    #[layout(builds = "0.9.22.14..", len = u8)]
    pub groups: Vec<ParticleGroup>,
    /// What the first build sends in place of `groups`: exactly one particle.
    #[layout(builds = "0.8.13.26", count = 1)]
    pub named: Vec<NamedParticle>,
}

/// Particles that look and behave alike.
#[layout]
pub struct ParticleGroup {
    /// The set of art and sounds in which to look for `name`.
    #[layout(builds = "1.0.0.146..")]
    pub package: NameHash,
    /// Which art they show.
    pub name: NameHash,
    /// How they behave.
    pub flags: ParticleFlags,
    /// The bone of each one's target that it reaches for.
    pub target_bone: NameHash,
    /// The bone of their maker that they come from.
    pub bone: NameHash,
    /// Where each one is, and what it is attached to.
    #[layout(len = u8)]
    pub particles: Vec<Particle>,
}

/// One particle of a [`ParticleGroup`].
///
/// Its positions are in world units before 1.0.0.98, and on the map's grid from then on.
/// [`Position::to_world`] reads either, given the map's [`origin`](crate::map::origin). Give the
/// encoder that origin too, and it sends world positions to any build:
///
/// ```
/// use rift_messages::{
///     Packet, Particle, ParticleGroup, ParticlesCreated, Target, Vec3, build, map,
/// };
///
/// let (build, origin) = (build!("4.20"), map::origin(1).unwrap());
/// let at = Vec3::new(7011.0, 52.5, 7213.0);
/// let particle = Particle { at: at.into(), ..Default::default() };
/// let group = ParticleGroup { particles: vec![particle], ..Default::default() };
/// let message = ParticlesCreated { groups: vec![group], ..Default::default() };
///
/// let mut bytes = Vec::new();
/// message.encode_with(Target::from(build).with_origin(origin), &mut bytes)?;
/// let read = ParticlesCreated::decode(&bytes, build)?;
/// assert_eq!(read.groups[0].particles[0].at.to_world(origin), at);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[layout]
pub struct Particle {
    /// The unit that it is aimed at, if any.
    pub target: NetId,
    /// The new particle's id.
    pub id: NetId,
    /// The unit that made it, if any. If the client holds this unit, its skin decides the look.
    #[layout(builds = "3.14..")]
    pub caster: NetId,
    /// The unit that carries it, if any. Before 3.14, a client that does not hold this unit yet
    /// waits for it, unless the group's flags say otherwise.
    pub bound_to: NetId,
    /// The unit whose skin decides the look if `caster` does not. The last resort is `bound_to`.
    #[layout(builds = "1.0.0.144..")]
    pub settings_from: NetId,
    /// Where it appears.
    #[layout(as = ["0.8.13.26" => World, "1.0.0.98" => Grid])]
    pub at: Position,
    /// Where its far end is.
    #[layout(as = ["0.8.13.26" => World, "1.0.0.98" => Grid])]
    pub toward: Position,
    /// Where the unit that made it stood.
    #[layout(as = ["0.8.13.26" => World, "1.0.0.98" => Grid])]
    pub owner_at: Position,
    /// The direction in which it is turned.
    #[layout(builds = "1.0.0.98..")]
    pub facing: Vec3,
    /// Seconds since it began.
    pub running_for: f32,
    /// Its size, where 1 is as the art has it.
    #[layout(builds = "3.10..", default = 1.0)]
    pub scale: f32,
}

/// A particle as 0.8.13.26 sends it, with its art named in full.
#[layout]
pub struct NamedParticle {
    /// The new particle's id.
    pub id: NetId,
    /// This client heeds only the bit of [`ParticleFlags::AT_POSITIONS`], which changes how the
    /// particle is attached.
    pub flags: ParticleFlags,
    /// Its meaning is not recorded. Send zeros.
    pub unknown: [u8; 12],
    /// The unit that carries it, if any.
    pub bound_to: NetId,
    /// Which art it shows. Without a name, no particle is made.
    pub name: Text<64>,
    /// Its meaning is not recorded. Send zero.
    pub unknown_b: u32,
    /// Where it appears, in world units.
    pub at: Vec3,
    /// The unit that it is aimed at, if any.
    pub target: NetId,
    /// Its meaning is not recorded. Send zero.
    pub unknown_c: u32,
}

/// How particles behave. The names say what a 4.17 client does; no other build's use of the bits
/// is recorded.
#[layout]
pub struct ParticleFlags(pub u16);

bitflags::bitflags! {
    impl ParticleFlags: u16 {
        /// They stay until they are killed.
        const ENDLESS = 1;
        /// They take their size from the unit that carries them.
        const SIZED_TO_UNIT = 1 << 2;
        /// They go by their positions and not by bones, so the client need not hold their units.
        const AT_POSITIONS = 1 << 3;
        /// They keep their orientation, whichever way they point.
        const UNTURNED = 1 << 4;
        /// They go on playing while they are outside the view.
        const RUNS_OFF_SCREEN = 1 << 5;
        /// They follow the slope of the terrain.
        const ON_GROUND = 1 << 6;
        /// They turn towards their target.
        const FACES_TARGET = 1 << 7;
        /// They respond to how much resource their carrier has.
        const FOLLOWS_RESOURCE = 1 << 8;
    }
}
