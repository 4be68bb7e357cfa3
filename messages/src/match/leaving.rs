use rift_wire::{ClientId, NetId, layout};

/// A client's last message when it leaves early. The server can then close the connection and
/// tell the others with [`PlayerDisconnected`].
///
/// The cause may be that the player quit or stopped trying to reconnect, or that the server sent
/// [`Shutdown`] or [`BotKick`]. Do not rely on `subject`: by build it is zero, the player's
/// champion, or a number of unknown meaning.
#[layout(sent(client, requests, reliable), command = [
    "0.9.22.14" => 115, "1.0.0.63" => 118, "1.0.0.74" => 119, "1.0.0.82" => 123, "1.0.0.97" => 124,
    "1.0.0.103" => 126, "1.0.0.107" => 127, "1.0.0.109" => 128, "1.0.0.110" => 140,
    "1.0.0.111" => 141, "1.0.0.117" => 142, "1.0.0.119" => 143, "1.0.0.124" => 147,
    "1.0.0.126" => 148, "1.0.0.132" => 149, "1.0.0.138" => 151, "1.0.0.139" => 150,
    "1.0.0.144" => 143, "1.0.0.150" => 140, "3.01" => 143, "4.1" => 142, "4.11" => 143,
])]
pub struct Exit {}

/// Tells a client to quit now. It sends [`Exit`] and goes.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.130" => 244, "1.0.0.132" => 245, "1.0.0.135" => 242, "1.0.0.136" => 240,
    "1.0.0.138" => 242, "1.0.0.139" => 241, "1.0.0.141" => 243, "1.0.0.143" => 242,
    "1.0.0.144" => 229, "1.0.0.150" => 226, "3.01" => 229, "4.1" => 228, "4.11" => 229,
])]
pub struct Shutdown {}

/// Removes a player who is suspected of being a bot.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.135" => 234, "1.0.0.136" => 232, "1.0.0.138" => 234, "1.0.0.139" => 233,
    "1.0.0.141" => 235, "1.0.0.144" => 222, "1.0.0.150" => 219, "3.01" => 222, "4.1" => 221,
    "4.11" => 222,
])]
pub struct BotKick {
    /// What the client is to do.
    #[layout(width = ["1.0.0.135" => u8, "4.18" => u32])]
    pub action: KickAction,
}

/// What a [`BotKick`] asks of a client.
#[layout]
pub enum KickAction {
    /// Send [`Exit`] and quit, without telling the player why.
    #[layout(value = ["0.8.13.26" => 4, "4.18" => 5])]
    Leave,
    /// Any other number, which a client ignores.
    #[layout(other)]
    Other(u32),
}

/// Announces in chat that a player has left or lost the connection.
///
/// Early builds name the player by `client_id`, and later ones by `champion`. The change is put at
/// 1.0.0.133, but may have come one build later; 1.0.0.63 to 1.0.0.81 are inferred from their
/// neighbours. A 0.9.25.24 client fails if this arrives before its interface is up.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 116, "1.0.0.63" => 119, "1.0.0.74" => 120, "1.0.0.82" => 124, "1.0.0.97" => 125,
    "1.0.0.103" => 127, "1.0.0.107" => 128, "1.0.0.109" => 129, "1.0.0.110" => 151,
    "1.0.0.111" => 152, "1.0.0.117" => 153, "1.0.0.119" => 154, "1.0.0.124" => 158,
    "1.0.0.125" => 159, "1.0.0.126" => 160, "1.0.0.132" => 161, "1.0.0.135" => 163,
    "1.0.0.136" => 161, "1.0.0.138" => 163, "1.0.0.139" => 162, "1.0.0.144" => 152,
    "1.0.0.150" => 149, "3.01" => 152, "4.1" => 151, "4.11" => 152,
])]
#[layout(builds = "0.9.22.14..1.0.0.133", fields(client_id))]
#[layout(builds = "1.0.0.133", fields(champion))]
#[layout(builds = "1.0.0.134..", fields(champion, u8 { to_enemies }))]
pub struct PlayerDisconnected {
    /// The player's client.
    #[layout(default = ClientId::NONE)]
    pub client_id: ClientId,
    /// The player's champion. From 1.0.0.140 the notice shows only during play, and only on
    /// clients that hold this champion as someone else's.
    pub champion: NetId,
    /// Whether the notice is for the player's enemies. Otherwise it is for allies and for clients
    /// without a champion, so telling everyone takes two messages.
    pub to_enemies: bool,
}
