use std::collections::{BTreeMap, BTreeSet};

use rift_capture::{Keyframes, Options};
use rift_messages::{Build, Sender, build};
use rift_tests::{CAPTURES, expected, hex, json, sample, sample_path};
use rift_wire::{Channel, Frames, Route};

use super::{Run, run};

const REPLAY: &str = "match-3.8.0.154.rofl";

fn key_of(name: &str) -> Option<String> {
    (name.rsplit('.').next() == Some("pcap"))
        .then(|| expected(name)["key"].as_str().unwrap().into())
}

/// Runs a command on a sample capture, with the key that it needs.
pub fn on_capture(command: &str, name: &str) -> Run {
    let key = key_of(name).map(|key| format!("--key={key}")).unwrap_or_default();
    run(
        &format!("{command} {key}"),
        std::fs::read(sample_path(&format!("captured/{name}"))).unwrap(),
    )
}

/// A packet with its sender and its channel's number.
pub type Sent = (Vec<u8>, Sender, u8);

/// The packets of a sample capture, keyframes included.
pub fn packets_of(name: &str) -> Vec<Sent> {
    let options = Options::new().keys(key_of(name).map(|key| key.parse().unwrap()));
    let path = sample_path(&format!("captured/{name}"));
    let mut capture = options.keyframes(Keyframes::Include).open(path).unwrap();
    let next = || {
        let payload = capture.next_payload()?.unwrap();
        Some((payload.bytes.to_vec(), payload.sender, payload.channel))
    };
    std::iter::from_fn(next).collect()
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
    let builds =
        captures().map(|(name, it)| (name, it["build"].as_str().unwrap().parse().unwrap()));
    for (name, build) in builds.chain([(REPLAY, build!("3.8.0.154"))]) {
        let sent: Vec<_> = packets_of(name)
            .into_iter()
            .flat_map(|(bytes, sender, channel)| unbatched(&bytes, build, sender, channel))
            .collect();
        let decoded =
            on_capture(&format!("decode --json --keyframes -b {build}"), name).ended(0, "");
        let encoded = run(&format!("encode -b {build}"), decoded.stdout).ended(0, "").stdout;
        // A comment ends in its packet.
        let packets = encoded.lines().filter(|line| !line.contains("keyframe"));
        let written: Vec<_> = packets.filter_map(|line| line.rsplit(' ').next()).collect();
        assert_same(name, &written, &sent);
    }
}

#[test]
#[ignore = "reads ../shared/samples"]
fn every_packet_of_the_replay_has_a_layout() {
    let stats = on_capture("stats --json --keyframes", REPLAY).ended(0, " 0 unknown, ");
    assert!(!stats.column("message").contains(&"Unknown".into()));
    assert!(stats.column("in_keyframe").contains(&"true".into()));
}

#[test]
#[ignore = "reads ../shared/samples"]
fn the_replay_passes_the_check_as_a_spectator() {
    let checked = on_capture("check", REPLAY).ended(0, "; 0 bad").stdout;
    assert!(checked.contains("At the end, a spectator holds"), "{checked}");
    assert!(checked.lines().count() < 300, "{checked}");
}

#[test]
#[ignore = "reads ../shared/samples"]
fn every_capture_can_be_counted_without_its_build() {
    for (name, expected) in captures() {
        let given = format!("stats -b {}", expected["build"].as_str().unwrap());
        let found = on_capture("stats", name).ended(0, "note: reading it as");
        assert_eq!(found.stdout, on_capture(&given, name).stdout, "{name}");
    }
}
