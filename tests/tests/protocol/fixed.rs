//! A packet of each variant of each message, kept in `fixed.jsonl` with its value. The interpreter
//! makes and vouches for them, and they check values where the layout files are not at hand.

use std::{cmp::Reverse, collections::HashSet, fs, ptr, sync::Mutex};

use rift_messages::{Builds, Message, Packet};
use rift_tests::{
    case::{Case, fixed_lines, fixed_path},
    json,
};
use serde_json::Value;

use crate::{
    check::Expected,
    is_blessing, random,
    report::{for_each_layout, for_each_message},
    spec::{Layout, Manner, Reading, SPEC, Version},
};

fn of<'a>(name: &'a str, lines: &'a [Value]) -> impl Iterator<Item = (Case, &'a Value)> {
    let own = lines.iter().filter(move |line| line["value"]["message"] == name);
    own.map(|line| (Case::new(line), &line["value"]))
}

#[test]
fn each_variant_has_a_packet_that_decodes_to_its_value() {
    let lines = fixed_lines();
    for_each_message(|message, findings| {
        let (name, mut uncovered) = (message.name(), message.eras());
        for (case, value) in of(name, &lines) {
            Expected { name, value: Some(value), ..Expected::default() }.check(&case, findings);
            uncovered.retain(|era| !era.contains(case.build));
        }
        for era in uncovered {
            findings.build = era.first();
            findings.fault("has a variant with no fixed packet", || "use RIFT_BLESS=1".into());
        }
    });
}

#[test]
#[ignore = "reads ../shared"]
fn each_packet_follows_its_layout() {
    let (lines, renewed) = (fixed_lines(), Mutex::new(Vec::new()));
    for_each_layout(|layout, findings| {
        let mut cases: Vec<_> = of(&layout.name, &lines).map(|(case, _)| case).collect();
        if is_blessing() {
            let eras = Message::CATALOG.named(&layout.name).unwrap().eras();
            let kept = |era: Builds| cases.iter().find(|case| era.contains(case.build)).cloned();
            cases = eras
                .into_iter()
                .filter_map(|era| kept(era).or_else(|| fullest(layout, era)))
                .collect();
        }
        for case in &cases {
            let reading = Reading::new(layout, &Version::new(&case.build.to_string()), &case.bytes);
            Expected { name: &layout.name, reading: Some(&reading), ..Expected::default() }
                .check(case, findings);
        }
        renewed.lock().unwrap().push((&layout.name, cases));
    });
    if is_blessing() {
        let mut all = renewed.into_inner().unwrap();
        for name in SPEC.messages.keys() {
            if all.iter().all(|(own, _)| *own != name) {
                all.push((name, of(name, &lines).map(|(case, _)| case).collect()));
            }
        }
        all.sort_by_key(|(name, _)| *name);
        let text: String = all.iter().flat_map(|(_, cases)| cases).map(line).collect();
        fs::write(fixed_path(), text).unwrap();
    }
}

/// Of some clean packets, the shortest with the most different fields.
fn fullest(layout: &'static Layout, era: Builds) -> Option<Case> {
    let is_in_era = |version: &&Version| era.contains(version.to_string().parse().unwrap());
    let version = SPEC.builds.iter().find(is_in_era)?;
    let mut rng = random::dice(layout, era.first()?.index() as u64);
    let cases = (0..40).map(|_| random::make(layout, version, &mut rng, Manner::Clean, None));
    cases.map(|case| without_junk(&case)).max_by_key(|case| {
        let fields = Reading::new(layout, version, &case.bytes).fields;
        let kinds: HashSet<_> = fields.iter().map(|field| ptr::from_ref(field.node)).collect();
        (kinds.len(), Reverse(case.bytes.len()))
    })
}

/// The packet as a program would send the same value. A random count can still be a wrong one.
fn without_junk(case: &Case) -> Case {
    fn strip(value: &mut Value) {
        match value {
            Value::Object(record) => {
                record.remove("residue");
                record.values_mut().for_each(strip);
            }
            Value::Array(entries) => entries.iter_mut().for_each(strip),
            _ => {}
        }
    }
    let mut value = json(&serde_json::to_string(&case.decode()).unwrap());
    strip(&mut value);
    let message: Message = serde_json::from_str(&value.to_string()).unwrap();
    Case { bytes: message.encode(case.build).unwrap(), ..*case }
}

fn line(case: &Case) -> String {
    let Case { build, route, bytes } = case;
    format!(
        "{{\"build\":\"{build}\",\"sender\":\"{}\",\"channel\":{},\"hex\":\"{}\",\"value\":{}}}\n",
        route.sender.name(),
        route.channel.number(*build),
        const_hex::display(bytes),
        serde_json::to_string(&case.decode()).unwrap()
    )
}
