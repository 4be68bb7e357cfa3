use rift_wire::{NetId, Vec2, Vec3, layout};

use super::SpeedParams;
use crate::other_sign::OtherSign;

/// Gives one unit a path to walk. From 0.9.22.14 the client answers with
/// [`WaypointAck`](super::WaypointAck).
///
/// Import this message as `movement::Path`, and match it as
/// [`Message::Path`](crate::Message::Path). The [`Path`](crate::Path) at the crate's root is
/// another type, which holds the points of a [`Movement`](super::Movement).
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 80, "0.9.22.14" => 77, "1.0.0.63" => 83, "1.0.0.74" => 84, "1.0.0.82" => 87,
    "1.0.0.97" => 88, "1.0.0.103" => 89, "1.0.0.107" => 90, "1.0.0.109" => 91, "1.0.0.110" => 184,
    "1.0.0.111" => 185, "1.0.0.117" => 186, "1.0.0.119" => 187, "1.0.0.124" => 191,
    "1.0.0.125" => 192, "1.0.0.126" => 193, "1.0.0.132" => 194, "1.0.0.135" => 196,
    "1.0.0.136" => 194, "1.0.0.138" => 196, "1.0.0.139" => 195, "1.0.0.141" => 197,
    "1.0.0.144" => 185, "1.0.0.150" => 182, "3.01" => 185, "4.1" => 184, "4.11" => 185,
])]
pub struct Path {
    /// The unit that walks.
    #[layout(header)]
    pub unit: NetId,
    /// Its [sync id](super#sync-ids), which 0.8.13.26 does not check.
    #[layout(width = i32, as = OtherSign)]
    pub sync_id: u32,
    /// The points that it passes, in world units on every build.
    pub points: Vec<Vec2>,
}

/// [`Path`] for a unit that dashes or is thrown.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 81, "0.9.22.14" => 78, "1.0.0.63" => 84, "1.0.0.74" => 85, "1.0.0.82" => 88,
    "1.0.0.97" => 89, "1.0.0.103" => 90, "1.0.0.107" => 91, "1.0.0.109" => 92, "1.0.0.110" => 129,
    "1.0.0.111" => 130, "1.0.0.117" => 131, "1.0.0.119" => 132, "1.0.0.124" => 136,
    "1.0.0.132" => 137, "1.0.0.138" => 139, "1.0.0.139" => 138, "1.0.0.144" => 132,
    "1.0.0.150" => 129, "3.01" => 131, "4.1" => 130, "4.11" => 131,
])]
pub struct PathWithSpeed {
    /// The unit that moves.
    #[layout(header)]
    pub unit: NetId,
    /// Its [sync id](super#sync-ids), which 0.8.13.26 does not check.
    #[layout(width = i32, as = OtherSign)]
    pub sync_id: u32,
    /// Its speed, its arc, and what it chases. A `gravity` of 1 is reported to be 150 world units
    /// a second squared.
    pub terms: SpeedParams,
    /// The points that it passes, in world units on every build.
    pub points: Vec<Vec2>,
}

/// Ends a unit's path, and says exactly where it stands.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 24, "1.0.0.110" => 50, "1.0.0.124" => 51, "1.0.0.144" => 48, "4.11" => 49,
])]
pub struct UnitStopped {
    /// The unit that stops.
    #[layout(header)]
    pub unit: NetId,
    /// Its place, in world units. The height is not corrected to the terrain.
    pub at: Vec3,
    /// The direction it faces.
    pub facing: Vec3,
    /// Its [sync id](super#sync-ids).
    #[layout(builds = "0.9.22.14..", width = i32, as = OtherSign)]
    pub sync_id: u32,
}
