use rift_wire::{NetId, Text, layout};

/// Offers a player a tip during the match, or edits or withdraws one. [`TipEvent`] says what became
/// of it.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.104" => 145, "1.0.0.107" => 146, "1.0.0.109" => 147, "1.0.0.110" => 84,
    "1.0.0.117" => 85, "1.0.0.119" => 86, "1.0.0.124" => 88, "1.0.0.132" => 89, "1.0.0.138" => 91,
    "1.0.0.144" => 85, "1.0.0.150" => 82, "3.01" => 84, "4.11" => 85,
])]
pub struct TipShown {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// The advice itself.
    pub body: Text<128>,
    /// The title above it.
    pub heading: Text<128>,
    /// The name of its illustration.
    pub image: Text<128>,
    /// What to do with the tip. The values are not recorded.
    pub action: u8,
    /// The tip's id, which the server picks.
    pub tip: u32,
}

/// Tells the server that a player has opened or dismissed a tip.
///
/// Its command before 1.0.0.106 is inferred.
#[layout(sent(client, requests, reliable), command = [
    "1.0.0.104" => 147, "1.0.0.107" => 148, "1.0.0.109" => 149, "1.0.0.110" => 106,
    "1.0.0.111" => 107, "1.0.0.117" => 108, "1.0.0.119" => 109, "1.0.0.124" => 112,
    "1.0.0.132" => 113, "1.0.0.138" => 115, "1.0.0.144" => 109, "1.0.0.150" => 106, "3.01" => 108,
    "4.11" => 109,
])]
pub struct TipEvent {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// What the player did.
    pub event: TipGesture,
    /// The id that [`TipShown`] gave the tip.
    pub tip: u32,
}

/// What a player does with a tip. From 4.18 the numbers are assumed to be as before.
#[layout]
pub enum TipGesture {
    /// Clicked it. Only the first click is reported.
    #[layout(value = 0)]
    Clicked,
    /// Closed it.
    #[layout(value = 1)]
    Closed,
    /// Any other number.
    #[layout(other)]
    Other(u8),
}
