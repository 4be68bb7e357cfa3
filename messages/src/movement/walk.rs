use rift_wire::{
    NetId, Path,
    field::{Compact, Grid, World},
    layout,
};

use super::SpeedParams;

/// A path that a unit walks at its own speed.
#[layout(builds = "..1.0.0.61", fields(len(path): u16, unit, path))]
#[layout(builds = "1.0.0.61..1.0.0.83", fields(u32 { has(teleport_token), _: 15, len(path): 15 }, unit, teleport_token, path))]
#[layout(builds = "1.0.0.83..1.0.0.141", fields(u32 { has(teleport_token), _: 15, len(path): 7 }, unit, teleport_token, path))]
#[layout(builds = "1.0.0.141..", fields(u8 { has(teleport_token), len(path): 7 }, unit, teleport_token, path))]
#[layout(as = Proposed, builds = "1.0.0.63..1.0.0.79", fields(u32 { has(teleport_token), _: 15, len(path): 15 }, unit, teleport_token, path as World))]
#[layout(as = Proposed, builds = "1.0.0.79..1.0.0.83", fields(u32 { has(teleport_token), _: 15, len(path): 15 }, unit, teleport_token, path as Grid))]
#[layout(as = Proposed, builds = "1.0.0.83..1.0.0.141", fields(u32 { has(teleport_token), _: 15, len(path): 7 }, unit, teleport_token, path as Compact<true>))]
#[layout(as = Proposed, builds = "1.0.0.141..", fields(u8 { has(teleport_token), len(path): 7 }, unit, teleport_token, path as Compact<true>))]
pub struct Movement {
    /// The unit that moves.
    pub unit: NetId,
    /// A token that differs from the unit's last one snaps it to the first point, if it is over
    /// 50 world units away on either axis.
    pub teleport_token: Option<u8>,
    /// World points before 1.0.0.81, grid points from then on.
    #[layout(as = ["0.8.13.26" => World, "1.0.0.81" => Grid, "1.0.0.83" => Compact])]
    pub path: Path,
}

/// The encoding of a [`Movement`] in a client's order.
#[derive(Debug)]
pub enum Proposed {}

/// A path that a unit travels on the server's terms.
#[layout(builds = "..1.0.0.61", fields(len(path): u16, unit, terms, path))]
#[layout(builds = "1.0.0.61..1.0.0.83", fields(u32 { has(teleport_token), _: 15, len(path): 15 }, unit, teleport_token, terms, path))]
#[layout(builds = "1.0.0.83..1.0.0.141", fields(u32 { has(teleport_token), _: 15, len(path): 7 }, unit, teleport_token, terms, path))]
#[layout(builds = "1.0.0.141..", fields(u8 { has(teleport_token), len(path): 7 }, unit, teleport_token, terms, path))]
pub struct MovementAtSpeed {
    /// The unit that moves.
    pub unit: NetId,
    /// As in [`Movement`].
    pub teleport_token: Option<u8>,
    /// Its speed, its arc, and what it chases.
    pub terms: SpeedParams,
    /// As in [`Movement`].
    #[layout(as = ["0.8.13.26" => World, "1.0.0.81" => Grid, "1.0.0.83" => Compact])]
    pub path: Path,
}
