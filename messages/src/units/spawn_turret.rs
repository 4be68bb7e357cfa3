use rift_wire::{NetId, Node, Text, Vec3, layout};

use crate::{Side, SideMask};

/// Builds a turret that the map does not have.
#[layout(sent(server, events, reliable), builds = "4.12..", command = 291)]
#[layout(builds = "4.12..4.18", fields(unit, owner, node, name, character, skin, at, death_delay,
    u16 { side: 9, invulnerable }))]
#[layout(builds = "4.18..", fields(unit, owner, node, name, character, skin, at, death_delay,
    u8 { _: 1, invulnerable }, side: u16, end, targetable_by))]
pub struct SpawnTurret {
    /// The new turret's id.
    pub unit: NetId,
    /// The unit that gets the gold it earns, if any.
    pub owner: NetId,
    /// Its network node.
    pub node: Node,
    /// Its name. Keep it to 63 bytes: a client needs the closing zero.
    pub name: Text<64>,
    /// The character to load.
    pub character: Text<64>,
    /// Its skin.
    #[layout(builds = "4.15..")]
    pub skin: i32,
    /// Where it stands.
    pub at: Vec3,
    /// Seconds from its death until its model goes.
    #[layout(builds = "4.16..")]
    pub death_delay: f32,
    /// Its side.
    pub side: Side,
    /// Whether it takes no damage.
    pub invulnerable: bool,
    /// No client reads this. Replay readers expect it.
    #[layout(builds = "4.20")]
    pub targetable_by: Option<SideMask>,
}
