//! A map that forgets its oldest entries.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// How many of the latest entries are sure to be kept. There are never over twice as many.
const KEPT: usize = 1 << 16;

#[derive(Clone, Debug)]
pub(super) struct Recent<K, V> {
    newer: FxHashMap<K, V>,
    older: FxHashMap<K, V>,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self { newer: FxHashMap::default(), older: FxHashMap::default() }
    }
}

impl<K: Copy + Eq + Hash, V> Recent<K, V> {
    pub(super) fn insert(&mut self, key: K, value: V) {
        if self.newer.len() == KEPT {
            std::mem::swap(&mut self.newer, &mut self.older);
            self.newer.clear();
        }
        self.newer.insert(key, value);
    }

    pub(super) fn contains(&self, key: K) -> bool {
        self.newer.contains_key(&key) || self.older.contains_key(&key)
    }

    pub(super) fn remove(&mut self, key: K) -> Option<V> {
        let older = self.older.remove(&key);
        self.newer.remove(&key).or(older)
    }
}
