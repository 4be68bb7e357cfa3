//! Values as an object by name. Numbers are spelled as in a message, so a NaN survives JSON.

use std::fmt;

use rift_wire::json::Whole;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error as _, MapAccess, Visitor},
};

use super::{AnyValue, UnitValues, ValueName, types::Sort};

impl Serialize for ValueName {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for ValueName {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}

/// The bare value. A mask is its number.
impl Serialize for AnyValue {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Float(value) => Whole(value).serialize(to),
            Self::Bool(value) => Whole(value).serialize(to),
            _ => Whole(self.split().1).serialize(to),
        }
    }
}

impl Serialize for UnitValues {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for UnitValues {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(ByName)
    }
}

struct ByName;

impl<'de> Visitor<'de> for ByName {
    type Value = UnitValues;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("replicated values by name")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<UnitValues, A::Error> {
        let mut values = UnitValues::new();
        while let Some(name) = map.next_key::<ValueName>()? {
            if values.names().contains(name) {
                return Err(A::Error::duplicate_field(name.as_str()));
            }
            let word = match name.sort() {
                Sort::Float => map.next_value::<Whole<f32>>().map(|value| value.0.to_bits()),
                Sort::Bool => map.next_value::<Whole<bool>>().map(|value| value.0.into()),
                _ => map.next_value::<Whole<u32>>().map(|value| value.0),
            };
            let named = |error| A::Error::custom(format_args!("`{name}`: {error}"));
            values.set_word(name, word.map_err(named)?);
        }
        Ok(values)
    }
}
