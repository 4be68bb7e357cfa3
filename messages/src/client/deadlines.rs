//! Things that end at a known time, soonest first.

use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub(super) struct Deadlines<K>(BTreeSet<(u64, K)>);

impl<K> Default for Deadlines<K> {
    fn default() -> Self {
        Self(BTreeSet::new())
    }
}

/// A whole number that sorts as `time` does. The clock starts at zero, so all earlier times are
/// alike, and a time that is not a number never comes.
fn rank(time: f64) -> u64 {
    if time <= 0.0 { 0 } else { time.abs().to_bits() }
}

impl<K: Ord> Deadlines<K> {
    /// What has no `end` is not entered.
    pub(super) fn insert(&mut self, end: Option<f64>, key: K) {
        self.0.extend(end.map(|end| (rank(end), key)));
    }

    pub(super) fn remove(&mut self, end: Option<f64>, key: K) {
        if let Some(end) = end {
            self.0.remove(&(rank(end), key));
        }
    }

    /// Takes out one whose time has come.
    pub(super) fn take_due(&mut self, now: f64) -> Option<K> {
        self.0.first().filter(|first| first.0 <= rank(now))?;
        self.0.pop_first().map(|(_, key)| key)
    }
}
