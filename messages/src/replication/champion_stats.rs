use rift_wire::{Bytes, NetId, layout};

/// Sets a champion's figures on the scoreboard.
///
/// Before 1.0.0.124 the body also has figures whose meaning is not recorded. They go back out only
/// on the build that they were read on.
#[layout(sent(server, events, reliable), local = "1.0.0.124..", command = [
    "1.0.0.61" => 176, "1.0.0.74" => 177, "1.0.0.82" => 181, "1.0.0.97" => 182, "1.0.0.98" => 183,
    "1.0.0.103" => 185, "1.0.0.104" => 191, "1.0.0.107" => 192, "1.0.0.109" => 193,
    "1.0.0.110" => 71, "1.0.0.117" => 72, "1.0.0.119" => 73, "1.0.0.124" => 75, "1.0.0.132" => 76,
    "1.0.0.138" => 77, "1.0.0.144" => 71, "1.0.0.150" => 68, "3.01" => 69, "4.11" => 70,
])]
#[layout(builds = "1.0.0.61..1.0.0.74, 1.0.0.87..1.0.0.96, 1.0.0.97..1.0.0.107",
    fields(_: 20, kills, _: 176))]
#[layout(builds = "1.0.0.74..1.0.0.87, 1.0.0.96", fields(_: 12, deaths, minion_kills, kills,
    structure_kills, other_structure_kills, _: 4, neutral_kills, _: 152, assists, _: 4))]
#[layout(builds = "1.0.0.107..1.0.0.124", fields(_: 12, deaths, minion_kills, kills,
    structure_kills, other_structure_kills, _: 4, neutral_kills, _: 24, gold_earned, _: 136, assists))]
#[layout(builds = "1.0.0.124..", fields(size(self): u32, tallies))]
pub struct ChampionStats {
    /// The champion.
    #[layout(header)]
    pub champion: NetId,
    /// How many champions it has killed. Once any has a kill, a client takes first blood as drawn.
    pub kills: i32,
    /// How often it has died.
    pub deaths: i32,
    /// How many kills it has helped with.
    pub assists: i32,
    /// How many minions it has killed.
    pub minion_kills: i32,
    /// How many monsters, which the scoreboard adds to the minions.
    pub neutral_kills: i32,
    /// How many structures of one kind it has destroyed.
    pub structure_kills: i32,
    /// How many of the other kind. The scoreboard shows the sum.
    pub other_structure_kills: i32,
    /// All the gold that it has earned.
    pub gold_earned: f32,
    /// From 1.0.0.124, in place of all those: every figure of the game mode, in the order of their
    /// names. Which they are depends on the mode and the build, and a client needs them all.
    pub tallies: Bytes,
}
