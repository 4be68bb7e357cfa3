//! Records and messages in JSON: an object of their fields, and of their residue if it has
//! anything to say.

use std::{collections::BTreeMap, fmt, marker::PhantomData};

use bitvec::{BitArr, order::Lsb0};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, Error as _, MapAccess},
    ser::SerializeMap,
};

use super::{Hex, Json, Word, expecting, set::TAG, unknown};
use crate::{
    Build,
    declared::{Filler, Keepers, Record, Visitor, is_hidden},
    schema::Layout,
    value::{Inspect, Trait, Value},
};

const RESIDUE: &str = "residue";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Residue<'a> {
    build: Build,
    #[serde(default, skip_serializing_if = "Hex::is_empty")]
    header: Hex<'a>,
    #[serde(default, skip_serializing_if = "Hex::is_empty")]
    unused: Hex<'a>,
    /// By field, with `#1`, `#2` and so on for the later texts of a list.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    junk: BTreeMap<String, Hex<'a>>,
    #[serde(default, skip_serializing_if = "Hex::is_empty")]
    trailing: Hex<'a>,
}

fn junk_key(field: &str, place: usize) -> String {
    if place == 0 { field.into() } else { format!("{field}#{place}") }
}

pub fn record_to_json<T: Record, S: Serializer>(record: &T, to: S) -> Result<S::Ok, S::Error> {
    entries_to_json(record, to.serialize_map(None)?)
}

pub fn message_to_json<T: Record, S: Serializer>(message: &T, to: S) -> Result<S::Ok, S::Error> {
    let mut map = to.serialize_map(None)?;
    map.serialize_entry(TAG, T::LAYOUT.name)?;
    entries_to_json(message, map)
}

fn entries_to_json<T: Record, M: SerializeMap>(record: &T, map: M) -> Result<M::Ok, M::Error> {
    let residue = record.residue();
    let mut entries =
        Entries { map, layout: T::LAYOUT, source: residue.build, found: Found::default() };
    record.visit(&T::default(), &mut entries)?;
    let Entries { mut map, found, .. } = entries;

    if let Some(build) = residue.build {
        let kept = Residue {
            build,
            header: residue
                .framing
                .map(|framing| Hex::of_quirks(framing.header))
                .unwrap_or_default(),
            unused: Hex::trimmed(residue.unused),
            junk: found.junk,
            trailing: residue
                .framing
                .map(|framing| Hex((*framing.trailing).into()))
                .unwrap_or_default(),
        };
        let is_blank =
            [&kept.header, &kept.unused, &kept.trailing].iter().all(|hex| hex.is_empty());
        if !is_blank || !kept.junk.is_empty() || found.unnamed {
            map.serialize_entry(RESIDUE, &kept)?;
        }
    }
    map.end()
}

struct Entries<M> {
    map: M,
    layout: &'static Layout,
    source: Option<Build>,
    found: Found,
}

/// What ties a record's fields to its source build.
#[derive(Default)]
struct Found {
    junk: BTreeMap<String, Hex<'static>>,
    unnamed: bool,
}

impl Found {
    #[inline]
    fn search<T: Inspect + ?Sized>(
        &mut self,
        value: &T,
        field: &str,
        place: &mut usize,
        build: Build,
    ) {
        match value.trait_of() {
            Trait::Keeper(keeper) => {
                if let Some(junk) = keeper.junk(build) {
                    self.junk.insert(junk_key(field, *place), Hex(junk.into()));
                }
                *place += 1;
            }
            Trait::Unnamed => self.unnamed = true,
            Trait::None => value.children(&mut |child| self.search(child, field, place, build)),
            Trait::Id(_) | Trait::Record => {}
        }
    }
}

impl<M: SerializeMap> Visitor for Entries<M> {
    type Error = M::Error;

    fn field<T: Value>(&mut self, index: usize, value: &T, default: &T) -> Result<(), M::Error> {
        let field = &self.layout.fields[index];
        if is_hidden(field, self.source, value, default) {
            return Ok(());
        }
        if let Some(build) = self.source {
            self.found.search(value, field.name, &mut 0, build);
        }
        self.map.serialize_entry(field.name, &Json(value))
    }
}

pub fn record_from_json<'de, T: Record, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    struct Fields<T>(PhantomData<T>);

    impl<'de, T: Record> de::Visitor<'de> for Fields<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            expecting(f, T::LAYOUT.name)
        }

        fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
            record_from_entries(map)
        }
    }

    from.deserialize_map(Fields(PhantomData))
}

pub fn record_from_entries<'de, T: Record, A: MapAccess<'de>>(mut map: A) -> Result<T, A::Error> {
    let (mut record, mut residue) = (T::default(), None::<Residue<'_>>);
    let mut keys = Keys { layout: T::LAYOUT, seen: <_>::default(), next: 0 };
    while let Some(Word(key)) = map.next_key()? {
        match keys.place(&key)? {
            Some(index) => record.fill(index, NextValue(&mut map, PhantomData))?,
            None => residue = map.next_value()?,
        }
    }
    if let Some(residue) = residue {
        restore(&mut record, residue)?;
    }
    Ok(record)
}

/// Matches an object's keys to a record's fields.
struct Keys {
    layout: &'static Layout,
    /// By field, and last the residue. A struct has at most 255 fields.
    seen: BitArr!(for 256, in u64, Lsb0),
    /// Keys usually come in order, so the search starts here.
    next: usize,
}

impl Keys {
    /// The field that `key` names, or `None` for the residue.
    fn place<E: de::Error>(&mut self, key: &str) -> Result<Option<usize>, E> {
        let Layout { name, fields, .. } = self.layout;
        let index = (self.next..fields.len()).chain(0..self.next).find(|i| fields[*i].name == key);
        if index.is_none() && key != RESIDUE {
            let what = format!("{name} has no field");
            return Err(unknown(&what, key, fields.iter().map(|field| field.name)));
        }
        if self.seen.replace(index.unwrap_or(fields.len()), true) {
            return Err(E::custom(format_args!("{name} has the field {key:?} twice")));
        }
        self.next = index.map_or(0, |index| index + 1);
        Ok(index)
    }
}

fn restore<T: Record, E: de::Error>(record: &mut T, mut kept: Residue<'_>) -> Result<(), E> {
    let residue = record.residue_mut();
    *residue.build = Some(kept.build);
    kept.unused.fill(residue.unused, "unused")?;
    if let Some(framing) = residue.framing {
        framing.header = kept.header.quirks()?;
        framing.trailing = kept.trailing.0.into();
    } else {
        kept.header.fill(&mut [], "header")?;
        kept.trailing.fill(&mut [], "trailing")?;
    }
    // Junk whose text has been edited away has nowhere to go, and means nothing.
    for (index, field) in T::LAYOUT.fields.iter().enumerate() {
        if kept.junk.is_empty() {
            break;
        }
        let mut place = 0;
        let mut refill = |keeper: &mut dyn crate::value::Keeper| {
            if let Some(junk) = kept.junk.remove(&junk_key(field.name, place)) {
                keeper.set_junk(&junk.0, kept.build);
            }
            place += 1;
        };
        record.fill(index, Keepers(&mut refill));
    }
    Ok(())
}

/// Reads the value for the key that was just read.
pub(crate) struct NextValue<'a, 'de, A>(pub &'a mut A, pub PhantomData<&'de ()>);

impl<'de, A: MapAccess<'de>> Filler for NextValue<'_, 'de, A> {
    type Output = Result<(), A::Error>;

    fn fill<T: Value>(self, value: &mut T) -> Self::Output {
        *value = self.0.next_value::<Json<T>>()?.0;
        Ok(())
    }

    fn nothing(self) -> Self::Output {
        self.0.next_value().map_err(|_: A::Error| A::Error::custom("this value has no payload"))
    }
}
