//! Packets that are kept as lines of JSON.

use std::{fs, path::PathBuf};

use rift_messages::{Build, Channel, Message, Packet, Route, Sender};
use serde_json::Value;

use crate::{hex, json};

/// A packet, with all that it takes to read it.
#[derive(Clone, Debug)]
pub struct Case {
    /// The build that it is for.
    pub build: Build,
    /// Who sent it, and where.
    pub route: Route,
    /// The packet.
    pub bytes: Vec<u8>,
}

impl Case {
    /// From a line with `hex`. Without `sender` and `channel`, it is one of the server's events.
    #[must_use]
    pub fn on(build: Build, line: &Value) -> Self {
        let sender = if line["sender"] == "client" { Sender::Client } else { Sender::Server };
        let channel = line["channel"].as_u64().unwrap_or(3).try_into().unwrap();
        let route = Route::new(sender, Channel::from_number(channel, build).unwrap());
        Self { build, route, bytes: hex(line["hex"].as_str().unwrap()) }
    }

    /// The same, from a line that has a `build` too.
    #[must_use]
    pub fn new(line: &Value) -> Self {
        Self::on(line["build"].as_str().unwrap().parse().unwrap(), line)
    }

    /// The message in it.
    #[must_use]
    pub fn decode(&self) -> Message {
        Message::decode_on(&self.bytes, self.build, self.route).unwrap()
    }
}

/// The file that has a packet of each variant of each message, with the `value` that it holds.
#[must_use]
pub fn fixed_path() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/protocol/fixed.jsonl")
}

/// The lines of that file.
#[must_use]
pub fn fixed_lines() -> Vec<Value> {
    fs::read_to_string(fixed_path()).unwrap().lines().map(json).collect()
}
