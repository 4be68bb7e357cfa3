use rift_wire::{ClientId, Text, layout};

/// Tells a client which match it has joined, and under what name. Real servers send it unasked,
/// after the client's own [`Registered`](crate::Registered).
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 113, "0.9.22.14" => 111, "1.0.0.63" => 114, "1.0.0.74" => 115, "1.0.0.82" => 119,
    "1.0.0.97" => 120, "1.0.0.103" => 122, "1.0.0.107" => 123, "1.0.0.109" => 124,
    "1.0.0.110" => 144, "1.0.0.111" => 145, "1.0.0.117" => 146, "1.0.0.119" => 147,
    "1.0.0.124" => 151, "1.0.0.126" => 152, "1.0.0.132" => 153, "1.0.0.135" => 155,
    "1.0.0.136" => 153, "1.0.0.138" => 155, "1.0.0.139" => 154, "1.0.0.144" => 146,
    "1.0.0.150" => 143, "3.01" => 146, "4.1" => 145, "4.11" => 146,
])]
pub struct MatchIdentity {
    /// The match's id.
    pub game: i64,
    /// A text that the client keeps and writes to its log. Keep it to 31 bytes, so that a zero
    /// follows it.
    #[layout(builds = "4.11")]
    pub label: Text<32>,
    /// The platform of the server's region. From 4.12 it is in
    /// [`VersionSync`](crate::VersionSync::platform).
    #[layout(builds = "1.0.0.150..4.12")]
    pub platform: Text<32>,
    /// The name of the client's own player. Clients before 1.0.0.129 ignore it.
    #[layout(builds = "..4.11, 4.12..")]
    pub name: Text<128>,
}

/// Asks whether the join can go on. A client repeats it, on some builds every 10 milliseconds,
/// until a [`QueryStatusAnswer`] says yes.
#[layout(sent(client, requests, reliable), command = [
    "0.8.13.26" => 3, "1.0.0.110" => 23, "1.0.0.144" => 20,
])]
pub struct QueryStatus {}

/// Answers [`QueryStatus`]. A single yes is enough however often the client has asked, and further
/// answers are harmless.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 4, "1.0.0.110" => 133, "1.0.0.111" => 134, "1.0.0.117" => 135,
    "1.0.0.119" => 136, "1.0.0.124" => 140, "1.0.0.126" => 141, "1.0.0.132" => 142,
    "1.0.0.138" => 144, "1.0.0.139" => 143, "1.0.0.144" => 137, "1.0.0.150" => 134, "3.01" => 136,
    "4.1" => 135, "4.11" => 136,
])]
pub struct QueryStatusAnswer {
    /// Whether the client may go on to [`ClientVersion`]. Until then its screen stays black.
    pub ready: bool,
}

/// Names the client's build. The server must accept or refuse it with
/// [`VersionSync`](crate::VersionSync).
#[layout(sent(client, requests, reliable), command = [
    "0.8.13.26" => 71, "0.9.22.14" => 67, "1.0.0.74" => 68, "1.0.0.82" => 71, "1.0.0.97" => 72,
    "1.0.0.103" => 73, "1.0.0.107" => 74, "1.0.0.110" => 188, "1.0.0.111" => 189,
    "1.0.0.117" => 190, "1.0.0.119" => 191, "1.0.0.124" => 195, "1.0.0.125" => 196,
    "1.0.0.126" => 197, "1.0.0.132" => 198, "1.0.0.135" => 200, "1.0.0.136" => 198,
    "1.0.0.138" => 200, "1.0.0.139" => 199, "1.0.0.141" => 201, "1.0.0.144" => 189,
    "1.0.0.150" => 186, "3.01" => 189, "4.1" => 188, "4.11" => 189,
])]
pub struct ClientVersion {
    /// The time by the client's own clock, in seconds.
    #[layout(builds = "..1.0.0.145")]
    pub clock: f32,
    /// The id that the client got in [`Registered`](crate::Registered).
    pub client_id: ClientId,
    /// The build, as in `Version 1.0.0.136 [PUBLIC]`.
    pub text: Text<256>,
}
