//! The serde form of everything that `#[layout]` declares. `docs/json.md` describes it.

pub(crate) mod choice;
pub(crate) mod float;
pub(crate) mod integer;
pub(crate) mod record;
pub(crate) mod set;
pub(crate) mod text;

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, Error as _},
    ser::Error as _,
};

use crate::{Custom, Raw, field::custom, header::Quirks, value::Value};

/// A field's value, for serde.
pub(crate) struct Json<T>(pub T);

impl<T: Value> Serialize for Json<&T> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.to_json(serializer)
    }
}

impl<'de, T: Value> Deserialize<'de> for Json<T> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::from_json(deserializer).map(Self)
    }
}

/// For `#[serde(with)]`.
pub(crate) mod value {
    use super::{Deserializer, Serializer, Value};

    pub(crate) fn serialize<T: Value, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
        value.to_json(to)
    }

    pub(crate) fn deserialize<'de, T: Value, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
        T::from_json(from)
    }
}

/// A string, borrowed from the input where it can be.
#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct Word<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// Bytes, as a string of hex.
#[derive(Default)]
pub(crate) struct Hex<'a>(pub Cow<'a, [u8]>);

impl Hex<'_> {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Without its last zeros, for a place of known size.
    fn trimmed(bytes: &[u8]) -> Hex<'_> {
        Hex(bytes[..bytes.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1)].into())
    }

    fn of_quirks(quirks: Quirks) -> Self {
        Self(Hex::trimmed(&quirks.to_le_bytes()).0.into_owned().into())
    }

    fn quirks<E: de::Error>(&self) -> Result<Quirks, E> {
        let mut bytes = [0; 4];
        self.fill(&mut bytes[..3], "header").map(|()| Quirks::from_le_bytes(bytes))
    }

    /// The inverse of [`trimmed`](Self::trimmed).
    fn fill<E: de::Error>(&self, place: &mut [u8], name: &str) -> Result<(), E> {
        let room = place.len();
        let too_long = || E::custom(format_args!("`{name}` has room for {room} byte(s)"));
        place.get_mut(..self.0.len()).ok_or_else(too_long)?.copy_from_slice(&self.0);
        Ok(())
    }
}

impl Serialize for Hex<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&const_hex::encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Hex<'_> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = const_hex::decode(&*Word::deserialize(deserializer)?.0);
        Ok(Self(bytes.map_err(|error| D::Error::custom(format_args!("bad hex: {error}")))?.into()))
    }
}

/// The error for a name that is none of `known`.
fn unknown<'a, E: de::Error>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> E {
    let known: Vec<_> = known.collect();
    E::custom(format_args!("{what} {name:?}; expected one of: {}", known.join(", ")))
}

fn expecting(f: &mut fmt::Formatter<'_>, name: &str) -> fmt::Result {
    write!(f, "an object with the fields of {name}")
}

pub(crate) fn list_to_json<T: Value, S: Serializer>(list: &[T], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(list.iter().map(Json))
}

pub(crate) fn list_from_json<'de, T: Value, D: Deserializer<'de>>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    Ok(Vec::<Json<T>>::deserialize(from)?.into_iter().map(|entry| entry.0).collect())
}

pub(crate) fn array_from_json<'de, T: Value, const N: usize, D: Deserializer<'de>>(
    from: D,
) -> Result<[T; N], D::Error> {
    let wrong = |list: Vec<T>| D::Error::invalid_length(list.len(), &&*format!("{N} entries"));
    list_from_json(from)?.try_into().map_err(wrong)
}

#[expect(clippy::ref_option, reason = "it is `&self` of an impl")]
pub(crate) fn option_to_json<T: Value, S: Serializer>(
    value: &Option<T>,
    to: S,
) -> Result<S::Ok, S::Error> {
    value.as_ref().map(Json).serialize(to)
}

pub(crate) fn option_from_json<'de, T: Value, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    Ok(Option::<Json<T>>::deserialize(from)?.map(|value| value.0))
}

pub(crate) fn custom_to_json<T: Custom, S: Serializer>(
    value: &T,
    to: S,
) -> Result<S::Ok, S::Error> {
    Hex(custom::to_bytes(value).map_err(S::Error::custom)?.into()).serialize(to)
}

pub(crate) fn custom_from_json<'de, T: Custom, D: Deserializer<'de>>(
    from: D,
) -> Result<T, D::Error> {
    let Hex(bytes) = Hex::deserialize(from)?;
    match custom::from_bytes(&bytes).map_err(D::Error::custom)? {
        (value, len) if len == bytes.len() => Ok(value),
        (_, len) => Err(D::Error::invalid_length(bytes.len(), &&*format!("{len} byte(s)"))),
    }
}

impl Serialize for Raw<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Int(value) | Self::YesNo(value) => choice::integer_to_json(value, serializer),
            // Widened, so that a reader whose numbers are all doubles gets the exact value.
            Self::F32(value) if value.is_finite() => serializer.serialize_f64(value.into()),
            Self::F32(value) => value.to_json(serializer),
            Self::F64(value) => value.to_json(serializer),
            Self::Text(text) => text::to_json(text, serializer),
            Self::Bytes(bytes) => Hex(bytes.into()).serialize(serializer),
        }
    }
}
