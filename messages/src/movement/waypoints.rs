use rift_wire::{NetId, layout};

use super::{Movement, MovementAtSpeed};

/// Gives new paths to units that walk. The client answers with [`WaypointAck`].
///
/// From 1.0.0.96 to 1.0.0.140, list only units that the client holds: an unknown one makes it
/// misread the rest. Clients from 3.10 keep such a path until the unit appears.
#[layout(sent(server, transient, unreliable), command = [
    "0.9.22.14" => 121, "1.0.0.63" => 124, "1.0.0.74" => 125, "1.0.0.82" => 129, "1.0.0.97" => 130,
    "1.0.0.103" => 132, "1.0.0.107" => 133, "1.0.0.109" => 134, "1.0.0.110" => 95,
    "1.0.0.117" => 96, "1.0.0.119" => 97, "1.0.0.124" => 100, "1.0.0.132" => 101,
    "1.0.0.138" => 103, "1.0.0.144" => 97, "1.0.0.150" => 94, "3.01" => 96, "4.11" => 97,
])]
pub struct WaypointGroup {
    /// The [sync id](super#sync-ids) of all these paths.
    pub sync_id: u32,
    /// Each unit and its path. A client takes up to 32,767.
    #[layout(len = u16)]
    pub movements: Vec<Movement>,
}

/// [`WaypointGroup`] for units that dash or are thrown, which is sent reliably.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 122, "1.0.0.63" => 125, "1.0.0.74" => 126, "1.0.0.82" => 130, "1.0.0.97" => 131,
    "1.0.0.103" => 133, "1.0.0.107" => 134, "1.0.0.109" => 135, "1.0.0.110" => 98,
    "1.0.0.117" => 99, "1.0.0.119" => 100, "1.0.0.124" => 103, "1.0.0.132" => 104,
    "1.0.0.138" => 106, "1.0.0.144" => 100, "1.0.0.150" => 97, "3.01" => 99, "4.11" => 100,
])]
pub struct WaypointGroupAtSpeed {
    /// The [sync id](super#sync-ids) of all these paths.
    pub sync_id: u32,
    /// Each unit, its path and its speed. A client takes up to 32,767.
    #[layout(len = u16)]
    pub movements: Vec<MovementAtSpeed>,
}

/// A client's receipt for a [`WaypointGroup`] or [`WaypointGroupAtSpeed`], even an empty one, or
/// for a [`Path`](super::Path) or [`PathWithSpeed`](super::PathWithSpeed).
///
/// Most clients send the receipt for those last two on the transient channel. From 1.0.0.150, one
/// that plays a replay sends none for a group.
#[layout(sent(client, requests, unsequenced), command = [
    "0.9.22.14" => 120, "1.0.0.63" => 123, "1.0.0.74" => 124, "1.0.0.82" => 128, "1.0.0.97" => 129,
    "1.0.0.103" => 131, "1.0.0.107" => 132, "1.0.0.109" => 133, "1.0.0.110" => 115,
    "1.0.0.111" => 116, "1.0.0.117" => 117, "1.0.0.119" => 118, "1.0.0.124" => 122,
    "1.0.0.132" => 123, "1.0.0.138" => 125, "1.0.0.144" => 119, "1.0.0.150" => 116, "3.01" => 118,
    "4.11" => 119,
])]
#[layout(builds = "0.9.22.14..1.0.0.79", fields(sync_id))]
#[layout(builds = "1.0.0.79..", fields(sync_id, len(relocations): u8, end, relocations))]
pub struct WaypointAck {
    /// The sync id that arrived.
    pub sync_id: u32,
    /// The group's teleport tokens, in order. Where there are none, this is `None` and not an empty
    /// list. From 1.0.0.96 the list stops at a movement that the client refused.
    pub relocations: Option<Vec<Relocation>>,
}

/// A teleport that a client has heard of.
#[layout]
pub struct Relocation {
    /// The unit that was moved, which the client need not hold.
    pub unit: NetId,
    /// The [`Movement::teleport_token`] that came with it.
    pub token: u8,
}
