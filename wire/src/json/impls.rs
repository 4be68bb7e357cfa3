//! `Serialize` and `Deserialize`, for our own types and for expanded code.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    compact::{Compact, Packed},
    form::Form,
    read::Readable,
    write::Shown,
};
use crate::{
    base::point::{GridPoint, Vec2, Vec3},
    types::{
        bytes::Bytes,
        long_text::LongText,
        path::{Path, Points},
        slots::Slots,
        text::Text,
        words::Words,
    },
    value::{Unknown, Value},
};

/// # Errors
/// As `Serialize::serialize`.
pub fn serialize<S: Serializer>(value: &dyn Value, to: S) -> Result<S::Ok, S::Error> {
    if to.is_human_readable() {
        Shown(&value.view()).serialize(to)
    } else {
        Packed(value.view()).serialize(to)
    }
}

/// # Errors
/// As `Deserialize::deserialize`.
pub fn deserialize<'de, T: Value + Default, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let mut value = T::default();
    if from.is_human_readable() {
        Readable::read(&mut value.edit(), from)?;
    } else {
        Compact::read(&mut value.edit(), from)?;
    }
    Ok(value)
}

/// A value that is read as ours are, so that an integer may be spelled `3.0`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Whole<T>(pub T);

impl<T: Value> Serialize for Whole<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        serialize(&self.0, to)
    }
}

impl<'de, T: Value + Default> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        deserialize(from).map(Self)
    }
}

/// Implements `Serialize`. It takes the impl's parameters, the type, and its `where` clause.
#[doc(hidden)]
#[macro_export]
macro_rules! __serialize {
    ([$($params:tt)*] $ty:ty [$($bounds:tt)*]) => {
        impl<$($params)*> $crate::__rt::serde::Serialize for $ty where $($bounds)* {
            fn serialize<__S: $crate::__rt::serde::Serializer>(
                &self,
                to: __S,
            ) -> ::core::result::Result<__S::Ok, __S::Error> {
                $crate::json::serialize(self, to)
            }
        }
    };
}

/// Likewise `Deserialize`.
#[doc(hidden)]
#[macro_export]
macro_rules! __deserialize {
    ([$($params:tt)*] $ty:ty [$($bounds:tt)*]) => {
        impl<'de, $($params)*> $crate::__rt::serde::Deserialize<'de> for $ty where $($bounds)* {
            fn deserialize<__D: $crate::__rt::serde::Deserializer<'de>>(
                from: __D,
            ) -> ::core::result::Result<Self, __D::Error> {
                $crate::json::deserialize(from)
            }
        }
    };
}

macro_rules! ours {
    ($([$($params:tt)*] $ty:ty),*) => {$(
        crate::__serialize!([$($params)*] $ty []);
        crate::__deserialize!([$($params)*] $ty []);
    )*};
}

ours!(
    [] Vec2, [] Vec3, [] GridPoint, [] Bytes, [] LongText, [const N: usize] Text<N>, [] Path,
    [] Points, [T: Value + Default] Slots<T>, [] Unknown, [] Words
);
