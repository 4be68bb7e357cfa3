use rift_wire::{NetId, Text, field::CutShort, layout};

/// Says what a bot is thinking. A player sees nothing of it.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 105, "1.0.0.63" => 108, "1.0.0.74" => 109, "1.0.0.82" => 113, "1.0.0.97" => 114,
    "1.0.0.103" => 116, "1.0.0.107" => 117, "1.0.0.109" => 118, "1.0.0.110" => 21, "1.0.0.144" => 19,
])]
pub struct BotDebug {
    /// The bot's unit.
    #[layout(header)]
    pub unit: NetId,
    /// The bot's name.
    pub name: Text<64>,
    /// Its strategy.
    pub strategy: Text<64>,
    /// Its behaviour.
    pub behaviour: Text<64>,
    /// Its task.
    pub task: Text<64>,
    /// The first line about its state.
    pub state1: Text<64>,
    /// The second.
    pub state2: Text<64>,
    /// The third.
    #[layout(as = ["4.20" => CutShort])]
    pub state3: Text<64>,
}
