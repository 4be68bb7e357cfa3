//! The two ways to bring a champion back.

use rift_wire::{NetId, Vec3, field::Ground, layout};

/// Ends a champion's death and refills its health.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 75, "0.9.22.14" => 72, "1.0.0.63" => 78, "1.0.0.74" => 79, "1.0.0.82" => 82,
    "1.0.0.97" => 83, "1.0.0.103" => 84, "1.0.0.107" => 85, "1.0.0.109" => 86, "1.0.0.110" => 73,
    "1.0.0.117" => 74, "1.0.0.119" => 75, "1.0.0.124" => 77, "1.0.0.132" => 78, "1.0.0.138" => 80,
    "1.0.0.144" => 74, "1.0.0.150" => 71, "3.01" => 73, "4.11" => 74,
])]
#[layout(builds = "..3.9")]
#[layout(builds = "3.9..", fields(at as Ground, resource))]
pub struct Respawned {
    /// The dead champion.
    #[layout(header)]
    pub champion: NetId,
    /// Where it appears, or as close as the terrain allows; there is no height from 3.9. Clients
    /// before 1.0.0.110 leave the champion where it lies.
    pub at: Vec3,
    /// How much mana, or whatever it uses instead, it starts with.
    #[layout(builds = "1.0.0.128..")]
    pub resource: f32,
}

/// A [`Respawned`] that works on a living champion too. Real servers of 1.0.0.136 and 3.8.0.154 use
/// this one for an ordinary respawn.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 74, "0.9.22.14" => 71, "1.0.0.63" => 77, "1.0.0.74" => 78, "1.0.0.82" => 81,
    "1.0.0.97" => 82, "1.0.0.103" => 83, "1.0.0.107" => 84, "1.0.0.109" => 85, "1.0.0.110" => 48,
    "1.0.0.124" => 49, "1.0.0.144" => 46, "4.11" => 47,
])]
#[layout(builds = "..3.9")]
#[layout(builds = "3.9..", fields(at as Ground, resource))]
pub struct Revived {
    /// The champion, dead or alive.
    #[layout(header)]
    pub champion: NetId,
    /// Where it appears, or as close as the terrain allows; there is no height from 3.9. Clients
    /// before 1.0.0.97 leave the champion in place, except that 1.0.0.86 takes it to the first of
    /// its side's spawn points.
    pub at: Vec3,
    /// How much mana, or whatever it uses instead, it starts with.
    #[layout(builds = "1.0.0.128..")]
    pub resource: f32,
}
