//! Foreign fields: those whose types only deku knows. They are stored as their bytes.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, SeqAccess},
};

use super::words::Hex;
use crate::{
    base::Build,
    value::{Pieces, Record},
};

/// The bytes of a foreign field, if deku ever sends it.
pub(super) fn pieces(record: &dyn Record, index: usize) -> Result<Option<Pieces>, String> {
    let field = &record.layout().fields[index];
    let Some(foreign) = record.foreign().filter(|_| !field.builds.is_empty()) else {
        return Ok(None);
    };
    let pieces = foreign.to_pieces(index, foreign_build(record, index));
    pieces.map(Some).map_err(|why| format!("{}.{}: {why}", record.layout().name, field.name))
}

/// Gives a record its foreign fields. They come last and in order, as each may depend on earlier
/// ones.
pub(super) fn set_foreign<E: de::Error>(
    record: &mut dyn Record,
    mut fields: Vec<(usize, Pieces)>,
) -> Result<(), E> {
    fields.sort_by_key(|(index, _)| *index);
    fields.into_iter().try_for_each(|(index, pieces)| {
        let (name, build) = (record.layout().fields[index].name, foreign_build(record, index));
        let set = record.foreign_mut().map_or(Ok(()), |it| it.set_pieces(index, pieces, build));
        set.map_err(|why| E::custom(format_args!("{name}: {why}")))
    })
}

/// The build on which a foreign field is turned into bytes and back: the newest that has it. The
/// build that the record was read on would not do, since JSON does not always say which that was.
fn foreign_build(record: &dyn Record, index: usize) -> Build {
    record.layout().fields[index].builds.last().unwrap_or(Build::NEWEST)
}

/// The form for binary formats.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Pieces")]
enum Tagged {
    Absent,
    One(Vec<u8>),
    Many(Vec<Pieces>),
}

/// For people it is hex, `null`, or a list of those.
impl Serialize for Pieces {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            _ if !to.is_human_readable() => Tagged::serialize(self, to),
            Self::Absent => to.serialize_none(),
            Self::One(bytes) => Hex(bytes.into()).serialize(to),
            Self::Many(entries) => to.collect_seq(entries),
        }
    }
}

impl<'de> Deserialize<'de> for Pieces {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Pieces;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string of hex")
            }

            fn visit_unit<E>(self) -> Result<Pieces, E> {
                Ok(Pieces::Absent)
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Pieces, E> {
                Ok(Pieces::One(Hex::parse(text)?.0.into()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Pieces, A::Error> {
                let entries = std::iter::from_fn(|| seq.next_element().transpose());
                entries.collect::<Result<_, _>>().map(Pieces::Many)
            }
        }

        if from.is_human_readable() {
            from.deserialize_any(Visitor)
        } else {
            Tagged::deserialize(from)
        }
    }
}
