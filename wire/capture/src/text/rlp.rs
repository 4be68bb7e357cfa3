//! Unpacked replays: a JSON array of records, or one record a line.

use std::{borrow::Cow, io::Read, time::Duration};

use base64::prelude::*;
use rift_wire::{Build, Channel, Sender, json::Whole};
use serde::{Deserialize, de::IgnoredAny};

use super::{
    cause::{QUOTED, not_json, without_position},
    window::Window,
};
use crate::{
    error::{Error, Flaw},
    limits::{MAX_LINE, MAX_PACKET},
    payload::Label,
    place::Place,
};

type Envelope = (Option<f64>, Sender, u8);

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", expecting = "a record with Time, Bytes and Channel")]
struct Record<'a> {
    #[serde(alias = "time")]
    time: Option<f64>,
    #[serde(borrow, alias = "bytes")]
    bytes: Option<Spelling<'a>>,
    #[serde(borrow, rename = "hex")]
    hex: Option<Spelling<'a>>,
    #[serde(rename = "sender")]
    sender: Option<Sender>,
    #[serde(alias = "channel")]
    channel: Whole<u8>,
}

/// A packet as text. Inside an `Option`, a bare `Cow` would always be copied.
#[derive(Deserialize)]
#[serde(transparent)]
struct Spelling<'a>(#[serde(borrow)] Cow<'a, str>);

pub(crate) struct Rlp<R> {
    window: Window<R>,
    in_array: bool,
    has_ended: bool,
    count: u64,
    bytes: Vec<u8>,
}

impl<R: Read> Rlp<R> {
    pub(crate) fn new(reader: R) -> Self {
        Self {
            window: Window::new(reader),
            in_array: false,
            has_ended: false,
            count: 0,
            bytes: Vec::new(),
        }
    }

    pub(crate) fn advance(&mut self) -> Option<Result<Label, Error>> {
        if self.has_ended {
            return None;
        }
        self.count += 1;
        let (place, outcome) = (Place::Record(self.count), self.next().transpose()?);
        self.has_ended = matches!(outcome, Err(Flaw::CutOff(_) | Flaw::Unreadable(_)));
        Some(outcome.map_err(|flaw| flaw.at(place)).map(|(time, sender, channel)| {
            let time = time.and_then(|it| Duration::try_from_secs_f64(it / 1000.0).ok());
            Label { place, time, sender, channel, connection: 1 }
        }))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn next(&mut self) -> Result<Option<Envelope>, Flaw> {
        // The array is never parsed as one value: its brackets and commas only set records apart.
        while self
            .window
            .skip_to(|text| text.iter().position(|byte| !b" \t\r\n,".contains(byte)))?
        {
            match self.window.unread()[0] {
                bracket @ (b'[' | b']') => self.in_array = bracket == b'[',
                _ => return self.record().map(Some),
            }
            self.window.consume(1);
        }
        if self.in_array { Err(Flaw::CutOff(self.window.total)) } else { Ok(None) }
    }

    fn record(&mut self) -> Result<Envelope, Flaw> {
        loop {
            let text = self.window.unread();
            let mut records = serde_json::Deserializer::from_slice(text).into_iter::<Record<'_>>();
            match records.next() {
                Some(Ok(record)) => {
                    let (len, envelope) =
                        (records.byte_offset(), unpack(&record, text, &mut self.bytes));
                    self.window.consume(len);
                    return envelope;
                }
                Some(Err(error)) if !error.is_eof() => {
                    let flaw = Flaw::BadRecord(diagnose(text, &error));
                    // The error quotes the text, of which only a few bytes may have come yet.
                    let is_enough = text.len() >= QUOTED || text.contains(&b'\n');
                    if is_enough || !self.window.extend()? {
                        return self.skip(flaw);
                    }
                }
                _ if text.len() > MAX_LINE => return self.skip(Flaw::LineTooLong),
                _ => self.read_more()?,
            }
        }
    }

    /// Reads on. A long record is parsed again only once the window has grown by half.
    fn read_more(&mut self) -> Result<(), Flaw> {
        let had = self.window.unread().len();
        while self.window.extend()?
            && had > MAX_PACKET
            && self.window.unread().len() < had + had / 2
        {}
        if self.window.unread().len() > had { Ok(()) } else { Err(Flaw::CutOff(self.window.total)) }
    }

    /// Passes over a bad record: the whole of it if it is JSON, otherwise up to the next brace.
    fn skip(&mut self, flaw: Flaw) -> Result<Envelope, Flaw> {
        let mut values =
            serde_json::Deserializer::from_slice(self.window.unread()).into_iter::<IgnoredAny>();
        if let Some(Ok(_)) = values.next() {
            self.window.consume(values.byte_offset());
        } else {
            self.window.consume(1);
            self.in_array &= self.window.skip_to(|text| memchr::memchr(b'{', text))?;
        }
        Err(flaw)
    }
}

fn unpack(record: &Record<'_>, text: &[u8], bytes: &mut Vec<u8>) -> Result<Envelope, Flaw> {
    bytes.clear();
    match (&record.bytes, &record.hex) {
        (Some(Spelling(text)), None) => BASE64_STANDARD
            .decode_vec(&**text, bytes)
            .map_err(|error| format!("Bytes is not base64: {error}")),
        (None, Some(Spelling(text))) => const_hex::decode(&**text)
            .map(|decoded| *bytes = decoded)
            .map_err(|error| format!("hex is not valid: {error}")),
        (None, None) => Err(format!("missing field `Bytes`{}", hint(text))),
        (Some(_), Some(_)) => Err("it has both Bytes and hex".into()),
    }
    .map_err(Flaw::BadRecord)?;
    if bytes.len() > MAX_PACKET {
        return Err(Flaw::PacketTooLong);
    }
    // Requests have the same number on every build.
    let is_request = record.channel.0 == Channel::Requests.number(Build::NEWEST);
    let sender = record.sender.unwrap_or(if is_request { Sender::Client } else { Sender::Server });
    Ok((record.time, sender, record.channel.0))
}

/// What to add to the error if the record is one of our own objects.
fn hint(text: &[u8]) -> &'static str {
    let is_ours = text.starts_with(br#"{"message":"#);
    if is_ours { "; this is the JSON of `decode`, which `encode` reads" } else { "" }
}

/// Reads a refused record again, more slowly, to name the key.
fn diagnose(text: &[u8], error: &serde_json::Error) -> String {
    if !error.is_data() {
        return not_json(text, error);
    }
    let cause = without_position(error) + hint(text);
    let mut again = serde_json::Deserializer::from_slice(text);
    match serde_path_to_error::deserialize::<_, Record<'_>>(&mut again) {
        Err(error) if error.path().iter().len() > 0 => format!("{}: {cause}", error.path()),
        _ => cause,
    }
}
