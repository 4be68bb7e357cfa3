//! What every field's type can do apart from going on the wire.

use std::fmt::Debug;

use crate::{Build, NetId};

/// A type that a field can have.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot go on the wire",
    label = "not a field type",
    note = "use a type from `rift_wire::field`, put `#[layout]` on it, or derive deku's traits and add `impl rift_wire::Custom for {Self} {{}}`"
)]
pub trait Value: Inspect + Clone + Debug + Default + PartialEq {
    /// Like `==`, but a NaN is the same as itself, so every decoded value equals its copy.
    #[inline]
    fn same(&self, other: &Self) -> bool {
        self == other
    }

    /// Whether it is the same as `other` once each is filled up with blank entries, as an optional
    /// ending or a list of a fixed count is on the wire.
    #[inline]
    fn same_padded(&self, other: &Self) -> bool {
        self.same(other)
    }

    /// Whether this is `None`.
    #[inline]
    fn is_absent(&self) -> bool {
        false
    }

    /// # Errors
    /// As `Serialize::serialize`.
    #[cfg(feature = "serde")]
    fn to_json<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;

    /// # Errors
    /// As `Deserialize::deserialize`.
    #[cfg(feature = "serde")]
    fn from_json<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;
}

/// A value as a tree, for the few jobs that concern one kind of leaf wherever it is.
pub trait Inspect {
    #[inline]
    fn trait_of(&self) -> Trait<'_> {
        Trait::None
    }

    #[inline]
    fn children(&self, _each: &mut dyn FnMut(&dyn Inspect)) {}

    /// Calls `each` on every value that keeps junk, down to but not into the next record.
    #[inline]
    fn keepers_mut(&mut self, _each: &mut dyn FnMut(&mut dyn Keeper)) {}
}

/// What sets a value apart, for those who walk the tree.
pub enum Trait<'a> {
    None,
    Id(NetId),
    /// An enumeration's value that has no name, and so belongs to its source build.
    Unnamed,
    Keeper(&'a dyn Keeper),
    /// It has a residue of its own.
    Record,
}

/// A value that keeps its own junk, where an edit cannot leave it stale.
pub trait Keeper {
    /// The junk that would be written on `build`, if any.
    fn junk(&self, build: Build) -> Option<Vec<u8>>;

    /// Takes back what [`junk`](Self::junk) gave. Whatever the bytes, the value stays the same.
    fn set_junk(&mut self, junk: &[u8], build: Build);
}

/// Calls `found` on each net id in `value`.
pub(crate) fn net_ids(value: &dyn Inspect, found: &mut dyn FnMut(NetId)) {
    match value.trait_of() {
        Trait::Id(id) => found(id),
        _ => value.children(&mut |child| net_ids(child, found)),
    }
}

/// Keeps its items only if this crate has the `serde` feature. Expanded code cannot ask.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ($($item:tt)*) => { $($item)* };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ($($item:tt)*) => {};
}

/// The two JSON methods of [`Value`], as calls of the given functions.
#[doc(hidden)]
#[macro_export]
macro_rules! __json {
    () => {
        $crate::__json!($crate::__rt::serde::Serialize::serialize, $crate::__rt::serde::Deserialize::deserialize);
    };
    ($to:expr, $from:expr) => {
        $crate::__if_serde! {
            #[inline]
            fn to_json<__S: $crate::__rt::serde::Serializer>(&self, serializer: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
                ($to)(self, serializer)
            }

            #[inline]
            fn from_json<'de, __D: $crate::__rt::serde::Deserializer<'de>>(deserializer: __D) -> ::core::result::Result<Self, __D::Error> {
                ($from)(deserializer)
            }
        }
    };
}

/// `Serialize` and `Deserialize` for a type, from its [`Value`].
#[doc(hidden)]
#[macro_export]
macro_rules! __serde {
    ($ty:ty $(, $($generics:tt)*)?) => {
        $crate::__if_serde! {
            impl<$($($generics)*)?> $crate::__rt::serde::Serialize for $ty {
                fn serialize<__S: $crate::__rt::serde::Serializer>(&self, serializer: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
                    $crate::__rt::Value::to_json(self, serializer)
                }
            }

            impl<'de, $($($generics)*)?> $crate::__rt::serde::Deserialize<'de> for $ty {
                fn deserialize<__D: $crate::__rt::serde::Deserializer<'de>>(deserializer: __D) -> ::core::result::Result<Self, __D::Error> {
                    $crate::__rt::Value::from_json(deserializer)
                }
            }
        }
    };
}
