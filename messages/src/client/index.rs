//! The ordered table behind each of the model's look-ups that can have several answers.

use std::collections::BTreeSet;

/// Numbers filed under keys, both in order. Ids and serial numbers are widened to go in, so that
/// the tree's code is compiled once for all of them.
#[derive(Clone, Debug, Default)]
pub(super) struct Index<K = u64>(BTreeSet<(K, u64)>);

impl<K: Ord + Copy> Index<K> {
    pub(super) fn insert(&mut self, key: K, number: u64) {
        self.0.insert((key, number));
    }

    pub(super) fn remove(&mut self, key: K, number: u64) {
        self.0.remove(&(key, number));
    }

    /// The lowest number under `key`.
    pub(super) fn first(&self, key: K) -> Option<u64> {
        self.0.range((key, 0)..=(key, u64::MAX)).next().map(|entry| entry.1)
    }

    /// Takes out the first number of the lowest key, unless that key is above `limit`.
    #[inline]
    pub(super) fn take_up_to(&mut self, limit: K) -> Option<u64> {
        self.0.first().filter(|first| first.0 <= limit)?;
        self.0.pop_first().map(|entry| entry.1)
    }
}
