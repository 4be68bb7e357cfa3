use rift_wire::{ClientId, layout};

/// Sets a client's match clock, which then runs on by itself. The client answers with
/// [`ClockReply`].
///
/// Send the first just after [`StartGame`](crate::StartGame): on most builds the clock does not
/// move until then. Real servers send another every ten seconds.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 77, "0.9.22.14" => 74, "1.0.0.63" => 80, "1.0.0.74" => 81, "1.0.0.82" => 84,
    "1.0.0.97" => 85, "1.0.0.103" => 86, "1.0.0.107" => 87, "1.0.0.109" => 88, "1.0.0.110" => 192,
    "1.0.0.111" => 193, "1.0.0.117" => 194, "1.0.0.119" => 195, "1.0.0.124" => 199,
    "1.0.0.125" => 200, "1.0.0.126" => 201, "1.0.0.132" => 202, "1.0.0.135" => 204,
    "1.0.0.136" => 202, "1.0.0.138" => 204, "1.0.0.139" => 203, "1.0.0.141" => 205,
    "1.0.0.144" => 193, "1.0.0.150" => 190, "3.01" => 193, "4.1" => 192, "4.11" => 193,
])]
pub struct ClockSync {
    /// Seconds since play began. The client adds its estimate of the network's delay.
    pub elapsed: f32,
}

/// Returns the time in a [`ClockSync`], so that the server can measure the round trip. The server
/// may answer with [`ClockConvergence`].
#[layout(sent(client, clock, reliable), command = [
    "0.8.13.26" => 78, "0.9.22.14" => 75, "1.0.0.63" => 81, "1.0.0.74" => 82, "1.0.0.82" => 85,
    "1.0.0.97" => 86, "1.0.0.103" => 87, "1.0.0.107" => 88, "1.0.0.109" => 89, "1.0.0.110" => 8,
])]
pub struct ClockReply {
    /// The client that answers. A server should go by the connection instead.
    #[layout(builds = "..3.12")]
    pub client_id: ClientId,
    /// [`ClockSync::elapsed`] as it arrived, in seconds.
    pub server_said: f32,
    /// What the client's clock then read, in seconds: `server_said` plus its estimate of the delay.
    pub client_said: f32,
    /// Bytes of unknown meaning, which a server can ignore.
    #[layout(builds = "1.0.0.120..3.12")]
    pub check: [u8; 32],
}

/// Tells a client how long a [`ClockSync`] and its [`ClockReply`] took.
///
/// The client's estimate of the delay starts at zero, and each of these makes it
/// `0.8 * estimate + 0.1 * round_trip`, which settles at half the round trip.
#[layout(sent(server, clock, reliable), command = [
    "0.8.13.26" => 79, "0.9.22.14" => 76, "1.0.0.63" => 82, "1.0.0.74" => 83, "1.0.0.82" => 86,
    "1.0.0.97" => 87, "1.0.0.103" => 88, "1.0.0.107" => 89, "1.0.0.109" => 90, "1.0.0.110" => 114,
    "1.0.0.111" => 115, "1.0.0.117" => 116, "1.0.0.119" => 117, "1.0.0.124" => 121,
    "1.0.0.132" => 122, "1.0.0.138" => 124, "1.0.0.144" => 118, "1.0.0.150" => 115, "3.01" => 117,
    "4.11" => 118,
])]
pub struct ClockConvergence {
    /// [`ClockReply::client_said`] as it arrived, in seconds.
    pub client_time: f32,
    /// Seconds from sending the `ClockSync` to receiving the reply.
    pub round_trip: f32,
    /// The server's clock as it answers, in seconds. Real servers never leave it out.
    #[layout(builds = "1.0.0.136..", end)]
    pub server_time: Option<f32>,
}

/// Makes the match run faster or slower than real time.
///
/// From 1.0.0.126, a speed that arrives during a pause waits for the pause to end. Before
/// 1.0.0.111 it applies at once, and so sets a paused match going. From 1.0.0.58 to 1.0.0.96, do
/// not send it to a client that has no champion yet.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 136, "0.9.25.36" => 135, "1.0.0.63" => 138, "1.0.0.74" => 139, "1.0.0.82" => 143,
    "1.0.0.97" => 144, "1.0.0.98" => 145, "1.0.0.103" => 147, "1.0.0.104" => 152,
    "1.0.0.107" => 153, "1.0.0.109" => 154, "1.0.0.110" => 19, "1.0.0.144" => 18,
])]
pub struct GameSpeed {
    /// Seconds of match time for each real second. Zero stops the clock, and from 1.0.0.126 to
    /// 1.0.0.140 is taken for a pause. From 1.0.0.150 to 3.13, and from 4.17, a player's client
    /// limits the speed to between 0 and 10.
    #[layout(default = 1.0)]
    pub speed: f32,
}

/// Moves every unit's stats forward in time. A player sees no change.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 68, "0.9.22.14" => 64, "1.0.0.74" => 65, "1.0.0.82" => 68, "1.0.0.97" => 69,
    "1.0.0.103" => 70, "1.0.0.107" => 71, "1.0.0.110" => 41, "1.0.0.124" => 42, "1.0.0.144" => 39,
    "4.11" => 40,
])]
pub struct StatTick {
    /// How far to move them, in seconds.
    pub seconds: f32,
}
