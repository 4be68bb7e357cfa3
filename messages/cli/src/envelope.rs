//! What a replay or a capture knows about a packet besides its bytes, and its place in JSON.

use std::{borrow::Cow, fmt};

use rift_messages::{Message, Sender};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, IntoDeserializer, MapAccess, value::MapAccessDeserializer},
};

/// When and how a packet travelled. A hex line has none of this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Envelope {
    /// In milliseconds: as a replay has it, or since a capture's first frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    /// The channel's number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channel: Option<u8>,
    /// Who sent it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<Direction>,
    /// Which connection of a capture it is from, if not the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub connection: Option<u32>,
}

/// Which way a packet went.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    ServerToClient,
    ClientToServer,
}

impl From<Sender> for Direction {
    fn from(sender: Sender) -> Self {
        match sender {
            Sender::Server => Self::ServerToClient,
            Sender::Client => Self::ClientToServer,
        }
    }
}

impl Envelope {
    /// Who sent the packet: the server, unless the file says otherwise.
    #[must_use]
    pub fn sender(&self) -> Sender {
        if self.direction == Some(Direction::ClientToServer) {
            Sender::Client
        } else {
            Sender::Server
        }
    }
}

/// Ends in a space unless it is empty.
impl fmt::Display for Envelope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(time) = self.time {
            write!(f, "{:9.3}s ", time / 1000.0)?;
        }
        if let Some(connection) = self.connection {
            write!(f, "connection {connection} ")?;
        }
        self.channel.map_or(Ok(()), |channel| write!(f, "{} ch{channel} ", self.sender().name()))
    }
}

/// One JSON object: the entries of `content`, and then the envelope's.
#[derive(Serialize)]
pub struct Enveloped<T> {
    #[serde(flatten)]
    pub content: T,
    #[serde(flatten)]
    pub envelope: Envelope,
}

// By hand, since `flatten` would buffer every line, and would let a misspelt field through.
impl<'de> Deserialize<'de> for Enveloped<Message> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Enveloped<Message>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(r#"an object with a "message""#)
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                let mut envelope = Envelope::default();
                let content =
                    Message::deserialize(MapAccessDeserializer::new(Sieve(map, &mut envelope)))?;
                Ok(Enveloped { content, envelope })
            }
        }

        deserializer.deserialize_map(Visitor)
    }
}

/// Takes the envelope's entries out of an object, and lets the others through.
struct Sieve<'a, A>(A, &'a mut Envelope);

/// An integer that may be spelled `3.0`.
#[derive(Deserialize)]
#[serde(transparent, bound = "T: TryFrom<i128>")]
pub struct Whole<T>(#[serde(deserialize_with = "rift_wire::__rt::integer_from_json")] pub T);

#[derive(Deserialize)]
#[serde(transparent)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

fn set<T, E: de::Error>(
    place: &mut Option<T>,
    key: &'static str,
    value: Option<T>,
) -> Result<(), E> {
    std::mem::replace(place, value).map_or(Ok(()), |_| Err(E::duplicate_field(key)))
}

fn next_whole<'de, T: TryFrom<i128>, A: MapAccess<'de>>(
    map: &mut A,
) -> Result<Option<T>, A::Error> {
    Ok(map.next_value::<Option<Whole<T>>>()?.map(|whole| whole.0))
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Sieve<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: de::DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let Self(map, envelope) = self;
        while let Some(Key(key)) = map.next_key()? {
            match (&*key, &key) {
                ("time", _) => set(&mut envelope.time, "time", map.next_value()?)?,
                ("channel", _) => set(&mut envelope.channel, "channel", next_whole(map)?)?,
                ("direction", _) => set(&mut envelope.direction, "direction", map.next_value()?)?,
                ("connection", _) => set(&mut envelope.connection, "connection", next_whole(map)?)?,
                (_, Cow::Borrowed(key)) => {
                    return seed
                        .deserialize(de::value::BorrowedStrDeserializer::new(key))
                        .map(Some);
                }
                (key, _) => return seed.deserialize(key.into_deserializer()).map(Some),
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: de::DeserializeSeed<'de>>(
        &mut self,
        seed: V,
    ) -> Result<V::Value, A::Error> {
        self.0.next_value_seed(seed)
    }
}
