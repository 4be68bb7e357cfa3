//! Every replicated value that one unit has had.

use std::sync::OnceLock;

use super::log::{Known, Tick, make_room};
use crate::{
    ReplicatedUnit, UnitValues, ValueError, ValueName, ValueNames, ValueTable,
    client::GroupSyncIds, movement::is_behind,
};

/// One value, as it was sent. A match has hundreds of thousands, so it goes without padding.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
pub(super) struct Sent {
    pub tick: Tick,
    pub word: u32,
    name: ValueName,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ValueLog {
    /// In the order of arrival.
    sent: Vec<Sent>,
    /// The same, sorted by name once a value is asked for. Of most units, none ever is.
    by_name: OnceLock<ByName>,
    sync_ids: GroupSyncIds,
}

#[derive(Clone, Debug)]
struct ByName {
    sent: Box<[Sent]>,
    /// Where each name's series starts in `sent`, by the name's index, and where the last ends.
    starts: Box<[usize]>,
}

impl ByName {
    /// There are few names, so it counts each and then puts every entry straight in its place.
    fn of(arrived: &[Sent]) -> Self {
        let mut starts = vec![0; ValueNames::ALL.len() + 1].into_boxed_slice();
        arrived.iter().for_each(|entry| starts[entry.name.index()] += 1);
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        // Each is now the end of its series, which is filled from the back.
        let mut sent: Box<[Sent]> = arrived.into();
        for entry in arrived.iter().rev() {
            let start = &mut starts[entry.name.index()];
            *start -= 1;
            sent[*start] = *entry;
        }
        Self { sent, starts }
    }
}

fn just_sent(all: &[Sent], tick: Tick, name: ValueName) -> Option<u32> {
    let mut latest = all.iter().rev().take_while(|sent| { sent.tick } == tick);
    latest.find(|sent| sent.name == name).map(|sent| sent.word)
}

impl ValueLog {
    /// Takes in an update, without the groups that a later one has overtaken. After an error, none
    /// of its values is kept. With `aside`, they are only checked, and go there instead.
    #[inline]
    pub(super) fn update(
        &mut self,
        tick: Tick,
        table: ValueTable,
        sync_id: u32,
        update: &ReplicatedUnit,
        aside: Option<&mut Vec<Sent>>,
    ) -> Result<(), ValueError> {
        let (is_kept, sync_ids) = (aside.is_none(), &mut self.sync_ids);
        let sent = aside.unwrap_or(&mut self.sent);
        make_room(sent);
        let (before, mut names) = (sent.len(), ValueNames::default());
        let is_fresh = |group| sync_ids.admit(group, sync_id, |last| is_behind(sync_id, last));
        let outcome = table.read_each(update, is_fresh, |name, word| {
            if names.contains(name) {
                return just_sent(sent, tick, name) == Some(word);
            }
            names.insert(name);
            sent.push(Sent { tick, word, name });
            true
        });
        if !is_kept || outcome.is_err() {
            sent.truncate(before);
        }
        outcome
    }

    pub(super) fn add(&mut self, tick: Tick, values: &UnitValues) {
        make_room(&mut self.sent);
        let sent = |name| Sent { tick, name, word: values.word(name).unwrap_or_default() };
        self.sent.extend(values.names().map(sent));
    }

    /// What a value was given at `tick`, which must be the latest.
    pub(super) fn just_sent(&self, tick: Tick, name: ValueName) -> Option<u32> {
        just_sent(&self.sent, tick, name)
    }

    /// Each time that one value was sent, oldest first. Nothing may be added after this call.
    #[inline]
    pub(super) fn series(&self, name: ValueName) -> &[Sent] {
        let ByName { sent, starts } = self.by_name.get_or_init(|| ByName::of(&self.sent));
        &sent[starts[name.index()]..starts[name.index() + 1]]
    }

    /// What a value was last given among the known ticks.
    #[inline]
    pub(super) fn at(&self, name: ValueName, known: Known) -> Option<u32> {
        let series = self.series(name);
        let last = series[..series.partition_point(|sent| sent.tick < known.until)].last()?;
        (last.tick >= known.since).then_some(last.word)
    }
}
