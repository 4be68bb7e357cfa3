//! Telling a client the lasting state that changed while it could not hear of it.

use rift_wire::NetId;

use super::{catch_up::Briefing, seat::Heard};
use crate::{
    AppearancePopped, EffectRemoved, FadeRemoved, HeldItem, ItemAdded, ItemUsed, Message,
    RemoveItemAnswer, SpellTargeterHidden, StopAnimation, SubstitutionCleared,
    UnitHighlightRemoved,
    audience::Hearers,
    shop::ItemId,
    trace::{Key, Topic, Trace},
};

impl Briefing<'_> {
    pub(super) fn restate_record(&mut self) {
        let (tracked, rules) = (self.tracked, &self.field.rules);
        let entries = &tracked.record.entries;
        let in_doubt = self.told.in_doubt && self.told.in_sight;

        // First goes what no longer holds, or would be in the way of what does.
        for place in 0..self.told.heard.len() {
            let heard = self.told.heard[place];
            let holds = entries.iter().any(|it| it.key == heard.key && it.serial == heard.serial);
            let is_stale = in_doubt || heard.times > 0 && !holds;
            if !is_stale {
                continue;
            }
            let Some(undoing) = undoing(tracked.unit.id, heard) else { continue };
            if self.is_among(undoing.audience().map_or(Hearers::Seers, |it| it.1)) {
                self.send(&undoing);
                let trace = undoing.trace(rules);
                for heard in self.told.heard.iter_mut().filter(|it| trace.voids(it.key)) {
                    heard.times = 0;
                }
            }
        }

        for entry in entries {
            let heard = self.told.heard.iter().find(|it| it.key == entry.key && it.times > 0);
            let trace = match entry.message().trace(rules) {
                // Its key tells a narrow form from a wide one, even where they are sent alike.
                Trace::Sets(_) => Trace::Sets(entry.key),
                trace => trace,
            };
            let repeats = match (heard, trace) {
                _ if !self.is_among(entry.hearers) => 0,
                (None, _) => entry.times,
                (Some(heard), Trace::Counts(_)) => entry.times.saturating_sub(heard.times),
                // A sum would be added to what the client has.
                (Some(_), Trace::Amends(_)) if is_sum(entry.message()) => 0,
                (Some(heard), _) => u32::from(heard.serial != entry.serial || in_doubt),
            };
            for _ in 0..repeats {
                self.send(&entry.at(self.field.now));
            }
            if repeats > 0 {
                self.told.hear(trace, Some(entry));
            }
        }
    }

    fn is_among(&self, hearers: Hearers) -> bool {
        self.seat.is_among(hearers, self.tracked, &self.told)
    }

    /// Corrects a unit's items one by one. Where its `EnterSight` has set the full slots, only
    /// those that were emptied are left to do.
    pub(super) fn restate_items(&mut self) {
        let (unit, items) = (self.tracked.unit.id, &self.tracked.unit.state.items);
        let are_stated = self.tracked.unit.sight_states_items(&self.field.rules);
        let (believed, in_doubt) = (self.told.items.clone(), self.told.in_doubt);
        let is_wrong = |old: &&HeldItem| {
            let is_stated = are_stated && items.iter().any(|new| new.slot == old.slot);
            !is_stated && (in_doubt || old.in_slot > 0 && !items.contains(old))
        };
        for old in believed.iter().filter(is_wrong) {
            let slot = old.slot;
            self.send(&RemoveItemAnswer { unit, slot, notify: true, ..<_>::default() }.into());
        }
        for new in items.iter().filter(|new| !are_stated && (in_doubt || !believed.contains(new))) {
            let (slot, item, in_slot, charges) = (new.slot, new.item, new.in_slot, new.charges);
            let added = ItemAdded { unit, item, slot, in_slot, charges, ..<_>::default() }.into();
            self.send(&added);
            // Before 3.6 only `ItemUsed` has room for the charges.
            if charges > 0 && self.field.conform(&added).is_some_and(|sent| sent != added) {
                self.send(
                    &ItemUsed { unit, slot, left: in_slot, charges, ..<_>::default() }.into(),
                );
            }
        }
        self.told.stock(items);
    }
}

fn is_sum(message: &Message) -> bool {
    matches!(message, Message::GoldEarned(_) | Message::ScoreAdded(_) | Message::ShieldAdded(_))
}

/// The message that takes back what a client has `heard` of a unit. Other state is only ever
/// overwritten.
#[expect(
    clippy::cast_possible_truncation,
    reason = "each index was widened from the field that it goes back into"
)]
fn undoing(unit: NetId, Heard { key: Key(topic, index), effect, .. }: Heard) -> Option<Message> {
    let (champion, word) = (unit, index as u32);
    Some(match topic {
        Topic::Effect => EffectRemoved { unit, slot: index as u8, effect, ..<_>::default() }.into(),
        Topic::Fade => FadeRemoved { unit, fade: index as i16, ..<_>::default() }.into(),
        Topic::Layer => AppearancePopped { unit, layer: word, ..<_>::default() }.into(),
        Topic::Highlight => UnitHighlightRemoved { unit, ..<_>::default() }.into(),
        Topic::Animation => {
            StopAnimation { unit, ignore_lock: true, stop_all: true, ..<_>::default() }.into()
        }
        Topic::Targeter => {
            SpellTargeterHidden { champion, slot: word.cast_signed(), ..<_>::default() }.into()
        }
        Topic::Substitution => {
            SubstitutionCleared { champion, original: ItemId(word), ..<_>::default() }.into()
        }
        _ => return None,
    })
}
