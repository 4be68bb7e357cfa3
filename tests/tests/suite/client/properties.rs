//! The checks of the `client` fuzz target, on seeded messages about a few objects.

use std::collections::BTreeSet;

use proptest::{
    strategy::{Strategy, ValueTree},
    test_runner::TestRunner,
};
use rift_messages::wire::testing::{self, Style, fuzz::Input};

use super::*;

/// A random message of each kind that the server of `build` sends as an event.
fn events(build: Build, runner: &mut TestRunner) -> Vec<Message> {
    let mut schemas = Message::CATALOG.messages();
    schemas.retain(|it| it.sent(build).is_some_and(|it| it.route() == Sender::Server.into()));
    let random = |schema| {
        let packet = testing::packets(schema, build, Style::Clean).new_tree(runner).unwrap();
        packet.current()
    };
    let packets = schemas.into_iter().map(random).filter(|packet| packet.len() < 10_000);
    packets.map(|packet| Message::decode(&packet, build).unwrap()).collect()
}

#[test]
fn any_messages_leave_a_consistent_world() {
    let (mut runner, mut rng) = (TestRunner::deterministic(), fastrand::Rng::with_seed(1));
    let ids = [HERO, FOE, THING, OTHER, NetId::NONE, map::object_id("HQ_T1")];
    let mut broken = BTreeSet::new();
    for build in Build::all().step_by(5).chain([Build::NEWEST]) {
        let mut messages = events(build, &mut runner);
        let common: [Message; 4] = [
            champion(HERO, 0, Side::Order).into(),
            minion(THING, 0).into(),
            turret(THING, "Top_A").into(),
            RegionAdded { marker: RegionId(5), lifetime: 4.0, ..Default::default() }.into(),
        ];
        // Creations and sight are what the model is most about, so they come more often.
        let is_main = |it: &&Message| ["units", "vision"].contains(&it.schema().unwrap().system());
        let main: Vec<_> = messages.iter().filter(is_main).cloned().chain(common).collect();
        messages.extend(main.iter().cycle().take(4 * main.len()).cloned());

        for _ in 0..4 {
            let mut bytes = Vec::new();
            for _ in 0..200 {
                let (mut message, mut packet) =
                    (rng.choice(&messages).unwrap().clone(), Vec::new());
                message.replace_ids(|_| rng.choice(ids).unwrap());
                match rng.u8(..40) {
                    0 | 1 => {}
                    2 => packet.push(rng.u8(..2)),
                    // One that does not encode leaves the packet empty, and so lets time pass.
                    _ => _ = message.encode_with(Target::new(build).lossy(), &mut packet),
                }
                bytes.extend(u16::try_from(packet.len()).unwrap().to_le_bytes());
                bytes.extend(packet);
            }
            let input = Input { build, route: Sender::Server.into(), other: build, bytes: &bytes };
            broken.extend(rift_tests::client::check(&input.to_vec()).iter().map(|it| it.rule));
        }
    }
    assert!(broken.len() >= 20, "these show too little: {broken:?}");
}
