use rift_wire::{NetId, layout};

/// Says which units a bot has in mind. A player sees nothing of it.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 106, "1.0.0.63" => 109, "1.0.0.74" => 110, "1.0.0.82" => 114, "1.0.0.97" => 115,
    "1.0.0.103" => 117, "1.0.0.107" => 118, "1.0.0.109" => 119, "1.0.0.110" => 102,
    "1.0.0.111" => 103, "1.0.0.117" => 104, "1.0.0.119" => 105, "1.0.0.124" => 108,
    "1.0.0.132" => 109, "1.0.0.138" => 111, "1.0.0.144" => 105, "1.0.0.150" => 102,
    "3.01" => 104, "4.11" => 105,
])]
pub struct BotTargets {
    /// The bot's unit.
    #[layout(header)]
    pub unit: NetId,
    /// The units.
    pub targets: [NetId; 5],
}
