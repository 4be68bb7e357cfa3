//! Structs with deku's derives, with `#[layout]` and without.

use std::{hint::black_box, io::Cursor};

use deku::prelude::*;
use rift_messages::{Packet, layout};
use rift_peers::stopwatch::race;

use crate::{
    codec::{decoding, encoding},
    float, heading,
    mix::{BUILD, Packets},
};

const COUNT: usize = 2000;
/// A command and a net id.
const HEADER: [u8; 5] = [7, 1, 0, 0, 64];

#[layout]
#[derive(DekuRead, DekuWrite)]
struct Point {
    x: i16,
    z: i16,
}

#[derive(Debug, Default, PartialEq, DekuRead, DekuWrite)]
struct PlainPoint {
    x: i16,
    z: i16,
}

/// The struct of a row, whose list has entries of `$entry`.
macro_rules! declare {
    ($(#[$attr:meta])? $name:ident, $entry:ty) => {
        $(#[$attr])?
        #[derive(DekuRead, DekuWrite)]
        struct $name {
            #[deku(endian = "big")]
            amount: u16,
            unit: u32,
            kind: u8,
            len: u8,
            #[deku(count = "len")]
            entries: Vec<$entry>,
        }
    };
}

declare!(
    #[layout(command = 7)]
    Numbers,
    u32
);
declare!(
    #[layout(command = 7)]
    Records,
    Point
);
declare!(
    #[layout(command = 7)]
    Foreign,
    PlainPoint
);
declare!(PlainNumbers, u32);
declare!(PlainRecords, PlainPoint);

pub fn run() {
    heading(&["A list of", "decode, ns", "speed against deku", "encode, ns", "speed against deku"]);
    row::<Numbers, PlainNumbers>("numbers");
    row::<Records, PlainRecords>("records with `#[layout]`");
    row::<Foreign, PlainRecords>("a plain deku type");
}

/// Seven bytes, a count, and that many entries of four bytes.
fn body(rng: &mut fastrand::Rng) -> Vec<u8> {
    let count = rng.u8(..8);
    let mut body = vec![0; 8 + 4 * usize::from(count)];
    rng.fill(&mut body);
    body[7] = count;
    body
}

fn row<Ours: Packet, Plain: for<'a> DekuContainerRead<'a> + DekuWriter>(name: &str) {
    let (mut rng, build) = (fastrand::Rng::with_seed(7), black_box(BUILD));
    let bodies: Packets = (0..COUNT).map(|_| body(&mut rng)).collect();
    let packets: Packets = bodies.iter().map(|body| [&HEADER, body].concat()).collect();
    let decode = |packet: &[u8]| Ours::decode(packet, build).unwrap();
    let read = |body: &[u8]| Plain::from_bytes((body, 0)).unwrap().1;
    let ours: Vec<_> = packets.iter().map(decode).collect();
    let plain: Vec<_> = bodies.iter().map(read).collect();
    assert!(ours.iter().zip(packets.iter()).all(|(it, sent)| it.encode(build).unwrap() == sent));

    let [decode, read, encode, write] = race([
        &mut decoding(&packets, decode),
        &mut decoding(&bodies, read),
        &mut encoding(&ours, |it, bytes| it.encode_into(build, bytes)),
        &mut encoding(&plain, |it, bytes| it.to_writer(&mut Writer::new(Cursor::new(bytes)), ())),
    ])
    .map(|time| time / float(COUNT));
    let [reading, writing] = [read / decode, write / encode];
    println!("| {name} | {decode:.0} | {reading:.2}x | {encode:.0} | {writing:.2}x |");
}
