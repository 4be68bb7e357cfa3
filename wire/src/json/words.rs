//! The strings of the format: names, and bytes in hex.

use std::borrow::Cow;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, Error as _},
};

/// The key that names a packet's message.
pub(super) const TAG: &str = "message";
pub(super) const RESIDUE: &str = "residue";

/// A string, borrowed from the input where it can be.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Word<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// The error for a name that is none of `known`.
pub(super) fn unknown<'a, E: de::Error>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str>,
) -> E {
    let known: Vec<_> = known.collect();
    E::custom(format_args!("{what} {name:?}; expected one of: {}", known.join(", ")))
}

/// Bytes: a string of hex, or in a binary format themselves.
#[derive(Default)]
pub(super) struct Hex<'a>(pub Cow<'a, [u8]>);

impl Hex<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn parse<E: de::Error>(text: &str) -> Result<Self, E> {
        let bytes = const_hex::decode(text);
        Ok(Self(bytes.map_err(|error| E::custom(format_args!("bad hex: {error}")))?.into()))
    }

    /// Without its last zeros, for a place of known size.
    pub(super) fn trimmed(bytes: &[u8]) -> Hex<'_> {
        Hex(bytes[..bytes.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1)].into())
    }

    /// The inverse of [`trimmed`](Self::trimmed).
    pub(super) fn fill<E: de::Error>(&self, place: &mut [u8], name: &str) -> Result<(), E> {
        let room = place.len();
        let too_long = || E::custom(format_args!("`{name}` has room for {room} byte(s)"));
        place.get_mut(..self.0.len()).ok_or_else(too_long)?.copy_from_slice(&self.0);
        Ok(())
    }

    /// A header's padding or unusual form, as the `header` key has it.
    pub(super) fn of_quirks(quirks: u32) -> Self {
        Self(Hex::trimmed(&quirks.to_le_bytes()).0.into_owned().into())
    }

    pub(super) fn quirks<E: de::Error>(&self) -> Result<u32, E> {
        let mut bytes = [0; 4];
        self.fill(&mut bytes[..3], "header").map(|()| u32::from_le_bytes(bytes))
    }
}

impl Serialize for Hex<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            to.serialize_str(&const_hex::encode(&self.0))
        } else {
            to.collect_seq(self.0.iter())
        }
    }
}

impl<'de> Deserialize<'de> for Hex<'_> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            Self::parse(&Word::deserialize(from)?.0)
        } else {
            Vec::deserialize(from).map(|bytes| Self(bytes.into())).map_err(D::Error::custom)
        }
    }
}

/// A text that is not UTF-8.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NotUtf8<'a> {
    pub hex: Hex<'a>,
}
