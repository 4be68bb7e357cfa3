use rift_wire::{RegionId, Vec2, layout};

/// Moves a region. Before 4.20, one that the client does not have makes it fail.
#[layout(sent(server, events, reliable), builds = "4.11..", command = 36)]
pub struct RegionMoved {
    /// The region.
    pub region: RegionId,
    /// Its new centre.
    pub to: Vec2,
}
