//! Messages about several units, as so many messages about one.

use rift_wire::NetId;

use crate::{EffectAdded, EffectCount, EffectRemoved, EffectReplaced, Message, SpellNumbers};

impl Message {
    /// For a group of effects or of tooltips, each entry's unit and what it alone would be sent.
    pub(crate) fn parts(&self) -> Vec<(NetId, Self)> {
        let mut parts = Vec::new();
        match self {
            Self::EffectAddedGroup(group) => {
                for it in &group.entries {
                    let part = EffectAdded {
                        unit: it.unit,
                        slot: it.slot,
                        kind: group.kind,
                        stacks: it.stacks,
                        hidden: it.hidden,
                        effect: group.effect,
                        package: group.package,
                        running_for: group.running_for,
                        lasts: group.lasts,
                        caster: it.caster,
                        ..EffectAdded::default()
                    };
                    parts.push((it.unit, part.into()));
                }
            }
            Self::EffectCountGroup(group) => {
                for it in &group.entries {
                    let part = EffectCount {
                        unit: it.unit,
                        slot: it.slot,
                        stacks: it.stacks,
                        time_left: group.lasts - group.running_for,
                        running_for: group.running_for,
                        caster: it.caster,
                        ..EffectCount::default()
                    };
                    parts.push((it.unit, part.into()));
                }
            }
            Self::EffectReplacedGroup(group) => {
                for it in &group.entries {
                    let part = EffectReplaced {
                        unit: it.unit,
                        slot: it.slot,
                        running_for: group.running_for,
                        lasts: group.lasts,
                        caster: it.caster,
                        ..EffectReplaced::default()
                    };
                    parts.push((it.unit, part.into()));
                }
            }
            Self::EffectRemovedGroup(group) => {
                for it in &group.entries {
                    let (unit, slot, effect, time_left) =
                        (it.unit, it.slot, group.effect, it.time_left);
                    let part = EffectRemoved { unit, slot, effect, time_left, ..<_>::default() };
                    parts.push((unit, part.into()));
                }
            }
            Self::SpellNumbers(group) => {
                for it in &group.entries {
                    let part = SpellNumbers { entries: vec![it.clone()], ..<_>::default() };
                    parts.push((it.unit, part.into()));
                }
            }
            _ => {}
        }
        parts
    }
}
