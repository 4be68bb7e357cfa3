//! The payloads of events about damage, healing and effects.

use rift_wire::{NetId, layout};

use self::form::Spread;
use crate::NameHash;

/// Damage that was dealt or taken.
#[layout(builds = "..4.17", fields(physical, magical, true_damage, cause, parent))]
#[layout(builds = "4.17..", fields(cause, physical, magical, true_damage, parent))]
pub struct Harm {
    /// How much was physical.
    pub physical: f32,
    /// How much was magic.
    pub magical: f32,
    /// How much was true damage.
    #[layout(builds = "1.0.0.61..")]
    pub true_damage: f32,
    /// What did it.
    pub cause: Cause,
    /// What led to that.
    pub parent: ParentCause,
}

/// Health that was given or received.
#[layout(builds = "..1.0.0.147", fields(amount, cause, parent as Spread))]
#[layout(builds = "1.0.0.147..4.17", fields(amount, cause, parent))]
#[layout(builds = "4.17..", fields(cause, amount, parent))]
pub struct Healing {
    /// How much.
    pub amount: f32,
    /// What did it.
    pub cause: Cause,
    /// What led to that.
    pub parent: ParentCause,
}

/// An effect that was put on a unit.
#[layout(builds = "..1.0.0.147", fields(cause, parent as Spread))]
#[layout(builds = "1.0.0.147..")]
pub struct Affliction {
    /// What did it.
    pub cause: Cause,
    /// What led to that.
    pub parent: ParentCause,
}

/// An effect that hinders a unit.
#[layout(builds = "3.6..")]
pub struct Hindrance {
    /// Where it came from.
    pub effect: Affliction,
    /// The kind of effect. The values are not recorded.
    pub kind: i32,
    /// How many seconds it lasts.
    pub duration: f32,
}

/// The spell, item or effect behind an event.
#[layout(builds = "..1.0.0.147", fields(kind: u32, script))]
#[layout(builds = "1.0.0.147..4.17", fields(kind: u8, script))]
#[layout(builds = "4.17..", fields(credits_parent, script, kind: u8, unit))]
pub struct Cause {
    /// Whether the credit goes to the parent and its caster.
    #[layout(builds = "4.20")]
    pub credits_parent: bool,
    /// Which sort of thing it is.
    pub kind: CauseKind,
    /// Its name.
    pub script: NameHash,
    /// The unit that it came from, if any.
    pub unit: NetId,
}

/// The spell or effect behind a [`Cause`]. Before 1.0.0.147, only damage says who cast it.
#[layout(builds = "..1.0.0.147", fields(script, caster,
    u32 { kind: 4, caster_side: 4, caster_kind: 4, spell_level: 3 }))]
#[layout(builds = "1.0.0.147..", fields(script, caster,
    u16 { kind: 4, caster_side: 4, caster_kind: 4, spell_level: 3 }))]
#[layout(as = Spread, builds = "..0.9.22.14", fields(spell_level, kind: u32, script))]
#[layout(as = Spread, builds = "0.9.22.14..", fields(spell_level, kind: u32, script, _: 8))]
pub struct ParentCause {
    /// Which sort of thing it is.
    pub kind: CauseKind,
    /// Its name.
    pub script: NameHash,
    /// The spell's rank.
    pub spell_level: u32,
    /// The unit that cast it, if any.
    pub caster: NetId,
    /// That unit's side, in a numbering that is not recorded.
    pub caster_side: u8,
    /// What that unit is. The values are recorded from 4.17, and taken to be the same before.
    pub caster_kind: CasterKind,
}

mod form {
    /// A [`ParentCause`](super::ParentCause) in early healing and effects: a whole word to a field.
    #[derive(Debug)]
    pub enum Spread {}
}

/// A sort of thing that does damage, heals or leaves an effect.
#[layout]
pub enum CauseKind {
    /// A spell.
    #[layout(value = 0)]
    Spell,
    /// An item.
    #[layout(value = 1)]
    Item,
    /// An effect on a unit.
    #[layout(value = 2)]
    Buff,
    /// A passive ability.
    #[layout(value = 3)]
    Passive,
    /// A basic attack.
    #[layout(value = 4)]
    BasicAttack,
    /// A developer's command.
    #[layout(value = ["3.9" => 5])]
    Cheat,
    /// The server does not say.
    #[layout(value = ["4.17" => 6])]
    Unknown,
    /// Any other number.
    #[layout(other)]
    Other(u32),
}

/// What sort of unit cast a spell.
#[layout]
pub enum CasterKind {
    /// A champion.
    #[layout(value = 0)]
    Champion,
    /// A minion.
    #[layout(value = 1)]
    Minion,
    /// A turret.
    #[layout(value = 2)]
    Turret,
    /// A pet.
    #[layout(value = 3)]
    Pet,
    /// A copy of another unit.
    #[layout(value = 4)]
    Clone,
    /// The server does not say.
    #[layout(value = 5)]
    Unknown,
    /// Any other number.
    #[layout(other)]
    Other(u8),
}
