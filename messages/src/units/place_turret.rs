use rift_wire::{NetId, Node, Text, layout};

/// Builds a turret on one of the sites that the map has for them. Sending it twice builds two.
/// Later maps come with their turrets, and [`CreateTurret`](crate::CreateTurret) names those.
#[layout(sent(server, events, reliable), builds = "0.8.13.26", command = 55)]
#[layout(fields(turret, node, _: 12, name, asset, side))]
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
    /// The side that it defends.
    pub side: TurretSide,
}

/// The side of a turret, as [`PlaceTurret`] numbers it.
#[layout]
pub enum TurretSide {
    /// [`Side::Chaos`](crate::Side::Chaos).
    #[layout(value = 0)]
    Chaos,
    /// [`Side::Order`](crate::Side::Order).
    #[layout(value = 1)]
    Order,
    /// Any other number, which acts as `Order`.
    #[layout(other)]
    Other(u8),
}
