//! Real files, opened by `rift-capture`.

use std::{collections::BTreeSet, time::Duration};

use rift_capture::{Capture, Flaw, Keyframes, Options};
use rift_messages::{Message, Packet, build};
use rift_tests::{CAPTURES, capture, sample, sample_path, through_json};

const REPLAY: &str = "captured/match-3.8.0.154.rofl";

#[test]
#[ignore = "reads ../shared/samples"]
fn every_packet_of_the_replay_has_a_layout_and_comes_back_through_json() {
    let mut capture =
        Options::new().keyframes(Keyframes::Include).open(sample_path(REPLAY)).unwrap();
    let (build, mut keyframes, mut in_chunks) = (capture.build().unwrap(), BTreeSet::new(), 0);
    while let Some(payload) = capture.next_payload().transpose().unwrap() {
        let place = payload.place;
        let message = Message::decode_on(payload.bytes, build, payload.route(build).unwrap())
            .unwrap_or_else(|error| panic!("{place}: {error}"));
        let mut waiting = vec![&message];
        while let Some(message) = waiting.pop() {
            assert!(message.schema().is_some(), "{place}: {message:?}");
            waiting.extend(message.carried());
        }
        assert_eq!(through_json(&message).encode(build).unwrap(), payload.bytes, "{place}");
        keyframes.extend(place.keyframe());
        in_chunks += u32::from(place.keyframe().is_none());
    }
    assert_eq!((in_chunks, keyframes), (297_311, (1..=21).collect()));
}

#[test]
#[ignore = "reads ../shared/samples"]
fn the_replay_describes_its_match_and_lasts_as_long() {
    let mut replay = Capture::open(sample_path(REPLAY)).unwrap();
    let it = replay.metadata().unwrap();
    assert_eq!(
        (it.build, it.map, it.mode.as_deref()),
        (Some(build!("3.8.0.154")), Some(1), Some("CLASSIC"))
    );
    assert_eq!((it.length, it.participants.len()), (Some(Duration::from_millis(1_214_305)), 10));

    let last = std::iter::from_fn(|| replay.next_payload()?.unwrap().time).last();
    assert_eq!(last, Some(Duration::from_micros(1_214_346_563)));
}

#[test]
#[ignore = "reads ../shared/samples"]
fn real_traffic_opens_without_a_build_and_no_part_of_it_is_misread() {
    for name in CAPTURES {
        let (build, text) = (capture(name).0, sample(&format!("captured/{name}")));
        let lines: Vec<_> = text.lines().take(5000).collect();
        let parts =
            [3, 10, 40, 200].into_iter().flat_map(|len| lines.chunks(len).step_by(7).take(12));
        for part in parts.chain([&lines[..]]) {
            let text = part.join("\n");
            let read = |options: Options| {
                let messages = options.read(text.as_bytes())?.messages::<Message>()?;
                let known = |heard: rift_capture::Heard<Message>| {
                    heard.message.schema().map(|_| heard.message)
                };
                messages.map(|heard| heard.map(known)).collect::<Result<Vec<_>, _>>()
            };
            match read(Options::new()) {
                Ok(found) => {
                    assert!(found == read(Options::new().build(build)).unwrap(), "{name}: {text}");
                }
                Err(error) => {
                    let is_doubt = matches!(error.flaw(), Flaw::NoBuild | Flaw::SeveralBuilds(_));
                    assert!(is_doubt && part.len() < lines.len(), "{name}: {error}");
                }
            }
        }
    }
}
