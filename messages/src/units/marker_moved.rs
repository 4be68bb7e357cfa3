use rift_wire::{NetId, Vec2, layout};

/// Sets a marker moving.
#[layout(sent(server, events, reliable), builds = "3.12..", command = 276)]
pub struct MarkerMoved {
    /// The marker.
    #[layout(header)]
    pub marker: NetId,
    /// Where it jumps to at once.
    pub from: Vec2,
    /// Where it is going.
    pub to: Vec2,
    /// World units a second. Zero stays at `from`, and less jumps to `to`.
    pub speed: f32,
    /// Whether it turns the way it goes.
    #[layout(builds = "3.15..")]
    pub face_goal: bool,
}
