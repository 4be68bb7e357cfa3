//! The shared samples, whose values were written down without this codec or this interpreter.

use rift_tests::{case::Case, json, sample};
use serde_json::{Map, Value};

use crate::{
    check::Expected,
    report::for_each_layout,
    spec::{Reading, SPEC, Version},
};

#[test]
#[ignore = "reads ../shared"]
fn clean_ones_decode_to_their_fields() {
    conform("generated/whole-clean.jsonl", 4783);
    conform("generated/clean.jsonl", 4398);
}

#[test]
#[ignore = "reads ../shared"]
fn messy_ones_come_back_exactly() {
    conform("generated/whole-messy.jsonl", 4783);
    conform("generated/messy.jsonl", 4398);
}

#[test]
#[ignore = "reads ../shared"]
fn published_ones_decode_to_their_fields() {
    conform("published/vectors.jsonl", 182);
}

/// Checks a file that has `count` samples.
fn conform(file: &str, count: usize) {
    let lines: Vec<_> = sample(file).lines().map(json).collect();
    assert_eq!(lines.len(), count);
    let names: Vec<_> = lines.iter().map(|line| line["message"].as_str().unwrap()).collect();
    assert!(names.iter().all(|name| SPEC.messages.contains_key(*name)));
    for_each_layout(|layout, findings| {
        for (line, name) in lines.iter().zip(&names).filter(|(_, name)| **name == layout.name) {
            let (case, version) = (Case::new(line), Version::new(line["build"].as_str().unwrap()));
            let reading = Reading::new(layout, &version, &case.bytes);
            Expected { name, reading: Some(&reading), ..Expected::default() }
                .check(&case, findings);
            if !line["fields"].is_null() && !is_same(&line["fields"], &reading.tree) {
                findings.fault("is misread by the interpreter", || reading.tree.to_string());
            }
        }
    });
}

/// Equality, but that 7 and 7.0 are one number, and a missing key is null.
fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Object(one), Value::Object(other)) => {
            let at = |object: &Map<_, _>, key| object.get(key).cloned().unwrap_or_default();
            one.keys().chain(other.keys()).all(|key| is_same(&at(one, key), &at(other, key)))
        }
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| is_same(a, b))
        }
        _ => one == other || other.is_f64() && one.as_f64() == other.as_f64(),
    }
}
