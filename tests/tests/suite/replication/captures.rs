//! The values in real traffic.

use std::collections::{BTreeMap, HashMap};

use rift_messages::{wire::Frames, *};
use rift_tests::{CAPTURES, capture, hex, json, messages, sample};

use super::{packet, table};

// These two sessions are captured both as a match and as a conversation.
const DUEL: &str = "222 champion, 138 turret, 25 building";
const ON_4_12: &str = "210 unknown, 723 champion, 1590 minion, 494 turret, 117 building";

/// What the server of a conversation sent on the game channels.
fn conversation(name: &str) -> (Build, Vec<Message>) {
    let (build, mut messages) = (name.split('-').next().unwrap().parse().unwrap(), Vec::new());
    for line in sample(&format!("captured/both-ways-{name}.jsonl")).lines().map(json) {
        let number = line["channel"].as_u64().unwrap().try_into().unwrap();
        let channel = Channel::from_number(number, build).unwrap();
        if line["sender"] == "server" && channel.family(build) == Family::Game {
            let bytes = hex(line["hex"].as_str().unwrap());
            let frames = Frames::new(&bytes, build, Route::new(Sender::Server, channel));
            messages.extend(frames.map(|frame| Message::decode_frame(&frame.unwrap()).unwrap()));
        }
    }
    (build, messages)
}

/// A table that is off by a bit splits whole words just as well, and only this would show it. Zero
/// always passes, since a champion's first update on 3.8 has it for most values.
fn assert_sensible(kind: UnitKind, values: &UnitValues) {
    for (name, value) in values.iter() {
        if let AnyValue::Float(value) = value {
            assert!(value == 0.0 || (1e-6..=1e8).contains(&value.abs()), "{kind} {name} {value}");
        }
    }
    for (key, range) in [
        (value::HEALTH, 0.0..=1e8),
        (value::MAX_HEALTH, 1.0..=10_000.0),
        (value::GOLD, 0.0..=20_000.0),
        (value::ARMOR, -50.0..=300.0),
        (value::ATTACK_SPEED, 0.2..=3.0),
        (value::ATTACK_RANGE, 50.0..=800.0),
        (value::MOVE_SPEED, 0.0..=1500.0),
        (value::SIZE, 0.5..=2.0),
        (value::CRITICAL, 0.0..=1.0),
        (value::COOLDOWN_MODIFIER, -0.4..=0.0),
        (value::PERCENT_ARMOR_PENETRATION, 0.5..=1.0),
        (value::SPELL_COST[0], 0.0..=200.0),
    ] {
        let value = values.get(key);
        let is_sensible = value.is_none_or(|it| it == 0.0 || range.contains(&it));
        assert!(is_sensible, "{kind} {key:?} {value:?}");
    }
    assert!(values.get(value::LEVEL).is_none_or(|level| (1..=18).contains(&level)));
}

/// Reads every update by name and writes it back. Gives the number of runs of each kind.
fn runs(build: Build, messages: &[Message]) -> String {
    let (mut kinds, mut counts) = (HashMap::new(), BTreeMap::<_, usize>::new());
    for message in messages.iter().flat_map(|it| it.carried().iter().chain([it])) {
        kinds.extend(UnitKind::created_by(message));
        let Message::Replication(replication) = message else { continue };
        for unit in &replication.units {
            let kind = kinds.get(&unit.unit).copied().or(UnitKind::of_id(unit.unit));
            *counts.entry(kind).or_default() += unit.runs().iter().flatten().count();
            let Some(kind) = kind else { continue };
            let values = table(kind, build).read(unit).unwrap();
            assert_sensible(kind, &values);
            let written = table(kind, build).write(unit.unit, &values).unwrap();
            assert_eq!(packet(&written, build), packet(unit, build), "{kind} {values:?}");
        }
    }
    let counts = counts.iter().map(|(kind, count)| match kind {
        Some(kind) => format!("{count} {kind}"),
        None => format!("{count} unknown"),
    });
    counts.collect::<Vec<_>>().join(", ")
}

#[test]
#[ignore = "reads ../shared/samples"]
fn every_run_of_a_match_splits_and_comes_back() {
    let counts = CAPTURES.map(|name| {
        let (build, packets) = capture(name);
        runs(build, &messages(&packets, build))
    });
    assert_eq!(counts, [DUEL, "13498 champion, 12554 minion, 704 turret, 12 building", ON_4_12]);
}

#[test]
#[ignore = "reads ../shared/samples"]
fn every_run_of_a_conversation_splits_and_comes_back() {
    let counts = ["1.0.0.136-join", "1.0.0.136-rejoin", "1.0.0.136-duel", "4.12"].map(|name| {
        let (build, messages) = conversation(name);
        runs(build, &messages)
    });
    assert_eq!(
        counts,
        [
            "23 champion, 2 minion, 26 turret, 10 building",
            "15 champion, 8 turret, 6 building",
            DUEL,
            ON_4_12
        ]
    );
}
