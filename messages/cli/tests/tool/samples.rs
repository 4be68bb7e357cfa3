use std::collections::{BTreeMap, BTreeSet};

use rift_messages::{Build, Sender, build};
use rift_tests::{CAPTURES, expected, hex, json, sample, sample_path};
use rift_wire::{Channel, Frames, Route};
use riftwire::input::{self, Item};

use super::{Run, run};

/// Runs a command on a sample capture, with the format and key that it needs.
fn on_capture(command: &str, name: &str) -> Run {
    let extra = match name.rsplit('.').next() {
        Some("pcap") => format!("--format pcap --key={}", expected(name)["key"].as_str().unwrap()),
        Some("json") => "--format rlp".into(),
        _ => String::new(),
    };
    run(
        &format!("{command} {extra}"),
        std::fs::read(sample_path(&format!("captured/{name}"))).unwrap(),
    )
}

/// Each capture, with the entry of `expected.json` that describes it.
fn captures() -> impl Iterator<Item = (&'static str, serde_json::Value)> {
    let names = CAPTURES.into_iter().chain(["session-1.0.0.136.pcap", "match-4.12.rlp.json"]);
    names.map(|name| (name, expected(&name.replace("rlp.json", "hex"))))
}

#[test]
#[ignore = "reads ../shared/samples"]
fn every_capture_gives_its_counts_and_no_error() {
    // The expected counts know the messages of this file, and take all others together.
    let counted: BTreeSet<_> = sample("generated/clean.jsonl")
        .lines()
        .map(|case| json(case)["message"].take().to_string())
        .collect();
    for (name, expected) in captures() {
        let build: Build = expected["build"].as_str().unwrap().parse().unwrap();
        let mut counts = BTreeMap::<String, u64>::new();
        for row in on_capture(&format!("stats --json -b {build}"), name).ended(0, "").json() {
            // They also take the `SpellCharges` of the pre-release for a message without a layout.
            let is_early = row["message"] == "SpellCharges" && build == build!("3.8.0.154");
            let is_counted = counted.contains(&row["message"].to_string()) && !is_early;
            let message = row["message"].as_str().filter(|_| is_counted).unwrap_or("(no layout)");
            let key =
                if row["carried"] == true { format!("carried {message}") } else { message.into() };
            if row["sender"] == "server" && row["family"] == "game" {
                *counts.entry(key).or_default() += row["packets"].as_u64().unwrap();
            }
        }
        for line in on_capture(&format!("decode --json -b {build}"), name).json() {
            if counted.contains(&line["message"].to_string())
                && line["residue"]["trailing"].is_string()
            {
                *counts.entry("(with trailing bytes)".into()).or_default() += 1;
            }
        }
        assert_eq!(serde_json::to_value(counts).unwrap(), expected["messages"], "{name}");

        on_capture(&format!("check -b {build}"), name).ended(0, "; 0 bad");
    }
}

/// The packets of a file of cases, by build, sender and channel. `build` is for cases without one.
fn by_route(file: &str, build: &str) -> BTreeMap<(Build, String, u64), String> {
    let mut groups = BTreeMap::<_, String>::new();
    for case in sample(file).lines().map(json) {
        let build = case["build"].as_str().unwrap_or(build).parse().unwrap();
        let sender = case["sender"].as_str().unwrap_or("server").into();
        let lines = groups.entry((build, sender, case["channel"].as_u64().unwrap_or(3)));
        lines.or_default().extend([case["hex"].as_str().unwrap(), "\n"]);
    }
    groups
}

/// In hex, the packet itself, or each message of a batch as it would be sent alone.
fn unbatched(packet: &[u8], build: Build, sender: Sender, channel: u8) -> Vec<String> {
    let route = Route::new(sender, Channel::from_number(channel, build).unwrap());
    if !(1..=4).contains(&channel) || !Frames::is_batch(packet, build) {
        return vec![const_hex::encode(packet)];
    }
    let alone = |frame: rift_wire::Frame<'_>| {
        let (id, command) = (frame.header.subject.0.to_le_bytes(), frame.header.command);
        const_hex::encode(match u8::try_from(command) {
            Ok(command) => [&[command], &id[..], frame.body].concat(),
            Err(_) => [&[254], &id[..], &command.to_le_bytes(), frame.body].concat(),
        })
    };
    Frames::new(packet, build, route).map(|frame| alone(frame.unwrap())).collect()
}

#[track_caller]
fn assert_same(what: &str, written: &[&str], sent: &[String]) {
    assert!(
        !sent.is_empty() && written.len() == sent.len(),
        "{what}: {} of {}",
        written.len(),
        sent.len()
    );
    written.iter().zip(sent).for_each(|(written, sent)| assert_eq!(written, sent, "{what}"));
}

fn assert_cases_come_back(file: &str, build: &str) {
    for ((build, sender, channel), lines) in by_route(file, build) {
        let options = format!("-b {build} --sender {sender} --channel {channel}");
        let decoded = run(&format!("decode --json {options}"), &lines).ended(0, "");
        let encoded = run(&format!("encode {options}"), decoded.stdout).ended(0, "").stdout;
        let (sender, channel) =
            (serde_json::from_value(sender.into()).unwrap(), channel.try_into().unwrap());
        let sent = lines.lines().flat_map(|line| unbatched(&hex(line), build, sender, channel));
        let written: Vec<_> = encoded.lines().collect();
        assert_same(&format!("{file} {options}"), &written, &sent.collect::<Vec<_>>());
    }
}

#[test]
#[ignore = "reads ../shared/samples"]
fn every_case_comes_back_through_decode_and_encode() {
    for name in ["clean", "messy", "whole-clean", "whole-messy"] {
        assert_cases_come_back(&format!("generated/{name}.jsonl"), "");
    }
    assert_cases_come_back("published/vectors.jsonl", "");
}

#[test]
#[ignore = "reads ../shared/samples"]
fn every_conversation_comes_back_through_decode_and_encode() {
    for name in ["1.0.0.136-duel", "1.0.0.136-join", "1.0.0.136-rejoin", "4.12"] {
        let build = name.split('-').next().unwrap();
        assert_cases_come_back(&format!("captured/both-ways-{name}.jsonl"), build);
    }
}

#[test]
#[ignore = "reads ../shared/samples"]
fn every_capture_comes_back_through_decode_and_encode() {
    for (name, expected) in captures() {
        let build: Build = expected["build"].as_str().unwrap().parse().unwrap();
        let mut sent = Vec::new();
        let sink = &mut |item: Item<'_>| {
            let input::Captured { envelope, bytes, .. } = item.unwrap();
            let (sender, channel) =
                (envelope.sender().unwrap_or_default(), envelope.channel.unwrap_or(3));
            sent.extend(unbatched(bytes, build, sender, channel));
            Ok(())
        };
        let path = sample_path(&format!("captured/{name}"));
        let file = std::fs::File::open(&path).unwrap();
        match input::Format::of(&path) {
            input::Format::Hex => input::hex(file, sink),
            input::Format::Rlp => input::rlp(file, sink),
            input::Format::Pcap => {
                let key = expected["key"].as_str().unwrap().parse().unwrap();
                input::pcap(file, key, Some(build), sink)
            }
        }
        .unwrap();

        let decoded = on_capture(&format!("decode --json -b {build}"), name).ended(0, "");
        let encoded = run(&format!("encode -b {build}"), decoded.stdout).ended(0, "").stdout;
        // A comment ends in its packet.
        let written: Vec<_> = encoded.lines().filter_map(|line| line.rsplit(' ').next()).collect();
        assert_same(name, &written, &sent);
    }
}
