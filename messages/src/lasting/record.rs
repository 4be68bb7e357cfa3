//! The messages that still hold, for one unit or for the match.

use super::ageing;
use crate::{
    Message, ValueRun,
    audience::Hearers,
    trace::{Key, Topic, Trace},
};

/// The most entries that one topic keeps. A slot is one byte, so only wider keys reach this.
const MAX_ENTRIES: usize = 256;

/// A message that still holds.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: Key,
    pub hearers: Hearers,
    /// Differs between any two states of the entries of one record.
    pub serial: u64,
    /// How often it has come, where each time counts; otherwise 1.
    pub times: u32,
    /// Whether it reverses a switch, so that it must not come twice.
    pub flips: bool,
    message: Message,
    /// The time at which `message` was exact.
    since: f64,
}

impl Entry {
    /// The message as it was sent.
    pub(crate) fn message(&self) -> &Message {
        &self.message
    }

    /// The message as it would be sent at the time `now`.
    pub(crate) fn at(&self, now: f64) -> Message {
        self.message.aged(now - self.since)
    }
}

/// Lasting state, in the order in which a client must hear it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    pub entries: Vec<Entry>,
    /// The latest serial that was given out.
    pub serial: u64,
    /// The serial at which its client last left. Two flips in a row normally cancel out, but not if
    /// the first is this old: the client may have had that one and not the second.
    pub sealed: u64,
}

impl Record {
    /// Takes in a message that leaves `trace`. Returns the entry that it made or changed.
    pub(crate) fn apply(
        &mut self,
        trace: Trace,
        message: &Message,
        hearers: Hearers,
        now: f64,
    ) -> Option<&Entry> {
        if matches!(trace, Trace::Passes | Trace::Modelled) {
            return None;
        }
        self.serial += 1;
        // Entries are large, and this moves those behind a voided one in a single copy.
        while let Some(place) = self.entries.iter().rposition(|entry| trace.voids(entry.key)) {
            self.entries.remove(place);
        }
        let key = match trace {
            // A counter is shown on an effect's icon, so it is lost if the slot has no effect.
            Trace::Sets(Key(Topic::EffectCounter, slot))
                if self.entries.iter().all(|entry| entry.key != Key(Topic::Effect, slot)) =>
            {
                return None;
            }
            Trace::Sets(key) => key,
            Trace::Amends(key) | Trace::Counts(key) => {
                if let Some(place) = self.entries.iter().position(|entry| entry.key == key) {
                    let entry = &mut self.entries[place];
                    entry.times += u32::from(matches!(trace, Trace::Counts(_)));
                    entry.message = amended(entry.at(now), message);
                    (entry.serial, entry.since) = (self.serial, now);
                    return Some(entry);
                } else if matches!(message, Message::EffectCount(_) | Message::EffectReplaced(_)) {
                    // They cannot fill an empty slot.
                    return None;
                }
                key
            }
            Trace::Flips(topic) => {
                let last = self.entries.iter().rposition(|entry| entry.key.0 == topic);
                if let Some(last) = last
                    && self.entries[last].serial > self.sealed
                    && self.entries[last].message == *message
                {
                    self.entries.remove(last);
                    return None;
                }
                Key(topic, !self.serial)
            }
            _ => return None,
        };
        if self.entries.len() >= MAX_ENTRIES {
            self.make_room(key);
        }
        let (serial, flips) = (self.serial, matches!(trace, Trace::Flips(_)));
        let message = message.clone();
        self.entries.push(Entry { key, hearers, serial, times: 1, flips, message, since: now });
        self.entries.last()
    }

    pub(crate) fn drop_topic(&mut self, topic: Topic) {
        self.entries.retain(|entry| entry.key.0 != topic);
    }

    /// Every message as it would be sent at the time `now`, and as often as it counts.
    pub(crate) fn messages(&self, now: f64) -> Vec<Message> {
        let mut messages = Vec::new();
        for entry in &self.entries {
            (0..entry.times).for_each(|_| messages.push(entry.at(now)));
        }
        messages
    }

    /// Drops the oldest entry of a topic that is full.
    fn make_room(&mut self, Key(topic, _): Key) {
        let is_alike = |entry: &Entry| entry.key.0 == topic;
        if self.entries.iter().filter(|entry| is_alike(entry)).count() >= MAX_ENTRIES
            && let Some(oldest) = self.entries.iter().position(is_alike)
        {
            self.entries.remove(oldest);
        }
    }
}

/// The one message that does what `old` and then `new` do.
fn amended(mut old: Message, new: &Message) -> Message {
    match (&mut old, new) {
        (Message::EffectAdded(old), Message::EffectCount(new)) => {
            (old.stacks, old.caster) = (new.stacks, new.caster);
            (old.running_for, old.lasts) = (new.running_for, new.running_for + new.time_left);
        }
        (Message::EffectAdded(old), Message::EffectReplaced(new)) => {
            (old.running_for, old.lasts, old.caster) = (new.running_for, new.lasts, new.caster);
        }
        (Message::ShieldAdded(old), Message::ShieldAdded(new)) => {
            old.amount = ageing::left(old.amount, -new.amount);
        }
        (Message::GoldEarned(old), Message::GoldEarned(new)) => old.amount += new.amount,
        (Message::ScoreAdded(old), Message::ScoreAdded(new)) => {
            (old.points, old.total_points) = (old.points + new.points, new.total_points);
        }
        (Message::ValueGroup0(old), Message::ValueGroup0(new)) => merge(&mut old.run, &new.run),
        (Message::ValueGroup1(old), Message::ValueGroup1(new)) => merge(&mut old.run, &new.run),
        (Message::ValueGroup2(old), Message::ValueGroup2(new)) => merge(&mut old.run, &new.run),
        (Message::ValueGroup3(old), Message::ValueGroup3(new)) => merge(&mut old.run, &new.run),
        _ => {}
    }
    old
}

fn merge(old: &mut ValueRun, new: &ValueRun) {
    let word = |run: &ValueRun, bit: u32| {
        let place = (run.which & ((1 << bit) - 1)).count_ones() as usize;
        run.words.get(place).copied().filter(|_| run.which >> bit & 1 == 1)
    };
    let mut words = Vec::new();
    for bit in 0..u32::BITS {
        words.extend(word(new, bit).or(word(old, bit)));
    }
    (old.which, old.words) = (old.which | new.which, words.into());
}
