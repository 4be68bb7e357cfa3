use rift_wire::{NetId, layout};

/// Kills a unit. On 4.20 this is the form for every client.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 34, "1.0.0.110" => 157, "1.0.0.111" => 158, "1.0.0.117" => 159,
    "1.0.0.119" => 160, "1.0.0.124" => 164, "1.0.0.125" => 165, "1.0.0.126" => 166,
    "1.0.0.132" => 167, "1.0.0.135" => 169, "1.0.0.136" => 167, "1.0.0.138" => 169,
    "1.0.0.139" => 168, "1.0.0.144" => 158, "1.0.0.150" => 155, "3.01" => 158, "4.1" => 157,
    "4.11" => 158,
])]
pub struct UnitDied {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// How it died.
    pub death: Death,
}

/// [`UnitDied`] for only the clients that can see the unit.
#[layout(sent(server, events, reliable), builds = "4.20", command = 294)]
pub struct UnitDiedOnMap {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// How it died.
    pub death: Death,
}

/// How a unit died.
#[layout(builds = "..1.0.0.147", fields(killer, damage_type: u8, damage_source: u8, stay_down, zombie, announced))]
#[layout(builds = "1.0.0.147..1.0.0.154", fields(killer, damage_type: u8, damage_source: u8, stay_down, u8 { zombie }, announced))]
#[layout(builds = "1.0.0.154..4.18", fields(killer, damage_type, damage_source, stay_down, u8 { zombie }, announced))]
#[layout(builds = "4.18..", fields(u8 { zombie }, kind, killer, damage_type: u8, damage_source: u8, stay_down))]
pub struct Death {
    /// The unit that gets the credit. With none, most clients do not apply the death.
    pub killer: NetId,
    /// The sort of the last damage.
    pub damage_type: u32,
    /// Where the last damage came from.
    pub damage_source: u32,
    /// How long it stays dead, in seconds.
    pub stay_down: f32,
    /// Whether it stays on its feet.
    #[layout(builds = "1.0.0.103..")]
    pub zombie: bool,
    /// The kill to announce: zero for a monster's, anything else for a minion's.
    #[layout(builds = "1.0.0.138..4.18")]
    pub announced: u8,
    /// The sort of death. The values are not recorded.
    pub kind: u32,
}
