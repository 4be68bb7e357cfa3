use rift_wire::{NetId, Node, Text, Vec3, field::CutShort, layout};

use crate::Side;

/// Creates a monster.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 7, "1.0.0.110" => 97, "1.0.0.117" => 98, "1.0.0.119" => 99, "1.0.0.124" => 102,
    "1.0.0.132" => 103, "1.0.0.138" => 105, "1.0.0.144" => 99, "1.0.0.150" => 96, "3.01" => 98,
    "4.11" => 99,
])]
pub struct CreateNeutral {
    /// The header's net id, if it is not `unit`.
    #[layout(header, or = unit)]
    pub subject: Option<NetId>,
    /// The new monster's id.
    pub unit: NetId,
    /// Its network node.
    pub node: Node,
    /// Where it stands.
    pub at: Vec3,
    /// Where its camp is.
    #[layout(builds = "0.9.22.14..")]
    pub camp_at: Vec3,
    /// A point that it turns towards. This is a place and not a direction.
    #[layout(builds = "1.0.0.104..")]
    pub facing: Vec3,
    /// Its name.
    pub name: Text<64>,
    /// The character to load.
    pub asset: Text<64>,
    /// A second name.
    pub unique_name: Text<64>,
    /// The camp's icon on the minimap. It counts only if this message makes the camp.
    #[layout(builds = "1.0.0.124..4.9")]
    pub camp_icon: Text<64>,
    /// What the camp plays when a unit comes near. It counts only if this message makes the camp.
    #[layout(builds = "4.1")]
    pub proximity_animations: Text<64>,
    /// What it plays as it enters.
    #[layout(builds = "4.2..")]
    pub spawn_animation: Text<64>,
    /// Its side, usually [`Side::Neutral`].
    #[layout(width = u32)]
    pub side: Side,
    /// Added to its damage; twice before 1.0.0.103.
    pub damage_bonus: i32,
    /// Added to its health; two or three times from 1.0.0.25 to 1.0.0.102.
    pub health_bonus: i32,
    /// How it wanders. A client does nothing with this.
    pub roaming: Roaming,
    /// The number of its camp.
    pub camp: u32,
    /// Stored with the camp and never read.
    #[layout(builds = "1.0.0.103..1.0.0.124")]
    pub extra: u16,
    /// The number of the side that its death rewards.
    #[layout(builds = "1.0.0.138..")]
    pub effect_side: u32,
    /// The event that announces it to a side that cannot see it.
    #[layout(builds = "1.0.0.138..")]
    pub reveal_event: i32,
    /// Its level.
    #[layout(builds = "3.11..")]
    pub level: i32,
    /// How long its entrance takes, in seconds.
    #[layout(builds = "4.2..")]
    pub spawn_duration: f32,
    /// How much of its entrance is over, in seconds.
    #[layout(builds = "4.2..4.9")]
    pub spawn_elapsed: f32,
    /// When its entrance starts, in seconds on the match clock.
    #[layout(builds = "4.9..")]
    pub spawn_at: f32,
    /// No client reads this. On 4.20, replay readers expect it.
    #[layout(builds = "4.12..4.18, 4.20", end = "4.20")]
    pub behaviour: Option<u8>,
    /// No client reads this. Replay readers expect it.
    #[layout(builds = "4.20", as = CutShort)]
    pub script: Option<Text<32>>,
}

/// How a monster wanders.
#[layout]
pub enum Roaming {
    /// It stays put.
    #[layout(value = 0)]
    Inactive,
    /// It looks for a fight.
    #[layout(value = 1)]
    Hostile,
    /// It runs away.
    #[layout(value = 2)]
    Fleeing,
    /// Any other number.
    #[layout(other)]
    Other(u32),
}
