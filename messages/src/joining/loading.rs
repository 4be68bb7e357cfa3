use rift_wire::{ClientId, LongText, Text, field::Terminated, layout};

use crate::PlayerId;

/// A client's running report on its loading, repeated until play begins. The server shares each
/// one as a [`SeatLoadProgress`].
#[layout(sent(client, requests, unreliable), command = [
    "0.9.22.14" => 113, "1.0.0.63" => 116, "1.0.0.74" => 117, "1.0.0.82" => 121, "1.0.0.97" => 122,
    "1.0.0.103" => 124, "1.0.0.107" => 125, "1.0.0.109" => 126, "1.0.0.110" => 25,
    "1.0.0.144" => 22,
])]
#[layout(builds = "0.9.22.14..1.0.0.122", fields(client_id, player, percent, seconds_left,
    u32 { steps: 16, ping: 15 }, u8 { loaded }, text as Terminated))]
#[layout(builds = "1.0.0.122..1.0.0.147", fields(client_id, player, percent, seconds_left,
    u32 { steps: 16, ping: 15 }, u8 { loaded }))]
#[layout(builds = "1.0.0.147..4.18", fields(client_id, player, percent, seconds_left,
    u32 { steps: 16, ping: 15, loaded }))]
#[layout(builds = "4.18..", fields(client_id, player, percent, seconds_left,
    steps, ping, u8 { loaded }))]
pub struct LoadingProgress {
    /// The id that the client got in [`Registered`](crate::Registered).
    pub client_id: ClientId,
    /// Not the player's real id: by build it is zero, the client id or [`PlayerId::NONE`].
    pub player: PlayerId,
    /// How much is loaded, from 0 to 100. It can reach 100 early, so go by `loaded`.
    pub percent: f32,
    /// How many more seconds the client expects to need.
    pub seconds_left: f32,
    /// A counter of the work done, which can skip numbers and wrap around.
    pub steps: u16,
    /// The round trip to the server, in milliseconds.
    pub ping: u16,
    /// Whether the client has finished.
    pub loaded: bool,
    /// A line of status of up to 63 bytes, which a server can ignore.
    pub text: LongText,
}

/// Updates a player's card on everyone's loading screen, with the figures from that player's
/// [`LoadingProgress`]. A card that gets none shows its player as not connected.
#[layout(sent(server, transient, unreliable), command = [
    "0.9.22.14" => 114, "1.0.0.63" => 117, "1.0.0.74" => 118, "1.0.0.82" => 122, "1.0.0.97" => 123,
    "1.0.0.103" => 125, "1.0.0.107" => 126, "1.0.0.109" => 127, "1.0.0.110" => 149,
    "1.0.0.111" => 150, "1.0.0.117" => 151, "1.0.0.119" => 152, "1.0.0.124" => 156,
    "1.0.0.126" => 157, "1.0.0.132" => 158, "1.0.0.135" => 160, "1.0.0.136" => 158,
    "1.0.0.138" => 160, "1.0.0.139" => 159, "1.0.0.144" => 149, "1.0.0.150" => 146, "3.01" => 149,
    "4.1" => 148, "4.11" => 149,
])]
#[layout(builds = "0.9.22.14..1.0.0.63", fields(client_id, player, percent, seconds_left,
    u32 { _: 16, ping: 15 }, u8 { loaded }, text))]
#[layout(builds = "1.0.0.63..1.0.0.134", fields(client_id, player, percent, seconds_left,
    u32 { steps: 16, ping: 15, spare_loaded }, u8 { loaded }))]
#[layout(builds = "1.0.0.134..1.0.0.147", fields(client_id, player, percent, seconds_left,
    u32 { steps: 16, ping: 15, loaded }, end, done))]
#[layout(builds = "1.0.0.147..4.18", fields(client_id, player, percent, seconds_left,
    u32 { steps: 16, ping: 15, loaded }))]
#[layout(builds = "4.18..", fields(client_id, player, percent, seconds_left,
    steps, ping, u8 { loaded }))]
pub struct SeatLoadProgress {
    /// The client that reported.
    pub client_id: ClientId,
    /// Its player. The server has to fill this in, since the report does not have the real id.
    pub player: PlayerId,
    /// How much is loaded, from 0 to 100.
    pub percent: f32,
    /// How many more seconds that client expects to need.
    pub seconds_left: f32,
    /// That client's counter of the work done.
    pub steps: u16,
    /// Its round trip to the server, in milliseconds.
    pub ping: u16,
    /// Whether it has finished. It can be junk where `done` is sent, so read it through
    /// [`has_loaded`](Self::has_loaded).
    pub loaded: bool,
    /// A second bit for `loaded`, which no client is known to look at.
    pub spare_loaded: bool,
    /// A last byte that overrules `loaded`. Real 1.0.0.136 servers always add it.
    pub done: Option<LoadingDone>,
    /// Picks the card's label once the client has loaded: a certain phrase marks the player as
    /// spawning, and anything else as ready.
    pub text: Text<64>,
}

impl SeatLoadProgress {
    /// Whether the player has finished loading, whichever field the build says it in.
    #[must_use]
    pub fn has_loaded(&self) -> bool {
        self.done.as_ref().map_or(self.loaded, |done| done.loaded)
    }
}

/// The optional last byte of a [`SeatLoadProgress`] from 1.0.0.134 to 1.0.0.146.
#[layout(fields(u8 { loaded }))]
pub struct LoadingDone {
    /// Whether the player has finished loading.
    pub loaded: bool,
}
