use rift_wire::{NetId, Node, Text, Vec3, layout};

use crate::SideMask;

/// Gives an id to one of the map's turrets. Only 0.8.13.26 builds a new turret from it.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 8, "1.0.0.110" => 156, "1.0.0.111" => 157, "1.0.0.117" => 158,
    "1.0.0.119" => 159, "1.0.0.124" => 163, "1.0.0.125" => 164, "1.0.0.126" => 165,
    "1.0.0.132" => 166, "1.0.0.135" => 168, "1.0.0.136" => 166, "1.0.0.138" => 168,
    "1.0.0.139" => 167, "1.0.0.144" => 157, "1.0.0.150" => 154, "3.01" => 157, "4.1" => 156,
    "4.11" => 157,
])]
#[layout(builds = "..0.9.22.14", fields(turret, node, at, name, asset))]
#[layout(builds = "0.9.22.14..1.0.0.129, 1.0.0.143..4.1", fields(turret, node, name))]
#[layout(builds = "1.0.0.129..1.0.0.143, 4.1..", fields(turret, node, name, u8 { targetable }, targetable_by: u32))]
pub struct CreateTurret {
    /// The header's net id, if it is not `turret`.
    #[layout(header, or = turret)]
    pub subject: Option<NetId>,
    /// The id to give it.
    pub turret: NetId,
    /// Its network node.
    pub node: Node,
    /// Where it stands.
    pub at: Vec3,
    /// Its name in the map; from 1.0.0.140, with `_A` added.
    pub name: Text<64>,
    /// The character to load.
    pub asset: Text<64>,
    /// Whether it can be targeted. Clients from 4.1 ignore this.
    #[layout(default = true)]
    pub targetable: bool,
    /// The sides that can target it. No client on record keeps this.
    pub targetable_by: SideMask,
}
