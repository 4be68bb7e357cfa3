use rift_wire::layout;

use crate::Side;

/// Ends the match. A player's client answers with [`ClientFinished`], or just quits if it is still
/// loading.
///
/// A real 3.8 server locks the controls, sends [`HudDisabled`], moves each camera, and sends this
/// about five seconds later. On 0.8.13.26 the client's champion must exist first.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 14, "1.0.0.110" => 195, "1.0.0.111" => 196, "1.0.0.117" => 197,
    "1.0.0.119" => 198, "1.0.0.123" => 199, "1.0.0.124" => 204, "1.0.0.125" => 205,
    "1.0.0.126" => 206, "1.0.0.132" => 207, "1.0.0.135" => 209, "1.0.0.136" => 207,
    "1.0.0.138" => 209, "1.0.0.139" => 208, "1.0.0.141" => 210, "1.0.0.144" => 198,
    "1.0.0.150" => 195, "3.01" => 198, "4.1" => 197, "4.11" => 198,
])]
#[layout(builds = "..1.0.0.122", fields(winner))]
#[layout(builds = "1.0.0.122..", fields(u8 { winner: 1, surrendered }))]
pub struct GameEnded {
    /// The side that won.
    pub winner: Winner,
    /// Whether the other side conceded. It makes no difference to a client.
    #[layout(builds = "3.12..4.1, 4.4..4.18")]
    pub surrendered: bool,
}

/// A client's answer to [`GameEnded`], sent once. A client that is showing a replay sends none.
#[layout(sent(client, requests, reliable), command = [
    "0.8.13.26" => 17, "1.0.0.110" => 137, "1.0.0.111" => 138, "1.0.0.117" => 139,
    "1.0.0.119" => 140, "1.0.0.124" => 144, "1.0.0.126" => 145, "1.0.0.132" => 146,
    "1.0.0.138" => 148, "1.0.0.139" => 147, "1.0.0.144" => 141, "1.0.0.150" => 138, "3.01" => 141,
    "4.1" => 140, "4.11" => 141,
])]
pub struct ClientFinished {}

/// Hides the player's interface for the closing scene. Before 1.0.0.108 it also opens the box for
/// typing chat, unless the player is barred from chatting.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.25" => 171, "1.0.0.74" => 172, "1.0.0.82" => 176, "1.0.0.97" => 177, "1.0.0.98" => 178,
    "1.0.0.103" => 180, "1.0.0.104" => 186, "1.0.0.107" => 187, "1.0.0.109" => 188,
    "1.0.0.110" => 187, "1.0.0.111" => 188, "1.0.0.117" => 189, "1.0.0.119" => 190,
    "1.0.0.124" => 194, "1.0.0.125" => 195, "1.0.0.126" => 196, "1.0.0.132" => 197,
    "1.0.0.135" => 199, "1.0.0.136" => 197, "1.0.0.138" => 199, "1.0.0.139" => 198,
    "1.0.0.141" => 200, "1.0.0.144" => 188, "1.0.0.150" => 185, "3.01" => 188, "4.1" => 187,
    "4.11" => 188,
])]
pub struct HudDisabled {}

/// Makes the winning side's units celebrate and the losing side's mourn. The match goes on until
/// [`GameEnded`].
#[layout(sent(server, events, reliable), command = [
    "1.0.0.123" => 198, "1.0.0.124" => 203, "1.0.0.125" => 204, "1.0.0.126" => 205,
    "1.0.0.132" => 206, "1.0.0.135" => 208, "1.0.0.136" => 206, "1.0.0.138" => 208,
    "1.0.0.139" => 207, "1.0.0.141" => 209, "1.0.0.144" => 197, "1.0.0.150" => 194, "3.01" => 197,
    "4.1" => 196, "4.11" => 197,
])]
pub struct VictoryDance {
    /// The side that celebrates.
    pub winner: Winner,
}

/// Which of the two playing sides has won.
#[layout]
pub enum Winner {
    /// [`Side::Chaos`].
    #[layout(value = 0)]
    Chaos,
    /// [`Side::Order`].
    #[layout(value = 1)]
    Order,
    /// Any other number, which acts as `Order`. It fits a [`GameEnded`] only before 1.0.0.122.
    #[layout(other)]
    Other(u8),
}

impl Winner {
    /// The side that a client takes to have won.
    #[must_use]
    pub fn side(self) -> Side {
        if matches!(self, Self::Chaos | Self::Other(0)) { Side::Chaos } else { Side::Order }
    }
}
