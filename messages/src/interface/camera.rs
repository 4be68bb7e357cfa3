use rift_wire::{ClientId, NetId, Vec3, layout};

/// Tells the server what a player is looking at. The client repeats it until a [`CameraAck`] comes.
#[layout(sent(client, requests, unreliable), command = [
    "0.8.13.26" => 63, "0.9.22.14" => 59, "1.0.0.74" => 60, "1.0.0.82" => 63, "1.0.0.97" => 64,
    "1.0.0.103" => 65, "1.0.0.107" => 66, "1.0.0.110" => 47, "1.0.0.124" => 48, "1.0.0.144" => 45,
    "4.11" => 46,
])]
#[layout(builds = "..0.9.25.24, 1.0.0.120..", fields(position, direction, client, sync_id))]
#[layout(builds = "0.9.25.24..1.0.0.120", fields(look_at, client, sync_id))]
pub struct Camera {
    /// Where the camera hangs, in world units.
    pub position: Vec3,
    /// The direction in which it looks.
    pub direction: Vec3,
    /// What some builds send in place of those two: the point 2000 world units ahead of the camera.
    pub look_at: Vec3,
    /// The client that reports.
    pub client: ClientId,
    /// A counter that advances when the camera has moved.
    pub sync_id: u8,
}

/// The server's receipt for a [`Camera`], sent to that client alone.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 112, "0.9.22.14" => 110, "1.0.0.63" => 113, "1.0.0.74" => 114, "1.0.0.82" => 118,
    "1.0.0.97" => 119, "1.0.0.103" => 121, "1.0.0.107" => 122, "1.0.0.109" => 123,
    "1.0.0.110" => 45, "1.0.0.124" => 46, "1.0.0.144" => 43, "4.11" => 44,
])]
pub struct CameraAck {
    /// The [`Camera::sync_id`] that arrived.
    pub sync_id: u8,
}

/// Makes the camera follow the player's champion, or releases it. The client answers with
/// [`CameraLock`].
///
/// While the game has taken over the camera, the answer may be late or never come, and from
/// 1.0.0.150 the message has no effect. From that build there is no answer in a replay either.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 128, "0.9.25.36" => 127, "1.0.0.63" => 130, "1.0.0.74" => 131, "1.0.0.82" => 135,
    "1.0.0.97" => 136, "1.0.0.98" => 137, "1.0.0.103" => 139, "1.0.0.107" => 140,
    "1.0.0.109" => 141, "1.0.0.110" => 117, "1.0.0.111" => 118, "1.0.0.117" => 119,
    "1.0.0.119" => 120, "1.0.0.124" => 124, "1.0.0.132" => 125, "1.0.0.138" => 127,
    "1.0.0.144" => 121, "1.0.0.150" => 118, "3.01" => 120, "4.1" => 119, "4.11" => 120,
])]
#[layout(builds = "0.9.22.14..1.0.0.147")]
#[layout(builds = "1.0.0.147..", fields(u8 { locked }))]
pub struct CameraLockSet {
    /// Whether the camera is to follow.
    pub locked: bool,
}

/// Tells the server that a player's camera has begun or ceased to follow a unit, by the player's
/// choice or after [`CameraLockSet`].
#[layout(sent(client, requests, reliable), command = [
    "0.8.13.26" => 64, "0.9.22.14" => 60, "1.0.0.74" => 61, "1.0.0.82" => 64, "1.0.0.97" => 65,
    "1.0.0.103" => 66, "1.0.0.107" => 67, "1.0.0.110" => 127, "1.0.0.111" => 128,
    "1.0.0.117" => 129, "1.0.0.119" => 130, "1.0.0.124" => 134, "1.0.0.132" => 135,
    "1.0.0.138" => 137, "1.0.0.139" => 136, "1.0.0.144" => 130, "1.0.0.150" => 127, "3.01" => 129,
    "4.1" => 128, "4.11" => 129,
])]
#[layout(fields(u8 { locked }, client))]
pub struct CameraLock {
    /// Whether it follows one now.
    pub locked: bool,
    /// The client that reports.
    pub client: ClientId,
}

/// Anchors a player's camera to a point.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 97, "0.9.22.14" => 94, "1.0.0.63" => 100, "1.0.0.74" => 101, "1.0.0.82" => 105,
    "1.0.0.97" => 106, "1.0.0.103" => 108, "1.0.0.107" => 109, "1.0.0.109" => 110,
    "1.0.0.110" => 111, "1.0.0.111" => 112, "1.0.0.117" => 113, "1.0.0.119" => 114,
    "1.0.0.124" => 118, "1.0.0.132" => 119, "1.0.0.138" => 121, "1.0.0.144" => 115,
    "1.0.0.150" => 112, "3.01" => 114, "4.11" => 115,
])]
pub struct CameraBehaviour {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// The point, in world units.
    pub at: Vec3,
}

/// Pans a player's camera.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 131, "0.9.25.36" => 130, "1.0.0.63" => 133, "1.0.0.74" => 134, "1.0.0.82" => 138,
    "1.0.0.97" => 139, "1.0.0.98" => 140, "1.0.0.103" => 142, "1.0.0.107" => 143,
    "1.0.0.109" => 144, "1.0.0.110" => 38, "1.0.0.124" => 39, "1.0.0.144" => 36, "4.11" => 37,
])]
#[layout(builds = "0.9.22.14..0.9.25.21", fields(from, to, travel_time))]
#[layout(builds = "0.9.25.21..", fields(u8 { from_where_it_is, unlock }, from, to, travel_time))]
pub struct MoveCamera {
    /// The player's champion; other players ignore the message. From 1.0.0.126, [`NetId::NONE`]
    /// pans the camera of any client that gets it, always from where it is.
    #[layout(header)]
    pub champion: NetId,
    /// Whether to disregard `from`.
    pub from_where_it_is: bool,
    /// Whether the player gets the camera back at the end. It needs `from_where_it_is`.
    #[layout(builds = "4.18..")]
    pub unlock: bool,
    /// Where the pan starts, in world units.
    pub from: Vec3,
    /// Where it ends, in world units.
    pub to: Vec3,
    /// Seconds that it takes. Some early clients stay put unless this is above zero.
    pub travel_time: f32,
}

/// Tells the server that the client has found its camera zoomed out beyond the limit. A client
/// sends no more than one, and none in a replay.
#[layout(sent(client, requests, reliable), builds = "4.20", command = 125)]
pub struct ZoomReport {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// A code for the finding. Zero is the only one on record.
    pub signal: u32,
    /// A code for the check that made it. Zero is the only one on record.
    pub flags: u32,
}
