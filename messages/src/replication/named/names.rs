//! A value's name as text, its type, and sets of names: all that needs the list in `value.rs`.

use std::{fmt, str::FromStr};

use super::{error::ValueError, key::ValueName, types::Sort, value::CATALOG};

impl ValueName {
    /// The name as text.
    #[must_use]
    pub fn as_str(self) -> &'static str {
        CATALOG[self.index()].0
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub(super) fn sort(self) -> Sort {
        CATALOG[self.index()].1
    }
}

impl FromStr for ValueName {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let found = ValueNames::ALL.into_iter().find(|name| name.as_str() == text);
        found.ok_or_else(|| ValueError::NoSuchName(text.into()))
    }
}

impl fmt::Display for ValueName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for ValueName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of [`ValueName`]s, kept in a few words. It is also an iterator over them.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct ValueNames(u128);

impl ValueNames {
    /// The names of all builds and kinds of unit.
    pub const ALL: Self = Self((1 << CATALOG.len()) - 1);

    /// Whether the set has `name`, which can be a [`ValueKey`](super::ValueKey).
    #[must_use]
    #[inline]
    pub fn contains(&self, name: impl Into<ValueName>) -> bool {
        self.0 >> name.into().0 & 1 == 1
    }

    /// Whether it has no name.
    #[must_use]
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, name: ValueName) {
        self.0 |= 1 << name.0;
    }

    #[inline]
    pub(crate) fn remove(&mut self, name: ValueName) {
        self.0 &= !(1 << name.0);
    }
}

impl Iterator for ValueNames {
    type Item = ValueName;

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "a bit's number is below 128")]
    fn next(&mut self) -> Option<ValueName> {
        let lowest = ValueName(self.0.trailing_zeros() as u8);
        self.0 &= self.0.checked_sub(1)?;
        Some(lowest)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for ValueNames {}

impl FromIterator<ValueName> for ValueNames {
    fn from_iter<I: IntoIterator<Item = ValueName>>(names: I) -> Self {
        Self(names.into_iter().fold(0, |bits, name| bits | 1 << name.0))
    }
}

impl fmt::Debug for ValueNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.clone()).finish()
    }
}
