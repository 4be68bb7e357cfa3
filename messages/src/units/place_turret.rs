use rift_wire::{NetId, Node, Text, layout};

use crate::{IsOrder, Side};

/// Builds a turret on one of the sites that the map has for them. Sending it twice builds two.
/// Later maps come with their turrets, and [`CreateTurret`](crate::CreateTurret) names those.
#[layout(sent(server, events, reliable), builds = "0.8.13.26", command = 55)]
#[layout(fields(turret, node, _: 12, name, asset, side: u8))]
pub struct PlaceTurret {
    /// The site, by the id that the map gives a building such as `Turret_T1_C_01`.
    #[layout(header)]
    pub building: NetId,
    /// The new turret's id.
    pub turret: NetId,
    /// Its network node.
    pub node: Node,
    /// Its name.
    pub name: Text<64>,
    /// The character to load.
    pub asset: Text<64>,
    /// The playing side that it defends.
    #[layout(as = IsOrder, default = Side::Chaos)]
    pub side: Side,
}
