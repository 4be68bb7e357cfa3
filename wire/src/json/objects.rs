//! Reading records and whole packets, which are objects of their fields.

use std::{borrow::Cow, fmt};

use bitvec::{BitArr, order::Lsb0};
use serde::{
    Deserializer,
    de::{self, DeserializeSeed, Error as _, MapAccess, Visitor, value::MapDeserializer},
};

use super::{
    buffered::Buffered,
    envelope::Envelope,
    foreign::set_foreign,
    form::{Form, Part, select},
    residue::Residue,
    words::{Hex, RESIDUE, TAG, Word, unknown},
};
use crate::{
    base::{Channel, Family},
    decl::{Catalog, Layout, layout::Field},
    value::{AnyPacket, HeldMut, Record, Unknown},
};

/// Reads an object whose `"message"` says which one it is.
pub(super) fn packet_from<'de, F: Form, A: MapAccess<'de>>(
    packet: &mut dyn AnyPacket,
    mut map: A,
    envelope: &mut Envelope,
) -> Result<(), A::Error> {
    // We write the name first. Entries that someone has put before it are held until it comes.
    let (mut name, mut waiting) = (None, Vec::new());
    while let Some(Word(key)) = map.next_key()? {
        if key != TAG {
            waiting.push((key, map.next_value::<Buffered>()?.0));
        } else if name.replace(map.next_value::<Word<'_>>()?.0).is_some() {
            return Err(A::Error::duplicate_field(TAG));
        } else if let Some(name) = name.as_ref().filter(|_| waiting.is_empty()) {
            return message_from::<F, _>(packet, name, map, envelope);
        }
    }
    let name = match (name, packet.catalog()) {
        (Some(name), _) => name,
        (None, Catalog::Message(only)) => only.name().into(),
        (None, _) => return Err(A::Error::missing_field(TAG)),
    };
    let entries = MapDeserializer::<_, serde_json::Error>::new(waiting.into_iter());
    message_from::<F, _>(packet, &name, entries, envelope).map_err(A::Error::custom)
}

fn message_from<'de, F: Form, A: MapAccess<'de>>(
    packet: &mut dyn AnyPacket,
    name: &str,
    map: A,
    envelope: &mut Envelope,
) -> Result<(), A::Error> {
    match select(packet, name)? {
        HeldMut::Message(record) => record_from::<F, _>(record, map, Some(envelope)),
        HeldMut::Unknown(unknown) => unknown_from::<F, _>(unknown, map, envelope),
    }
}

/// Notes each key of an object, so that none comes twice. A struct has at most 255 fields.
#[derive(Default)]
struct Seen(BitArr!(for 256, in u64, Lsb0));

impl Seen {
    #[inline]
    fn note<E: de::Error>(&mut self, place: usize, object: &str, key: &str) -> Result<(), E> {
        if self.0.replace(place, true) {
            return Err(E::custom(format_args!("{object} has the field {key:?} twice")));
        }
        Ok(())
    }
}

/// Reads a key, and gives the index of the field that it names.
struct Key<'a, 'de> {
    fields: &'static [Field],
    /// Keys usually come in order, so the search starts after the last field found.
    next: usize,
    /// Takes a key that names no field.
    other: &'a mut Cow<'de, str>,
}

impl<'de> Key<'_, 'de> {
    #[inline]
    fn find(self, key: &str, keep: impl FnOnce() -> Cow<'de, str>) -> Option<usize> {
        let (before, after) = self.fields.split_at(self.next);
        let search = |fields: &[Field]| fields.iter().position(|field| field.name == key);
        let index = search(after).map(|index| self.next + index).or_else(|| search(before));
        if index.is_none() {
            *self.other = keep();
        }
        index
    }
}

impl<'de> DeserializeSeed<'de> for Key<'_, 'de> {
    type Value = Option<usize>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for Key<'_, 'de> {
    type Value = Option<usize>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    #[inline]
    fn visit_borrowed_str<E>(self, key: &'de str) -> Result<Self::Value, E> {
        Ok(self.find(key, || key.into()))
    }

    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        Ok(self.find(key, || key.to_owned().into()))
    }
}

/// Reads entries into a record that has its defaults. A message's may be mixed with an `envelope`.
pub(super) fn record_from<'de, F: Form, A: MapAccess<'de>>(
    record: &mut dyn Record,
    mut map: A,
    mut envelope: Option<&mut Envelope>,
) -> Result<(), A::Error> {
    let &Layout { name, fields, .. } = record.layout();
    let (mut seen, mut residue, mut foreign) = (Seen::default(), None::<Residue<'_>>, Vec::new());
    let (mut next, mut key) = (0, Cow::default());
    while let Some(index) = map.next_key_seed(Key { fields, next, other: &mut key })? {
        if let Some(index) = index {
            seen.note(index, name, fields[index].name)?;
            next = index + 1;
            match record.field_mut(index) {
                Some(value) => map.next_value_seed(Part::<F>::new(value))?,
                None => foreign.push((index, map.next_value()?)),
            }
        } else if key == RESIDUE {
            seen.note(fields.len(), name, &key)?;
            residue = map.next_value()?;
        } else if key == TAG && envelope.is_some() {
            return Err(A::Error::duplicate_field(TAG));
        } else if !envelope.as_mut().map_or(Ok(false), |it| it.take::<F, _>(&key, &mut map))? {
            let what = format!("{name} has no field");
            return Err(unknown(&what, &key, fields.iter().map(|field| field.name)));
        }
    }
    if !foreign.is_empty() {
        set_foreign(record, foreign)?;
    }
    residue.as_mut().map_or(Ok(()), |residue| residue.restore(record))
}

fn unknown_from<'de, F: Form, A: MapAccess<'de>>(
    unknown: &mut Unknown,
    mut map: A,
    envelope: &mut Envelope,
) -> Result<(), A::Error> {
    const KEYS: &[&str] = &["command", "subject", "body", "build", "header", "sender", "family"];
    let (mut seen, mut sender, mut family) = (Seen::default(), None, None);
    while let Some(Word(key)) = map.next_key()? {
        match &*key {
            "command" => map.next_value_seed(Part::<F>::new(&mut unknown.command))?,
            "subject" => map.next_value_seed(Part::<F>::new(&mut unknown.subject))?,
            "body" => unknown.body = map.next_value::<Hex<'_>>()?.0.into(),
            "build" => unknown.build = map.next_value()?,
            "header" => unknown.quirks = map.next_value::<Hex<'_>>()?.quirks()?,
            "sender" => sender = map.next_value()?,
            "family" => family = map.next_value()?,
            TAG => return Err(A::Error::duplicate_field(TAG)),
            _ if envelope.take::<F, _>(&key, &mut map)? => continue,
            _ => return Err(A::Error::unknown_field(&key, KEYS)),
        }
        seen.note(KEYS.iter().position(|known| *known == key).unwrap_or(0), "Unknown", &key)?;
    }
    if !seen.0[0] {
        return Err(A::Error::missing_field("command"));
    }
    // A missing family or sender follows from the envelope.
    let by_channel = || {
        let build = unknown.build?;
        Some(Channel::from_number(envelope.channel?, build)?.family(build))
    };
    unknown.family = family.or_else(by_channel).unwrap_or(Family::Game);
    unknown.sender = sender.or(envelope.sender()).unwrap_or_default();
    Ok(())
}
