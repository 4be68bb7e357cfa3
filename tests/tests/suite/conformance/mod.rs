//! Packets whose values were written down without this codec.

pub mod names;

use std::collections::{BTreeMap, BTreeSet};

use rift_messages::{Build, Message, Packet, Sender, build, wire};
use rift_tests::{CAPTURES, capture, expected, hex, json, messages, sample, through_json};
use serde_json::Value;

use crate::systems::MESSAGES;

/// A line of a `.jsonl` file of cases.
struct Case {
    name: String,
    build: Build,
    bytes: Vec<u8>,
    fields: Value,
}

fn cases(text: &str) -> Vec<Case> {
    let case = |line| {
        let mut case = json(line);
        let text = |key| case[key].as_str().unwrap().to_owned();
        let (name, build, bytes) =
            (text("message"), text("build").parse().unwrap(), hex(&text("hex")));
        Case { name, build, bytes, fields: case["fields"].take() }
    };
    text.lines().map(case).collect()
}

/// The messages that these cases are about. `systems` has the others.
fn covered() -> impl Iterator<Item = &'static wire::schema::Message> {
    Message::CATALOG.messages().into_iter().filter(|message| !MESSAGES.contains(&message.name()))
}

fn assert_conforms(Case { name, build, bytes, fields }: &Case) {
    let at = format!("{name} on {build}, {}", const_hex::display(bytes));
    let message = Message::decode(bytes, *build).unwrap_or_else(|error| panic!("{at}: {error}"));
    assert_eq!(message.name(), name, "{at}");
    assert_eq!(&message.encode(*build).unwrap(), bytes, "{at}");
    assert_eq!(&through_json(&message).encode(*build).unwrap(), bytes, "{at}");
    let explained = wire::explain(Message::CATALOG, bytes, *build, Sender::Server);
    assert_eq!(explained[0].error, None, "{at}");
    if !fields.is_null() {
        assert_eq!(names::ours(&message, *build), names::theirs(name, *build, fields), "{at}");
    }
}

fn assert_all_conform(text: &str, count: usize) {
    let cases = cases(text);
    assert_eq!(cases.len(), count);
    cases.iter().for_each(assert_conforms);
}

#[test]
fn fixed_bytes_decode_to_their_values_on_every_variant() {
    let cases = cases(include_str!("variants.jsonl"));
    cases.iter().for_each(assert_conforms);
    for message in covered() {
        for era in message.eras() {
            let covers = |case: &Case| case.name == message.name() && era.contains(case.build);
            assert!(cases.iter().any(covers), "no fixed bytes for {} on {era}", message.name());
        }
    }
}

#[test]
#[ignore = "reads ../shared/samples"]
fn generated_clean_cases() {
    assert_all_conform(&sample("generated/clean.jsonl"), 4398);
}

#[test]
#[ignore = "reads ../shared/samples"]
fn generated_messy_cases() {
    assert_all_conform(&sample("generated/messy.jsonl"), 4398);
}

#[test]
#[ignore = "reads ../shared/samples"]
fn published_vectors() {
    assert_all_conform(&sample("published/vectors.jsonl"), 182);
}

#[test]
#[ignore = "reads ../shared/samples"]
fn a_message_exists_on_exactly_the_builds_that_have_a_case() {
    let cases = cases(&sample("generated/clean.jsonl"));
    let theirs: BTreeSet<_> = cases.iter().map(|case| (&*case.name, case.build)).collect();
    let builds = |message: &'static wire::schema::Message| {
        message
            .builds()
            .iter()
            // The cases leave out the one pre-release.
            .filter(|build| !build.is_placeholder() && *build != build!("3.8.0.154"))
            .map(|build| (message.name(), build))
    };
    assert_eq!(covered().flat_map(builds).collect::<BTreeSet<_>>(), theirs);
}

#[test]
#[ignore = "reads ../shared/samples"]
fn published_paths_resolve() {
    let vectors = json(&sample("published/paths.json"));
    let sourced: Vec<_> =
        vectors.as_array().unwrap().iter().filter(|vector| vector["source"].is_object()).collect();
    assert_eq!(sourced.len(), 3);
    for vector in sourced {
        let source = &vector["source"];
        let start = usize::try_from(source["movementOffset"].as_u64().unwrap()).unwrap();
        let mut reader = deku::reader::Reader::new(std::io::Cursor::new(
            hex(source["hex"].as_str().unwrap()).split_off(start),
        ));
        let build: Build = source["build"].as_str().unwrap().parse().unwrap();
        let movement: rift_messages::Movement =
            deku::DekuReader::from_reader_with_ctx(&mut reader, build).unwrap();
        assert_eq!(serde_json::to_value(movement.path).unwrap()["grid"], vector["output"]);
    }
}

#[test]
#[ignore = "reads ../shared/samples"]
fn captures_give_their_counts_and_come_back() {
    for name in CAPTURES {
        let (build, packets) = capture(name);
        let mut counts = BTreeMap::<String, u64>::new();
        let mut count = |key: String| *counts.entry(key).or_default() += 1;
        for message in messages(&packets, build) {
            // `expected.json` names only the messages that are covered here, and takes 3.8.0.154
            // for 3.7, which has no `SpellCharges`.
            let is_early = build == build!("3.8.0.154") && message.name() == "SpellCharges";
            if message.schema().is_none() || MESSAGES.contains(&message.name()) || is_early {
                count("(no layout)".into());
                continue;
            }
            count(message.name().into());
            message.carried().iter().for_each(|inner| count(format!("carried {}", inner.name())));
            if !message.trailing().is_empty() {
                count("(with trailing bytes)".into());
            }
        }
        let batches = packets.iter().filter(|packet| wire::Frames::is_batch(packet, build)).count();
        let expected = expected(name);
        assert_eq!(serde_json::to_value(counts).unwrap(), expected["messages"], "{name}");
        assert_eq!(
            (&expected["packets"], &expected["batches"]),
            (&packets.len().into(), &batches.into())
        );

        for frame in
            packets.iter().flat_map(|packet| wire::Frames::new(packet, build, Sender::Server))
        {
            let frame = frame.unwrap();
            let (id, command) =
                (frame.header.subject.0.to_le_bytes(), frame.header.command.to_le_bytes());
            let header = if command[1] == 0 {
                [&command[..1], &id].concat()
            } else {
                [&[254][..], &id, &command].concat()
            };
            let (alone, message) =
                ([&header, frame.body].concat(), Message::decode_frame(&frame).unwrap());
            assert_eq!(message.encode(build).unwrap(), alone, "{message:?}");
            assert_eq!(through_json(&message).encode(build).unwrap(), alone, "{message:?}");
        }
    }
}
