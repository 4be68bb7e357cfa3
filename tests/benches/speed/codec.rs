//! Our codec beside binrw, plain deku and hand-written code.

use std::{
    hint::black_box,
    io::Write,
    process::{Command, Stdio},
};

use rift_messages::{Message, Packet, wire::Decoder};
use rift_peers::{binrw_peer, by_hand, stopwatch::race};
use serde_json::{Value, to_value};

use crate::{
    float, heading,
    mix::{BUILD, FIVE, Packets},
};

/// Too many for a branch predictor to learn their order.
const COUNT: usize = 20_000;

/// Nanoseconds a message: ours, hand-written, binrw, plain deku.
type Times = [f64; 4];

pub fn run() {
    let mut rows: Vec<_> =
        FIVE.iter().map(|maker| (maker.0, measure(&Packets::new(&[*maker], COUNT)))).collect();
    rows.push(("Mix", measure(&Packets::new(&FIVE, COUNT))));
    for (index, direction) in
        ["Decode, one call at a time", "Decode, a stream", "Encode"].into_iter().enumerate()
    {
        heading(&[
            direction,
            "ours, ns",
            "time against hand-written",
            "speed against binrw",
            "speed against plain deku",
        ]);
        for (name, times) in &rows {
            let [ours, hand, binrw, deku] = times[index];
            println!(
                "| {name} | {ours:.1} | {:.2}x | {:.2}x | {:.0}x |",
                ours / hand,
                binrw / ours,
                deku / ours
            );
        }
    }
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

fn measure(packets: &Packets) -> [Times; 3] {
    let build = black_box(BUILD);
    let ours: Vec<_> =
        packets.iter().map(|packet| Message::decode(packet, build).unwrap()).collect();
    let theirs: Vec<_> = packets.iter().map(|packet| by_hand::decode(packet).unwrap()).collect();
    for (packet, message) in packets.iter().zip(&theirs) {
        let (mut by_hand, mut by_binrw) = (Vec::new(), Vec::new());
        by_hand::encode(message, &mut by_hand);
        binrw_peer::encode(message, &mut by_binrw).unwrap();
        assert_eq!([&by_hand[..], &by_binrw], [packet; 2]);
        assert_eq!(&binrw_peer::decode(packet).unwrap(), message);
    }
    let (values, deku) = (to_value(&ours).unwrap(), plain_deku(packets));
    assert!(to_value(&theirs).unwrap() == values, "the peers decode other values");
    assert!(deku["values"] == values, "plain deku decodes other values");

    let mut decoder = Decoder::<Message>::default();
    let [once, stream, hand, binrw] = race([
        &mut decoding(packets, |packet| Message::decode(packet, build)),
        &mut decoding(packets, |packet| decoder.decode(packet, build).map(std::ptr::from_ref)),
        &mut decoding(packets, by_hand::decode),
        &mut decoding(packets, binrw_peer::decode),
    ]);
    let encode = race([
        &mut encoding(&ours, |message, bytes| message.encode_into(build, bytes)),
        &mut encoding(&theirs, by_hand::encode),
        &mut encoding(&theirs, binrw_peer::encode),
    ]);
    let each = |[ours, hand, binrw]: [f64; 3], index| {
        [ours, hand, binrw, deku["times"][index].as_f64().unwrap()].map(|time| time / float(COUNT))
    };
    [each([once, hand, binrw], 0), each([stream, hand, binrw], 0), each(encode, 1)]
}

fn plain_deku(packets: &Packets) -> Value {
    let mut peer = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--release", "--package=rift-peers", "--features=plain-deku"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let lines: Vec<_> = packets.iter().map(const_hex::encode).collect();
    peer.stdin.take().unwrap().write_all(lines.join("\n").as_bytes()).unwrap();
    serde_json::from_slice(&peer.wait_with_output().unwrap().stdout).unwrap()
}
