//! Packets that the interpreter makes, for each message on each listed build.

use std::env;

use fastrand::Rng;
use rift_messages::{Channel, Route, Sender};
use rift_tests::case::Case;

use crate::{
    check::Expected,
    names,
    report::for_each_layout,
    spec::{Layout, Maker, Manner, Reading, SPEC, Version, channel_number},
};

#[test]
#[ignore = "reads ../shared"]
fn packets_conform() {
    let seed = env::var("RIFT_SEED").map_or(0, |seed| seed.parse().expect("RIFT_SEED is a number"));
    for_each_layout(|layout, findings| {
        let mut rng = dice(layout, seed);
        for version in SPEC.builds.iter().filter(|version| layout.exists(version)) {
            for (manner, turn) in plan(layout, version) {
                let case = make(layout, version, &mut rng, manner, turn);
                let reading = Some(&Reading::new(layout, version, &case.bytes));
                let expected =
                    Expected { name: &layout.name, reading, value: None, may_change: true };
                expected.check(&case, findings);
            }
        }
        names::review(layout, findings);
    });
}

/// A packet for each known value, a clean one and a messy one. Where the layout changes, more.
fn plan(layout: &Layout, version: &Version) -> Vec<(Manner, Option<usize>)> {
    let (clean, messy) = if layout.changes_at(version) { (8, 4) } else { (1, 1) };
    let swept = (0..SPEC.most_values(layout, version)).map(|turn| (Manner::Clean, Some(turn)));
    let free = [vec![(Manner::Clean, None); clean], vec![(Manner::Messy, None); messy]].concat();
    swept.chain(free).collect()
}

/// A message has dice of its own, so its packets are the same whichever others are checked.
pub fn dice(layout: &Layout, seed: u64) -> Rng {
    let mix = |seed: u64, letter| seed.wrapping_mul(31).wrapping_add(u64::from(letter));
    Rng::with_seed(layout.name.bytes().fold(seed, mix))
}

pub fn make(
    layout: &'static Layout,
    version: &Version,
    rng: &mut Rng,
    manner: Manner,
    turn: Option<usize>,
) -> Case {
    let build = version.to_string().parse().unwrap();
    let is_server = rng.choice(layout.senders()) == Some("server");
    let channel = Channel::from_number(channel_number(&layout.channel, version), build).unwrap();
    let route = Route::new(if is_server { Sender::Server } else { Sender::Client }, channel);
    Case { build, route, bytes: Maker::new(rng, version, manner, turn).packet(layout) }
}
