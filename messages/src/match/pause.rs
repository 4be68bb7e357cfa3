use rift_wire::{ClientId, layout};

/// A player's request for a pause, which the server grants with [`Paused`].
///
/// [`StartGame::pausing`](crate::StartGame::pausing) decides whether players can ask. The fields
/// mirror those of `Paused` but carry nothing, so only the connection shows who is asking.
#[layout(sent(client, requests, reliable), command = [
    "1.0.0.124" => 167, "1.0.0.125" => 168, "1.0.0.126" => 169, "1.0.0.132" => 170,
    "1.0.0.135" => 172, "1.0.0.136" => 170, "1.0.0.138" => 172, "1.0.0.139" => 171,
    "1.0.0.144" => 161, "1.0.0.150" => 158, "3.01" => 161, "4.1" => 160, "4.11" => 161,
])]
#[layout(builds = "1.0.0.124..1.0.0.126", fields())]
#[layout(builds = "1.0.0.126..", fields(client_id, time_left, u8 { tournament, unlimited }))]
pub struct Pause {
    /// Not the sender: clients send [`ClientId::NONE`], or zero on 4.20.
    #[layout(default = ClientId::NONE)]
    pub client_id: ClientId,
    /// Not a wish for a length: it is junk on early builds, and zero from 3.03.
    pub time_left: i32,
    /// As [`Paused::tournament`], but clients never set it.
    #[layout(builds = "1.0.0.126..4.18")]
    pub tournament: bool,
    /// As [`Paused::unlimited`], but clients never set it.
    #[layout(builds = "4.18..")]
    pub unlimited: bool,
}

/// Stops the match and its clock until [`Resumed`]. A client that is already paused ignores it.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 134, "0.9.25.36" => 133, "1.0.0.63" => 136, "1.0.0.74" => 137, "1.0.0.82" => 141,
    "1.0.0.97" => 142, "1.0.0.98" => 143, "1.0.0.103" => 145, "1.0.0.104" => 150,
    "1.0.0.107" => 151, "1.0.0.109" => 152, "1.0.0.110" => 160, "1.0.0.111" => 161,
    "1.0.0.117" => 162, "1.0.0.119" => 163, "1.0.0.124" => 167, "1.0.0.125" => 168,
    "1.0.0.126" => 169, "1.0.0.132" => 170, "1.0.0.135" => 172, "1.0.0.136" => 170,
    "1.0.0.138" => 172, "1.0.0.139" => 171, "1.0.0.144" => 161, "1.0.0.150" => 158, "3.01" => 161,
    "4.1" => 160, "4.11" => 161,
])]
#[layout(builds = "0.9.22.14..1.0.0.126", fields())]
#[layout(builds = "1.0.0.126..", fields(client_id, time_left, u8 { tournament, unlimited }))]
pub struct Paused {
    /// The player who asked for the pause. Before 4.18, only the `tournament` display uses it.
    #[layout(default = ClientId::NONE)]
    pub client_id: ClientId,
    /// Seconds that the pause may still last. With zero or less, the client does not pause.
    /// Builds before 1.0.0.126 send no limit, which reads as the default, `i32::MAX`.
    #[layout(default = i32::MAX)]
    pub time_left: i32,
    /// Whether the client shows the pause as it would in a tournament.
    #[layout(builds = "1.0.0.126..4.18")]
    pub tournament: bool,
    /// Whether the pause has no limit. A 4.20 client uses it to decide on announcing the pause.
    #[layout(builds = "4.18..")]
    pub unlimited: bool,
}

/// A player's request to play on, which the server grants with [`Resumed`].
#[layout(sent(client, requests, reliable), builds = "1.0.0.124..", command = 10)]
#[layout(builds = "1.0.0.124..1.0.0.126", fields())]
#[layout(builds = "1.0.0.126..", fields(client_id, u8 { after_countdown }))]
pub struct Resume {
    /// Not the sender: clients send [`ClientId::NONE`], or zero on 4.20.
    #[layout(default = ClientId::NONE)]
    pub client_id: ClientId,
    /// Whether a countdown is wanted first. Clients never set it.
    pub after_countdown: bool,
}

/// Ends a pause, at once or after a countdown.
///
/// To count down, send two, as a real 4.12 server does: one with `after_countdown` that names the
/// player, and four seconds later one with neither. Before 3.14 a client unlocks its controls when
/// the countdown runs out, but on 4.4 it waits for the second message.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 135, "0.9.25.36" => 134, "1.0.0.63" => 137, "1.0.0.74" => 138, "1.0.0.82" => 142,
    "1.0.0.97" => 143, "1.0.0.98" => 144, "1.0.0.103" => 146, "1.0.0.104" => 151,
    "1.0.0.107" => 152, "1.0.0.109" => 153, "1.0.0.110" => 10,
])]
#[layout(builds = "0.9.22.14..1.0.0.126", fields())]
#[layout(builds = "1.0.0.126..", fields(client_id, u8 { after_countdown }))]
pub struct Resumed {
    /// The player whom the chat credits with ending the pause; [`ClientId::NONE`] for nobody.
    #[layout(default = ClientId::NONE)]
    pub client_id: ClientId,
    /// Whether the client counts down before play goes on.
    pub after_countdown: bool,
}
