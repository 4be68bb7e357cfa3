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

/// A row for a struct of these fields. `Entry` is `$ours` with the attribute, and `$plain` without.
macro_rules! row {
    ($name:literal, $ours:ty, $plain:ty, $body:expr, { $($fields:tt)* }) => {{
        let bodies: Packets = (0..COUNT).map(|seed| $body(&mut fastrand::Rng::with_seed(seed as u64))).collect();
        let packets: Packets = bodies.iter().map(|body| [&HEADER, body].concat()).collect();
        let (decode, encode) = {
            #[allow(dead_code, reason = "not every row has entries")]
            type Entry = $ours;
            #[layout(command = 7)]
            #[derive(DekuRead, DekuWrite)]
            struct Ours { $($fields)* }
            (|packet: &[u8]| Ours::decode(packet, black_box(BUILD)).unwrap(), |it: &Ours, bytes: &mut Vec<u8>| it.encode_into(BUILD, bytes))
        };
        let (read, write) = {
            #[allow(dead_code, reason = "not every row has entries")]
            type Entry = $plain;
            #[derive(DekuRead, DekuWrite)]
            struct Plain { $($fields)* }
            (|body: &[u8]| Plain::try_from(body).unwrap(), |it: &Plain, bytes: &mut Vec<u8>| it.to_writer(&mut Writer::new(Cursor::new(bytes)), ()))
        };
        let (ours, plain): (Vec<_>, Vec<_>) = (packets.iter().map(decode).collect(), bodies.iter().map(read).collect());
        let [a, b, c, d] = race([
            &mut decoding(&packets, decode),
            &mut decoding(&bodies, read),
            &mut encoding(&ours, encode),
            &mut encoding(&plain, write),
        ]);
        let each = |time: f64| time / float(COUNT);
        println!("| {} | {:.0} | {:.2}x | {:.0} | {:.2}x |", $name, each(a), b / a, each(c), d / c);
    }};
}

/// Seven bytes, a count, and that many entries of four bytes.
fn body(rng: &mut fastrand::Rng) -> Vec<u8> {
    let count = rng.u8(..8);
    let mut body = vec![0; 8 + 4 * usize::from(count)];
    rng.fill(&mut body);
    body[7] = count;
    body
}

pub fn run() {
    heading(&["Fields", "decode, ns", "speed against deku", "encode, ns", "speed against deku"]);
    row!("numbers, and a counted list of them", u32, u32, body, {
        #[deku(endian = "big")] amount: u16, unit: u32, kind: u8, len: u8,
        #[deku(count = "len")] entries: Vec<u32>,
    });
    row!("with a list of records", Point, PlainPoint, body, {
        #[deku(endian = "big")] amount: u16, unit: u32, kind: u8, len: u8,
        #[deku(count = "len")] entries: Vec<Entry>,
    });
    row!("with a list of a plain deku type", PlainPoint, PlainPoint, body, {
        #[deku(endian = "big")] amount: u16, unit: u32, kind: u8, len: u8,
        #[deku(count = "len")] entries: Vec<Entry>,
    });
}
