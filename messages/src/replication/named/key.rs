//! The names of values, and their types.

use std::{fmt, marker::PhantomData, str::FromStr};

use super::{ActionState, SpellMask, ValueError, value::CATALOG};
use crate::SideMask;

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

impl ValueName {
    /// The name as text.
    #[must_use]
    pub fn as_str(self) -> &'static str {
        CATALOG[self.index()].0
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub(super) fn sort(self) -> Sort {
        CATALOG[self.index()].1
    }
}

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

    /// Whether the set has `name`, which can be a [`ValueKey`].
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

/// A type that a replicated value can have. Each is an arm of [`AnyValue`].
pub trait ValueType: Word + Into<AnyValue> {}

/// A value as the 32 bits that travel. Users cannot name this, which seals [`ValueType`].
pub trait Word: Copy {
    const SORT: Sort;

    fn from_word(word: u32) -> Self;

    fn to_word(self) -> u32;
}

macro_rules! types {
    ($($(#[$doc:meta])* $arm:ident($ty:ty), $called:literal, $from_word:expr, $to_word:expr;)*) => {
        /// A replicated value of any type.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum AnyValue {
            $($(#[$doc])* $arm($ty),)*
        }

        /// Which arm of [`AnyValue`] a value is.
        #[derive(Clone, Copy, PartialEq)]
        pub enum Sort {
            $($arm,)*
        }

        impl Sort {
            pub(super) fn called(self) -> &'static str {
                match self {
                    $(Self::$arm => $called,)*
                }
            }

            pub(super) fn of_word(self, word: u32) -> AnyValue {
                match self {
                    $(Self::$arm => AnyValue::$arm(Word::from_word(word)),)*
                }
            }
        }

        impl AnyValue {
            pub(super) fn split(self) -> (Sort, u32) {
                match self {
                    $(Self::$arm(value) => (Sort::$arm, value.to_word()),)*
                }
            }
        }

        $(
            impl ValueType for $ty {}

            impl Word for $ty {
                const SORT: Sort = Sort::$arm;

                #[inline]
                fn from_word(word: u32) -> Self {
                    $from_word(word)
                }

                #[inline]
                fn to_word(self) -> u32 {
                    $to_word(self)
                }
            }

            impl From<$ty> for AnyValue {
                fn from(value: $ty) -> Self {
                    Self::$arm(value)
                }
            }
        )*
    };
}

types! {
    /// A quantity, such as health.
    Float(f32), "a float", f32::from_bits, f32::to_bits;
    /// A count, such as a level.
    Integer(u32), "an integer", u32::from, u32::from;
    /// A yes or no.
    Bool(bool), "a yes or no", |word| word != 0, u32::from;
    /// Slots of a spell book.
    Spells(SpellMask), "a mask of spells", SpellMask, |SpellMask(bits)| bits;
    /// What a unit may do.
    Actions(ActionState), "an action state", ActionState, |ActionState(bits)| bits;
    /// Who may target a unit.
    Sides(SideMask), "a mask of sides", SideMask, |SideMask(bits)| bits;
}

/// Masks show in hex.
impl fmt::Display for AnyValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Float(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Bool(value) => value.fmt(f),
            Self::Spells(SpellMask(bits))
            | Self::Actions(ActionState(bits))
            | Self::Sides(SideMask(bits)) => write!(f, "{bits:#x}"),
        }
    }
}
