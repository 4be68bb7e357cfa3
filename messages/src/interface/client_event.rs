use rift_wire::{NetId, layout};

use crate::Event;

/// Tells a client of something that a unit did or suffered.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 110, "0.9.22.14" => 108, "1.0.0.63" => 111, "1.0.0.74" => 112, "1.0.0.82" => 116,
    "1.0.0.97" => 117, "1.0.0.103" => 119, "1.0.0.107" => 120, "1.0.0.109" => 121,
    "1.0.0.110" => 162, "1.0.0.111" => 163, "1.0.0.117" => 164, "1.0.0.119" => 165,
    "1.0.0.124" => 169, "1.0.0.125" => 170, "1.0.0.126" => 171, "1.0.0.132" => 172,
    "1.0.0.135" => 174, "1.0.0.136" => 172, "1.0.0.138" => 174, "1.0.0.139" => 173,
    "1.0.0.144" => 163, "1.0.0.150" => 160, "3.01" => 163, "4.1" => 162, "4.11" => 163,
])]
#[layout(fields(tag(event): u8, counterpart, third_party, event))]
pub struct ClientEvent {
    /// The unit that died, killed, helped and so on.
    #[layout(header)]
    pub unit: NetId,
    /// The killer in a death; the victim in a kill or an assist.
    pub counterpart: NetId,
    /// One more unit, whose part is not recorded.
    #[layout(builds = "1.0.0.138..=1.0.0.142")]
    pub third_party: NetId,
    /// What happened.
    pub event: Event,
}
