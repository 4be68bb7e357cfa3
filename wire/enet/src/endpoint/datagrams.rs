//! A queue of datagrams in one buffer.

use std::collections::VecDeque;

/// Datagrams, each with a label, first in and first out. Its memory is used again once it is empty.
#[derive(Debug)]
pub(super) struct Datagrams<L> {
    bytes: Vec<u8>,
    /// Each one's label, and where it ends in `bytes`.
    ends: VecDeque<(L, usize)>,
    /// Where the first starts.
    start: usize,
}

impl<L> Default for Datagrams<L> {
    fn default() -> Self {
        Self { bytes: Vec::new(), ends: VecDeque::new(), start: 0 }
    }
}

impl<L> Datagrams<L> {
    /// Adds the datagram that `write` appends.
    #[inline]
    pub(super) fn push(&mut self, label: L, write: impl FnOnce(&mut Vec<u8>)) {
        if self.ends.is_empty() {
            self.bytes.clear();
            self.start = 0;
        } else if self.start > self.bytes.len() / 2 {
            self.bytes.drain(..self.start);
            self.ends.iter_mut().for_each(|(_, end)| *end -= self.start);
            self.start = 0;
        }
        write(&mut self.bytes);
        self.ends.push_back((label, self.bytes.len()));
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(L, &mut [u8])> {
        let (label, end) = self.ends.pop_front()?;
        let start = std::mem::replace(&mut self.start, end);
        Some((label, &mut self.bytes[start..end]))
    }
}
