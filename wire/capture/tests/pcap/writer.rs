//! Writing captures, and reading them back.

use std::io::Read;

use etherparse::PacketBuilder;
use rift_capture::{Key, Options};

pub const KEY: &str = "AAECAwQFBgcICQoLDA0ODw==";
pub const RAW: u32 = 101;

/// The IP packet of a server's reliable payload of 200 bytes, which starts with its `number`.
pub fn packet(number: u8, is_v6: bool) -> Vec<u8> {
    let mut payload = vec![0; 200];
    payload.iter_mut().step_by(8).for_each(|byte| *byte = number);
    KEY.parse::<Key>().unwrap().readings()[0].encipher(&mut payload);
    let datagram = [&[0x29, 0x80, 0, number, 0x86, 3, 0, number, 0, 200], &payload[..]].concat();
    let ip = if is_v6 {
        PacketBuilder::ipv6([1; 16], [2; 16], 64)
    } else {
        PacketBuilder::ipv4([192, 0, 2, 1], [192, 0, 2, 2], 64)
    };
    let mut packet = Vec::new();
    ip.udp(5119, 50_000).write(&mut packet, &datagram).unwrap();
    packet
}

/// A byte order.
#[derive(Clone, Copy)]
pub enum Order {
    Little,
    Big,
}

impl Order {
    /// Each number in as many bytes as it is paired with.
    pub fn numbers(self, numbers: &[(u64, usize)]) -> Vec<u8> {
        let bytes = |(number, len): &(u64, usize)| match self {
            Self::Little => number.to_le_bytes()[..*len].to_vec(),
            Self::Big => number.to_be_bytes()[8 - len..].to_vec(),
        };
        numbers.iter().flat_map(bytes).collect()
    }

    pub fn words(self, words: &[u64]) -> Vec<u8> {
        words.iter().flat_map(|word| self.numbers(&[(*word, 4)])).collect()
    }

    /// A pcap file, with a frame every 1000 ticks.
    pub fn pcap(self, magic: u64, link: u32, frames: &[Vec<u8>]) -> Vec<u8> {
        let mut file =
            self.numbers(&[(magic, 4), (2, 2), (4, 2), (0, 8), (65535, 4), (link.into(), 4)]);
        for (number, frame) in (0..).zip(frames) {
            file.extend(self.words(&[9, number * 1000, frame.len() as u64, frame.len() as u64]));
            file.extend(frame);
        }
        file
    }

    pub fn block(self, kind: u64, head: &[u8], data: &[u8]) -> Vec<u8> {
        let mut body = [head, data].concat();
        body.resize(body.len().next_multiple_of(4), 0);
        let len = body.len() as u64 + 12;
        [self.words(&[kind, len]), body, self.words(&[len])].concat()
    }

    pub fn section(self) -> Vec<u8> {
        self.block(
            0x0a0d_0d0a,
            &self.numbers(&[(0x1a2b_3c4d, 4), (1, 2), (0, 2), (u64::MAX, 8)]),
            &[],
        )
    }

    pub fn interface(self, link: u32, resolution: u8, offset: i64) -> Vec<u8> {
        let head = self.numbers(&[
            (link.into(), 2),
            (0, 2),
            (0, 4),
            (9, 2),
            (1, 2),
            (resolution.into(), 1),
            (0, 3),
        ]);
        self.block(1, &head, &self.numbers(&[(14, 2), (8, 2), (offset.cast_unsigned(), 8), (0, 4)]))
    }

    pub fn enhanced(self, interface: u64, ticks: u64, frame: &[u8]) -> Vec<u8> {
        let len = frame.len() as u64;
        self.block(6, &self.words(&[interface, ticks >> 32, ticks, len, len]), frame)
    }
}

pub fn pcap(link: u32, frames: &[Vec<u8>]) -> Vec<u8> {
    Order::Little.pcap(0xa1b2_c3d4, link, frames)
}

/// Each payload's first byte and its milliseconds, as `1@0.5`, and each error's text.
pub fn read(file: impl Read) -> Vec<String> {
    let mut capture = match Options::new().key(KEY.parse().unwrap()).read(file) {
        Ok(capture) => capture,
        Err(error) => return vec![error.to_string()],
    };
    let mut items = Vec::new();
    while let Some(item) = capture.next_payload() {
        items.push(match item {
            Ok(payload) => format!(
                "{}@{}",
                payload.bytes.first().unwrap_or(&0),
                payload.envelope().time.unwrap()
            ),
            Err(error) => error.to_string(),
        });
    }
    items
}
