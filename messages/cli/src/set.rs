//! A set of messages behind a trait object.
//!
//! This file is all of the tool that is compiled again for a user's set.

use rift_capture::{Capture, Detected};
use rift_wire::{
    Brief, Build, Catalog, Converted, DecodeError, Decoder, Detector, EncodeError, Fit, Frame,
    Header, NetId, Packet, Target, Unknown, for_each_carried,
    json::{Envelope, Enveloped},
    reopen, schema,
};
use serde::Deserialize;

use crate::{input::Input, terminal_safe::json_line};

/// The messages that the tool knows.
pub trait Set {
    fn catalog(&self) -> Catalog;

    /// What another thread calls to get a set like this one.
    fn maker<'a>(&self) -> fn() -> Box<dyn Set + 'a>
    where
        Self: 'a;

    fn decode(&mut self, frame: &Frame<'_>) -> Result<&dyn Member, DecodeError>;

    /// Reads an object of `decode --json`.
    fn parse(&mut self, json: &str) -> serde_json::Result<(&mut dyn Member, Envelope)>;

    /// The field at which [`parse`](Self::parse) refuses `json`, if it gets as far as one.
    fn refused_field(&self, json: &str) -> Option<String>;

    fn rank(&self, detector: &Detector) -> Vec<Fit>;

    fn detect(&self, capture: &mut Capture<Input>) -> Result<Detected, rift_capture::Error>;
}

/// One message of a [`Set`]. The methods are those of [`Packet`] and its helpers.
pub trait Member {
    fn name(&self) -> &'static str;

    fn schema(&self) -> Option<&'static schema::Message>;

    fn has_trailing(&self) -> bool;

    fn mentions(&self, id: NetId) -> bool;

    fn for_each_carried(&self, build: Build, each: &mut dyn FnMut(Header, usize));

    /// Itself, if it has no layout.
    fn unknown(&self) -> Option<&Unknown>;

    fn brief(&self) -> Brief<'_>;

    fn write_json(&self, envelope: Envelope, to: &mut Vec<u8>) -> serde_json::Result<()>;

    fn encode(&self, build: Build, bytes: &mut Vec<u8>) -> Result<(), EncodeError>;

    /// Reads again what was stored without a layout and has one now. Says whether there was any.
    fn reopen(&mut self) -> Result<bool, DecodeError>;

    fn convert(&self, target: Target, into: &mut Converted) -> Result<(), EncodeError>;
}

/// The [`Set`] of the messages that `P` can be.
#[derive(Default)]
pub struct SetOf<P> {
    decoder: Decoder<P>,
    parsed: Enveloped<P>,
}

impl<P: Packet + Clone> Set for SetOf<P> {
    fn catalog(&self) -> Catalog {
        P::CATALOG
    }

    fn maker<'a>(&self) -> fn() -> Box<dyn Set + 'a>
    where
        Self: 'a,
    {
        || Box::new(Self::default())
    }

    fn decode(&mut self, frame: &Frame<'_>) -> Result<&dyn Member, DecodeError> {
        Ok(self.decoder.decode_frame(frame)?)
    }

    fn parse(&mut self, json: &str) -> serde_json::Result<(&mut dyn Member, Envelope)> {
        let mut reader = serde_json::Deserializer::from_str(json);
        Enveloped::deserialize_in_place(&mut reader, &mut self.parsed)
            .and_then(|()| reader.end())?;
        Ok((&mut self.parsed.message, self.parsed.envelope))
    }

    fn refused_field(&self, json: &str) -> Option<String> {
        let mut reader = serde_json::Deserializer::from_str(json);
        let error = serde_path_to_error::deserialize::<_, Enveloped<P>>(&mut reader).err()?;
        error.path().iter().next().map(|_| error.path().to_string())
    }

    fn rank(&self, detector: &Detector) -> Vec<Fit> {
        detector.rank::<P>()
    }

    fn detect(&self, capture: &mut Capture<Input>) -> Result<Detected, rift_capture::Error> {
        capture.detect::<P>()
    }
}

impl<P: Packet + Clone> Member for P {
    fn name(&self) -> &'static str {
        Packet::name(self)
    }

    fn schema(&self) -> Option<&'static schema::Message> {
        Packet::schema(self)
    }

    fn has_trailing(&self) -> bool {
        !self.trailing().is_empty()
    }

    fn mentions(&self, id: NetId) -> bool {
        Packet::mentions(self, id)
    }

    fn for_each_carried(&self, build: Build, each: &mut dyn FnMut(Header, usize)) {
        for_each_carried(self, build, each);
    }

    fn unknown(&self) -> Option<&Unknown> {
        self.as_unknown()
    }

    fn brief(&self) -> Brief<'_> {
        Brief::new(self)
    }

    fn write_json(&self, envelope: Envelope, to: &mut Vec<u8>) -> serde_json::Result<()> {
        json_line(&Enveloped { message: self, envelope }, to)
    }

    fn encode(&self, build: Build, bytes: &mut Vec<u8>) -> Result<(), EncodeError> {
        self.encode_into(build, bytes)
    }

    fn reopen(&mut self) -> Result<bool, DecodeError> {
        Ok(reopen(self)?.map(|reopened| *self = reopened).is_some())
    }

    fn convert(&self, target: Target, into: &mut Converted) -> Result<(), EncodeError> {
        into.push_ref(self, target)
    }
}
