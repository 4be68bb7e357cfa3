//! What something was, from one message to the next.

/// Numbers the messages that the history follows. They get their times only at the end, when all
/// that sets the clock is known.
pub(super) type Tick = u32;

/// The ticks whose messages count at some moment: none after it, and none from before a gap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Known {
    pub since: Tick,
    /// The first that is still to come.
    pub until: Tick,
}

/// Gives an empty list room for about what a minion's life brings, which saves growing it in many
/// small steps.
#[inline]
pub(super) fn make_room<T>(list: &mut Vec<T>) {
    const ENTRIES: usize = 64;
    if list.capacity() == 0 {
        list.reserve_exact(ENTRIES);
    }
}

/// Entries in the order of their ticks.
#[derive(Clone, Debug)]
pub(super) struct Log<T>(Vec<(Tick, T)>);

impl<T> Default for Log<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Log<T> {
    pub(super) fn push(&mut self, tick: Tick, value: T) {
        self.0.push((tick, value));
    }

    pub(super) fn last(&self) -> Option<&T> {
        self.0.last().map(|entry| &entry.1)
    }

    /// The entries before `until`, oldest first.
    pub(super) fn before(&self, until: Tick) -> &[(Tick, T)] {
        &self.0[..self.0.partition_point(|entry| entry.0 < until)]
    }

    /// The tick of the last entry before `until`.
    pub(super) fn latest(&self, until: Tick) -> Option<Tick> {
        self.before(until).last().map(|entry| entry.0)
    }

    /// The latest entry that is known.
    pub(super) fn at(&self, known: Known) -> Option<&T> {
        let (tick, value) = self.before(known.until).last()?;
        (*tick >= known.since).then_some(value)
    }
}
