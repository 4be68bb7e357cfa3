use rift_wire::{NetId, layout};

/// Sets a spell's cooldown. For a champion, send it only to that champion's client.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 33, "1.0.0.110" => 131, "1.0.0.111" => 132, "1.0.0.117" => 133,
    "1.0.0.119" => 134, "1.0.0.124" => 138, "1.0.0.132" => 139, "1.0.0.138" => 141,
    "1.0.0.139" => 140, "1.0.0.144" => 134, "1.0.0.150" => 131, "3.01" => 133, "4.1" => 132,
    "4.11" => 133,
])]
#[layout(builds = "..0.9.22.14", fields(_: 5, u8 { slot: 7, summoner_spell }, time_left))]
#[layout(builds = "0.9.22.14..1.0.0.142", fields(u8 { slot: 7, summoner_spell }, time_left))]
#[layout(builds = "1.0.0.142..1.0.0.147",
    fields(u8 { slot: 7, summoner_spell }, time_left, u8 { speak_when_ready }))]
#[layout(builds = "1.0.0.147..4.18",
    fields(u8 { slot: 6, summoner_spell, speak_when_ready }, time_left, out_of))]
#[layout(builds = "4.18..",
    fields(slot, u8 { summoner_spell, speak_when_ready }, time_left, out_of))]
pub struct SpellCooldown {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// The spell's slot.
    pub slot: u8,
    /// Whether `slot` counts among the summoner spells.
    pub summoner_spell: bool,
    /// Whether to play a voice line when the wait is over.
    #[layout(builds = "1.0.0.142..3.12, 4.1..")]
    pub speak_when_ready: bool,
    /// Seconds still to wait.
    pub time_left: f32,
    /// Seconds of the whole wait.
    #[layout(builds = "3.14..")]
    pub out_of: f32,
}

/// Tells the server that one of the client's own scripts has set a spell's cooldown.
#[layout(sent(client, requests, reliable), command = [
    "0.8.13.26" => 33, "1.0.0.110" => 131, "1.0.0.111" => 132, "1.0.0.117" => 133,
    "1.0.0.119" => 134, "1.0.0.124" => 138, "1.0.0.132" => 139, "1.0.0.138" => 141,
    "1.0.0.139" => 140, "1.0.0.144" => 134, "1.0.0.147" => none,
])]
#[layout(builds = "..0.9.22.14",
    fields(token, client_byte, u8 { slot: 7, summoner_spell }, time_left))]
#[layout(builds = "0.9.22.14..1.0.0.142", fields(u8 { slot: 7, summoner_spell }, time_left))]
#[layout(builds = "1.0.0.142..",
    fields(u8 { slot: 7, summoner_spell }, time_left, u8 { speak_when_ready }))]
pub struct CooldownSet {
    /// The unit whose spell it is.
    #[layout(header)]
    pub unit: NetId,
    /// The request's serial number in the low three bytes, and `client_byte` in the high one. All
    /// of a client's numbered requests share the count.
    pub token: u32,
    /// The byte with which the client marks its tokens.
    pub client_byte: u8,
    /// The spell's slot. On at least some builds from 1.0.0.25 to 1.0.0.109, the summoner spells
    /// start at 4, the extra spells start at 41, and 0 also stands for a slot that does not exist.
    /// From 1.0.0.110 the summoner spells are 0 and 1.
    pub slot: u8,
    /// Whether the spell is a summoner spell.
    pub summoner_spell: bool,
    /// The cooldown, in seconds.
    pub time_left: f32,
    /// In the place of [`SpellCooldown::speak_when_ready`]. A client never sets it.
    pub speak_when_ready: bool,
}
