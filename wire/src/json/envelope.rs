//! What a replay or a capture knows about a packet besides its bytes.

use serde::{
    Deserialize, Serialize,
    de::{Error as _, MapAccess},
};

use super::form::{Form, Part};
use crate::{base::Sender, value::Value};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    pub(super) fn take<'de, F: Form, A: MapAccess<'de>>(
        &mut self,
        key: &str,
        map: &mut A,
    ) -> Result<bool, A::Error> {
        let mut read = |was_set, place: &mut dyn Value| {
            map.next_value_seed(Part::<F>::new(place)).map(|()| was_set)
        };
        let is_repeat = match key.strip_prefix('@').unwrap_or(key) {
            "time" => read(self.time.is_some(), &mut self.time)?,
            "channel" => read(self.channel.is_some(), &mut self.channel)?,
            "connection" => read(self.connection.is_some(), &mut self.connection)?,
            "keyframe" => read(self.keyframe.is_some(), &mut self.keyframe)?,
            "direction" => std::mem::replace(&mut self.direction, map.next_value()?).is_some(),
            _ => return Ok(false),
        };
        if is_repeat {
            return Err(A::Error::custom(format_args!("the key {key:?} comes twice")));
        }
        Ok(true)
    }
}
