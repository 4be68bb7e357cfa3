//! Each library call on the real captures, as they are and repeated ten times.

use std::hint::black_box;

use rift_messages::{
    Batch, Build, ClientId, Message, Packet, Sender, Target,
    client::Client,
    wire::{self, Decoder, Detector, Frames},
};
use rift_peers::stopwatch::race;
use rift_tests::{CAPTURES, capture, messages};

use crate::{
    codec::{decoding, encoding},
    float, heading,
    mix::Packets,
};

const CALLS: [&str; 11] = [
    "decode",
    "decode with a `Decoder`",
    "encode",
    "batch",
    "decode batches",
    "to JSON",
    "from JSON",
    "explain",
    "convert",
    "detect",
    "client model",
];

pub fn run() {
    let columns = CAPTURES.map(|name| {
        let (build, packets) = capture(name);
        let tenfold: Vec<_> = packets.iter().cycle().take(10 * packets.len()).cloned().collect();
        (build.to_string(), [measure(build, &packets), measure(build, &tenfold)])
    });
    let names = columns.iter().map(|(build, _)| build.as_str());
    heading(
        &["ns a message: once / ten times (against decode)"]
            .into_iter()
            .chain(names)
            .collect::<Vec<_>>(),
    );
    for (row, call) in CALLS.into_iter().enumerate() {
        let cells = columns.each_ref().map(|(_, [once, tenfold])| {
            format!("{:.0} / {:.0} ({:.1}x)", once[row], tenfold[row], once[row] / once[0])
        });
        println!("| {call} | {} |", cells.join(" | "));
    }
}

fn measure(build: Build, packets: &[Vec<u8>]) -> [f64; CALLS.len()] {
    let values = messages(packets, build);
    let json: Packets = values.iter().map(|value| serde_json::to_vec(value).unwrap()).collect();
    let packets: Packets = packets.iter().cloned().collect();
    let other = Target::new(Build::all().nth(build.index() - 1).unwrap()).lossy();
    let decode =
        |packet: &[u8]| Message::decode_all(packet, build).for_each(|value| _ = black_box(&value));
    let mut decoder = Decoder::<Message>::default();
    let mut batches = Vec::new();
    batch(&values, build, |bytes| batches.push(bytes.to_vec()));
    let batches: Packets = batches.into_iter().collect();

    let times = race([
        &mut decoding(&packets, decode),
        &mut decoding(&packets, |packet| {
            for frame in Frames::new(packet, build, Sender::Server) {
                black_box(decoder.decode_frame(&frame.unwrap()).unwrap());
            }
        }),
        &mut encoding(&values, |value, bytes| value.encode_into(build, bytes)),
        &mut || batch(&values, build, |bytes| _ = black_box(bytes)),
        &mut decoding(&batches, decode),
        &mut encoding(&values, |value, bytes| serde_json::to_writer(bytes, value)),
        &mut decoding(&json, |json| serde_json::from_slice::<Message>(json)),
        &mut decoding(&packets, |packet| {
            wire::explain(Message::CATALOG, packet, build, Sender::Server).len()
        }),
        &mut decoding(&packets, |packet| wire::convert::<Message>(packet, build, other)),
        &mut || {
            let mut detector = Detector::default();
            packets.iter().for_each(|packet| detector.add(packet));
            black_box(detector.rank::<Message>());
        },
        &mut || {
            let mut client = Client::new(build, ClientId(0));
            values.iter().for_each(|value| _ = black_box(client.receive(value, 0)));
        },
    ]);
    times.map(|time| time / float(values.len()))
}

/// Packs the messages into batches of up to 20.
fn batch(values: &[Message], build: Build, mut send: impl FnMut(&[u8])) {
    let mut batch = Batch::new(build).unwrap();
    for values in values.chunks(20) {
        for value in values {
            // One that is too long for a batch goes alone.
            if batch.push(value).is_err() {
                send(&value.encode(build).unwrap());
            }
        }
        if !batch.is_empty() {
            send(batch.as_bytes());
        }
        batch.clear();
    }
}
