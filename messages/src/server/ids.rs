//! What is remembered of objects that are gone, in bounded memory.

use rift_wire::{ClientId, NetId};

/// The most runs that are kept, which is enough for any 262,144 ids in a row.
const MAX_RUNS: usize = 4096;

/// The ids that objects have had. Ids that count up without gaps take no more room as they go.
#[derive(Clone, Debug, Default)]
pub(super) struct UsedIds(Vec<Run>);

/// The pages from `first` to `last`, of 64 ids each. `used` has a bit for each id of a page. Pages
/// are joined into one run only when all their ids are used.
#[derive(Clone, Copy, Debug)]
struct Run {
    first: u32,
    last: u32,
    used: u64,
}

impl UsedIds {
    /// The place of the run that has `id`'s page, or that would.
    fn place(&self, id: NetId) -> usize {
        self.0.partition_point(|run| run.last < id.0 / 64)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn contains(&self, id: NetId) -> bool {
        let run = self.0.get(self.place(id));
        run.is_some_and(|run| run.first <= id.0 / 64 && run.used >> (id.0 % 64) & 1 == 1)
    }

    pub(super) fn insert(&mut self, id: NetId) {
        let (place, page) = (self.place(id), id.0 / 64);
        if self.0.get(place).is_none_or(|run| run.first > page) {
            self.0.insert(place, Run { first: page, last: page, used: 0 });
        }
        self.0[place].used |= 1 << (id.0 % 64);
        if let [.., before, run] = &mut self.0[..=place]
            && before.used & run.used == u64::MAX
            && before.last + 1 == run.first
        {
            before.last = run.last;
            self.0.remove(place);
        } else if self.0.len() > MAX_RUNS {
            self.0.remove(0);
        }
    }
}

/// The latest objects that the server no longer follows, and the clients that may still hold each.
#[derive(Clone, Debug, Default)]
pub(super) struct Leftovers(Vec<Leftover>);

#[derive(Clone, Debug)]
struct Leftover {
    id: NetId,
    since: f64,
    holders: Vec<ClientId>,
}

impl Leftovers {
    /// It keeps at least this many, and at most twice that.
    const KEPT: usize = 512;

    pub(super) fn push(&mut self, id: NetId, holders: Vec<ClientId>, now: f64) {
        if self.0.len() == 2 * Self::KEPT {
            self.0.drain(..Self::KEPT);
        }
        self.0.push(Leftover { id, since: now, holders });
    }

    pub(super) fn holders(&self, id: NetId) -> Option<&[ClientId]> {
        Some(&self.0.iter().rfind(|it| it.id == id)?.holders)
    }

    /// Drops those that were left at the time `then` or earlier.
    pub(super) fn drop_until(&mut self, then: f64) {
        let over = self.0.partition_point(|it| it.since <= then);
        self.0.drain(..over);
    }

    pub(super) fn drop_holder(&mut self, client: ClientId) {
        for leftover in &mut self.0 {
            leftover.holders.retain(|holder| *holder != client);
        }
    }
}
