use rift_wire::{NetId, Node, Text, Vec3, layout};

use crate::{Side, SideMask};

/// Creates a unit that behaves like a minion, such as a ward.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 90, "0.9.22.14" => 87, "1.0.0.63" => 93, "1.0.0.74" => 94, "1.0.0.82" => 98,
    "1.0.0.97" => 99, "1.0.0.103" => 100, "1.0.0.107" => 101, "1.0.0.109" => 102,
    "1.0.0.110" => 121, "1.0.0.111" => 122, "1.0.0.117" => 123, "1.0.0.119" => 124,
    "1.0.0.124" => 128, "1.0.0.132" => 129, "1.0.0.138" => 131, "1.0.0.144" => 125,
    "1.0.0.150" => 122, "3.01" => 124, "4.1" => 123, "4.11" => 124,
])]
#[layout(builds = "..0.9.22.14", fields(unit, node, at, side: u32, name, asset, clone))]
#[layout(builds = "0.9.22.14..=1.0.0.121", fields(unit, node, at, name, asset, skin, clone,
    u32 { side: 9 }, u8 { ignore_collision, ward }))]
#[layout(builds = "1.0.0.122..=1.0.0.128", fields(unit, node, at, skin, clone,
    u32 { side: 9 }, visibility_size, u8 { ignore_collision, ward, name_is_asset, bot }, name, asset))]
#[layout(builds = "1.0.0.129..=1.0.0.146", fields(unit, node, at, skin, clone,
    u32 { side: 9 }, u8 { ignore_collision, ward, lane_minion, bot, targetable },
    targetable_by, visibility_size, name, asset))]
#[layout(builds = "1.0.0.147..4.18", fields(unit, owner, node, at, skin, clone,
    u16 { side: 9, ignore_collision, ward, lane_minion, bot },
    targetable_by, visibility_size, name, asset, level, only_visible_to))]
#[layout(builds = "4.18..", fields(unit, owner, node, at, skin, clone,
    side: u16, u8 { ignore_collision, ward, lane_minion, bot },
    _: u32, visibility_size, name, asset, level, only_visible_to))]
pub struct SpawnUnit {
    /// The unit that made it.
    #[layout(header)]
    pub spawner: NetId,
    /// The new unit's id.
    pub unit: NetId,
    /// The unit that gets the gold it earns.
    #[layout(builds = "3.12..")]
    pub owner: NetId,
    /// Its network node.
    pub node: Node,
    /// Where it stands.
    pub at: Vec3,
    /// Its skin.
    #[layout(builds = "1.0.0.87..")]
    pub skin: i32,
    /// The unit that it is a copy of, if any.
    pub clone: NetId,
    /// Its side.
    pub side: Side,
    /// Whether others can walk through it.
    pub ignore_collision: bool,
    /// Whether it is a ward.
    #[layout(builds = "1.0.0.120..")]
    pub ward: bool,
    /// Whether to load the art that `name` names, and not `asset`.
    #[layout(builds = "1.0.0.122..=1.0.0.123")]
    pub name_is_asset: bool,
    /// Whether it counts as a lane minion.
    #[layout(builds = "1.0.0.140..")]
    pub lane_minion: bool,
    /// Whether the client steers it.
    #[layout(builds = "1.0.0.124..")]
    pub bot: bool,
    /// Whether it can be targeted.
    #[layout(builds = "1.0.0.129..=1.0.0.142", default = true)]
    pub targetable: bool,
    /// The sides that can target it. No client on record keeps this.
    #[layout(width = u32)]
    pub targetable_by: SideMask,
    /// Its size when sight is worked out, in world units.
    #[layout(builds = "1.0.0.125..")]
    pub visibility_size: f32,
    /// Its name.
    pub name: Text<64>,
    /// The art to load.
    pub asset: Text<64>,
    /// Its level.
    #[layout(builds = "3.11..")]
    pub level: u16,
    /// The only unit that can see it, if any.
    #[layout(builds = "4.17..")]
    pub only_visible_to: NetId,
}
