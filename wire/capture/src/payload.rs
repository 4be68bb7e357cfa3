//! A packet as a file has it.

use std::time::Duration;

use rift_wire::{Build, Channel, Route, Sender, json::Envelope};

use crate::{
    error::{Error, Flaw},
    place::Place,
};

/// One packet out of a file, deciphered and not yet decoded. It may be a batch of messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Payload<'a> {
    /// Where it is in the file, which also says whether it is a [keyframe's](Place::keyframe).
    pub place: Place,
    /// A replay's own clock, or the time since a capture's first frame. Hex has none.
    pub time: Option<Duration>,
    /// Who sent it.
    pub sender: Sender,
    /// The number of its channel. What that stands for depends on the build: see
    /// [`route`](Self::route).
    pub channel: u8,
    /// Which connection of a capture it is from, counted from 1. Other formats have only one.
    pub connection: u32,
    /// Its bytes.
    pub bytes: &'a [u8],
}

/// All of a payload but its bytes, which stay in the reader until the caller asks for them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Label {
    pub place: Place,
    pub time: Option<Duration>,
    pub sender: Sender,
    pub channel: u8,
    pub connection: u32,
}

impl Label {
    #[inline]
    pub(crate) fn on(self, bytes: &[u8]) -> Payload<'_> {
        let Self { place, time, sender, channel, connection } = self;
        Payload { place, time, sender, channel, connection, bytes }
    }
}

impl Payload<'_> {
    /// Its sender and channel on `build`, as [`Frames`](rift_wire::Frames) takes them.
    ///
    /// # Errors
    /// If the build has no channel of this number.
    #[inline(always)]
    pub fn route(&self, build: Build) -> Result<Route, Error> {
        match Channel::from_number(self.channel, build) {
            Some(channel) => Ok(Route::new(self.sender, channel)),
            None => Err(Flaw::NoChannel { number: self.channel, build }.at(self.place)),
        }
    }

    /// What the file says of it, to write beside its messages in JSON. A hex line says nothing.
    #[must_use]
    pub fn envelope(&self) -> Envelope {
        if matches!(self.place, Place::Line(_)) {
            return Envelope::default();
        }
        Envelope {
            #[expect(clippy::cast_precision_loss, reason = "exact for 104 days")]
            time: self.time.map(|time| time.as_nanos() as f64 / 1e6),
            channel: Some(self.channel),
            direction: Some(self.sender.into()),
            connection: Some(self.connection).filter(|number| *number > 1),
            keyframe: self.place.keyframe(),
        }
    }
}
