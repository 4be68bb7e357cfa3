//! What a message leaves behind. Each message has its trace in `message/table.rs`, whose rows use
//! the functions here to turn a part of the message into the number in a [`Key`].

use std::fmt::Debug;

use crate::{BarKind, HealthBar, MapPropChanged, PropChange, Side, SlotChange, SpellChange};

/// What a piece of lasting state is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    /// Whatever the one message of this name sets.
    Own(&'static str),
    Animation,
    Controls,
    DeathTimer,
    Effect,
    EffectCounter,
    Fade,
    Fog,
    Highlight,
    Layer,
    MinionKills,
    Objective,
    OwnSpellSlot,
    SideText,
    SpellLevel,
    SpellRank,
    SpellSlot,
    Stats,
    Substitution,
    Targeter,
}

/// One piece of lasting state: a topic, and which slot or the like within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key(pub Topic, pub u64);

/// What a message does to the lasting state of its unit, or of the match if it is about none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trace {
    /// Nothing that a client coming later would miss.
    Passes,
    /// It changes which objects there are, or their sight, place, life, items or values, all of
    /// which are kept in forms of their own.
    Modelled,
    /// It takes the place of the earlier message with this key.
    Sets(Key),
    /// It changes a part of that message, or adds to it.
    Amends(Key),
    /// Each time that it comes counts.
    Counts(Key),
    /// It reverses a switch, so that two in a row come to nothing.
    Flips(Topic),
    /// It undoes the message with this key.
    Clears(Key),
    /// It undoes every message on this topic.
    ClearsAll(Topic),
}

impl Trace {
    /// Whether what was kept under `old` no longer holds after this.
    #[inline]
    pub(crate) fn voids(self, old: Key) -> bool {
        match self {
            Self::Sets(key) | Self::Clears(key) => {
                old == key || key.0.dependent().is_some_and(|topic| old == Key(topic, key.1))
            }
            Self::ClearsAll(topic) => old.0 == topic,
            _ => false,
        }
    }
}

impl Topic {
    /// The topic that only refines this one, and goes when this one is set or cleared.
    #[inline]
    fn dependent(self) -> Option<Self> {
        match self {
            Self::Effect => Some(Self::EffectCounter),
            Self::SpellRank => Some(Self::SpellLevel),
            Self::SpellSlot => Some(Self::OwnSpellSlot),
            Self::Stats => Some(Self::MinionKills),
            _ => None,
        }
    }
}

/// Two numbers as one.
pub(crate) fn pair(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

/// A slot in one of a unit's two spell books.
pub(crate) fn slot(slot: u32, summoner_spell: bool) -> u64 {
    pair(summoner_spell.into(), slot)
}

/// A number for each side.
pub(crate) fn side(side: Side) -> u32 {
    side.index().map_or(u32::MAX, |index| index.0.into())
}

/// A number for each text.
pub(crate) fn text(bytes: &[u8]) -> u32 {
    crc32fast::hash(bytes)
}

/// A number for each value of an enumeration, from its name.
pub(crate) fn variant(value: &dyn Debug) -> u64 {
    text(format!("{value:?}").as_bytes()).into()
}

/// The slot that is changed, and which of its properties.
pub(crate) fn aspect(spell: &SlotChange) -> u64 {
    let kind = match spell.change {
        SpellChange::Targeting(_) => 0,
        SpellChange::Name(_) => 1,
        SpellChange::Range(_) => 2,
        SpellChange::MaxRange(_) => 3,
        SpellChange::ShownRange(_) => 4,
        SpellChange::Icon(_) => 5,
        SpellChange::Targets(_) => 6,
        SpellChange::Other(_) => 7,
    };
    slot(kind << 8 | u32::from(spell.slot), spell.summoner_spell)
}

/// Which property of a prop is changed, or `None` if the change is unknown.
pub(crate) fn prop_change(message: &MapPropChanged) -> Option<u64> {
    match message.change {
        PropChange::Apply => Some(0),
        PropChange::Animate => Some(pair(1, message.option.min(1).into())),
        PropChange::LinkEffect => Some(pair(2, message.effect.into())),
        PropChange::Look => Some(pair(3, 0)),
        PropChange::Other(_) => None,
    }
}

/// Which property of a health bar is changed.
pub(crate) fn bar_change(message: &HealthBar) -> u64 {
    match (message.kind, &message.change) {
        (None | Some(BarKind::SAME), _) => 0,
        (Some(_), None) => 1,
        (Some(_), Some(change)) => pair(2, side(change.side)),
    }
}
