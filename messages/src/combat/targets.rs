//! Which unit another is acting on.

use rift_wire::{NetId, layout};

/// Names a unit's current target, which is how a turret gets its beam. Before 1.0.0.124 it has no
/// effect on anything but a turret.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 73, "0.9.22.14" => 69, "1.0.0.74" => 70, "1.0.0.82" => 73, "1.0.0.97" => 74,
    "1.0.0.103" => 75, "1.0.0.107" => 76, "1.0.0.110" => 103, "1.0.0.111" => 104,
    "1.0.0.117" => 105, "1.0.0.119" => 106, "1.0.0.124" => 109, "1.0.0.132" => 110,
    "1.0.0.138" => 112, "1.0.0.144" => 106, "1.0.0.150" => 103, "3.01" => 105, "4.11" => 106,
])]
pub struct TargetUnit {
    /// The unit that has picked a target.
    #[layout(header)]
    pub attacker: NetId,
    /// Its target, or [`NetId::NONE`] once it has none.
    pub target: NetId,
}

/// Tells a client whether a unit is attacking that client's own champion, so that it can mark the
/// unit. From 1.0.0.150 it marks enemies only.
///
/// Before 1.0.0.61, a client without a champion crashes unless `target` is [`NetId::NONE`].
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 70, "1.0.0.74" => 71, "1.0.0.82" => 74, "1.0.0.97" => 75, "1.0.0.103" => 76,
    "1.0.0.107" => 77, "1.0.0.110" => 191, "1.0.0.111" => 192, "1.0.0.117" => 193,
    "1.0.0.119" => 194, "1.0.0.124" => 198, "1.0.0.125" => 199, "1.0.0.126" => 200,
    "1.0.0.132" => 201, "1.0.0.135" => 203, "1.0.0.136" => 201, "1.0.0.138" => 203,
    "1.0.0.139" => 202, "1.0.0.141" => 204, "1.0.0.144" => 192, "1.0.0.150" => 189, "3.01" => 192,
    "4.1" => 191, "4.11" => 192,
])]
pub struct TargetHeldChampion {
    /// The unit to mark.
    #[layout(header)]
    pub attacker: NetId,
    /// The client's champion to set the mark, or any other id to take it off.
    pub target: NetId,
}

/// Asks to use a unit that the player has right-clicked.
///
/// Do not take every one for a click. From 1.0.0.132, a [`TeamChanged`](crate::TeamChanged) makes
/// the client send one on behalf of each unit that was targeting the unit that changed sides, even
/// if that unit cannot be used. Whether it does so from 1.0.0.151 to 3.5 is not recorded.
#[layout(sent(client, requests, reliable), command = [
    "1.0.0.124" => 63, "1.0.0.144" => 60, "1.0.0.150" => 57, "4.11" => 58,
])]
pub struct UseObject {
    /// The unit that acts, which after a click is the player's own.
    #[layout(header)]
    pub unit: NetId,
    /// The unit that was clicked.
    pub target: NetId,
}
