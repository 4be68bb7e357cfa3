use rift_wire::{NetId, layout};

/// Passes on the player's settings that affect the game's rules. A client sends it while joining
/// and after each change, and expects no answer.
#[layout(sent(client, requests, reliable), command = ["3.01" => 70, "4.11" => 71])]
#[layout(fields(u8 { auto_attack }))]
pub struct GameOptions {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// Whether the champion is to start attacks without an order.
    pub auto_attack: bool,
}

/// Asks for the player's statistics; a real 4.12 server answers with
/// [`ChampionStats`](crate::ChampionStats). The first builds send it whenever the scoreboard opens.
///
/// From 4.5 it doubles as a check for tampering. The `module` fields describe foreign software
/// found with the client: they stay zero before 4.18, and a 4.20 client fills them in just once.
#[layout(sent(client, requests, reliable), command = [
    "1.0.0.104" => 163, "1.0.0.107" => 164, "1.0.0.109" => 165, "1.0.0.110" => 74,
    "1.0.0.117" => 75, "1.0.0.119" => 76, "1.0.0.124" => 89, "1.0.0.132" => 90, "1.0.0.138" => 92,
    "1.0.0.144" => 86, "1.0.0.150" => 83, "3.01" => 85, "4.11" => 86,
])]
pub struct StatsRequest {
    /// The player's champion. Clients before 1.0.0.111 leave it zero.
    #[layout(header)]
    pub champion: NetId,
    /// A number derived from the name of that software.
    #[layout(builds = "4.5..")]
    pub module_id: u32,
    /// How much memory the software takes up.
    #[layout(builds = "4.12..")]
    pub module_size: u32,
    /// When the software was built.
    #[layout(builds = "4.12..")]
    pub module_built: u32,
    /// The number of the skin that the client shows on the player's champion.
    #[layout(builds = "4.8..")]
    pub skin: u32,
    /// A check on that skin's data. On 4.20 it varies from one report to the next, and may be zero.
    #[layout(builds = "4.8..")]
    pub skin_check: u32,
}
