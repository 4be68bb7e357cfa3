//! The fall of a map's buildings, and the return of its inhibitors.

use rift_wire::{NetId, layout};

/// Destroys one of the map's buildings.
///
/// Clients before 0.9.25.36 remove it four seconds later. Never name a nexus to them, as they then
/// crash on the next event; [`GameEnded`](crate::GameEnded) brings a nexus down.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 76, "0.9.22.14" => 73, "1.0.0.63" => 79, "1.0.0.74" => 80, "1.0.0.82" => 83,
    "1.0.0.97" => 84, "1.0.0.103" => 85, "1.0.0.107" => 86, "1.0.0.109" => 87, "1.0.0.110" => 134,
    "1.0.0.111" => 135, "1.0.0.117" => 136, "1.0.0.119" => 137, "1.0.0.124" => 141,
    "1.0.0.126" => 142, "1.0.0.132" => 143, "1.0.0.138" => 145, "1.0.0.139" => 144,
    "1.0.0.144" => 138, "1.0.0.150" => 135, "3.01" => 137, "4.1" => 136, "4.11" => 137,
])]
pub struct BuildingDied {
    /// The building, by the id that the map gives it.
    #[layout(header)]
    pub building: NetId,
    /// The unit that dealt the final blow.
    pub attacker: NetId,
    /// The champion that damaged it most recently, if any. Clients read this from 1.0.0.154, and
    /// that build credits an inhibitor to this champion ahead of `attacker`.
    #[layout(builds = "1.0.0.138..")]
    pub last_champion: NetId,
}

/// Sets whether an inhibitor stands.
///
/// Send `Restored` when the time is up, since clients before 1.0.0.87 do not bring an inhibitor
/// back by themselves. It cannot adjust a running timer: from 1.0.0.132, clients drop a message
/// that repeats the present state, on every build where this was checked.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 69, "0.9.22.14" => 65, "1.0.0.74" => 66, "1.0.0.82" => 69, "1.0.0.97" => 70,
    "1.0.0.103" => 71, "1.0.0.107" => 72, "1.0.0.110" => 44, "1.0.0.124" => 45, "1.0.0.144" => 42,
    "4.11" => 43,
])]
#[layout(builds = "0.8.13.26, 0.9.25.24, 1.0.0.61..1.0.0.122", fields(state: u32, duration: u32))]
#[layout(builds = "0.9.22.14..0.9.25.24, 0.9.25.36..1.0.0.61", fields(state: u32, duration: i32))]
#[layout(builds = "1.0.0.122..1.0.0.126", fields(u32 { state: 1, duration: 31 }))]
#[layout(builds = "1.0.0.126..1.0.0.147", fields(u16 { duration: 15 }, u8 { state: 1 }))]
#[layout(builds = "1.0.0.147..4.18", fields(u16 { duration: 15, state: 1 }))]
#[layout(builds = "4.18..", fields(state: u8, duration: u16))]
pub struct InhibitorState {
    /// The inhibitor, by the id that the map gives it.
    #[layout(header)]
    pub inhibitor: NetId,
    /// Whether it falls or comes back.
    pub state: InhibitorStatus,
    /// How many seconds it stays down, or zero if it comes back. Up to 32,767 fits every build.
    pub duration: i64,
}

/// Whether an inhibitor stands.
#[layout]
pub enum InhibitorStatus {
    /// It is destroyed.
    #[layout(value = 0)]
    Down,
    /// It stands again.
    #[layout(value = 1)]
    Restored,
    /// Any other number. A 4.20 client goes by its lowest bit.
    #[layout(other)]
    Other(u32),
}
