//! Whole packets in JSON: an object whose `"message"` says which one it is.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{
        self, Error as _, MapAccess,
        value::{MapAccessDeserializer, MapDeserializer},
    },
};

use super::{Hex, Word};
use crate::{Build, Catalog, NetId, Packet, Unknown, unknown};

pub(crate) const TAG: &str = "message";

/// Whether a type with this catalog reads a message of this name.
#[must_use]
#[inline]
pub fn reads(catalog: Catalog, name: &str) -> bool {
    match catalog {
        Catalog::Unknown => name == unknown::NAME,
        Catalog::Message(message) => message.name() == name,
        Catalog::Set(_) => catalog.named(name).is_some(),
    }
}

/// The error for a message that a type does not have.
#[must_use]
pub fn no_such_message<E: de::Error>(name: &str) -> E {
    E::custom(format_args!("there is no message {name:?} here"))
}

pub fn packet_from_json<'de, P: Packet, D: Deserializer<'de>>(from: D) -> Result<P, D::Error> {
    from.deserialize_map(Tagged(PhantomData))
}

struct Tagged<P>(PhantomData<P>);

impl<'de, P: Packet> de::Visitor<'de> for Tagged<P> {
    type Value = P;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"an object with a "message""#)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<P, A::Error> {
        // The name comes first in what we write. Otherwise the entries have to wait for it.
        let (mut name, mut waiting) = (None, Vec::new());
        while let Some(Word(key)) = map.next_key()? {
            if key != TAG {
                waiting.push((key, map.next_value::<serde_json::Value>()?));
            } else if name.replace(map.next_value::<Word<'_>>()?.0).is_some() {
                return Err(A::Error::duplicate_field(TAG));
            } else if let Some(name) = name.as_ref().filter(|_| waiting.is_empty()) {
                return named(name, map);
            }
        }
        let name = match (name, P::CATALOG) {
            (Some(name), _) => name,
            (None, Catalog::Message(only)) => only.name().into(),
            (None, _) => return Err(A::Error::missing_field(TAG)),
        };
        let entries = MapDeserializer::<_, serde_json::Error>::new(waiting.into_iter());
        named(&name, entries).map_err(A::Error::custom)
    }
}

fn named<'de, P: Packet, A: MapAccess<'de>>(name: &str, map: A) -> Result<P, A::Error> {
    match P::CATALOG {
        Catalog::Message(_) | Catalog::Unknown if !reads(P::CATALOG, name) => {
            Err(no_such_message(name))
        }
        _ => P::from_entries(name, map),
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct UnknownEntries<'a> {
    #[serde(skip_deserializing)]
    message: &'static str,
    #[serde(with = "super::value")]
    command: u16,
    #[serde(default)]
    subject: NetId,
    #[serde(default)]
    body: Hex<'a>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    build: Option<Build>,
    #[serde(default, skip_serializing_if = "Hex::is_empty")]
    header: Hex<'a>,
}

pub(crate) fn unknown_to_json<S: Serializer>(message: &Unknown, to: S) -> Result<S::Ok, S::Error> {
    let Unknown { command, subject, build, ref body, quirks } = *message;
    let (body, header) = (Hex(body.into()), Hex::of_quirks(quirks));
    UnknownEntries { message: unknown::NAME, command, subject, body, build, header }.serialize(to)
}

pub(crate) fn unknown_from_entries<'de, A: MapAccess<'de>>(map: A) -> Result<Unknown, A::Error> {
    let UnknownEntries { command, subject, body, build, header, .. } =
        UnknownEntries::deserialize(MapAccessDeserializer::new(map))?;
    let quirks = header.quirks()?;
    Ok(Unknown { command, subject, body: body.0.into_owned(), build, quirks })
}
