//! What the model finds in real traffic: no errors, and only warnings whose cause is known.

use std::collections::BTreeMap;

use rift_messages::client::Level;
use rift_tests::{capture, messages};

use super::*;

fn warnings(name: &str, client: ClientId) -> Vec<String> {
    let (build, packets) = capture(name);
    let mut client = Client::new(build, client);
    let mut findings: Vec<_> =
        messages(&packets, build).iter().flat_map(|message| client.receive(message, 0)).collect();
    findings.extend(client.finish());
    let mut counts = BTreeMap::<_, usize>::new();
    for finding in findings.iter().filter(|finding| finding.rule.level() != Level::Advice) {
        *counts.entry((finding.rule.name(), finding.message)).or_default() += 1;
    }
    counts.into_iter().map(|((rule, message), count)| format!("{count} {rule} {message}")).collect()
}

#[test]
#[ignore = "reads ../shared/samples"]
fn captures_give_no_error_and_only_the_known_warnings() {
    // A champion is created twice, and `TargetableChanged` names an id that nothing creates.
    assert_eq!(
        warnings("match-1.0.0.136.hex", ClientId(1)),
        ["1 not-held TargetableChanged", "1 restated CreateChampion"]
    );
    // The cooldowns and charges come just before their unit's creation.
    assert_eq!(
        warnings("match-3.8.0.154.hex", ClientId::NONE),
        ["530 not-held SpellCharges", "530 not-held SpellCooldown", "1 not-held UnitDied"]
    );
    // The client restarts part-way, and is sent the field again.
    let restated = [
        "2 restated CreateChampion",
        "24 restated CreateTurret",
        "4 restated MapProp",
        "24 restated SpawnFromBarracks",
    ];
    assert_eq!(warnings("match-4.12.hex", ClientId(0)), restated);
}
