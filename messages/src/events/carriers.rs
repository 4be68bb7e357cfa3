use rift_wire::{NetId, layout};

use super::{
    Event,
    forms::{InHistory, InWorld},
};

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

/// Says what led to a unit's death, for the recap that its player sees.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 112, "1.0.0.63" => 115, "1.0.0.74" => 116, "1.0.0.82" => 120, "1.0.0.97" => 121,
    "1.0.0.103" => 123, "1.0.0.107" => 124, "1.0.0.109" => 125, "1.0.0.110" => 35,
    "1.0.0.124" => 36, "1.0.0.144" => 33,
])]
#[layout(builds = "0.9.22.14..1.0.0.147", fields(killer, span, u32 { killer_kind: 4 },
    _: u32 = size(events), len(events): u32, events))]
#[layout(builds = "1.0.0.147..4.17", fields(killer, span, u8 { killer_kind: 4 },
    _: u32 = size(events), len(events): u32, events))]
#[layout(builds = "4.17..4.18", fields(killer, span, u8 { killer_kind: 4 }, len(events): u32, events))]
#[layout(builds = "4.18..", fields(u8 { killer_kind: 4 }, killer, span, len(events): u32, events))]
pub struct DeathHistory {
    /// The unit that died.
    #[layout(header)]
    pub unit: NetId,
    /// The unit that killed it. With none, a client before 1.0.0.127 ignores the message.
    pub killer: NetId,
    /// What the recap calls the killer.
    pub killer_kind: KillerKind,
    /// How many seconds the events cover.
    #[layout(builds = "1.0.0.61..")]
    pub span: f32,
    /// The events.
    pub events: Vec<DeathEvent>,
}

/// What a death's recap calls the killer.
#[layout]
pub enum KillerKind {
    /// By its own name.
    #[layout(value = 0)]
    Named,
    /// A minion.
    #[layout(value = 1)]
    Minion,
    /// A turret.
    #[layout(value = 2)]
    Turret,
    /// Any other number, which acts as `Named`.
    #[layout(other)]
    Other(u8),
}

/// Something that happened shortly before a death.
#[layout(builds = "0.9.22.14..", fields(happened_at, count, tag(event): u8, source, target, event))]
pub struct DeathEvent {
    /// When, in seconds on the match's clock.
    pub happened_at: f32,
    /// How many times.
    pub count: u16,
    /// The unit that did it.
    pub source: NetId,
    /// The unit that it was done to. Some early clients fail if they hold only `source`.
    pub target: NetId,
    /// What happened.
    #[layout(as = InHistory)]
    pub event: Event,
}
