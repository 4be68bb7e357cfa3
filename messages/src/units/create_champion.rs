use rift_wire::{ClientId, NetId, Node, Text, field::Terminated, layout};

use crate::{IsOrder, Side};

/// Creates a champion. It is not drawn until an [`EnterSight`](crate::EnterSight) places it.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 6, "1.0.0.110" => 75, "1.0.0.117" => 76, "1.0.0.119" => 77, "1.0.0.124" => 79,
    "1.0.0.132" => 80, "1.0.0.138" => 82, "1.0.0.144" => 76, "1.0.0.150" => 73, "3.01" => 75,
    "4.11" => 76,
])]
#[layout(builds = "..0.9.22.14", fields(champion, node, client_id, side: u8, flag, name, asset as Terminated<64>))]
#[layout(builds = "0.9.22.14..1.0.0.143", fields(champion, client_id, node, skill_level, side: u8, bot,
    rank, spawn_index, skin, name, asset))]
#[layout(builds = "1.0.0.143..1.0.0.147", fields(champion, client_id, node, skill_level, side: u8, bot,
    rank, spawn_index, skin, name, asset, stay_down, down_for, u32 { down: 3 }))]
#[layout(builds = "1.0.0.147..4.18", fields(champion, client_id, node, skill_level, side: u8, bot,
    rank, spawn_index, skin, name, asset, stay_down, down_for, u8 { down: 3, swap }))]
#[layout(builds = "4.18..", fields(champion, client_id, node, skill_level, u8 { side, bot },
    rank, spawn_index, skin, name, asset, stay_down, down_for, death_kind, u8 { swap, hidden }))]
pub struct CreateChampion {
    /// Zero or the champion; a client accepts both.
    #[layout(header)]
    pub subject: NetId,
    /// The new champion's id.
    pub champion: NetId,
    /// The client that takes it for its own; [`ClientId::NONE`] for a bot.
    pub client_id: ClientId,
    /// Its network node.
    pub node: Node,
    /// Ignored by every client on record.
    pub skill_level: u8,
    /// [`Side::Order`] or [`Side::Chaos`], which is the default because it is sent as zero.
    #[layout(as = IsOrder, default = Side::Chaos)]
    pub side: Side,
    /// Passed on to the champion, to an effect that is not recorded.
    pub flag: u8,
    /// Whether a bot plays it. Most clients then show a name of their own and not `name`.
    pub bot: bool,
    /// A bot's skill.
    #[layout(builds = "1.0.0.105..")]
    pub rank: u8,
    /// Its first place in the side's base, from 0 to 5; any higher is the base's centre.
    #[layout(builds = "0.9.25.21..")]
    pub spawn_index: u8,
    /// Its skin.
    pub skin: i32,
    /// The player's name.
    #[layout(width = ["0.8.13.26" => 40, "1.0.0.128" => 128])]
    pub name: Text<128>,
    /// The character to load, such as `Annie`.
    #[layout(width = ["0.9.22.14" => 128, "1.0.0.128" => 40])]
    pub asset: Text<128>,
    /// If it is dead, the seconds until it returns.
    pub stay_down: f32,
    /// If it is dead, the seconds since it died.
    pub down_for: f32,
    /// Whether it is dead.
    pub down: Down,
    /// If it is dead, the sort of death. The values are not recorded.
    pub death_kind: u32,
    /// Whether it takes another champion's place.
    #[layout(builds = "3.10..")]
    pub swap: bool,
    /// Whether its model starts faded out.
    pub hidden: bool,
}

/// Whether a new champion is dead. A client takes 3 to 7 for alive.
#[layout]
pub struct Down(pub u8);

impl Down {
    /// Alive.
    pub const ALIVE: Self = Self(0);
    /// Dead but still acting; the two timers are ignored.
    pub const ZOMBIE: Self = Self(1);
    /// Dead, with the two timers running.
    pub const DEAD: Self = Self(2);
}
