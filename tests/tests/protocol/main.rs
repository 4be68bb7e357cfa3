//! Every message against the protocol's layout files, on every listed build.
//!
//! | Variable | Effect |
//! |---|---|
//! | `RIFT_ONLY=shop,Chat` | checks only these systems and messages |
//! | `RIFT_SEED=7` | makes other packets |
//! | `RIFT_BLESS=1` | rewrites the files in `names`, whose changes you then review |

mod case;
mod names;
mod offsets;
mod report;
mod spec;
mod values;

use std::env;

use case::Case;
use fastrand::Rng;
use report::{Findings, for_each_message};
use rift_messages::{Build, Message, Packet, wire::testing::Check};
use rift_tests::{hex, json, sample};
use spec::{Layout, Maker, Manner, SPEC, Version, channel_number};

/// `RIFT_SEED`, if it is set.
fn seed() -> Option<u64> {
    env::var("RIFT_SEED").ok().map(|seed| seed.parse().expect("RIFT_SEED is a number"))
}

#[test]
#[ignore = "reads ../shared"]
fn each_message_has_the_builds_commands_and_route_of_its_layout() {
    for_each_message(|layout, findings| {
        let message = Message::CATALOG.named(&layout.name).unwrap();
        if message.module.replace("r#", "").split("::").nth(1) != Some(&layout.system) {
            findings.fault(format!("belongs in {}", layout.system), || message.module.into());
        }
        for version in &SPEC.builds {
            let build: Build = version.to_string().parse().unwrap();
            let ours = message.sent(build).map(|sent| {
                let senders: Vec<_> = sent.senders.iter().map(|sender| sender.name()).collect();
                (
                    message.command(build).unwrap(),
                    senders,
                    sent.channel.name(),
                    sent.delivery.name(),
                )
            });
            let theirs = layout.exists(version).then(|| {
                let command = layout.command(version).unwrap_or(0);
                (command, layout.senders(), &*layout.channel, &*layout.delivery)
            });
            if ours != theirs {
                findings.build = Some(build);
                findings.fault("is sent otherwise", || format!("{ours:?}, not {theirs:?}"));
            }
        }
    });
    for message in Message::CATALOG.messages() {
        assert!(SPEC.messages.contains_key(message.name()), "{} has no layout", message.name());
    }
}

#[test]
#[ignore = "reads ../shared"]
fn random_packets_conform() {
    for_each_message(|layout, findings| {
        // A message has the same packets whichever others are checked.
        let mix = |seed: u64, letter| seed.wrapping_mul(31).wrapping_add(u64::from(letter));
        let mut rng = Rng::with_seed(layout.name.bytes().fold(seed().unwrap_or(0), mix));
        for version in SPEC.builds.iter().filter(|version| layout.exists(version)) {
            random_cases(layout, version, &mut rng).iter().for_each(|case| case.check(findings));
        }
        findings.pairs_are_reviewed(layout);
    });
}

/// A clean and a messy packet. Where the layout changes there are more, with each named value.
fn random_cases(layout: &'static Layout, version: &Version, rng: &mut Rng) -> Vec<Case> {
    let (clean, messy) =
        if layout.changes_at(version) { (layout.most_values(version).max(8), 4) } else { (1, 1) };
    let clean = (0..clean).map(|turn| (Manner::Clean, (clean > 1).then_some(turn)));
    let case = |(manner, turn)| {
        let bytes = Maker::new(rng, version, manner, turn).packet(layout);
        let sender = rng.choice(layout.senders()).unwrap();
        let channel = channel_number(&layout.channel, version);
        Case { may_change: true, ..Case::new(layout, &version.to_string(), sender, channel, bytes) }
    };
    clean.chain(vec![(Manner::Messy, None); messy]).map(case).collect()
}

/// Checks a file of samples, which has `count` of them.
fn samples_conform(file: &str, count: usize) {
    let lines: Vec<_> = sample(file).lines().map(json).collect();
    assert_eq!(lines.len(), count);
    let names: Vec<_> = lines.iter().map(|line| line["message"].as_str().unwrap()).collect();
    assert!(names.iter().all(|name| SPEC.messages.contains_key(*name)));
    for_each_message(|layout, findings: &mut Findings| {
        for (line, _) in lines.iter().zip(&names).filter(|(_, name)| **name == layout.name) {
            let (build, bytes) = (line["build"].as_str().unwrap(), line["hex"].as_str().unwrap());
            let sender = line["sender"].as_str().unwrap_or("server");
            let channel = line["channel"].as_u64().unwrap_or(3).try_into().unwrap();
            let fields = line.get("fields").filter(|fields| !fields.is_null()).cloned();
            Case { fields, ..Case::new(layout, build, sender, channel, hex(bytes)) }
                .check(findings);
        }
    });
}

#[test]
#[ignore = "reads ../shared"]
fn clean_samples_conform() {
    samples_conform("generated/whole-clean.jsonl", 4783);
    samples_conform("generated/clean.jsonl", 4398);
}

#[test]
#[ignore = "reads ../shared"]
fn messy_samples_conform() {
    samples_conform("generated/whole-messy.jsonl", 4783);
    samples_conform("generated/messy.jsonl", 4398);
}

#[test]
#[ignore = "reads ../shared"]
fn published_vectors_conform() {
    samples_conform("published/vectors.jsonl", 182);
}

#[test]
#[ignore = "reads ../shared"]
fn each_message_keeps_the_promises() {
    for_each_message(|layout, findings| {
        let check = seed().map_or_else(Check::default, |seed| Check { seed, ..Check::default() });
        if let Err(failure) = check.run_one::<Message>(&layout.name) {
            findings.fault("fails `testing::check`", || failure.to_string());
        }
    });
}
