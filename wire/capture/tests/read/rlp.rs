//! Unpacked replays.

use std::time::Duration;

use base64::prelude::*;
use rift_capture::{Capture, Format, MAX_LINE, MAX_PACKET, Options};
use rift_wire::Sender;

use crate::{assert_starts, items, items_with, packet, trickle};

const GOOD: &str = "5107000000";

fn record(time: f64, channel: u8, flags: u8, bytes: &[u8]) -> String {
    let bytes = BASE64_STANDARD.encode(bytes);
    format!(r#"{{"Time": {time:?}, "Bytes": "{bytes}", "Channel": {channel}, "Flags": {flags}}}"#)
}

fn good() -> String {
    record(0.0, 3, 128, &packet(7))
}

fn read(text: &str) -> Vec<String> {
    items_with(&Options::new().format(Format::Rlp), text.as_bytes())
}

/// The first record's time, sender and channel.
fn first(text: &str) -> (Option<Duration>, Sender, u8) {
    let mut capture = Capture::read(text.as_bytes()).unwrap();
    let payload = capture.next_payload().unwrap().unwrap();
    (payload.time, payload.sender, payload.channel)
}

#[test]
fn a_record_gives_its_time_and_route() {
    let time = Some(Duration::from_micros(13_993_892));
    assert_eq!(first(&record(13993.892, 4, 128, &[])), (time, Sender::Server, 4));
    assert_eq!(first(&record(13993.892, 1, 64, &[])), (time, Sender::Client, 1));
    assert_eq!(
        first(r#"{"sender": "client", "channel": 2.0, "hex": "fd"}"#),
        (None, Sender::Client, 2)
    );
    let text = record(13993.892, 4, 128, &[]);
    let mut capture = Capture::read(text.as_bytes()).unwrap();
    assert_eq!(capture.next_payload().unwrap().unwrap().envelope().time, Some(13993.892));
}

#[test]
fn a_spectators_times_are_seconds_and_a_players_milliseconds() {
    let unflagged = record(1.5, 4, 0, &packet(7));
    let millis = |text: &str| first(text).0.unwrap().as_secs_f64() * 1000.0;
    let cases = [
        (unflagged.clone(), 1500.0),
        (unflagged.repeat(3000), 1500.0),
        (record(1.5, 1, 0, &packet(7)), 1500.0),
        (unflagged.repeat(900) + &good(), 1.5),
        (unflagged.clone() + &record(90_000.0, 4, 0, &[]), 1.5),
        (unflagged.replace(r#", "Flags": 0"#, ""), 1.5),
    ];
    for (text, expected) in cases {
        assert!((millis(&text) - expected).abs() < 1e-9, "{}", millis(&text));
        assert_eq!(items(&text).len(), text.matches('{').count());
    }
    let late = items(unflagged.repeat(1000) + &good().repeat(2));
    assert_starts(&late[999..], &[GOOD, "record 1001: this record has flags", GOOD, GOOD]);
}

#[test]
fn ids_that_an_unpacker_has_spoilt_are_pointed_out_once() {
    let warnings = |count: u32, step_back: u32| {
        let ids = (0..count).scan(0x4000_0000_u32, |id, n| {
            *id = id.wrapping_add(if n % 4 == 0 { step_back } else { 1 });
            Some(record(1.0, 3, 0, &packet(*id)))
        });
        let items = items(ids.collect::<String>());
        assert_eq!(items.iter().filter(|item| item.starts_with("51")).count(), count as usize);
        items.iter().filter(|item| item.contains("spoilt")).count()
    };
    let back = (-3_i32).cast_unsigned();
    assert_eq!([warnings(3000, back), warnings(3000, 253), warnings(400, 253)], [0, 1, 1]);
}

#[test]
fn a_damaged_replay_gives_all_its_good_records() {
    let good = good();
    for end in [",", r#", {"Time": 1, "By"#] {
        assert_starts(
            &read(&format!("[{good}{end}")),
            &[GOOD, "record 2: the file is cut off here"],
        );
    }
    let cases = [
        (r#"{"Bytes": "!", "Channel": 3}"#, "Bytes is not base64"),
        (r#"{"Bytes": "", "Extra": {"Channel": 3}}"#, "missing field `Channel`"),
        (r#"{"channel": 3}"#, "missing field `Bytes`"),
        (r#"{"channel": 3, "hex": "fd0"}"#, "hex is not valid"),
        (r#"{"channel": 3, "hex": "", "bytes": ""}"#, "it has both Bytes and hex"),
        (r#"{"message":"LeaveSight","channel":3}"#, "missing field `Bytes`; this is the JSON of"),
        (r#"{"Time": "1.5", "Bytes": "", "Channel": 3}"#, r#"Time: invalid type: string "1.5""#),
        (r#"{"Time": -1, "Bytes": "", "Channel": 3}"#, "Time is negative"),
        (r#"{"sender": "\n\u001b"}"#, r"sender: unknown variant `\n\u{1b}`"),
        ("{\n\"Time\": NaN,\n\"Channel\": 3}", r#"this is not JSON: expected value at "NaN,""#),
        ("// exported today\n", r#"this is not JSON: expected value at "// exported today""#),
        ("{oops}", "this is not JSON"),
        ("7", "invalid type"),
    ];
    for (bad, cause) in cases {
        let (text, cause) = (format!("[{bad}, {good}]"), format!("record 1: {cause}"));
        assert_starts(&read(&text), &[&cause, GOOD]);
        assert_eq!(
            items_with(&Options::new().format(Format::Rlp), trickle(text.as_bytes())),
            read(&text)
        );
    }
}

#[test]
fn a_record_that_is_cut_short_anywhere_does_not_take_the_next_with_it() {
    let good = good();
    for len in 1..good.len() {
        assert_starts(
            &read(&format!("{}\n{good}\n{good}", &good[..len])),
            &["record 1: ", GOOD, GOOD],
        );
    }
}

#[test]
fn what_is_past_a_limit_is_refused_and_the_rest_is_read() {
    let long = format!(r#"{{"Bytes": "{}", "Channel": 3}}"#, "A".repeat(2 * MAX_LINE));
    let text = [long, record(0.0, 3, 128, &vec![0; MAX_PACKET + 1]), good()].join("\n");
    assert_starts(
        &read(&text),
        &["record 1: it is over the limit", "record 2: the packet is over", GOOD],
    );
}

/// `scaling.rs`, in the suite of the `tests` crate, counts the instructions that such rubbish takes.
#[test]
fn deep_or_repeated_rubbish_is_passed_over_in_one_go() {
    for (piece, most_errors) in [
        (r#"{"a":"#, 3),
        (r#"{"a":["#, 3),
        (r#"{"Time":"#, 3),
        (r#"{"a":"{"#, 120_001),
        ("{x", 60_001),
    ] {
        let rubbish = piece.repeat(60_000);
        let text = format!("{rubbish}!\n{}", good());
        let items = read(&text);
        assert!(
            items.len() <= most_errors + 1 && items.last().unwrap() == GOOD,
            "{piece}: {}",
            items.len()
        );
        assert!(read(&rubbish).len() <= most_errors, "{piece}");
    }
    let braces = format!(r#"{{"a": "{}", {}"#, "}".repeat(200_000), &good()[1..]);
    assert_eq!(items_with(&Options::new(), trickle(braces.as_bytes())), [GOOD]);
}

#[test]
fn without_flags_the_times_tell_their_unit_or_it_is_in_doubt() {
    let read = |count: u32, step: f64| {
        let loading = std::iter::repeat_n(0.0, 2000);
        let times = loading.chain((1..=count).map(|index| f64::from(index) * step));
        let text: String = times.map(|time| record(time, 3, 0, &packet(7))).collect();
        let text = text.replace(r#", "Flags": 0"#, "");
        let (mut capture, mut last, mut doubts) = (Capture::read(text.as_bytes()).unwrap(), 0, 0);
        while let Some(item) = capture.next_payload() {
            match item {
                Ok(payload) => last = payload.time.unwrap().as_millis(),
                Err(error) if error.is_gap() && !error.is_loss() => doubts += 1,
                Err(error) => panic!("{error}"),
            }
        }
        (last, doubts)
    };
    assert_eq!(read(1600, 0.031_25), (50_000, 0));
    assert_eq!(read(1600, 31.25), (50_000, 0));
    assert_eq!(read(100, 10.0), (1000, 1));
}

#[test]
fn long_steps_forward_are_no_alarm_among_as_many_steps_back() {
    let ids = (0..400).map(|n| 0x4000_0000 + n / 2 * 200 - n % 2 * 3);
    let items = items(ids.map(|id| record(1.0, 3, 0, &packet(id))).collect::<String>());
    assert_starts(&items, &["51"; 400]);
}
