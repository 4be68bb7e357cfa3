use rift_wire::{NetId, Node, Text, Vec3, field::CutShort, layout};

use crate::Side;

/// Creates a pet for a unit that the client holds, and kills that unit's earlier pet.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 32, "1.0.0.110" => 57, "1.0.0.117" => 58, "1.0.0.119" => 59, "1.0.0.124" => 60,
    "1.0.0.144" => 57, "1.0.0.150" => 54, "4.11" => 55,
])]
#[layout(builds = "..1.0.0.75")]
#[layout(builds = "1.0.0.75..1.0.0.147", fields(owner, pet, node, at, spell_level, duration,
    damage_bonus, health_bonus, name, asset, skin, effect, clone,
    u8 { copy_inventory, clear_owner_target }, script, minimap_icon))]
#[layout(builds = "1.0.0.147..", fields(owner, node, at, spell_level, duration, side: u32,
    damage_bonus, health_bonus, name, asset, skin, effect, clone,
    u8 { copy_inventory, clear_owner_target, minimap_icon, start_faded }, script))]
pub struct SpawnPet {
    /// The unit whose pet it is.
    #[layout(header = "..1.0.0.138")]
    pub owner: NetId,
    /// The new pet's id.
    #[layout(header = "1.0.0.138..")]
    pub pet: NetId,
    /// Its network node.
    pub node: Node,
    /// Where it stands.
    pub at: Vec3,
    /// One more than the level of the spell that called it.
    pub spell_level: i32,
    /// How long it lives, in seconds. A client leaves that to the server.
    pub duration: f32,
    /// Its side. On earlier builds it takes its owner's.
    #[layout(builds = "3.12..")]
    pub side: Side,
    /// Added to its damage.
    pub damage_bonus: i32,
    /// Added to its health.
    pub health_bonus: i32,
    /// Its name.
    #[layout(width = ["0.8.13.26" => 32, "1.0.0.129" => 128])]
    pub name: Text<128>,
    /// The character to load.
    pub asset: Text<32>,
    /// Its skin.
    #[layout(builds = "1.0.0.87..")]
    pub skin: i32,
    /// An effect to put on it.
    pub effect: Text<64>,
    /// The unit that it is a copy of, if any.
    pub clone: NetId,
    /// Whether it gets its owner's items.
    #[layout(builds = "1.0.0.75..")]
    pub copy_inventory: bool,
    /// Whether its owner drops its target.
    #[layout(builds = "1.0.0.108..")]
    pub clear_owner_target: bool,
    /// Whether it shows on the minimap.
    #[layout(builds = "1.0.0.125..")]
    pub minimap_icon: bool,
    /// Whether it starts faded out.
    #[layout(builds = "4.20")]
    pub start_faded: bool,
    /// The script that controls it.
    #[layout(builds = "1.0.0.83..", as = ["4.20" => CutShort])]
    pub script: Text<32>,
}
