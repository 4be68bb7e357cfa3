//! How far reading has come.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

/// How far a [`Capture`](crate::Capture) has been read. It keeps up with the reading, so it can be
/// taken once and asked from any thread.
///
/// It counts the bytes of the file as it is stored; for a `.rofl`, those of the entries to be read.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counts>);

#[derive(Debug, Default)]
struct Counts {
    done: AtomicU64,
    /// Zero if it is not known.
    total: AtomicU64,
}

impl Progress {
    /// How many bytes have been dealt with.
    #[must_use]
    pub fn done(&self) -> u64 {
        self.0.done.load(Relaxed)
    }

    /// How many there are; `None` for a stream.
    #[must_use]
    pub fn total(&self) -> Option<u64> {
        Some(self.0.total.load(Relaxed)).filter(|total| *total > 0)
    }

    pub(crate) fn of(total: u64) -> Self {
        Self(Arc::new(Counts { done: 0.into(), total: total.into() }))
    }

    pub(crate) fn add(&self, bytes: u64) {
        self.0.done.fetch_add(bytes, Relaxed);
    }
}
