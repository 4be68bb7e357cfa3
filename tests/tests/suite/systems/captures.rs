//! Real traffic.

use std::collections::BTreeMap;

use rift_messages::{wire::Frames, *};
use rift_tests::{CAPTURES, capture, hex, json, messages, sample, through_json};

use super::{MESSAGES, exact, route_of};

/// Each message of a conversation, on every channel and from both ends.
fn conversation(name: &str, build: Build) -> Vec<Message> {
    let mut messages = Vec::new();
    for line in sample(&format!("captured/both-ways-{name}.jsonl")).lines().map(json) {
        let (packet, route) = (hex(line["hex"].as_str().unwrap()), route_of(&line, build));
        if route.channel.family(build) != Family::Game || !Frames::is_batch(&packet, build) {
            messages.push(exact(&packet, build, route));
            continue;
        }
        for frame in Frames::new(&packet, build, route).map(Result::unwrap) {
            let message = Message::decode_frame(&frame).unwrap();
            let alone = through_json(&message).encode(build).unwrap();
            assert_eq!(&alone[frame.header_len()..], frame.body, "{message:?}");
            messages.push(message);
        }
    }
    messages
}

/// How many there are of each of our messages, carried ones included.
fn tally(messages: &[Message]) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    let all = messages.iter().chain(messages.iter().flat_map(Message::carried));
    for message in all.filter(|message| MESSAGES.contains(&message.name())) {
        let mark = if message.trailing().is_empty() { "" } else { " with trailing bytes" };
        *counts.entry((message.name(), mark)).or_default() += 1;
    }
    let counts = counts.iter().map(|((name, mark), count)| format!("{count} {name}{mark}"));
    counts.collect::<Vec<_>>().join(", ")
}

#[test]
#[ignore = "reads ../shared/samples"]
fn conversations_come_back_exactly() {
    let tallies = ["1.0.0.136-join", "1.0.0.136-rejoin", "1.0.0.136-duel", "4.12"]
        .map(|name| tally(&conversation(name, name.split('-').next().unwrap().parse().unwrap())));
    assert_eq!(
        tallies,
        [
            "1 HealthBar, 1 Register, 6 Registered with trailing bytes, 7 Replication, 1 Roster, \
             1 VersionSync",
            "6 ChampionStats, 4 Chat, 1 Register, 6 Registered with trailing bytes, 3 Replication, \
             1 Roster, 1 VersionSync",
            "7 Chat, 4 ClientEvent, 1 DeathHistory, 60 MoveOrder, 1 Register, \
             2 Registered with trailing bytes, 132 Replication, 1 Roster, 12 SpellCastAnswer, \
             1 VersionSync, 2 WorldEvent",
            "4 ChampionStats, 50 MoveOrder, 2 Registered, 626 Replication, 2 Roster, \
             14 SpellCastAnswer, 2 VersionSync, 5 WorldEvent",
        ]
    );
}

#[test]
#[ignore = "reads ../shared/samples"]
fn matches_are_read_to_the_last_byte() {
    let tallies = CAPTURES.map(|name| {
        let (build, packets) = capture(name);
        tally(&messages(&packets, build))
    });
    assert_eq!(
        tallies,
        [
            "4 ClientEvent, 1 DeathHistory, 132 Replication, 12 SpellCastAnswer, 2 WorldEvent",
            "25 ClientEvent, 9 DeathHistory, 152 HealthBar with trailing bytes, 2326 Replication, \
             752 SpellCastAnswer, 4 WorldEvent",
            "4 ChampionStats, 626 Replication, 14 SpellCastAnswer, 5 WorldEvent",
        ]
    );
}

#[test]
#[ignore = "reads ../shared/samples"]
fn real_seats_are_listed_without_the_junk_after_them() {
    let messages = conversation("1.0.0.136-duel", build!("1.0.0.136"));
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
