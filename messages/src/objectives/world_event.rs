use rift_wire::{NetId, layout};

use crate::{Event, events::forms::InWorld};

/// Announces something to every client.
#[layout(sent(server, events, reliable), command = [
    "0.9.25.24" => 170, "0.9.25.36" => 168, "1.0.0.74" => 169, "1.0.0.82" => 173, "1.0.0.97" => 174,
    "1.0.0.98" => 175, "1.0.0.103" => 177, "1.0.0.104" => 183, "1.0.0.107" => 184,
    "1.0.0.109" => 185, "1.0.0.110" => 70, "1.0.0.117" => 71, "1.0.0.119" => 72, "1.0.0.124" => 74,
    "1.0.0.132" => 75, "1.0.0.138" => 76, "1.0.0.144" => 70, "1.0.0.150" => 67, "3.01" => 68,
    "4.11" => 69,
])]
#[layout(fields(tag(event): u8, source, counterpart, event))]
pub struct WorldEvent {
    /// The unit that gets the credit, if any.
    pub source: NetId,
    /// The unit that it happened to, if any; in a death, the killer.
    pub counterpart: NetId,
    /// What happened.
    #[layout(as = InWorld)]
    pub event: Event,
}
