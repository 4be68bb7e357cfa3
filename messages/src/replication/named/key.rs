//! What names a value: its place in the list of all values, with or without its type.

use std::{fmt, marker::PhantomData};

/// Names a replicated value whose type is `T`. The [`value`](crate::value) module has them all.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ValueKey<T>(ValueName, PhantomData<T>);

impl<T> ValueKey<T> {
    pub(super) const fn at(index: u8) -> Self {
        Self(ValueName(index), PhantomData)
    }

    /// The name without the type.
    #[must_use]
    pub const fn name(self) -> ValueName {
        self.0
    }
}

impl<T> fmt::Debug for ValueKey<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Names a replicated value of any type. It prints and parses in snake case, as `max_health`, and
/// compares with a [`ValueKey`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ValueName(pub(super) u8);

impl<T> From<ValueKey<T>> for ValueName {
    fn from(key: ValueKey<T>) -> Self {
        key.0
    }
}

impl<T> PartialEq<ValueKey<T>> for ValueName {
    fn eq(&self, key: &ValueKey<T>) -> bool {
        *self == key.0
    }
}
