//! What a player sees while aiming.

use rift_wire::{NetId, layout};

/// Cancels the player's aim, provided that it is this spell that they are aiming.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.126" => 139, "1.0.0.132" => 140, "1.0.0.138" => 142, "1.0.0.139" => 141,
    "1.0.0.144" => 135, "1.0.0.150" => 132, "3.01" => 134, "4.1" => 133, "4.11" => 134,
])]
#[layout(builds = "..1.0.0.147", fields(u8 { slot: 7, summoner_spell }))]
#[layout(builds = "1.0.0.147..4.18", fields(u8 { slot: 6, summoner_spell }))]
#[layout(builds = "4.18..", fields(slot, u8 { summoner_spell }))]
pub struct CancelTargeting {
    /// The unit whose spell it is.
    #[layout(header)]
    pub unit: NetId,
    /// The spell's slot.
    pub slot: u8,
    /// Whether `slot` counts among the summoner spells. A 1.0.0.126 client fails if this is set for
    /// a unit that is not a champion.
    pub summoner_spell: bool,
}

/// Puts up to two rings around the player's cursor, which give way whenever they aim a spell. Send
/// it only to the champion's own client.
#[layout(sent(server, events, reliable), builds = "3.9..", command = 264)]
pub struct CursorRings {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// The first ring's radius, in world units. Unless it is above zero, neither ring is drawn.
    pub radius: f32,
    /// The second ring's radius, in world units. Zero leaves only the first.
    pub second_radius: f32,
}

/// Draws a spell's aiming guide for a set time. Send it only to the champion's own client.
#[layout(sent(server, events, reliable), builds = "4.20", command = 297)]
pub struct SpellTargeterShown {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// The spell's slot. The message has no effect unless it is in `0..=63`.
    pub slot: i32,
    /// How many seconds the guide stays.
    pub duration: f32,
}

/// Removes a spell's aiming guide, such as one that [`SpellTargeterShown`] drew.
#[layout(sent(server, events, reliable), builds = "4.20", command = 298)]
pub struct SpellTargeterHidden {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// The spell's slot. The message has no effect unless it is in `0..=63`.
    pub slot: i32,
}
