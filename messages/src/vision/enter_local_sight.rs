use rift_wire::{NetId, field::Carried, layout};

use crate::Message;

/// Brings a unit into the sight of this one client.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 61, "0.9.22.14" => 57, "1.0.0.74" => 58, "1.0.0.82" => 61, "1.0.0.97" => 62,
    "1.0.0.103" => 63, "1.0.0.107" => 64, "1.0.0.110" => 172, "1.0.0.111" => 173,
    "1.0.0.117" => 174, "1.0.0.119" => 175, "1.0.0.124" => 179, "1.0.0.125" => 180,
    "1.0.0.126" => 181, "1.0.0.132" => 182, "1.0.0.135" => 184, "1.0.0.136" => 182,
    "1.0.0.138" => 184, "1.0.0.139" => 183, "1.0.0.141" => 185, "1.0.0.144" => 174,
    "1.0.0.150" => 171, "3.01" => 174, "4.1" => 173, "4.11" => 174,
])]
#[layout(builds = "..1.0.0.138", fields(end, vitals))]
#[layout(builds = "1.0.0.138..4.1", fields(u16 { size(messages): 11 }, messages, end, vitals))]
#[layout(builds = "4.1..4.18", fields(u16 { size(messages): 13 }, messages, end, vitals))]
#[layout(builds = "4.18..", fields(size(messages): u16, messages, end, vitals))]
pub struct EnterLocalSight {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// Messages that act first, as if each had come alone.
    #[layout(as = Carried)]
    pub messages: Vec<Message>,
    /// Its health.
    pub vitals: Option<Vitals>,
}

/// A unit's health.
#[layout]
pub struct Vitals {
    /// The most it can have.
    pub max_health: f32,
    /// What it has now.
    pub health: f32,
}
