use std::collections::BTreeMap;

use rift_tests::{CAPTURES, expected, json, sample, sample_path};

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
fn every_capture_gives_its_counts_its_build_and_no_error() {
    for (name, mut expected) in captures() {
        let build: rift_messages::Build = expected["build"].as_str().unwrap().parse().unwrap();
        let mut counts = BTreeMap::<String, u64>::new();
        for row in on_capture(&format!("stats --json -b {build}"), name).ended(0, "").json() {
            let message = row["message"].as_str().unwrap().replace("Unknown", "(no layout)");
            let key = if row["carried"] == true { format!("carried {message}") } else { message };
            if row["sender"] == "server" {
                *counts.entry(key).or_default() += row["packets"].as_u64().unwrap();
            }
        }
        let trailing = expected["messages"]
            .as_object_mut()
            .unwrap()
            .remove("(with trailing bytes)")
            .unwrap_or(0.into());
        assert_eq!(serde_json::to_value(counts).unwrap(), expected["messages"], "{name}");

        on_capture(&format!("check -b {build}"), name)
            .ended(0, &format!(", {trailing} with trailing bytes"));
        let detected = on_capture("detect --json", name).json().remove(0);
        assert!(
            detected["builds"].as_array().unwrap().contains(&build.known().to_string().into()),
            "{name}: {detected}"
        );
    }
}

#[test]
#[ignore = "reads ../shared/samples"]
fn every_case_comes_back_through_decode_and_encode() {
    let mut by_build = BTreeMap::<String, String>::new();
    for file in ["generated/clean.jsonl", "generated/messy.jsonl", "published/vectors.jsonl"] {
        for case in sample(file).lines().map(json) {
            let lines = by_build.entry(case["build"].as_str().unwrap().into()).or_default();
            lines.extend([case["hex"].as_str().unwrap(), "\n"]);
        }
    }
    by_build.insert("3.8.0.154".into(), sample("captured/match-3.8.0.154.hex"));
    for (build, lines) in by_build {
        let decoded = run(&format!("decode --json -b {build}"), &lines).ended(0, "");
        assert!(
            run(&format!("encode -b {build}"), decoded.stdout).ended(0, "").stdout == lines,
            "on {build}"
        );
    }
}
