use rift_wire::{NetId, layout};

use crate::NameHash;

/// Puts a stock announcement on the screen for five seconds.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 70, "0.9.22.14" => 66, "1.0.0.74" => 67, "1.0.0.82" => 70, "1.0.0.97" => 71,
    "1.0.0.103" => 72, "1.0.0.107" => 73, "1.0.0.110" => 126, "1.0.0.111" => 127,
    "1.0.0.117" => 128, "1.0.0.119" => 129, "1.0.0.124" => 133, "1.0.0.132" => 134,
    "1.0.0.138" => 136, "1.0.0.139" => none,
])]
pub struct Announcement {
    /// Which one, from 0 to 27. A higher number makes the client fail. What each says is not
    /// recorded.
    pub announcement: u32,
    /// The unit that it mentions, if any. It is not shown if the client does not hold that unit.
    pub unit: NetId,
}

/// Warns a player who has been idle for too long.
///
/// Its command on 0.9.22.16 is inferred, and 0.9.22.14 may have it too.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.16" => 146, "0.9.25.36" => 145, "1.0.0.74" => 146, "1.0.0.82" => 150, "1.0.0.97" => 151,
    "1.0.0.98" => 152, "1.0.0.103" => 154, "1.0.0.104" => 159, "1.0.0.107" => 160,
    "1.0.0.109" => 161, "1.0.0.110" => 183, "1.0.0.111" => 184, "1.0.0.117" => 185,
    "1.0.0.119" => 186, "1.0.0.124" => 190, "1.0.0.125" => 191, "1.0.0.126" => 192,
    "1.0.0.132" => 193, "1.0.0.135" => 195, "1.0.0.136" => 193, "1.0.0.138" => 195,
    "1.0.0.139" => 194, "1.0.0.141" => 196, "1.0.0.144" => 184, "1.0.0.150" => 181, "3.01" => 184,
    "4.1" => 183, "4.11" => 184,
])]
pub struct AfkWarning {}

/// Notifies a champion of a named situation in the match.
#[layout(sent(server, events, reliable), builds = "4.7.0.298..", command = 289)]
pub struct Situation {
    /// The champion that it concerns.
    #[layout(header)]
    pub champion: NetId,
    /// Which situation it is in.
    pub situation: NameHash,
}

/// Says what to leave out of a debugging display. The client on record discards it.
#[layout(sent(server, events, reliable), builds = "4.20", command = 232)]
pub struct DebugHidden {
    /// The object to hide. Real servers send -1.
    #[layout(default = -1)]
    pub object: i32,
    /// Bits whose meanings are not recorded. Real servers set all of them.
    #[layout(default = 255)]
    pub flags: u8,
}
