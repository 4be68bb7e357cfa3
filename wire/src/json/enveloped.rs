//! A message together with its envelope.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, MapAccess},
    ser::SerializeMap,
};

use super::{envelope::Envelope, objects::packet_from, read::Readable, write::packet_entries};
use crate::packet::Packet;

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
        let held = self.message.held();
        let fields = held.schema().map_or(&[][..], |message| message.layout.fields);
        let key = |marked: &'static str| {
            if fields.iter().any(|field| field.name == &marked[1..]) {
                marked
            } else {
                &marked[1..]
            }
        };
        let mut map = to.serialize_map(None)?;
        packet_entries(held, &mut map)?;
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
        let mut line = Self::default();
        Self::deserialize_in_place(from, &mut line).map(|()| line)
    }

    fn deserialize_in_place<D: Deserializer<'de>>(
        from: D,
        line: &mut Self,
    ) -> Result<(), D::Error> {
        struct Visitor<'a, P>(&'a mut Enveloped<P>);

        impl<'de, P: Packet> de::Visitor<'de> for Visitor<'_, P> {
            type Value = ();

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(r#"an object with a "message""#)
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<(), A::Error> {
                packet_from::<Readable, _>(&mut self.0.message, map, &mut self.0.envelope)
            }
        }

        line.envelope = Envelope::default();
        from.deserialize_map(Visitor(line))
    }
}
