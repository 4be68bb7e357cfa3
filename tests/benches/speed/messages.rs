//! Every message on its oldest and its newest build, against its size.

use std::time::Duration;

use proptest::{
    strategy::{Strategy, ValueTree},
    test_runner::TestRunner,
};
use rift_messages::{
    Build, Message, Packet,
    wire::{
        schema,
        testing::{Style, packets},
    },
};
use rift_peers::stopwatch::race_for;

use crate::{
    codec::{decoding, encoding},
    float, heading,
    mix::Packets,
};

const COUNT: usize = 200;
/// There are some six hundred rows, so each gets a short race.
const ROUNDS: usize = 8;
const ROUND: Duration = Duration::from_micros(500);

pub fn run() {
    heading(&[
        "Message",
        "build",
        "bytes",
        "decode, ns",
        "encode, ns",
        "to JSON, ns",
        "from JSON, ns",
    ]);
    for message in Message::CATALOG.messages() {
        let mut builds = vec![message.builds().first(), message.builds().iter().last()];
        builds.dedup();
        builds.into_iter().flatten().for_each(|build| row(message, build));
    }
}

fn row(message: &'static schema::Message, build: Build) {
    let route = message.sent(build).unwrap().route();
    let (strategy, mut runner) =
        (packets(message, build, Style::Clean), TestRunner::deterministic());
    let packets: Packets =
        (0..COUNT).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect();
    let values: Vec<_> =
        packets.iter().map(|packet| Message::decode_on(packet, build, route).unwrap()).collect();
    let json: Packets = values.iter().map(|value| serde_json::to_vec(value).unwrap()).collect();
    let times = race_for(
        ROUNDS,
        ROUND,
        [
            &mut decoding(&packets, |packet| Message::decode_on(packet, build, route)),
            &mut encoding(&values, |value, bytes| value.encode_into(build, bytes)),
            &mut encoding(&values, |value, bytes| serde_json::to_writer(bytes, value)),
            &mut decoding(&json, |json| serde_json::from_slice::<Message>(json)),
        ],
    );
    let size = packets.iter().map(<[u8]>::len).sum::<usize>() / COUNT;
    let times = times.map(|time| format!("{:.0}", time / float(COUNT))).join(" | ");
    println!("| {} | {build} | {size} | {times} |", message.name());
}
