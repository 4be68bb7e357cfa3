use rift_wire::{NetId, Node, layout};

/// Sends a lane minion out of one of the map's spawn points, whose place and side it takes.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 53, "0.9.22.14" => 49, "1.0.0.74" => 50, "1.0.0.82" => 53, "1.0.0.97" => 54,
    "1.0.0.103" => 55, "1.0.0.107" => 56, "1.0.0.110" => 3,
])]
#[layout(builds = "..0.9.22.14", fields(unit, node, wave, kind, _: u8, damage_bonus, health_bonus))]
#[layout(builds = "0.9.22.14..")]
pub struct SpawnFromBarracks {
    /// The header's net id, if it is not `unit`.
    #[layout(builds = "1.0.0.143..", header, or = unit)]
    pub subject: Option<NetId>,
    /// The new minion's id.
    pub unit: NetId,
    /// Its network node.
    pub node: Node,
    /// The spawn point; see [`map::object_id`](crate::map::object_id). An inhibitor will not do,
    /// though the map calls those barracks too.
    #[layout(header = "..1.0.0.143")]
    pub barracks: NetId,
    /// The number of its wave.
    pub wave: u8,
    /// Which sort of minion it is, from 0 to 3.
    pub kind: u8,
    /// Added to its damage.
    #[layout(width = ["0.8.13.26" => i16, "4.18" => u16])]
    pub damage_bonus: i32,
    /// Added to its health.
    #[layout(width = ["0.8.13.26" => i16, "4.18" => u16])]
    pub health_bonus: i32,
    /// Its level.
    #[layout(builds = "3.14..")]
    pub level: u8,
}
