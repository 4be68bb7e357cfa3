//! `Serialize` and `Deserialize`, for our own types and for expanded code.

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeSeed, Error as _, IgnoredAny, SeqAccess},
};

use super::{
    compact::{Packed, Unpack},
    read::Seed,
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
    value::{Edit, Entries, Unknown, Value},
};

/// # Errors
/// As `Serialize::serialize`.
pub fn serialize<S: Serializer>(value: &dyn Value, to: S) -> Result<S::Ok, S::Error> {
    if to.is_human_readable() {
        Shown(value.view()).serialize(to)
    } else {
        Packed(value.view()).serialize(to)
    }
}

/// # Errors
/// As `Deserialize::deserialize`.
pub fn deserialize<'de, T: Value + Default, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let mut value = T::default();
    into(value.edit(), from).map(|()| value)
}

fn into<'de, D: Deserializer<'de>>(edit: Edit<'_>, from: D) -> Result<(), D::Error> {
    if from.is_human_readable() {
        Seed(edit).deserialize(from)
    } else {
        Unpack(edit).deserialize(from)
    }
}

/// Reads the entries of a list, an array or a point.
pub(super) fn list_from<'de, A: SeqAccess<'de>>(
    entries: &mut dyn Entries,
    mut seq: A,
) -> Result<(), A::Error> {
    /// A list grows only once it is known that there is another entry.
    struct Entry<'a>(&'a mut dyn Entries, usize);

    impl<'de> DeserializeSeed<'de> for Entry<'_> {
        type Value = ();

        fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
            match self.0.entry_mut(self.1) {
                Some(entry) => into(entry.edit(), from),
                None => IgnoredAny::deserialize(from).map(drop),
            }
        }
    }

    entries.cut(0);
    let mut count = 0;
    while seq.next_element_seed(Entry(entries, count))?.is_some() {
        count += 1;
    }
    match entries.count() {
        due if due == count => Ok(()),
        due => Err(A::Error::invalid_length(count, &&*format!("{due} entries"))),
    }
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
