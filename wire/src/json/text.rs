//! Text in JSON: a string, or `{"hex": ...}` if it is not UTF-8.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, value::MapAccessDeserializer},
};

use super::Hex;
use crate::TextError;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct NotUtf8<'a> {
    hex: Hex<'a>,
}

pub(crate) fn to_json<S: Serializer>(text: &[u8], to: S) -> Result<S::Ok, S::Error> {
    match str::from_utf8(text) {
        Ok(text) => to.serialize_str(text),
        Err(_) => NotUtf8 { hex: Hex(text.into()) }.serialize(to),
    }
}

pub(crate) fn from_json<'de, T, D: Deserializer<'de>>(
    from: D,
    make: fn(&[u8]) -> Result<T, TextError>,
) -> Result<T, D::Error> {
    from.deserialize_any(Visitor(make))
}

struct Visitor<T>(fn(&[u8]) -> Result<T, TextError>);

impl<'de, T> de::Visitor<'de> for Visitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.0(text.as_bytes()).map_err(E::custom)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        let NotUtf8 { hex } = NotUtf8::deserialize(MapAccessDeserializer::new(map))?;
        self.0(&hex.0).map_err(de::Error::custom)
    }
}
