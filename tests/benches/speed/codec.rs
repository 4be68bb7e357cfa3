//! Our codec beside binrw, plain deku and hand-written code.

use std::{
    fmt::Debug,
    hint::black_box,
    io::Write,
    process::{Command, Stdio},
    time::Instant,
};

use rift_capture::Capture;
use rift_messages::{Build, Family, Message, Packet, wire::Decoder};
use rift_peers::{five, stopwatch::race, ten};
use serde::Serialize;
use serde_json::{Value, to_value};

use crate::{
    float, heading,
    mix::{BUILD, FIVE, Packets},
};

/// Too many for a branch predictor to learn their order.
const COUNT: usize = 20_000;

const MODES: [&str; 3] = ["Decode, one call at a time", "Decode, a stream", "Encode"];
const COLUMNS: [&str; 3] = ["ours, ns", "time against hand-written", "speed against binrw"];

/// For each mode, nanoseconds a message: ours, hand-written, binrw.
type Times = [[f64; 3]; 3];

fn cells([ours, hand, binrw]: [f64; 3]) -> String {
    format!("{ours:.1} | {:.2}x | {:.2}x", ours / hand, binrw / ours)
}

/// Five made-up messages, alone and evenly mixed.
pub fn run() {
    use five::{by_binrw, by_hand};

    let time = |makers: &[_]| {
        let packets = Packets::new(makers, COUNT);
        let hand = (by_hand::decode, by_hand::encode);
        (measure(&packets, BUILD, hand, (by_binrw::decode, by_binrw::encode)), plain_deku(&packets))
    };
    let mut rows: Vec<_> = FIVE.iter().map(|maker| (maker.0, time(&[*maker]))).collect();
    rows.push(("Mix", time(&FIVE)));
    for (mode, title) in MODES.into_iter().enumerate() {
        heading(&[&[title], &COLUMNS[..], &["speed against plain deku"]].concat());
        for (name, (times, deku)) in &rows {
            let deku = deku[mode / 2] / times[mode][0];
            println!("| {name} | {} | {deku:.0}x |", cells(times[mode]));
        }
    }
}

/// The ten commonest messages of the sample replay, as they come there.
pub fn real() {
    use ten::{by_binrw, by_hand};

    let mut replay =
        Capture::open(rift_tests::sample_path("captured/match-3.8.0.154.rofl")).unwrap();
    let (build, mut packets) = (replay.build().unwrap(), Vec::new());
    while let Some(payload) = replay.next_payload().transpose().unwrap() {
        let is_game = payload.route(build).unwrap().channel.family(build) == Family::Game;
        packets.extend(is_game.then(|| payload.bytes.to_vec()));
    }
    packets.retain(|packet| by_hand::decode(packet).is_some());
    let hand = (by_hand::decode, by_hand::encode);
    let packets = packets.into_iter().collect();
    let (ours, theirs) = (
        |packet: &_| Message::decode(packet, build).unwrap(),
        |packet: &_| hand.0(packet).unwrap(),
    );
    let rounds = (0..20).map(|_| {
        [
            just_made(&packets, ours, move |message, bytes| message.encode_into(build, bytes)),
            just_made(&packets, theirs, hand.1),
            just_made(&packets, theirs, by_binrw::encode),
        ]
    });
    let best = rounds.reduce(|a, b| [0, 1, 2].map(|at| a[at].min(b[at]))).unwrap();
    let times = measure(&packets, build, hand, (by_binrw::decode, by_binrw::encode));
    heading(&[&["The replay's ten commonest"], &COLUMNS[..]].concat());
    for (mode, times) in MODES.into_iter().zip(times) {
        println!("| {mode} | {} |", cells(times));
    }
    println!("| Encode, a thousand at a time as they are made | {} |", cells(best));
}

/// Nanoseconds a message to encode values that are still in the processor's cache, as a server's are.
fn just_made<M, T>(
    packets: &Packets,
    make: impl Fn(&[u8]) -> M,
    encode: impl Fn(&M, &mut Vec<u8>) -> T + Copy,
) -> f64 {
    let packets: Vec<_> = packets.iter().collect();
    let time = |packets: &[&[u8]]| {
        let messages: Vec<_> = packets.iter().map(|packet| make(packet)).collect();
        let (mut encode, start) = (encoding(&messages, encode), Instant::now());
        encode();
        start.elapsed().as_secs_f64()
    };
    packets.chunks(1000).map(time).sum::<f64>() * 1e9 / float(packets.len())
}

pub fn decoding<'a, T>(
    packets: &'a Packets,
    mut decode: impl FnMut(&[u8]) -> T + 'a,
) -> impl FnMut() + 'a {
    move || packets.iter().for_each(|packet| _ = black_box(&decode(packet)))
}

pub fn encoding<'a, M, T>(
    messages: &'a [M],
    encode: impl Fn(&M, &mut Vec<u8>) -> T + 'a,
) -> impl FnMut() + 'a {
    let mut bytes = Vec::new();
    move || {
        for message in messages {
            bytes.clear();
            black_box(&encode(message, &mut bytes));
            black_box(&bytes);
        }
    }
}

/// Our values as the peers have them, who keep no junk.
fn clean_values(packets: &Packets, build: Build) -> Value {
    fn clean(value: &mut Value) {
        match value {
            Value::Array(entries) => entries.iter_mut().for_each(clean),
            Value::Object(fields) => {
                fields.remove("residue");
                fields.values_mut().for_each(clean);
            }
            _ => {}
        }
    }

    let ours = packets.iter().map(|packet| to_value(Message::decode(packet, build).unwrap()));
    let mut values = ours.map(Result::unwrap).collect();
    clean(&mut values);
    values
}

/// Races each peer's `decode` and `encode` against ours, and checks that they agree.
fn measure<M: PartialEq + Serialize, E: Debug>(
    packets: &Packets,
    build: Build,
    hand: (impl Fn(&[u8]) -> Option<M> + Copy, impl Fn(&M, &mut Vec<u8>) + Copy),
    binrw: (
        impl Fn(&[u8]) -> Result<M, E> + Copy,
        impl Fn(&M, &mut Vec<u8>) -> Result<(), E> + Copy,
    ),
) -> Times {
    let build = black_box(build);
    let ours: Vec<_> =
        packets.iter().map(|packet| Message::decode(packet, build).unwrap()).collect();
    let theirs: Vec<_> = packets.iter().map(|packet| hand.0(packet).unwrap()).collect();

    let mut decoder = Decoder::<Message>::default();
    let [once, stream, by_hand, by_binrw] = race([
        &mut decoding(packets, move |packet| Message::decode(packet, build)),
        &mut decoding(packets, move |packet| decoder.decode(packet, build).map(std::ptr::from_ref)),
        &mut decoding(packets, hand.0),
        &mut decoding(packets, binrw.0),
    ]);
    let encode = race([
        &mut encoding(&ours, move |message, bytes| message.encode_into(build, bytes)),
        &mut encoding(&theirs, hand.1),
        &mut encoding(&theirs, binrw.1),
    ]);

    // Checked last, since the JSON leaves the heap in pieces, which would slow every allocation.
    let rewritten = packets.iter().zip(&theirs).map(|(packet, message)| {
        let (mut by_hand, mut by_binrw) = (Vec::new(), Vec::new());
        hand.1(message, &mut by_hand);
        binrw.1(message, &mut by_binrw).unwrap();
        assert!(by_hand == by_binrw && binrw.0(packet).unwrap() == *message, "the peers differ");
        by_hand
    });
    let values = clean_values(packets, build);
    assert!(clean_values(&rewritten.collect(), build) == values, "the peers write other values");
    assert!(to_value(&theirs).unwrap() == values, "the peers read other values");

    [[once, by_hand, by_binrw], [stream, by_hand, by_binrw], encode]
        .map(|times| times.map(|time| time / float(ours.len())))
}

/// Nanoseconds a message to decode and to encode.
fn plain_deku(packets: &Packets) -> [f64; 2] {
    let mut peer = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--release", "--package=rift-peers", "--features=plain-deku"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let lines: Vec<_> = packets.iter().map(const_hex::encode).collect();
    peer.stdin.take().unwrap().write_all(lines.join("\n").as_bytes()).unwrap();
    let report: Value = serde_json::from_slice(&peer.wait_with_output().unwrap().stdout).unwrap();
    assert!(report["values"] == clean_values(packets, BUILD), "plain deku reads other values");
    [0, 1].map(|mode| report["times"][mode].as_f64().unwrap() / float(COUNT))
}
