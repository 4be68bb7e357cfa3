//! Every replicated value that one unit has had.

use std::borrow::Cow;

use super::log::{Known, Tick};
use crate::{ReplicatedUnit, UnitValues, ValueError, ValueName, ValueTable, movement::is_behind};

/// One value, as it was sent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sent {
    pub tick: Tick,
    pub word: u32,
    name: ValueName,
}

/// In the order of arrival while it is recorded, and then by name.
#[derive(Clone, Debug, Default)]
pub(super) struct ValueLog {
    sent: Vec<Sent>,
    /// The sync id of the latest update of each group.
    sync_ids: [Option<u32>; 6],
}

impl ValueLog {
    /// Takes in an update, without the groups that a later one has overtaken.
    pub(super) fn update(
        &mut self,
        tick: Tick,
        table: ValueTable,
        sync_id: u32,
        update: &ReplicatedUnit,
    ) -> Result<(), ValueError> {
        let mut fresh = Cow::Borrowed(update);
        for (group, (run, last)) in update.runs().into_iter().zip(&mut self.sync_ids).enumerate() {
            match run {
                Some(_) if last.is_some_and(|last| is_behind(sync_id, last)) => {
                    *fresh.to_mut().runs_mut()[group] = None;
                }
                Some(_) => *last = Some(sync_id),
                None => {}
            }
        }
        self.add(tick, &table.read(&fresh)?);
        Ok(())
    }

    pub(super) fn add(&mut self, tick: Tick, values: &UnitValues) {
        let sent = |name| Sent { tick, name, word: values.word(name).unwrap_or_default() };
        self.sent.extend(values.names().map(sent));
    }

    /// While it is recorded, what a value was given at `tick`, which is the latest.
    pub(super) fn just_sent(&self, tick: Tick, name: ValueName) -> Option<u32> {
        let mut latest = self.sent.iter().rev().take_while(|sent| sent.tick == tick);
        latest.find(|sent| sent.name == name).map(|sent| sent.word)
    }

    /// Puts it in the order that the questions below need.
    pub(super) fn finish(&mut self) {
        self.sent.sort_by_key(|sent| sent.name);
        self.sent.shrink_to_fit();
    }

    /// Each time that one value was sent, oldest first.
    pub(super) fn series(&self, name: ValueName) -> &[Sent] {
        let rest = &self.sent[self.sent.partition_point(|sent| sent.name < name)..];
        &rest[..rest.partition_point(|sent| sent.name == name)]
    }

    pub(super) fn at(&self, name: ValueName, known: Known) -> Option<u32> {
        let after = self.sent.partition_point(|sent| (sent.name, sent.tick) < (name, known.until));
        let last = self.sent[..after].last()?;
        (last.name == name && last.tick >= known.since).then_some(last.word)
    }
}
