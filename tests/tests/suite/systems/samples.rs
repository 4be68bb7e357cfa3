//! Generated packets, whose values were written down without this codec.

use std::collections::BTreeSet;

use rift_messages::{Build, Packet};
use rift_tests::{hex, json, sample};

use super::{MESSAGES, exact, names, route_of};

/// Checks each case of one of our messages, and returns their names.
fn conforming(text: &str) -> Vec<&'static str> {
    let cases = text.lines().map(json);
    let check = |case: serde_json::Value| {
        let build: Build = case["build"].as_str().unwrap().parse().unwrap();
        let (bytes, route) = (hex(case["hex"].as_str().unwrap()), route_of(&case, build));
        let message = exact(&bytes, build, route);
        assert_eq!(case["message"], message.name(), "on {build}");
        if !case["fields"].is_null() {
            names::assert_same(&message, build, &case["fields"]);
        }
        message.name()
    };
    cases.filter(|case| MESSAGES.iter().any(|name| case["message"] == *name)).map(check).collect()
}

#[test]
fn fixed_bytes_decode_to_their_values() {
    let names = conforming(include_str!("cases.jsonl"));
    assert_eq!(BTreeSet::from_iter(names), MESSAGES.iter().copied().collect());
}

#[test]
#[ignore = "reads ../shared/samples"]
fn generated_clean_cases() {
    assert_eq!(conforming(&sample("generated/whole-clean.jsonl")).len(), 688);
}

#[test]
#[ignore = "reads ../shared/samples"]
fn generated_messy_cases() {
    assert_eq!(conforming(&sample("generated/whole-messy.jsonl")).len(), 688);
}
