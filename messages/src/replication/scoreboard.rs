use rift_wire::{Bytes, NetId, layout};

/// Sets a champion's figures on the scoreboard.
///
/// A client also stores figures whose meaning is not recorded, and a server can leave those at their
/// defaults. They differ between builds, so a message that was read on one is written for no other.
#[layout(sent(server, events, reliable), local = "1.0.0.61..", command = [
    "1.0.0.61" => 176, "1.0.0.74" => 177, "1.0.0.82" => 181, "1.0.0.97" => 182, "1.0.0.98" => 183,
    "1.0.0.103" => 185, "1.0.0.104" => 191, "1.0.0.107" => 192, "1.0.0.109" => 193,
    "1.0.0.110" => 71, "1.0.0.117" => 72, "1.0.0.119" => 73, "1.0.0.124" => 75, "1.0.0.132" => 76,
    "1.0.0.138" => 77, "1.0.0.144" => 71, "1.0.0.150" => 68, "3.01" => 69, "4.11" => 70,
])]
#[layout(builds = "1.0.0.61..1.0.0.74, 1.0.0.87..1.0.0.96, 1.0.0.97..1.0.0.107",
    fields(first_bytes: 20, kills, second_bytes: 176))]
#[layout(builds = "1.0.0.74..1.0.0.87, 1.0.0.96", fields(first_bytes: 12, deaths, minion_kills,
    kills, structure_kills, other_structure_kills, second_bytes: 4, neutral_kills, third_bytes: 152,
    assists, fourth_bytes: 4))]
#[layout(builds = "1.0.0.107..1.0.0.124", fields(first_counts, deaths, minion_kills, kills,
    structure_kills, other_structure_kills, lone_count, neutral_kills, _: 12, second_counts,
    gold_earned, unnamed, assists))]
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
    /// Before 1.0.0.107, the unrecorded figures that open the body.
    pub first_bytes: Vec<u8>,
    /// The second stretch of those.
    pub second_bytes: Vec<u8>,
    /// The third, on the builds that have `neutral_kills`.
    pub third_bytes: Vec<u8>,
    /// The fourth, on those builds too.
    pub fourth_bytes: Vec<u8>,
    /// From 1.0.0.107, the unrecorded figures that open the body.
    pub first_counts: [i32; 3],
    /// The one before `neutral_kills`.
    pub lone_count: i32,
    /// Those before `gold_earned`.
    pub second_counts: [i32; 3],
    /// Those after it.
    pub unnamed: UnnamedStats,
}

/// Figures of [`ChampionStats`] whose types are recorded, but not their meanings.
#[layout(builds = "1.0.0.107..1.0.0.124",
    fields(counts, amounts, byte, _: 3, more_counts, more_amounts, last_count))]
pub struct UnnamedStats {
    /// The integers that come first.
    pub counts: [i32; 9],
    /// The floats after them.
    pub amounts: [f32; 2],
    /// The only figure of one byte.
    pub byte: u8,
    /// The second row of integers.
    pub more_counts: [i32; 8],
    /// The second row of floats.
    pub more_amounts: [f32; 13],
    /// The integer that ends them.
    pub last_count: i32,
}

/// Credits a champion with one more minion killed.
#[layout(sent(server, events, reliable), builds = "4.3..", command = 287)]
pub struct MinionKillCount {
    /// The header's net id, if it is not `champion`. Clients of 4.4, 4.17 and 4.20 drop the message
    /// unless this is some champion that they hold.
    #[layout(header, or = champion)]
    pub subject: Option<NetId>,
    /// The champion that gets the credit.
    pub champion: NetId,
}

/// Tells spectators how long a champion's multikill has become.
#[layout(sent(server, events, reliable), builds = "3.12..", command = 277)]
pub struct MultikillCount {
    /// The champion that made the kills.
    pub champion: NetId,
    /// The kills so far, such as 2 for a double kill.
    pub count: u8,
}

/// Awards a champion points towards its personal score.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.124" => 224, "1.0.0.125" => 225, "1.0.0.126" => 226, "1.0.0.132" => 227,
    "1.0.0.135" => 229, "1.0.0.136" => 227, "1.0.0.138" => 229, "1.0.0.139" => 228,
    "1.0.0.141" => 230, "1.0.0.144" => 217, "1.0.0.150" => 214, "3.01" => 217, "4.1" => 216,
    "4.11" => 217,
])]
#[layout(fields(champion, category, event, u8 { callout }, points, end, total_points))]
pub struct ScoreAdded {
    /// The champion that scores.
    pub champion: NetId,
    /// The part of its score that the points go to.
    pub category: ScoreCategory,
    /// The deed that is rewarded. What each number stands for is not recorded.
    pub event: u8,
    /// Whether the client announces the award.
    pub callout: bool,
    /// The points awarded.
    pub points: f32,
    /// The score with those points in it. Real servers always send it, though no client is known to
    /// read it.
    pub total_points: Option<f32>,
}

/// A part of a champion's personal score.
#[layout]
pub enum ScoreCategory {
    /// Points for attacking.
    #[layout(value = 0)]
    Offense,
    /// Points for defending.
    #[layout(value = 1)]
    Defense,
    /// Points for fighting.
    #[layout(value = 2)]
    Combat,
    /// Points for objectives.
    #[layout(value = 3)]
    Objective,
    /// Any other number.
    #[layout(other)]
    Other(u8),
}

/// Counts one more of something that a champion has done on a map with capture points.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.124" => 225, "1.0.0.125" => 226, "1.0.0.126" => 227, "1.0.0.132" => 228,
    "1.0.0.135" => 230, "1.0.0.136" => 228, "1.0.0.138" => 230, "1.0.0.139" => 229,
    "1.0.0.141" => 231, "1.0.0.144" => 218, "1.0.0.150" => 215, "3.01" => 218, "4.1" => 217,
    "4.11" => 218,
])]
pub struct StatisticIncremented {
    /// The champion that did it.
    pub champion: NetId,
    /// The count that goes up by one.
    pub statistic: CaptureStatistic,
}

/// Something that is counted for each champion on a map with capture points.
#[layout]
pub enum CaptureStatistic {
    /// Points that it has captured.
    #[layout(value = 0)]
    PointCaptured,
    /// Enemy points that it has made neutral.
    #[layout(value = 1)]
    PointNeutralised,
    /// Its kills while attacking a point.
    #[layout(value = 2)]
    KillWhileAttackingPoint,
    /// Objectives of its team.
    #[layout(value = 3)]
    TeamObjective,
    /// Defended points that were made neutral.
    #[layout(value = 4)]
    DefendedPointNeutralised,
    /// Its kills while defending a point.
    #[layout(value = 5)]
    KillWhileDefendingPoint,
    /// Time that it has spent defending a point.
    #[layout(value = 6)]
    TimeDefendingPoint,
    /// Its last stands.
    #[layout(value = 7)]
    LastStand,
    /// Captures that it has helped with.
    #[layout(value = 8)]
    CaptureAssist,
    /// Points that it has helped to make neutral.
    #[layout(value = 9)]
    NeutraliseAssist,
    /// Any other number. Never send one: a client may use it unchecked, with any result.
    #[layout(other)]
    Other(u8),
}
