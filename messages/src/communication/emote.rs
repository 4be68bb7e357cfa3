use rift_wire::{NetId, layout};

use crate::NameHash;

/// A player's request to dance, laugh or the like. The server shows it with [`EmotePlayed`].
#[layout(sent(client, requests, reliable), command = [
    "0.8.13.26" => 10, "1.0.0.110" => 72, "1.0.0.117" => 73, "1.0.0.119" => 74, "1.0.0.124" => 76,
    "1.0.0.132" => 77, "1.0.0.138" => 78, "1.0.0.144" => 72, "1.0.0.150" => 69, "3.01" => 71,
    "4.11" => 72,
])]
pub struct PlayEmote {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// The emote's place in the client's list. From 1.0.0.135, those with keys are 0 to 3.
    #[layout(width = ["0.8.13.26" => u32, "1.0.0.135" => u8])]
    pub emote: u32,
}

/// Shows a champion dancing, laughing or the like, usually in answer to [`PlayEmote`].
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 11, "1.0.0.110" => 68, "1.0.0.117" => 69, "1.0.0.119" => 70, "1.0.0.124" => 72,
    "1.0.0.132" => 73, "1.0.0.144" => 68, "1.0.0.150" => 65, "4.11" => 66,
])]
pub struct EmotePlayed {
    /// The champion that performs.
    #[layout(header)]
    pub champion: NetId,
    /// The emote, by the number in [`PlayEmote::emote`]. Before 1.0.0.135, a client is known to
    /// ignore one that is not in its list.
    #[layout(width = ["0.8.13.26" => u32, "1.0.0.135" => u8])]
    pub emote: u32,
}

/// Names a champion's reaction to something in the match. No client on record shows it.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.154" => 240, "3.01" => 243, "4.1" => 242, "4.11" => 243,
])]
pub struct ContextEmote {
    /// The champion that reacts.
    #[layout(header)]
    pub champion: NetId,
    /// Which reaction it is. No list of them is known.
    pub emote: u8,
    /// A name that goes with it.
    pub parameter: NameHash,
    /// Bits of unknown meaning.
    pub flags: u8,
}
