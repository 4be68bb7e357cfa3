//! Version 1 of the JSON format.
//!
//! Each row of `version-1.tsv` has a build, the bytes that `riftwire encode` 0.1.0 gave, and the line
//! that its `decode --json` had written for a made-up packet. Never change a row.

use std::collections::BTreeSet;

use rift_messages::{Build, Message, Packet};
use rift_wire::json::Enveloped;
use serde_json::Value;

fn rows() -> impl Iterator<Item = (Build, Vec<u8>, &'static str)> {
    include_str!("version-1.tsv").lines().map(|row| {
        let [build, hex, line] = row.split('\t').collect::<Vec<_>>().try_into().unwrap();
        (build.parse().unwrap(), const_hex::decode(hex).unwrap(), line)
    })
}

fn read(line: &str) -> Message {
    serde_json::from_str(line).unwrap_or_else(|error| panic!("{line}: {error}"))
}

#[test]
fn each_line_gives_its_bytes() {
    for (build, bytes, line) in rows() {
        assert_eq!(read(line).encode(build), Ok(bytes), "{line}");
    }
}

#[test]
fn each_line_gives_its_bytes_after_it_is_saved_again() {
    for (build, bytes, line) in rows() {
        let saved = serde_json::to_string(&read(line)).unwrap();
        assert_eq!(read(&saved).encode(build), Ok(bytes), "{line} was saved as {saved}");
    }
}

#[test]
fn each_line_keeps_its_envelope() {
    for (build, bytes, line) in rows() {
        let Enveloped::<Message> { message, envelope } = serde_json::from_str(line).unwrap();
        assert_eq!(message.encode(build), Ok(bytes), "{line}");
        let stored: Value = serde_json::from_str(line).unwrap();
        let envelope = serde_json::to_value(envelope).unwrap();
        for key in ["time", "channel", "direction", "connection"] {
            assert_eq!(envelope[key], stored[key], "{key} of {line}");
        }
    }
}

#[test]
fn the_lines_have_every_released_message_and_every_kind_of_key() {
    let names: BTreeSet<_> = rows().map(|(.., line)| read(line).name()).collect();
    assert_eq!(names.len(), 51, "fifty messages, and `Unknown`");
    for key in ["header", "unused", "junk", "trailing", "time", "connection", "client_to_server"] {
        assert!(rows().any(|(.., line)| line.contains(&format!("\"{key}\""))), "no line has {key}");
    }
}
