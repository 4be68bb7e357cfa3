//! One record of an unpacked replay.

use std::{borrow::Cow, time::Duration};

use base64::prelude::*;
use rift_wire::{Build, Channel, Sender, json::Whole};
use serde::Deserialize;
use serde_json::Value;

use crate::{
    error::Flaw,
    limits::MAX_PACKET,
    payload::Label,
    place::Place,
    text::cause::{not_json, without_position},
};

/// How many characters of a cause are kept, since it may quote a value of any length.
const LONGEST_CAUSE: usize = 200;

pub(super) struct Record {
    /// Its time is read as milliseconds.
    pub label: Label,
    /// Whether any flag is set, if it gives them.
    pub has_flags: Option<bool>,
    /// Whether it has a key that no unpacker writes.
    pub is_ours: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", expecting = "a record with Time, Bytes and Channel")]
pub(super) struct Written<'a> {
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
    #[serde(alias = "flags")]
    flags: Option<Value>,
}

/// A packet as text. Inside an `Option`, a bare `Cow` would always be copied.
#[derive(Deserialize)]
#[serde(transparent)]
struct Spelling<'a>(#[serde(borrow)] Cow<'a, str>);

impl Written<'_> {
    /// Puts the packet in `bytes`. `text` is what the record was parsed from.
    pub(super) fn unpack(
        &self,
        place: Place,
        text: &[u8],
        bytes: &mut Vec<u8>,
    ) -> Result<Record, Flaw> {
        bytes.clear();
        match (&self.bytes, &self.hex) {
            (Some(Spelling(text)), None) => BASE64_STANDARD
                .decode_vec(&**text, bytes)
                .map_err(|error| format!("Bytes is not base64: {error}")),
            (None, Some(Spelling(text))) => {
                let digits = text.strip_prefix("0x").unwrap_or(text);
                bytes.resize(digits.len() / 2, 0);
                const_hex::decode_to_slice(digits, bytes)
                    .map_err(|error| format!("hex is not valid: {error}"))
            }
            (None, None) => Err(format!("missing field `Bytes`{}", hint(text))),
            (Some(_), Some(_)) => Err("it has both Bytes and hex".into()),
        }
        .map_err(Flaw::BadRecord)?;
        if bytes.len() > MAX_PACKET {
            return Err(Flaw::PacketTooLong);
        }
        let time = self.time.map(|time| Duration::try_from_secs_f64(time / 1000.0)).transpose();
        let time = time.map_err(|_| Flaw::BadRecord("Time is negative, or too large".into()))?;
        // Requests have the same number on every build.
        let channel = self.channel.0;
        let is_request = channel == Channel::Requests.number(Build::NEWEST);
        let sender =
            self.sender.unwrap_or(if is_request { Sender::Client } else { Sender::Server });
        Ok(Record {
            label: Label { place, time, sender, channel, connection: 1 },
            has_flags: self.flags.as_ref().and_then(Value::as_f64).map(|flags| flags != 0.0),
            is_ours: self.sender.is_some() || self.hex.is_some(),
        })
    }
}

/// What to add to the error if the record is one of our own objects.
fn hint(text: &[u8]) -> &'static str {
    let first_key = text.get(1..).unwrap_or_default().trim_ascii_start();
    let is_ours = first_key.starts_with(br#""message""#);
    if is_ours { "; this is the JSON of `decode`, which `encode` reads" } else { "" }
}

/// Reads a refused record again, more slowly, to name the key.
pub(super) fn diagnose(text: &[u8], error: &serde_json::Error) -> Flaw {
    if !error.is_data() {
        return Flaw::BadRecord(not_json(text, error));
    }
    let cause =
        without_position(error).chars().take(LONGEST_CAUSE).collect::<String>() + hint(text);
    let mut again = serde_json::Deserializer::from_slice(text);
    Flaw::BadRecord(match serde_path_to_error::deserialize::<_, Written<'_>>(&mut again) {
        Err(error) if error.path().iter().len() > 0 => {
            format!("{}: {cause}", error.path().to_string().escape_debug())
        }
        _ => cause,
    })
}
