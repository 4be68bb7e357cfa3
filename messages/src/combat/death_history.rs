use rift_wire::{NetId, layout};

use crate::{Event, events::forms::InHistory};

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
