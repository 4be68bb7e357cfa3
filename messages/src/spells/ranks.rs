//! Ranking spells up.

use rift_wire::{NetId, layout};

/// Asks to put a point into a spell. The server grants it with [`SpellUpgraded`].
///
/// Clients before 1.0.0.128 count the point as spent without waiting for the answer.
#[layout(sent(client, requests, reliable), command = [
    "0.8.13.26" => 18, "1.0.0.110" => 59, "1.0.0.117" => 60, "1.0.0.119" => 61, "1.0.0.124" => 62,
    "1.0.0.144" => 59, "1.0.0.150" => 56, "4.11" => 57,
])]
#[layout(builds = "..1.0.0.144", fields(slot))]
#[layout(builds = "1.0.0.144..", fields(slot, u8 { evolve }))]
pub struct UpgradeSpell {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// The spell's slot. Check that it is in `0..=3`, because early clients do not.
    pub slot: u8,
    /// Whether the player wants to evolve the spell, which takes a different kind of point.
    pub evolve: bool,
}

/// Grants an [`UpgradeSpell`]. Real servers tell the champion's enemies too.
///
/// It travels on the clock channel, but a client also accepts it among the events.
#[layout(sent(server, clock, reliable), command = [
    "0.8.13.26" => 19, "1.0.0.110" => 24, "1.0.0.144" => 21,
])]
pub struct SpellUpgraded {
    /// The unit whose spell it is.
    #[layout(header)]
    pub unit: NetId,
    /// The spell's slot.
    pub slot: u8,
    /// The rank that it now has. Clients stop at 5 before 1.0.0.106, and at 6 from there to
    /// 1.0.0.127.
    pub level: u8,
    /// How many points the unit still has to spend.
    pub points_left: u8,
}

/// Changes a spell's rank without touching the unit's spell points.
///
/// Before 4.5 it names no rank, and the spell goes up by one, to no more than 6. Such a message
/// does not convert to another build.
#[layout(sent(server, events, reliable), local = "..4.5", command = [
    "1.0.0.106" => 201, "1.0.0.107" => 202, "1.0.0.109" => 203, "1.0.0.110" => 89,
    "1.0.0.117" => 90, "1.0.0.119" => 91, "1.0.0.124" => 94, "1.0.0.132" => 95, "1.0.0.138" => 97,
    "1.0.0.144" => 91, "1.0.0.150" => 88, "3.01" => 90, "4.11" => 91,
])]
pub struct SpellLevel {
    /// The unit whose spell it is.
    #[layout(header)]
    pub unit: NetId,
    /// The spell's slot. A 4.20 client takes any past 63 for slot 0.
    pub slot: u32,
    /// The rank that it now has.
    #[layout(builds = "4.5..")]
    pub level: u32,
}

/// Sets the rules for ranking up a champion's four abilities. Send it only to that champion's
/// client, which disregards it in the tutorial.
#[layout(sent(server, events, reliable), builds = "3.12..", command = 273)]
pub struct SpellRankLimits {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// The highest rank of each ability, by slot. A client shows at least one rank.
    pub max_ranks: [u8; 4],
    /// The level at which the champion unlocks each rank, as `levels[slot][rank - 1]`.
    pub levels: [[u8; 6]; 4],
}
