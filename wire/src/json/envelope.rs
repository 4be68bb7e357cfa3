//! What a replay or a capture knows about a packet besides its bytes.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, MapAccess},
    ser::SerializeMap,
};

use super::{impls::Whole, objects::packet_from, write::packet_entries};
use crate::{base::Sender, packet::Packet};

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
    /// Which keyframe of a replay it is from, if it is from one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keyframe: Option<u32>,
}

/// Which way a packet went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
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
    /// Who sent the packet, if it says.
    #[must_use]
    pub fn sender(&self) -> Option<Sender> {
        self.direction.map(|direction| match direction {
            Direction::ServerToClient => Sender::Server,
            Direction::ClientToServer => Sender::Client,
        })
    }

    /// Reads the value for `key`, if that is one of its own.
    pub(super) fn take<'de, A: MapAccess<'de>>(
        &mut self,
        key: &str,
        map: &mut A,
    ) -> Result<bool, A::Error> {
        fn set<T, E: de::Error>(
            place: &mut Option<T>,
            key: &str,
            value: Option<T>,
        ) -> Result<bool, E> {
            let twice = |_| Err(E::custom(format_args!("the key {key:?} comes twice")));
            std::mem::replace(place, value).map_or(Ok(true), twice)
        }

        match key.strip_prefix('@').unwrap_or(key) {
            "time" => set(&mut self.time, key, map.next_value::<Whole<_>>()?.0),
            "channel" => set(&mut self.channel, key, map.next_value::<Whole<_>>()?.0),
            "direction" => set(&mut self.direction, key, map.next_value()?),
            "connection" => set(&mut self.connection, key, map.next_value::<Whole<_>>()?.0),
            "keyframe" => set(&mut self.keyframe, key, map.next_value::<Whole<_>>()?.0),
            _ => Ok(false),
        }
    }
}

/// A line of `riftwire decode --json`: a message's entries, and then the envelope's. Where the
/// message has a field of the same name, the envelope's key starts with `@`.
///
/// A message by itself reads such a line too, and leaves the envelope aside.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Enveloped<P> {
    /// The message. To write one, it is a reference.
    pub message: P,
    /// When and how it travelled.
    pub envelope: Envelope,
}

impl<P: Packet> Serialize for Enveloped<&P> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Envelope { time, channel, direction, connection, keyframe } = self.envelope;
        let fields = self.message.schema().map_or(&[][..], |message| message.layout.fields);
        let key = |marked: &'static str| {
            if fields.iter().any(|field| field.name == &marked[1..]) {
                marked
            } else {
                &marked[1..]
            }
        };
        let mut map = to.serialize_map(None)?;
        packet_entries(self.message.held(), &mut map)?;
        time.iter().try_for_each(|it| map.serialize_entry(key("@time"), it))?;
        channel.iter().try_for_each(|it| map.serialize_entry(key("@channel"), it))?;
        direction.iter().try_for_each(|it| map.serialize_entry(key("@direction"), it))?;
        connection.iter().try_for_each(|it| map.serialize_entry(key("@connection"), it))?;
        keyframe.iter().try_for_each(|it| map.serialize_entry(key("@keyframe"), it))?;
        map.end()
    }
}

impl<'de, P: Packet> Deserialize<'de> for Enveloped<P> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Visitor<'a, P>(&'a mut Enveloped<P>);

        impl<'de, P: Packet> de::Visitor<'de> for Visitor<'_, P> {
            type Value = ();

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(r#"an object with a "message""#)
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<(), A::Error> {
                packet_from(&mut self.0.message, map, &mut self.0.envelope)
            }
        }

        let mut line = Self::default();
        from.deserialize_map(Visitor(&mut line)).map(|()| line)
    }
}
