//! Things that end at a known time, soonest first.

use super::index::Index;

/// Each thing is named by a number.
#[derive(Clone, Debug, Default)]
pub(super) struct Deadlines(Index);

/// A whole number that sorts as `time` does. The clock starts at zero, so all earlier times are
/// alike, and a time that is not a number never comes.
fn rank(time: f64) -> u64 {
    if time <= 0.0 { 0 } else { time.abs().to_bits() }
}

impl Deadlines {
    /// What has no `end` is not entered.
    pub(super) fn insert(&mut self, end: Option<f64>, thing: u64) {
        if let Some(end) = end {
            self.0.insert(rank(end), thing);
        }
    }

    pub(super) fn remove(&mut self, end: Option<f64>, thing: u64) {
        if let Some(end) = end {
            self.0.remove(rank(end), thing);
        }
    }

    /// Takes out one whose time has come.
    #[inline]
    pub(super) fn take_due(&mut self, now: f64) -> Option<u64> {
        self.0.take_up_to(rank(now))
    }
}
