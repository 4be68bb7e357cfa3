use rift_wire::{NetId, layout};

/// Raises a unit's level.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 47, "1.0.0.74" => 48, "1.0.0.82" => 51, "1.0.0.97" => 52, "1.0.0.103" => 53,
    "1.0.0.107" => 54, "1.0.0.110" => 65, "1.0.0.117" => 66, "1.0.0.119" => 67, "1.0.0.124" => 69,
    "1.0.0.132" => 70, "1.0.0.144" => 65, "1.0.0.150" => 62, "4.11" => 63,
])]
pub struct LevelUp {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// Its new level.
    pub level: u8,
    /// How many spell points it has unspent.
    pub points_to_spend: u8,
}

/// Limits how far a champion can level up. Send it to the client whose champion that is.
#[layout(sent(server, events, reliable), builds = "3.10..", command = 274)]
pub struct LevelCap {
    /// The champion that is limited.
    #[layout(header)]
    pub champion: NetId,
    /// The last level that it can reach. Zero stands for the usual 18.
    pub cap: u8,
}

/// Shows experience that a champion has earned. Its total is a replicated value, which this leaves
/// as it is; see [`Replication`](crate::Replication).
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 28, "1.0.0.110" => 17, "1.0.0.144" => 16,
])]
pub struct ExperienceGained {
    /// The champion. From 1.0.0.140 a client crashes if this is another kind of unit that it holds.
    pub unit: NetId,
    /// The experience points to show.
    pub amount: f32,
}
