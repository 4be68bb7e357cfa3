use rift_wire::{ClientId, layout};

/// Tells the server that a new connection is from a client that still has the match loaded.
///
/// It comes close behind [`Register`](crate::Register), on many builds without waiting for the
/// answer. Before 1.0.0.141 a client sends it even when it first joins, so check `loading`. From
/// 1.0.0.147 it always means a return.
#[layout(sent(client, requests, reliable), command = [
    "0.9.22.14" => 117, "1.0.0.63" => 120, "1.0.0.74" => 121, "1.0.0.82" => 125, "1.0.0.97" => 126,
    "1.0.0.103" => 128, "1.0.0.107" => 129, "1.0.0.109" => 130, "1.0.0.110" => 155,
    "1.0.0.111" => 156, "1.0.0.117" => 157, "1.0.0.119" => 158, "1.0.0.124" => 162,
    "1.0.0.125" => 163, "1.0.0.126" => 164, "1.0.0.132" => 165, "1.0.0.135" => 167,
    "1.0.0.136" => 165, "1.0.0.138" => 167, "1.0.0.139" => 166, "1.0.0.144" => 156,
    "1.0.0.150" => 153, "3.01" => 156, "4.1" => 155, "4.11" => 156,
])]
pub struct ReconnectedInMatch {
    /// Whether the client is not in play after all: it has yet to get
    /// [`StartGame`](crate::StartGame), or has had [`GameEnded`](crate::GameEnded).
    #[layout(builds = "0.9.22.14..1.0.0.143")]
    pub loading: bool,
}

/// Announces that a player who dropped out is back.
///
/// Before 1.0.0.143 it also puts that player's own client into a catching-up mode, which lasts
/// until [`ResyncEnded`](crate::ResyncEnded).
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 118, "1.0.0.63" => 121, "1.0.0.74" => 122, "1.0.0.82" => 126, "1.0.0.97" => 127,
    "1.0.0.103" => 129, "1.0.0.107" => 130, "1.0.0.109" => 131, "1.0.0.110" => 16,
    "1.0.0.144" => 15,
])]
pub struct Reconnected {
    /// The client that returned.
    pub client_id: ClientId,
}

/// Brings the world of a returning client up to date, without making it load again.
///
/// Send [`ReconnectStage::Mark`], create again every object that still exists, under its old id,
/// and then send [`ReconnectStage::Sweep`]. Do not use [`SpawnStart`](crate::SpawnStart) for this:
/// from 3.10 it takes the client out of play.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.143" => 252, "1.0.0.144" => 239, "1.0.0.150" => 236, "3.01" => 239, "4.1" => 238,
    "4.11" => 239,
])]
#[layout(builds = "1.0.0.143..4.18", fields(u8 { stage: 2 }))]
#[layout(builds = "4.18..")]
pub struct SoftReconnect {
    /// Whether this opens or closes the update.
    pub stage: ReconnectStage,
}

/// One of the two steps of a [`SoftReconnect`].
#[layout]
pub enum ReconnectStage {
    /// Marks the client's units and other lasting objects as stale, except for inhibitors. It also
    /// clears floating text, any tint on the screen, and what the client knows of monsters' camps.
    #[layout(value = ["0.8.13.26" => 0, "4.18" => 1])]
    Mark,
    /// Removes the marked objects that have not been created again.
    #[layout(value = ["0.8.13.26" => 1, "4.18" => 0])]
    Sweep,
    /// Any other number, which acts as `Sweep`.
    #[layout(other)]
    Other(u32),
}
