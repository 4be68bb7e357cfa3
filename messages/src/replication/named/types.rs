//! The types that a value can have.

use std::fmt;

use super::masks::{ActionState, SpellMask};
use crate::SideMask;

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
