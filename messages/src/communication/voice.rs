use rift_wire::{NetId, Text, layout};

/// Plays speech from the client's files, and can ask to be told when it is over.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 132, "0.9.25.36" => 131, "1.0.0.63" => 134, "1.0.0.74" => 135, "1.0.0.82" => 139,
    "1.0.0.97" => 140, "1.0.0.98" => 141, "1.0.0.103" => 143, "1.0.0.104" => 148,
    "1.0.0.107" => 149, "1.0.0.109" => 150, "1.0.0.110" => 118, "1.0.0.111" => 119,
    "1.0.0.117" => 120, "1.0.0.119" => 121, "1.0.0.124" => 125, "1.0.0.132" => 126,
    "1.0.0.138" => 128, "1.0.0.144" => 122, "1.0.0.150" => 119, "3.01" => 121, "4.1" => 120,
    "4.11" => 121,
])]
#[layout(builds = "0.9.22.14..0.9.25.21", fields(event))]
#[layout(builds = "0.9.25.21..1.0.0.110", fields(folder, event, u8 { callback }, handle))]
#[layout(builds = "1.0.0.110..")]
pub struct VoiceEvent {
    /// The folder that a [`General`](VoiceKind::General) line is in.
    #[layout(builds = "1.0.0.104..")]
    pub folder: Text<64>,
    /// The name of the line, or of a champion's conversation.
    pub event: Text<64>,
    /// Whether the client is to send [`VoiceEventDone`] after a general line.
    pub callback: bool,
    /// Whether a champion speaks.
    #[layout(builds = "1.0.0.138..")]
    pub kind: VoiceKind,
    /// Any number, by which to recognise the `VoiceEventDone`. A champion's line has none.
    #[layout(builds = "1.0.0.104..")]
    #[deku(cond = "*kind != VoiceKind::Champion")]
    pub handle: u32,
    /// The champion that speaks, for [`VoiceKind::Champion`] alone.
    #[layout(builds = "1.0.0.138..")]
    #[deku(cond = "*kind == VoiceKind::Champion")]
    pub speaker: NetId,
}

/// Whose speech a [`VoiceEvent`] plays.
#[layout]
pub enum VoiceKind {
    /// A line that belongs to no unit.
    #[layout(value = 0)]
    General,
    /// A champion's part in a conversation.
    #[layout(value = 1)]
    Champion,
    /// Any other number, for which the client stays silent.
    #[layout(other)]
    Other(u8),
}

/// Says that the client has finished playing a general [`VoiceEvent`].
///
/// If it cannot play the line, a client from 1.0.0.110 sends this straight away, usually even
/// without `callback`. One before 1.0.0.97 never answers a name that it does not know, so a server
/// should not wait without limit.
#[layout(sent(client, requests, reliable), command = [
    "0.9.25.21" => 164, "0.9.25.36" => 162, "1.0.0.74" => 163, "1.0.0.82" => 167, "1.0.0.97" => 168,
    "1.0.0.98" => 169, "1.0.0.103" => 171, "1.0.0.104" => 177, "1.0.0.107" => 178,
    "1.0.0.109" => 179, "1.0.0.110" => 5,
])]
pub struct VoiceEventDone {
    /// The [`VoiceEvent::handle`] of the line.
    #[layout(builds = "1.0.0.104..")]
    pub handle: u32,
}

/// Makes a champion call out a set phrase to other players.
///
/// A client that has muted the player ignores it. So does every client on 1.0.0.150 and from 3.6
/// to 4.10, although real servers went on sending it.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.138" => 74, "1.0.0.144" => 69, "1.0.0.150" => 66, "3.01" => 67, "4.11" => 68,
])]
#[layout(builds = "1.0.0.138..4.18", fields(_: 3, call, target, u8 { highlight, ping }, _: 3))]
#[layout(builds = "4.18..", fields(call, target, u8 { highlight, ping }))]
pub struct VoiceCommand {
    /// The champion that calls out.
    #[layout(header)]
    pub champion: NetId,
    /// The phrase's number. A 3.03 client knows those up to 65.
    pub call: u32,
    /// The unit that the phrase is about.
    pub target: NetId,
    /// Whether the speaker's icon is highlighted.
    pub highlight: bool,
    /// Whether the client treats the call as a ping.
    pub ping: bool,
}
