use rift_wire::{NetId, Vec3, layout};

/// Turns a unit on the spot.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 96, "0.9.22.14" => 93, "1.0.0.63" => 99, "1.0.0.74" => 100, "1.0.0.82" => 104,
    "1.0.0.97" => 105, "1.0.0.103" => 107, "1.0.0.107" => 108, "1.0.0.109" => 109,
    "1.0.0.110" => 79, "1.0.0.117" => 80, "1.0.0.119" => 81, "1.0.0.124" => 83, "1.0.0.132" => 84,
    "1.0.0.138" => 86, "1.0.0.144" => 80, "1.0.0.150" => 77, "3.01" => 79, "4.11" => 80,
])]
#[layout(builds = "..1.0.0.136", fields(toward))]
#[layout(builds = "1.0.0.136..4.18", fields(toward, u8 { turn_over_time }, turn_time))]
#[layout(builds = "4.18..", fields(u8 { turn_over_time }, toward, turn_time))]
pub struct FaceDirection {
    /// The unit that turns.
    #[layout(header)]
    pub unit: NetId,
    /// The direction that it is to face, of any length.
    pub toward: Vec3,
    /// Whether it swings round gradually.
    pub turn_over_time: bool,
    /// Seconds that a gradual turn takes.
    #[layout(builds = "1.0.0.144..")]
    pub turn_time: f32,
}

/// A client's notice that one of its own scripts has turned a unit. It needs no answer.
#[layout(sent(client, requests, reliable), command = [
    "0.8.13.26" => 96, "0.9.22.14" => 93, "1.0.0.63" => 99, "1.0.0.74" => 100, "1.0.0.82" => 104,
    "1.0.0.97" => 105, "1.0.0.103" => 107, "1.0.0.107" => 108, "1.0.0.109" => 109,
    "1.0.0.110" => 79, "1.0.0.117" => 80, "1.0.0.119" => 81, "1.0.0.124" => 83, "1.0.0.132" => 84,
    "1.0.0.138" => 86, "1.0.0.144" => 80, "1.0.0.150" => 77, "3.01" => 79, "4.9" => none,
])]
#[layout(builds = "..1.0.0.136", fields(direction))]
#[layout(builds = "1.0.0.136..4.9", fields(direction, _: 1, unknown))]
pub struct FacePosition {
    /// The unit that turned.
    #[layout(header)]
    pub unit: NetId,
    /// The way that it faces now, with a length of 1.
    pub direction: Vec3,
    /// Its meaning is not recorded. Clients send 0.1 from 3.15, and arbitrary bytes before.
    #[layout(builds = "1.0.0.144..4.9", default = 0.1)]
    pub unknown: f32,
}

/// Directs a unit's gaze. The way that the unit faces does not change.
#[layout(sent(server, events, reliable), builds = "3.12..", command = 271)]
pub struct UnitLookAt {
    /// The unit that looks.
    #[layout(header)]
    pub unit: NetId,
    /// What sort of thing it looks at.
    pub kind: LookKind,
    /// The direction, or the point in world units.
    pub look: Vec3,
    /// The unit that it watches, for [`LookKind::Unit`].
    pub target: NetId,
}

/// What a unit can look at.
#[layout]
pub enum LookKind {
    /// A fixed direction.
    #[layout(value = 0)]
    Direction,
    /// A point in the world.
    #[layout(value = 1)]
    Point,
    /// Another unit.
    #[layout(value = 2)]
    Unit,
    /// Any other number, which a client ignores.
    #[layout(other)]
    Other(u8),
}
