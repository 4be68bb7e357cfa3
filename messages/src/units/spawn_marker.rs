use rift_wire::{NetId, Node, Vec3, layout};

/// Creates an invisible object, so that other messages have a place to name.
#[layout(sent(server, events, reliable), builds = "3.6..", command = 256)]
pub struct SpawnMarker {
    /// The new marker's id.
    pub unit: NetId,
    /// Its network node.
    pub node: Node,
    /// Where it is.
    pub at: Vec3,
    /// No client reads this. Replay readers expect it.
    #[layout(builds = "4.20", end)]
    pub sight_size: Option<f32>,
}
