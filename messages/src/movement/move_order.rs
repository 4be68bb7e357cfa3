use rift_wire::{NetId, Vec3, field::Ground, layout};

use super::{Movement, walk::Proposed};

/// A player's order to walk, attack or stop.
#[layout(sent(client, requests, reliable), command = [
    "0.8.13.26" => 20, "1.0.0.110" => 110, "1.0.0.111" => 111, "1.0.0.117" => 112,
    "1.0.0.119" => 113, "1.0.0.124" => 117, "1.0.0.132" => 118, "1.0.0.138" => 120,
    "1.0.0.144" => 114, "1.0.0.150" => 111, "3.01" => 113, "4.11" => 114,
])]
pub struct MoveOrder {
    /// The player's champion. Before 1.0.0.128, each unit that it controls gets an order too.
    #[layout(header)]
    pub unit: NetId,
    /// What it is to do.
    pub kind: OrderKind,
    /// The point that was picked, in world units. From 1.0.0.141 it has no height.
    #[layout(as = ["1.0.0.141" => Ground])]
    pub at: Vec3,
    /// The unit that was picked, if any.
    pub target: NetId,
    /// The way that the client would go, which binds the server to nothing. It may have no points,
    /// and has grid points from 1.0.0.79.
    #[layout(builds = "1.0.0.63..", as = Proposed)]
    pub movement: Movement,
}

/// What a player tells a unit to do.
#[layout]
pub enum OrderKind {
    /// Walk to a point.
    #[layout(value = 2)]
    Move,
    /// Attack.
    #[layout(value = 3)]
    Attack,
    /// Stand still.
    #[layout(value = 10)]
    Stop,
    /// Any other number.
    #[layout(other)]
    Other(u8),
}
