//! JSON that users have stored must open, whole, in every release, and their scripts must find the
//! same keys in what is written today. `stored.jsonl` holds lines that released versions wrote, each
//! with its packet. Add to it; never change a line.

use std::collections::BTreeSet;

use rift_messages::{Message, Packet};
use rift_tests::{case::Case, json};
use serde_json::Value;

/// Each packet, with the JSON that was written for it.
fn stored() -> Vec<(Case, String)> {
    let lines = include_str!("stored.jsonl").lines().map(json);
    lines.map(|line| (Case::new(&line), line["json"].as_str().unwrap().into())).collect()
}

/// Whether the line is or carries a message that had no layout then, and may have one now.
fn is_unknown(text: &str) -> bool {
    text.contains(r#""message":"Unknown""#)
}

/// Whether `today` is `then`, but for keys that its objects have gained.
fn includes(today: &Value, then: &Value) -> bool {
    match (today, then) {
        (Value::Object(today), Value::Object(then)) => {
            then.iter().all(|(key, then)| today.get(key).is_some_and(|today| includes(today, then)))
        }
        (Value::Array(today), Value::Array(then)) => {
            today.len() == then.len()
                && today.iter().zip(then).all(|(today, then)| includes(today, then))
        }
        _ => today == then,
    }
}

fn open(text: &str) -> Message {
    serde_json::from_str(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn stored_json_opens_as_the_value_and_the_bytes_that_it_came_from() {
    for (case, text) in stored() {
        let message = open(&text);
        assert_eq!(message.encode(case.build).as_ref(), Ok(&case.bytes), "{text}");
        assert!(is_unknown(&text) || message == case.decode(), "{text}");
    }
}

#[test]
fn a_packet_is_still_written_as_it_was_stored() {
    for (case, text) in stored().into_iter().filter(|(_, text)| !is_unknown(text)) {
        let today = serde_json::to_string(&case.decode()).unwrap();
        assert!(includes(&json(&today), &json(&text)), "{text}\nis now\n{today}");
    }
}

#[test]
fn the_lines_have_every_released_message_and_every_kind_of_residue() {
    let stored = stored();
    let names: BTreeSet<_> = stored.iter().map(|(_, text)| open(text).name()).collect();
    assert_eq!(names.len(), 295, "294 messages, and `Unknown`");
    for key in ["header", "unused", "junk", "trailing", "arm"] {
        let key = format!("\"{key}\":");
        assert!(stored.iter().any(|(_, text)| text.contains(&key)), "no line has {key}");
    }
}
