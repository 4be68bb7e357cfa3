//! A champion's death, and its time spent dead.

use rift_wire::{NetId, layout};

use super::{DamageSource, DamageType};

/// Kills a champion until [`Revived`](crate::Revived) or [`Respawned`](crate::Respawned) brings it
/// back. Builds before 1.0.0.107 have only [`UnitDied`](crate::UnitDied).
///
/// Up to 4.17, a client ignores it if the champion is dead already.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.107" => 35, "1.0.0.110" => 92, "1.0.0.117" => 93, "1.0.0.119" => 94, "1.0.0.124" => 97,
    "1.0.0.132" => 98, "1.0.0.138" => 100, "1.0.0.144" => 94, "1.0.0.150" => 91, "3.01" => 93,
    "4.11" => 94,
])]
#[layout(builds = "..1.0.0.154",
    fields(killer, damage_type: u8, damage_source: u8, stay_down, u8 { zombie }, announced))]
#[layout(builds = "1.0.0.154..4.18",
    fields(killer, damage_type, damage_source, stay_down, u8 { zombie }, announced))]
#[layout(builds = "4.18..",
    fields(u8 { zombie }, kind, killer, damage_type: u8, damage_source: u8, stay_down))]
pub struct ChampionDied {
    /// The champion that dies.
    #[layout(header)]
    pub champion: NetId,
    /// The unit that gets the credit, which can be the champion itself. With none, the champion
    /// stops what it is doing but does not die.
    pub killer: NetId,
    /// The type of the killing blow. It makes no difference on screen.
    pub damage_type: DamageType,
    /// Where the killing blow came from. This does not show either.
    pub damage_source: DamageSource,
    /// Seconds until the champion respawns.
    pub stay_down: f32,
    /// Whether it stays on its feet, and its player is spared the death screen.
    pub zombie: bool,
    /// The counterpart of [`Death::announced`](crate::Death::announced), which does nothing for a
    /// champion.
    #[layout(builds = "1.0.0.150..4.18")]
    pub announced: u8,
    /// The sort of death. The values are not recorded.
    pub kind: u32,
}

/// Makes a unit die on the spot, without naming a killer.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.103" => 35, "1.0.0.107" => 36, "1.0.0.110" => 29, "1.0.0.124" => 30, "1.0.0.144" => 27,
])]
pub struct ForceDeath {
    /// The unit that dies.
    #[layout(header)]
    pub unit: NetId,
    /// How long it stays dead, in seconds.
    #[layout(builds = "1.0.0.131..")]
    pub stay_down: f32,
}

/// Corrects the wait that a [`ChampionDied`] announced.
#[layout(sent(server, events, reliable), builds = "3.12..", command = 279)]
pub struct DeathTimer {
    /// The dead champion.
    #[layout(header)]
    pub champion: NetId,
    /// The new wait, in seconds.
    pub stay_down: f32,
}

/// Sets whether a player's screen loses its colour during their champion's deaths. Send it only to
/// that champion's client.
#[layout(sent(server, events, reliable), command = [
    "0.9.25.36" => 170, "1.0.0.74" => 171, "1.0.0.82" => 175, "1.0.0.97" => 176, "1.0.0.98" => 177,
    "1.0.0.103" => 179, "1.0.0.104" => 185, "1.0.0.107" => 186, "1.0.0.109" => 187,
    "1.0.0.110" => 169, "1.0.0.111" => 170, "1.0.0.117" => 171, "1.0.0.119" => 172,
    "1.0.0.124" => 176, "1.0.0.125" => 177, "1.0.0.126" => 178, "1.0.0.132" => 179,
    "1.0.0.135" => 181, "1.0.0.136" => 179, "1.0.0.138" => 181, "1.0.0.139" => 180,
    "1.0.0.144" => 169, "1.0.0.150" => 166, "3.01" => 169, "4.1" => 168, "4.11" => 169,
])]
#[layout(fields(u8 { enabled }))]
pub struct GreyscaleWhenDead {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// Whether it does. Every champion starts with this on.
    pub enabled: bool,
}
