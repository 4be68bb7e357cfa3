//! What happens to a missile between its launch and its end.

use rift_wire::{NetId, Slots, Vec3, layout};

/// Lets fly the missile of an attack or cast that has already started.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.154" => 107, "3.01" => 109, "4.11" => 110,
])]
pub struct MissileLaunched {
    /// The unit that attacks or casts.
    #[layout(header)]
    pub caster: NetId,
    /// The id that the [`Strike`](crate::Strike) or [`SpellCast`](crate::SpellCast) gave it.
    pub missile: NetId,
}

/// Gives a missile a new destination.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.140" => 246, "1.0.0.141" => 252, "1.0.0.143" => 251, "1.0.0.144" => 238,
    "1.0.0.150" => 235, "3.01" => 238, "4.1" => 237, "4.11" => 238,
])]
pub struct MissileRetarget {
    /// The missile that turns.
    #[layout(header)]
    pub missile: NetId,
    /// The unit that it now flies at. With an id that the client does not hold, it has no target.
    pub target: NetId,
    /// The point that it now flies to.
    pub to: Vec3,
}

/// Speeds a missile up or slows it down.
#[layout(sent(server, events, reliable), builds = "3.9..", command = 269)]
pub struct MissileSpeed {
    /// The missile in flight.
    #[layout(header)]
    pub missile: NetId,
    /// The speed, in world units a second.
    pub speed: f32,
    /// Seconds to wait before the change.
    pub delay: f32,
}

/// Makes a missile rebound towards another unit.
#[layout(sent(server, events, reliable), builds = "3.14..", command = 281)]
pub struct BounceMissile {
    /// The missile that rebounds.
    #[layout(header)]
    pub missile: NetId,
    /// The unit that it flies at next.
    pub target: NetId,
    /// The point that it rebounds from.
    pub from: Vec3,
}

/// Lays out the route of a missile that jumps from unit to unit.
///
/// It can come ahead of the missile: a client then saves the route for the next such missile from
/// `caster`.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 106, "0.9.22.14" => 103, "1.0.0.63" => 106, "1.0.0.74" => 107, "1.0.0.82" => 111,
    "1.0.0.97" => 112, "1.0.0.103" => 114, "1.0.0.107" => 115, "1.0.0.109" => 116,
    "1.0.0.110" => 105, "1.0.0.111" => 106, "1.0.0.117" => 107, "1.0.0.119" => 108,
    "1.0.0.124" => 111, "1.0.0.132" => 112, "1.0.0.138" => 114, "1.0.0.144" => 108,
    "1.0.0.150" => 105, "3.01" => 107, "4.11" => 108,
])]
#[layout(builds = "..4.20", fields(taken(targets): i32, caster, targets: 32))]
#[layout(builds = "4.20", fields(len(targets): u32, caster, targets))]
pub struct ChainTargets {
    /// The missile that jumps.
    #[layout(header)]
    pub missile: NetId,
    /// The unit that launched it.
    pub caster: NetId,
    /// The units to visit, first to last; at most 32 before 4.20. An empty list erases the earlier
    /// route from 0.9.25.36 to 1.0.0.127, and leaves it in place before that.
    pub targets: Slots<NetId>,
}

/// Lists the units that a missile has hit on its way along a line. Clients of 1.0.0.96 and
/// 1.0.0.126 are known to ignore it for any other kind of missile.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.16" => 163, "0.9.25.36" => 161, "1.0.0.74" => 162, "1.0.0.82" => 166, "1.0.0.97" => 167,
    "1.0.0.98" => 168, "1.0.0.103" => 170, "1.0.0.104" => 176, "1.0.0.107" => 177,
    "1.0.0.109" => 178, "1.0.0.110" => 39, "1.0.0.124" => 40, "1.0.0.144" => 37, "4.11" => 38,
])]
pub struct MissileHits {
    /// The missile that hit them.
    #[layout(header)]
    pub missile: NetId,
    /// The units, earliest hit first. Given more than 32,767, a client reads none.
    #[layout(len = u16)]
    pub targets: Vec<NetId>,
}

/// Ends a missile's flight, and takes it off the field.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 105, "0.9.22.14" => 102, "1.0.0.63" => 105, "1.0.0.74" => 106, "1.0.0.82" => 110,
    "1.0.0.97" => 111, "1.0.0.103" => 113, "1.0.0.107" => 114, "1.0.0.109" => 115,
    "1.0.0.110" => 88, "1.0.0.117" => 89, "1.0.0.119" => 90, "1.0.0.124" => 93, "1.0.0.132" => 94,
    "1.0.0.138" => 96, "1.0.0.144" => 90, "1.0.0.150" => 87, "3.01" => 89, "4.11" => 90,
])]
pub struct DestroyMissile {
    /// The missile to remove.
    #[layout(header)]
    pub missile: NetId,
}
