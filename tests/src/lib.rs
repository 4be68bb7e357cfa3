//! What the tests and benchmarks share.
#![expect(clippy::missing_panics_doc, reason = "a test fails by panicking")]

pub mod case;
pub mod client;
pub mod files;
#[path = "../../wire/capture/tests/read/writer.rs"]
pub mod rofl;

use std::{fs, path::PathBuf};

use rift_messages::{
    Build, Message, Packet,
    wire::{Route, testing::fuzz},
};

/// The path of a file under `../shared/samples`, which must be there.
#[must_use]
pub fn sample_path(name: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../shared/samples").join(name);
    assert!(path.exists(), "{} is missing; put `shared` beside the checkout", path.display());
    path
}

/// The text of a sample.
#[must_use]
pub fn sample(name: &str) -> String {
    fs::read_to_string(sample_path(name)).unwrap()
}

/// The three hex captures.
pub const CAPTURES: [&str; 3] = ["match-1.0.0.136.hex", "match-3.8.0.154.hex", "match-4.12.hex"];

/// What `expected.json` says of a capture.
#[must_use]
pub fn expected(capture: &str) -> serde_json::Value {
    json(&sample("captured/expected.json"))[capture].take()
}

/// The build and the packets of a hex capture.
#[must_use]
pub fn capture(name: &str) -> (Build, Vec<Vec<u8>>) {
    let build = expected(name)["build"].as_str().unwrap().parse().unwrap();
    (build, sample(&format!("captured/{name}")).lines().map(hex).collect())
}

/// The messages of some packets, batches unwrapped.
#[must_use]
pub fn messages(packets: &[Vec<u8>], build: Build) -> Vec<Message> {
    packets
        .iter()
        .flat_map(|packet| Message::decode_all(packet, build))
        .map(Result::unwrap)
        .collect()
}

/// Bytes from hex, in which spaces are free.
#[must_use]
pub fn hex(text: &str) -> Vec<u8> {
    const_hex::decode(text.replace(' ', "")).unwrap()
}

/// Parsed JSON.
#[must_use]
pub fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

/// `message` after a trip through JSON.
#[must_use]
pub fn through_json(message: &Message) -> Message {
    serde_json::from_str(&serde_json::to_string(message).unwrap()).unwrap()
}

/// A clean and a messy packet of each variant of each message, with its build and route.
#[must_use]
pub fn specimens() -> Vec<(Build, Route, Vec<u8>)> {
    let parts = |seed: &Vec<u8>| {
        let fuzz::Input { build, route, bytes, .. } = fuzz::Input::parse(seed).unwrap();
        (build, route, bytes.to_vec())
    };
    fuzz::seeds::<Message>().iter().map(parts).collect()
}

/// The packets of a fuzzer's input, in which each stands behind its size as a `u16`.
pub fn sized_packets(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (size, rest) = bytes.split_first_chunk()?;
        bytes = rest;
        bytes.split_off(..usize::from(u16::from_le_bytes(*size)))
    })
}
