use rift_wire::{NetId, Node, Text, Vec3, field::CutShort, layout};

use crate::Side;

/// Places a prop, such as a shopkeeper or a piece of scenery.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.110" => 206, "1.0.0.111" => 207, "1.0.0.117" => 208, "1.0.0.119" => 209,
    "1.0.0.123" => 210, "1.0.0.124" => 215, "1.0.0.125" => 216, "1.0.0.126" => 217,
    "1.0.0.132" => 218, "1.0.0.135" => 220, "1.0.0.136" => 218, "1.0.0.138" => 220,
    "1.0.0.139" => 219, "1.0.0.141" => 221, "1.0.0.144" => 208, "1.0.0.150" => 205,
    "3.01" => 208, "4.1" => 207, "4.11" => 208,
])]
#[layout(builds = "1.0.0.110..=1.0.0.121", fields(prop, node, at, name, asset, u32 { side: 9 }, _: u8, skill_level))]
#[layout(builds = "1.0.0.122..=1.0.0.123", fields(prop, node, at, u32 { side: 9 }, _: u8, skill_level,
    u8 { name_is_asset }, name, asset))]
#[layout(builds = "1.0.0.124..=1.0.0.146", fields(prop, node, at, rotation, offset,
    u32 { side: 9 }, skill_level, rank, kind: u8, name, asset))]
#[layout(builds = "1.0.0.147..4.18", fields(prop, node, skin, at, rotation, offset, scale,
    u16 { side: 9 }, skill_level, rank, kind: u8, name, asset))]
#[layout(builds = "4.18..", fields(prop, node, skin, at, rotation, offset, scale,
    side: u16, rank, skill_level, sort, name, asset))]
pub struct MapProp {
    /// Zero or the prop; a client accepts both.
    #[layout(header)]
    pub subject: NetId,
    /// The new prop's id.
    pub prop: NetId,
    /// Its network node.
    pub node: Node,
    /// Its skin.
    #[layout(builds = "3.03..")]
    pub skin: i32,
    /// Where it stands.
    pub at: Vec3,
    /// For scenery, pitch, yaw and roll in degrees. For an active prop, the direction it faces.
    pub rotation: Vec3,
    /// For scenery, added to `at`.
    pub offset: Vec3,
    /// For scenery, its size along each axis, as a factor.
    #[layout(builds = "3.13..", default = Vec3::new(1.0, 1.0, 1.0))]
    pub scale: Vec3,
    /// Its side, usually [`Side::Neutral`].
    pub side: Side,
    /// The level of its abilities.
    pub skill_level: u8,
    /// Its stage of growth.
    pub rank: u8,
    /// What it is.
    pub kind: PropKind,
    /// What it is, in a later numbering whose values are not recorded. Real servers send 2.
    pub sort: u32,
    /// Whether to load the art that `name` names, and not `asset`.
    pub name_is_asset: bool,
    /// Its name.
    pub name: Text<64>,
    /// The character to load.
    #[layout(as = ["4.20" => CutShort])]
    pub asset: Text<64>,
}

/// What a prop is.
#[layout]
pub enum PropKind {
    /// It has a side and a facing, like a unit.
    #[layout(value = 0)]
    Active,
    /// It is only drawn.
    #[layout(value = 1)]
    Scenery,
    /// Any other number, for which a client makes nothing.
    #[layout(other)]
    Other(u8),
}
