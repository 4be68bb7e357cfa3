use rift_wire::{NetId, Node, Text, Vec3, layout};

use crate::Side;

/// Creates a champion that a bot plays.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.110" => 205, "1.0.0.111" => 206, "1.0.0.117" => 207, "1.0.0.119" => 208,
    "1.0.0.123" => 209, "1.0.0.124" => 214, "1.0.0.125" => 215, "1.0.0.126" => 216,
    "1.0.0.132" => 217, "1.0.0.135" => 219, "1.0.0.136" => 217, "1.0.0.138" => 219,
    "1.0.0.139" => 218, "1.0.0.141" => 220, "1.0.0.144" => 207, "1.0.0.150" => 204,
    "3.01" => 207, "4.1" => 206, "4.11" => 207, "4.20" => none,
])]
#[layout(builds = "1.0.0.110..=1.0.0.121", fields(unit, node, at, rank, side: u32, skin, name, character))]
#[layout(builds = "1.0.0.122..=1.0.0.123", fields(unit, node, at, rank, u32 { side: 9 }, u8 { name_is_character }, skin, name, character))]
#[layout(builds = "1.0.0.124..=1.0.0.146", fields(unit, node, at, rank, u32 { side: 9 }, skin, name, character))]
#[layout(builds = "1.0.0.147..", fields(unit, node, at, rank, u16 { side: 9 }, skin, name, character))]
pub struct SpawnBot {
    /// The new champion's id.
    pub unit: NetId,
    /// Its network node.
    pub node: Node,
    /// Where it appears.
    pub at: Vec3,
    /// The bot's skill.
    pub rank: u8,
    /// Its side.
    pub side: Side,
    /// Whether to load the character that `name` names, and not `character`.
    pub name_is_character: bool,
    /// Its skin.
    pub skin: i32,
    /// The name shown. Keep it to 63 bytes: a client needs the closing zero.
    pub name: Text<64>,
    /// The character to load.
    pub character: Text<64>,
}
