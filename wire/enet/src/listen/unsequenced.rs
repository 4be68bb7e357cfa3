//! Telling a new unsequenced payload from a repeat, as a receiver does.

use super::sighting::LONG_WAIT;

/// A receiver remembers the groups of one aligned run of this many.
const RUN: u16 = 1024;

/// The groups that one end has sent lately.
#[derive(Debug)]
pub struct Groups {
    start: u16,
    seen: [u64; RUN as usize / 64],
    /// When the latest new group was heard.
    latest: f64,
}

impl Groups {
    pub fn starting_with(group: u16, time: f64) -> Self {
        Self { start: group - group % RUN, seen: <_>::default(), latest: time }
    }

    /// Notes `group`, and says whether its payload is delivered.
    pub fn admit(&mut self, group: u16, time: f64) -> bool {
        match group.wrapping_sub(self.start).cast_signed() {
            // After a long pause in the capture, the count can be anywhere.
            ..0 if time - self.latest <= LONG_WAIT => return false,
            ahead if ahead.cast_unsigned() < RUN => {}
            _ => *self = Self::starting_with(group, time),
        }
        let (word, bit) = (&mut self.seen[usize::from(group % RUN / 64)], 1 << (group % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        self.latest = time;
        is_new
    }
}
