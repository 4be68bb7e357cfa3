use rift_wire::layout;

use super::form::Returned;
use crate::Tip;

/// Says that the client has set up its world, and waits for [`StartGame`].
#[layout(sent(client, requests, reliable), command = [
    "0.8.13.26" => 16, "1.0.0.110" => 81, "1.0.0.117" => 82, "1.0.0.119" => 83, "1.0.0.124" => 85,
    "1.0.0.132" => 86, "1.0.0.138" => 88, "1.0.0.144" => 82, "1.0.0.150" => 79, "3.01" => 81,
    "4.11" => 82,
])]
pub struct ClientReady {
    /// A status of unknown meaning, scrambled with `mask`. A server can ignore both.
    #[layout(builds = "1.0.0.133..4.5")]
    pub masked_status: u32,
    /// The random number that scrambles it.
    #[layout(builds = "1.0.0.133..4.5")]
    pub mask: u32,
    /// Room to report other software on the player's machine, as
    /// [`StatsRequest`](crate::StatsRequest) does. Clients leave it zero.
    #[layout(builds = "4.13..")]
    pub module_id: u32,
    /// The tip from [`VersionSync`](crate::VersionSync::tip), sent back. If one of its numbers was
    /// out of range, the client negates it (0 becomes -128) and clears `enabled`.
    #[layout(builds = "1.0.0.145..", as = Returned)]
    pub tip: Tip,
    /// The second part of the report in `module_id`, also zero.
    #[layout(builds = "4.13..")]
    pub module_size: u32,
    /// The third part, also zero.
    #[layout(builds = "4.13..")]
    pub module_built: u32,
}

/// Takes a client from the loading screen into play, in answer to [`ClientReady`].
///
/// Clients do not wait for each other, so hold it back until all are ready if they are to start
/// together. Follow it with [`ClockSync`](crate::ClockSync) and [`MatchStarted`]. From 1.0.0.111 to
/// 4.17, a second one during play is ignored.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 13, "1.0.0.110" => 90, "1.0.0.117" => 91, "1.0.0.119" => 92, "1.0.0.124" => 95,
    "1.0.0.132" => 96, "1.0.0.138" => 98, "1.0.0.144" => 92, "1.0.0.150" => 89, "3.01" => 91,
    "4.11" => 92,
])]
#[layout(builds = "..1.0.0.126", fields())]
#[layout(builds = "1.0.0.126..3.5, 3.6..", fields(u8 { pausing, notice }))]
#[layout(builds = "3.5", fields(u8 { pausing }, u32 { alt_unit_display, balance_vote_commands }))]
pub struct StartGame {
    /// Whether the player may ask for a [`Pause`](crate::Pause).
    pub pausing: bool,
    /// Whether the client prints a fixed notice of its own in the chat.
    #[layout(builds = "1.0.0.146, 4.1..4.4")]
    pub notice: bool,
    /// Switches on another look for the bars of health and experience. From 3.6 this is one of the
    /// [`MatchFeatures`](crate::MatchFeatures).
    pub alt_unit_display: bool,
    /// Switches on the chat commands `/equalize` and `/noequalize`. It too moves there in 3.6.
    pub balance_vote_commands: bool,
}

/// Sets the zero of the match time that a player sees.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.124" => 200, "1.0.0.125" => 201, "1.0.0.126" => 202, "1.0.0.132" => 203,
    "1.0.0.135" => 205, "1.0.0.136" => 203, "1.0.0.138" => 205, "1.0.0.139" => 204,
    "1.0.0.141" => 206, "1.0.0.144" => 194, "1.0.0.150" => 191, "3.01" => 194, "4.1" => 193,
    "4.11" => 194,
])]
pub struct MatchStarted {
    /// When the match began, in seconds on the clock of [`ClockSync`](crate::ClockSync). Real
    /// servers send about zero, and the same value again to a client that rejoins.
    pub started_at: f32,
}
