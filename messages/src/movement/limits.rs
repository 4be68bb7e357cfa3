use rift_wire::{Vec2, Vec3, layout};

/// Keeps a player within a circle of the map.
///
/// From 1.0.0.110 the client enforces this on its own orders: a click outside lands on the edge,
/// and an object outside cannot be picked. Before 1.0.0.97 it limits nothing but the camera.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 127, "0.9.25.36" => 126, "1.0.0.63" => 129, "1.0.0.74" => 130, "1.0.0.82" => 134,
    "1.0.0.97" => 135, "1.0.0.98" => 136, "1.0.0.103" => 138, "1.0.0.107" => 139,
    "1.0.0.109" => 140, "1.0.0.110" => 6,
])]
#[layout(builds = "0.9.22.14..1.0.0.147")]
#[layout(builds = "1.0.0.147..", fields(centre, radius, u8 { camera }))]
pub struct MovementBounds {
    /// The middle of the circle, in world units.
    pub centre: Vec3,
    /// Its radius, in world units. Unless this is above zero, the player is set free.
    pub radius: f32,
    /// Whether the camera gets the same limit. If not, it keeps any that it has.
    #[layout(builds = "1.0.0.110..")]
    pub camera: bool,
}

/// Marks areas of the map's navigation grid, in place of those that were marked before.
///
/// **From 4.4 this crashes a client** that has loaded its map. From 1.0.0.110, one that has not
/// loaded it yet drops the message.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.108" => 204, "1.0.0.109" => 205, "1.0.0.110" => 67, "1.0.0.117" => 68, "1.0.0.119" => 69,
    "1.0.0.124" => 71, "1.0.0.132" => 72, "1.0.0.144" => 67, "1.0.0.150" => 64, "4.11" => 65,
])]
#[layout(fields(len(circles): u16, sync_id, circles))]
pub struct NavigationFlags {
    /// A number for this set of areas. Before 4.4 the client returns it in an answer, which has no
    /// layout here and decodes as [`Unknown`](crate::Unknown).
    pub sync_id: i32,
    /// The areas.
    pub circles: Vec<NavigationCircle>,
}

/// An area of [`NavigationFlags`].
#[layout]
pub struct NavigationCircle {
    /// Its middle, in world units.
    pub centre: Vec2,
    /// Its radius, in world units. A client skips the circle unless this is under 1000.
    pub radius: f32,
    /// The bits to set in the cells that it covers. A cell holds the lowest 16.
    pub flags: u32,
}
