//! Version 1 of the JSON format.
//!
//! Each row of `version-1.tsv` has a build, the bytes that `riftwire encode` 0.1.0 gave, and the line
//! that its `decode --json` had written for a made-up packet. Never change a row.
//!
//! `unknown.tsv` is alike, for messages that 0.1.0 had no layout for. Its fourth column is the message
//! that the line is or carries, or `misfit` where the body was cut short.

use std::collections::BTreeSet;

use rift_messages::{Build, EncodeError, Message, Packet, Sender, Target};
use rift_wire::{Converted, Loss, json::Enveloped, reopen};
use serde_json::Value;

type Row = (Build, Vec<u8>, &'static str);

fn parse(row: &'static str) -> Row {
    let [build, hex, line] = row.split('\t').take(3).collect::<Vec<_>>().try_into().unwrap();
    (build.parse().unwrap(), const_hex::decode(hex).unwrap(), line)
}

fn rows() -> impl Iterator<Item = Row> {
    include_str!("version-1.tsv").lines().chain(include_str!("unknown.tsv").lines()).map(parse)
}

/// The rows of `unknown.tsv` whose bodies fit, or those whose bodies do not, each with its name.
fn unknown(fit: bool) -> impl Iterator<Item = (Row, &'static str)> {
    let named = |row: &'static str| (parse(row), row.rsplit('\t').next().unwrap());
    include_str!("unknown.tsv").lines().map(named).filter(move |row| (row.1 != "misfit") == fit)
}

/// A build near `build`, and one far from it.
fn others(build: Build) -> [Build; 2] {
    [1, Build::COUNT / 2].map(|step| Build::all().cycle().nth(build.index() + step).unwrap())
}

/// The packets that `message` becomes, and what is dropped.
fn converted(
    message: Message,
    to: Target,
) -> Result<(Vec<Vec<u8>>, Vec<EncodeError>), EncodeError> {
    let mut converted = Converted::default();
    converted.push(message, to).map(|()| (converted.packets, converted.dropped))
}

fn read(line: &str) -> Message {
    serde_json::from_str(line).unwrap_or_else(|error| panic!("{line}: {error}"))
}

#[test]
fn each_line_gives_its_bytes_after_it_is_saved_again() {
    for (build, bytes, line) in rows() {
        let saved = serde_json::to_string(&read(line)).unwrap();
        assert_eq!(read(&saved).encode(build), Ok(bytes), "{line} was saved as {saved}");
    }
}

#[test]
fn each_line_gives_its_bytes_and_its_envelope() {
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

#[test]
fn an_unknown_message_reopens_as_the_one_that_has_its_command() {
    for ((build, bytes, line), name) in unknown(true) {
        let message = reopen(&read(line)).unwrap().unwrap_or_else(|| panic!("{line} stays shut"));
        assert_eq!(message.carried().first().unwrap_or(&message).name(), name, "{line}");
        assert_eq!(message.encode(build), Ok(bytes), "{line}");
        assert_eq!(reopen(&message), Ok(None), "{line}");
    }
}

#[test]
fn an_unknown_message_converts_as_its_packet_does() {
    let mut written = 0;
    for ((build, bytes, line), _) in unknown(true) {
        let sender =
            if line.contains("client_to_server") { Sender::Client } else { Sender::Server };
        let fresh = Message::decode_from(&bytes, build, sender).unwrap();
        for to in others(build).into_iter().flat_map(|to| [to.into(), Target::new(to).lossy()]) {
            let outcome = converted(read(line), to);
            assert_eq!(outcome, converted(fresh.clone(), to), "{line}");
            written += outcome.map_or(0, |(packets, _)| packets.len());
        }
    }
    assert!(written > 200, "only {written} convert");
}

#[test]
fn an_unknown_message_that_does_not_fit_its_layout_stays_on_its_build() {
    assert!(unknown(false).count() > 5);
    for ((build, bytes, line), _) in unknown(false) {
        let (loss, [to, _]) = (Loss::Misfit(reopen(&read(line)).unwrap_err()), others(build));
        let error = converted(read(line), to.into()).unwrap_err();
        assert_eq!(error.loss(), &loss, "{line}");
        assert_eq!(converted(read(line), Target::new(to).lossy()), Ok((Vec::new(), vec![error])));
        assert_eq!(converted(read(line), build.into()), Ok((vec![bytes], Vec::new())));
    }
}
