use rift_wire::{ClientId, NetId, layout};

/// Takes some controls away from a player, or gives them back. From 1.0.0.140 a client that plays
/// a replay ignores it.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.16" => 149, "0.9.25.36" => 147, "1.0.0.74" => 148, "1.0.0.82" => 152, "1.0.0.97" => 153,
    "1.0.0.98" => 154, "1.0.0.103" => 156, "1.0.0.104" => 161, "1.0.0.107" => 162,
    "1.0.0.109" => 163, "1.0.0.110" => 130, "1.0.0.111" => 131, "1.0.0.117" => 132,
    "1.0.0.119" => 133, "1.0.0.124" => 137, "1.0.0.132" => 138, "1.0.0.138" => 140,
    "1.0.0.139" => 139, "1.0.0.144" => 133, "1.0.0.150" => 130, "3.01" => 132, "4.1" => 131,
    "4.11" => 132,
])]
#[layout(builds = "0.9.22.16..1.0.0.147")]
#[layout(builds = "1.0.0.147..", fields(controls, u8 { locked }))]
pub struct InputLock {
    /// The controls to change. The others stay as they are.
    pub controls: Controls,
    /// Whether they are taken away.
    pub locked: bool,
}

/// Locks those of some controls that are free, and frees those that are locked.
///
/// Send one control at a time. With several, the screen does not show the change until the player
/// tries them, and some builds leave chat as it was.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 125, "0.9.25.36" => 124, "1.0.0.63" => 127, "1.0.0.74" => 128, "1.0.0.82" => 132,
    "1.0.0.97" => 133, "1.0.0.103" => 135, "1.0.0.107" => 136, "1.0.0.109" => 137,
    "1.0.0.110" => 154, "1.0.0.111" => 155, "1.0.0.117" => 156, "1.0.0.119" => 157,
    "1.0.0.124" => 161, "1.0.0.125" => 162, "1.0.0.126" => 163, "1.0.0.132" => 164,
    "1.0.0.135" => 166, "1.0.0.136" => 164, "1.0.0.138" => 166, "1.0.0.139" => 165,
    "1.0.0.144" => 155, "1.0.0.150" => 152, "3.01" => 155, "4.1" => 154, "4.11" => 155,
])]
pub struct InputLockToggled {
    /// The controls to change.
    pub controls: Controls,
}

/// A set of things that a player can do with mouse and keyboard.
///
/// ```
/// use rift_messages::{Controls, InputLock};
///
/// let controls = Controls::SPELLS | Controls::SUMMONER_SPELLS;
/// let silence = InputLock { controls, locked: true, ..Default::default() };
/// assert!(!silence.controls.contains(Controls::MOVEMENT));
/// ```
#[layout]
pub struct Controls(pub u32);

bitflags::bitflags! {
    impl Controls: u32 {
        /// Locking the camera to the champion, and releasing it.
        const CAMERA_LOCK = 1;
        /// Ordering the champion to walk.
        const MOVEMENT = 1 << 1;
        /// Casting the champion's spells.
        const SPELLS = 1 << 2;
        /// Casting summoner spells.
        const SUMMONER_SPELLS = 1 << 3;
        /// Using the shop. A 3.6 client enforces this lock only in the tutorial.
        const SHOP = 1 << 4;
        /// Chatting.
        const CHAT = 1 << 5;
        /// Moving by way of the minimap.
        const MINIMAP_MOVEMENT = 1 << 6;
        /// Scrolling the camera.
        const CAMERA_MOVEMENT = 1 << 7;
    }
}

/// Tells the server which object a player has clicked on to inspect it.
#[layout(sent(client, requests, reliable), command = [
    "0.8.13.26" => 65, "0.9.22.14" => 61, "1.0.0.74" => 62, "1.0.0.82" => 65, "1.0.0.97" => 66,
    "1.0.0.103" => 67, "1.0.0.107" => 68, "1.0.0.110" => 174, "1.0.0.111" => 175,
    "1.0.0.117" => 176, "1.0.0.119" => 177, "1.0.0.124" => 181, "1.0.0.125" => 182,
    "1.0.0.126" => 183, "1.0.0.132" => 184, "1.0.0.135" => 186, "1.0.0.136" => 184,
    "1.0.0.138" => 186, "1.0.0.139" => 185, "1.0.0.141" => 187, "1.0.0.144" => 175,
    "1.0.0.150" => 172, "3.01" => 175, "4.1" => 174, "4.11" => 175,
])]
pub struct SelectObject {
    /// The client that reports.
    pub client: ClientId,
    /// The object, if any. Clients before 1.0.0.104 never name one.
    pub selected: NetId,
}
