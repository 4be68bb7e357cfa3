use rift_wire::{NetId, Vec3, layout};

/// Lets a player trace a path by dragging the mouse, or ends that. While it is on, the client
/// sends [`DrawPath`].
#[layout(sent(server, events, reliable), builds = "3.12..", command = 261)]
pub struct DrawPathMode {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// A unit, which the client ignores.
    pub unit: NetId,
    /// Whether the player can draw.
    pub enabled: bool,
    /// How often a held right button repeats, in seconds from 0.1 up. The client adopts this even
    /// if `enabled` is off.
    pub interval: f32,
}

/// Where the cursor is while a player traces a path. See [`DrawPathMode`].
#[layout(sent(client, requests, reliable), builds = "3.12..", command = 262)]
pub struct DrawPath {
    /// The header's id, where it is not `unit`.
    #[layout(header, or = unit)]
    pub subject: Option<NetId>,
    /// The player's champion.
    pub unit: NetId,
    /// Which part of the stroke this is.
    pub node: DrawPathNode,
    /// The point on the map, in world units.
    pub at: Vec3,
}

/// A part of a stroke with the right mouse button.
#[layout]
pub enum DrawPathNode {
    /// The button went down.
    #[layout(value = 0)]
    Start,
    /// It is still down.
    #[layout(value = 1)]
    Update,
    /// It came up.
    #[layout(value = 2)]
    End,
    /// Any other number.
    #[layout(other)]
    Other(u8),
}
