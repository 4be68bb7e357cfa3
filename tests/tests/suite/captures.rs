//! Real traffic.

use std::collections::{BTreeMap, BTreeSet};

use rift_messages::{wire::Frames, *};
use rift_tests::{
    CAPTURES, capture, case::Case, expected, hex, json, messages, sample, through_json,
};

/// The one message of 1.0.0.136 that nobody has a layout for.
const UNRECORDED: &str = "1 of the server's command 133";

/// The messages of a packet, each of which must come back exactly, also by way of JSON.
fn exact(case: &Case) -> Vec<Message> {
    let Case { build, route, ref bytes } = *case;
    let explained = wire::explain(Message::CATALOG, bytes, build, route);
    assert!(explained.iter().all(|message| message.error.is_none()), "{case:?}");
    let comes_back = |message: Message, alone: &[u8]| {
        assert_eq!(message.encode(build).unwrap(), alone, "{message:?}");
        assert_eq!(through_json(&message).encode(build).unwrap(), alone, "{message:?}");
        message
    };
    if route.channel.family(build) != Family::Game || !Frames::is_batch(bytes, build) {
        return vec![comes_back(case.decode(), bytes)];
    }
    let entry = |frame: wire::Frame| {
        let id = frame.header.subject.0.to_le_bytes();
        let header = match frame.header.command.to_le_bytes() {
            [command, 0] => [&[command][..], &id].concat(),
            extended => [&[254][..], &id, &extended].concat(),
        };
        comes_back(Message::decode_frame(&frame).unwrap(), &[&header, frame.body].concat())
    };
    Frames::new(bytes, build, route).map(Result::unwrap).map(entry).collect()
}

/// Each message of a conversation, on every channel and from both ends.
fn conversation(name: &str) -> Vec<Message> {
    let build = name.split('-').next().unwrap().parse().unwrap();
    let text = sample(&format!("captured/both-ways-{name}.jsonl"));
    text.lines().flat_map(|line| exact(&Case::on(build, &json(line)))).collect()
}

/// How many messages have no layout or have trailing bytes, carried ones included.
fn oddities(messages: &[Message]) -> String {
    let (mut counts, mut waiting) = (BTreeMap::<_, usize>::new(), Vec::from_iter(messages));
    while let Some(message) = waiting.pop() {
        waiting.extend(message.carried());
        let oddity = match (message, message.trailing().len()) {
            (Message::Unknown(it), _) => {
                format!("of the {}'s command {}", it.sender.name(), it.command)
            }
            (_, 0) => continue,
            (_, len) => format!("{} with {len} more", message.name()),
        };
        *counts.entry(oddity).or_default() += 1;
    }
    let counts = counts.iter().map(|(oddity, count)| format!("{count} {oddity}"));
    counts.collect::<Vec<_>>().join(", ")
}

#[test]
#[ignore = "reads ../shared/samples"]
fn conversations_are_known_and_come_back_exactly() {
    let found = ["1.0.0.136-join", "1.0.0.136-rejoin", "1.0.0.136-duel", "4.12"]
        .map(|name| oddities(&conversation(name)));
    assert_eq!(found, ["", "", UNRECORDED, ""]);
}

#[test]
#[ignore = "reads ../shared/samples"]
fn matches_are_known_and_come_back_exactly() {
    let found = CAPTURES.map(|name| {
        let ((build, packets), route) = (capture(name), Route::game(Sender::Server));
        let all = packets.into_iter().flat_map(|bytes| exact(&Case { build, route, bytes }));
        oddities(&all.collect::<Vec<_>>())
    });
    assert_eq!(
        found,
        [UNRECORDED, "48 CreateNeutral with 1 more, 24 CreateTurret with 5 more", ""]
    );
}

#[test]
#[ignore = "reads ../shared/samples"]
fn matches_give_their_counts() {
    // `expected.json` counts the messages of `clean.jsonl` by name, and all others together.
    let lines: Vec<_> = sample("generated/clean.jsonl").lines().map(json).collect();
    let named: BTreeSet<_> = lines.iter().map(|line| line["message"].as_str().unwrap()).collect();
    for name in CAPTURES {
        let (build, packets) = capture(name);
        let mut counts = BTreeMap::<String, u64>::new();
        let mut count = |key: String| *counts.entry(key).or_default() += 1;
        for message in messages(&packets, build) {
            // It also takes 3.8.0.154 for 3.7, which has no `SpellCharges`.
            let is_early = build == build!("3.8.0.154") && message.name() == "SpellCharges";
            if !named.contains(message.name()) || is_early {
                count("(no layout)".into());
                continue;
            }
            count(message.name().into());
            message.carried().iter().for_each(|inner| count(format!("carried {}", inner.name())));
            if !message.trailing().is_empty() {
                count("(with trailing bytes)".into());
            }
        }
        let batches = packets.iter().filter(|packet| Frames::is_batch(packet, build)).count();
        let expected = expected(name);
        assert_eq!(serde_json::to_value(counts).unwrap(), expected["messages"], "{name}");
        assert_eq!(
            (&expected["packets"], &expected["batches"]),
            (&packets.len().into(), &batches.into())
        );
    }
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
        let movement: Movement =
            deku::DekuReader::from_reader_with_ctx(&mut reader, build).unwrap();
        assert_eq!(serde_json::to_value(movement.path).unwrap()["grid"], vector["output"]);
    }
}

#[test]
#[ignore = "reads ../shared/samples"]
fn real_seats_are_listed_without_the_junk_after_them() {
    let messages = conversation("1.0.0.136-duel");
    let (mut seated, mut listed) = (Vec::new(), Vec::new());
    for message in &messages {
        match message {
            Message::VersionSync(sync) => {
                seated = sync.seats.iter().map(|seat| seat.player).collect();
            }
            Message::Roster(roster) => listed = [&roster.order[..], &roster.chaos[..]].concat(),
            _ => {}
        }
    }
    seated.sort();
    listed.sort();
    assert_eq!(seated, [PlayerId(1001), PlayerId(1002)]);
    assert_eq!(listed, seated);
}

#[test]
#[ignore = "reads ../shared/samples"]
fn each_real_death_has_a_recap_that_names_the_same_killer() {
    let (build, packets) = capture("match-3.8.0.154.hex");
    let (mut deaths, mut recaps) = (Vec::new(), Vec::new());
    for message in messages(&packets, build) {
        match message {
            Message::ClientEvent(it) if matches!(it.event, Event::ChampionDied(_)) => {
                deaths.push((it.unit, it.counterpart));
            }
            Message::DeathHistory(it) => recaps.push((it.unit, it.killer)),
            _ => {}
        }
    }
    assert_eq!(deaths.len(), 9);
    assert_eq!(deaths, recaps);
}
