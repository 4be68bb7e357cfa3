//! Reading records and whole packets, which are objects of their fields.

use std::fmt;

use bitvec::{BitArr, order::Lsb0};
use serde::{
    Deserialize, Deserializer,
    de::{self, Error as _, MapAccess, SeqAccess, value::MapDeserializer},
};

use super::{
    buffered::Buffered,
    envelope::Envelope,
    read::Seed,
    residue::{Residue, foreign_build},
    words::{Hex, RESIDUE, TAG, Word, unknown},
};
use crate::{
    base::{Channel, Family},
    decl::Catalog,
    value::{AnyPacket, HeldMut, Pieces, Record, Unknown, Value},
};

/// Reads an object whose `"message"` says which one it is.
pub(super) fn packet_from<'de, A: MapAccess<'de>>(
    packet: &mut dyn AnyPacket,
    mut map: A,
    envelope: &mut Envelope,
) -> Result<(), A::Error> {
    // The name comes first in what we write. Otherwise the entries have to wait for it.
    let (mut name, mut waiting) = (None, Vec::new());
    while let Some(Word(key)) = map.next_key()? {
        if key != TAG {
            waiting.push((key, map.next_value::<Buffered>()?.0));
        } else if name.replace(map.next_value::<Word<'_>>()?.0).is_some() {
            return Err(A::Error::duplicate_field(TAG));
        } else if let Some(name) = name.as_ref().filter(|_| waiting.is_empty()) {
            return message_from(packet, name, map, envelope);
        }
    }
    let name = match (name, packet.catalog()) {
        (Some(name), _) => name,
        (None, Catalog::Message(only)) => only.name().into(),
        (None, _) => return Err(A::Error::missing_field(TAG)),
    };
    let entries = MapDeserializer::<_, serde_json::Error>::new(waiting.into_iter());
    message_from(packet, &name, entries, envelope).map_err(A::Error::custom)
}

fn message_from<'de, A: MapAccess<'de>>(
    packet: &mut dyn AnyPacket,
    name: &str,
    map: A,
    envelope: &mut Envelope,
) -> Result<(), A::Error> {
    match select(packet, name)? {
        HeldMut::Message(record) => record_from(record, map, Some(envelope)),
        HeldMut::Unknown(unknown) => unknown_from(unknown, map, envelope),
    }
}

/// Makes `packet` the default of the message `name`.
pub(super) fn select<'p, E: de::Error>(
    packet: &'p mut dyn AnyPacket,
    name: &str,
) -> Result<HeldMut<'p>, E> {
    if packet.select(name) {
        Ok(packet.held_mut())
    } else {
        Err(E::custom(format_args!("there is no message {name:?} here")))
    }
}

/// Notes each key of an object, so that none comes twice. A struct has at most 255 fields.
#[derive(Default)]
struct Seen(BitArr!(for 256, in u64, Lsb0));

impl Seen {
    fn note<E: de::Error>(&mut self, place: usize, object: &str, key: &str) -> Result<(), E> {
        if self.0.replace(place, true) {
            return Err(E::custom(format_args!("{object} has the field {key:?} twice")));
        }
        Ok(())
    }
}

/// Reads entries into a record that has its defaults. A message's may be mixed with an `envelope`.
pub(super) fn record_from<'de, A: MapAccess<'de>>(
    record: &mut dyn Record,
    mut map: A,
    mut envelope: Option<&mut Envelope>,
) -> Result<(), A::Error> {
    let (name, fields) = (record.layout().name, record.layout().fields);
    let (mut seen, mut residue, mut foreign) = (Seen::default(), None::<Residue<'_>>, Vec::new());
    // Keys usually come in order, so each search starts after the last one found.
    let mut next = 0;
    while let Some(Word(key)) = map.next_key()? {
        if let Some(index) = (next..fields.len()).chain(0..next).find(|at| fields[*at].name == key)
        {
            seen.note(index, name, &key)?;
            next = index + 1;
            match record.field_mut(index) {
                Some(value) => map.next_value_seed(Seed(value.edit()))?,
                None => foreign.push((index, map.next_value::<InHex>()?.0)),
            }
        } else if key == RESIDUE {
            seen.note(fields.len(), name, &key)?;
            residue = map.next_value()?;
        } else if key == TAG && envelope.is_some() {
            return Err(A::Error::duplicate_field(TAG));
        } else if !envelope.as_mut().map_or(Ok(false), |it| it.take(&key, &mut map))? {
            let what = format!("{name} has no field");
            return Err(unknown(&what, &key, fields.iter().map(|field| field.name)));
        }
    }
    set_foreign(record, foreign)?;
    residue.map_or(Ok(()), |residue| residue.restore(record))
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

fn unknown_from<'de, A: MapAccess<'de>>(
    unknown: &mut Unknown,
    mut map: A,
    envelope: &mut Envelope,
) -> Result<(), A::Error> {
    const KEYS: &[&str] = &["command", "subject", "body", "build", "header", "sender", "family"];
    let (mut seen, mut sender, mut family) = (Seen::default(), None, None);
    while let Some(Word(key)) = map.next_key()? {
        match &*key {
            "command" => map.next_value_seed(Seed(unknown.command.edit()))?,
            "subject" => map.next_value_seed(Seed(unknown.subject.edit()))?,
            "body" => unknown.body = map.next_value::<Hex<'_>>()?.0.into(),
            "build" => unknown.build = map.next_value()?,
            "header" => unknown.quirks = map.next_value::<Hex<'_>>()?.quirks()?,
            "sender" => sender = map.next_value()?,
            "family" => family = map.next_value()?,
            TAG => return Err(A::Error::duplicate_field(TAG)),
            _ if envelope.take(&key, &mut map)? => continue,
            _ => return Err(A::Error::unknown_field(&key, KEYS)),
        }
        seen.note(KEYS.iter().position(|known| *known == key).unwrap_or(0), "Unknown", &key)?;
    }
    if !seen.0[0] {
        return Err(A::Error::missing_field("command"));
    }
    // An object need not say twice how it came.
    let by_channel = || {
        let build = unknown.build?;
        Some(Channel::from_number(envelope.channel?, build)?.family(build))
    };
    unknown.family = family.or_else(by_channel).unwrap_or(Family::Game);
    unknown.sender = sender.or(envelope.sender()).unwrap_or_default();
    Ok(())
}

/// A foreign field: hex, `null`, or a list of those.
struct InHex(Pieces);

impl<'de> Deserialize<'de> for InHex {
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
                let entries = std::iter::from_fn(|| seq.next_element::<InHex>().transpose());
                entries.map(|entry| Ok(entry?.0)).collect::<Result<_, _>>().map(Pieces::Many)
            }
        }

        from.deserialize_any(Visitor).map(Self)
    }
}
