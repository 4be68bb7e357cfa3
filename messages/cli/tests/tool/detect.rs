//! `detect` on the real captures.

use std::collections::BTreeSet;

use rift_messages::{Build, Message, Packet};
use rift_wire::{Annotation, Channel, Detector, Explanation, Route, explain};

use super::samples::{Sent, on_capture, packets_of};

const CAPTURES: [(&str, &str); 9] = [
    ("match-1.0.0.136.hex", "1.0.0.136"),
    ("match-3.8.0.154.hex", "3.8.0.154"),
    ("match-4.12.hex", "4.12"),
    ("match-4.12.rlp.json", "4.12"),
    ("session-1.0.0.136.pcap", "1.0.0.136"),
    ("both-ways-1.0.0.136-duel.jsonl", "1.0.0.136"),
    ("both-ways-1.0.0.136-join.jsonl", "1.0.0.136"),
    ("both-ways-1.0.0.136-rejoin.jsonl", "1.0.0.136"),
    ("both-ways-4.12.jsonl", "4.12"),
];

/// What `build` makes of a packet: each message, with the place and raw value of each field. The names
/// of values are left out, since one build may have a name on record that another lacks.
fn reading((bytes, sender, channel): &Sent, build: Build) -> Vec<(&'static str, Vec<String>)> {
    let route = Route::new(*sender, Channel::from_number(*channel, build).unwrap());
    let read = |Explanation { message, fields, error, .. }| {
        assert_eq!(error, None);
        let show = |it: &Annotation<'_>| format!("{} at {} = {}", it.path, it.offset, it.value);
        (message, fields.iter().map(show).collect())
    };
    explain(Message::CATALOG, bytes, build, route).into_iter().map(read).collect()
}

#[test]
#[ignore = "reads ../shared/samples"]
fn the_builds_named_are_the_true_one_and_those_that_read_every_packet_alike() {
    for (name, build) in CAPTURES {
        let (build, packets) = (build.parse().unwrap(), packets_of(name));
        let detected = on_capture("detect --json", name).ended(0, "");
        assert_eq!(detected.stderr, "", "{name}");
        let named = detected.json().remove(0);
        let named: BTreeSet<Build> = serde_json::from_value(named["builds"].clone()).unwrap();
        assert!(named.contains(&build), "{name}: {named:?}");
        for other in named.into_iter().filter(|other| *other != build) {
            for packet in &packets {
                assert_eq!(reading(packet, other), reading(packet, build), "{name} on {other}");
            }
        }
    }
}

#[test]
#[ignore = "reads ../shared/samples"]
fn a_short_stretch_of_a_capture_never_rules_its_build_out() {
    for (name, build) in CAPTURES {
        let (build, packets) = (build.parse().unwrap(), packets_of(name));
        for start in (0..8).map(|eighth| packets.len() * eighth / 8) {
            for len in [1, 2, 3, 5, 10, 20, 50, 100, 300] {
                let mut detector = Detector::default();
                for (bytes, sender, channel) in packets[start..].iter().take(len) {
                    detector.add_from(bytes, *sender, *channel);
                }
                let best = detector.rank::<Message>().remove(0);
                let is_right =
                    if best.is_telling() { best.builds.contains(build) } else { len < 100 };
                assert!(is_right, "{name}, {len} from {start}: {best:?}");
            }
        }
    }
}
