//! Writers for the file formats that the tool reads, from the protocol's description alone.
#![expect(clippy::cast_possible_truncation, reason = "tests keep within each field's width")]

use base64::prelude::*;
use blowfish::{
    Blowfish,
    cipher::{Block, BlockCipherEncrypt, KeyInit},
};
use etherparse::PacketBuilder;
use rift_messages::{Build, Sender, builds};

/// The key of every [`Match`], as the client is given it.
pub const KEY: &str = "AAECAwQFBgcICQoLDA0ODw==";

/// One record of a replay.
#[must_use]
pub fn rlp_record(time: f64, channel: u8, bytes: &[u8]) -> String {
    format!(
        r#"{{"Time": {time:?}, "Bytes": "{}", "Channel": {channel}, "Flags": 128}}"#,
        BASE64_STANDARD.encode(bytes)
    )
}

/// An ENet connection, as IP packets in the order they were sent.
pub struct Match {
    /// Each IP packet. Tests drop, repeat and reorder them.
    pub frames: Vec<Vec<u8>>,
    /// The client's port.
    pub port: u16,
    build: Build,
    cipher: Blowfish,
    sequences: [[u16; 8]; 2],
}

impl Match {
    /// A connection that has shaken hands, in two frames.
    #[must_use]
    pub fn new(build: Build, port: u16) -> Self {
        let cipher = Blowfish::new_from_slice(&BASE64_STANDARD.decode(KEY).unwrap()).unwrap();
        let mut this = Self { frames: Vec::new(), port, build, cipher, sequences: [[0; 8]; 2] };
        this.command(Sender::Client, &[&[0x82, 0xff, 0, 1][..], &[0; 36]].concat());
        this.command(Sender::Server, &[&[0x83, 0xff, 0, 1][..], &[0; 32]].concat());
        this
    }

    /// Sends a payload reliably, in fragments of at most `mtu` bytes.
    pub fn reliable(&mut self, sender: Sender, channel: u8, payload: &[u8], mtu: usize) {
        let (payload, mut first) = (self.enciphered(payload), None);
        let pieces: Vec<_> = payload.chunks(mtu).collect();
        for (number, piece) in pieces.iter().enumerate() {
            let sequence = &mut self.sequences[sender as usize][usize::from(channel)];
            *sequence = sequence.wrapping_add(1);
            let (sequence, len) = (sequence.to_be_bytes(), (piece.len() as u16).to_be_bytes());
            let head = if pieces.len() == 1 {
                [[0x86, channel], sequence, len].concat()
            } else {
                let longs = [pieces.len(), number, payload.len(), number * mtu]
                    .map(|long| (long as u32).to_be_bytes());
                [
                    [[0x88, channel], sequence, *first.get_or_insert(sequence), len].concat(),
                    longs.concat(),
                ]
                .concat()
            };
            self.command(sender, &[&head, *piece].concat());
        }
    }

    /// Sends a payload unreliably.
    pub fn unreliable(&mut self, sender: Sender, channel: u8, payload: &[u8]) {
        let sequence = self.sequences[sender as usize][usize::from(channel)];
        let numbers =
            [sequence, self.frames.len() as u16, payload.len() as u16].map(u16::to_be_bytes);
        self.command(
            sender,
            &[vec![7, channel], numbers.concat(), self.enciphered(payload)].concat(),
        );
    }

    fn enciphered(&self, payload: &[u8]) -> Vec<u8> {
        let mut payload = payload.to_vec();
        self.cipher.encrypt_blocks(Block::<Blowfish>::slice_as_chunks_mut(&mut payload).0);
        payload
    }

    /// Every other datagram has a sent time.
    fn command(&mut self, sender: Sender, command: &[u8]) {
        let (flag, time) =
            if self.frames.len().is_multiple_of(2) { (0x80, &[0, 40][..]) } else { (0, &[][..]) };
        let header = match self.build {
            build if builds!("..3.03").contains(build) => vec![0x29, 0, 0, 0, flag, 0],
            build if builds!("4.20").contains(build) => vec![0x28, 0x68, 0xbd, 0xeb, 0x29, flag],
            _ => vec![0x29, flag],
        };
        let ports = if sender == Sender::Server { [5119, self.port] } else { [self.port, 5119] };
        self.frames.push(udp(ports, &[&header, time, command].concat()));
    }
}

/// An IP packet between two ports of one host.
#[must_use]
pub fn udp([from, to]: [u16; 2], payload: &[u8]) -> Vec<u8> {
    let mut packet = Vec::new();
    PacketBuilder::ipv4([192, 0, 2, 1], [192, 0, 2, 1], 64)
        .udp(from, to)
        .write(&mut packet, payload)
        .unwrap();
    packet
}

/// Each link type, with what it puts before an IPv4 packet.
pub const LINKS: [(u32, &[u8]); 5] = [
    (1, &[2, 0, 0, 0, 0, 1, 2, 0, 0, 0, 0, 2, 8, 0]),
    (0, &[2, 0, 0, 0]),
    (113, &[0, 0, 3, 4, 0, 6, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0]),
    (276, &[8, 0, 0, 0, 0, 0, 0, 1, 3, 4, 0, 6, 0, 0, 0, 0, 0, 0, 0, 0]),
    (101, &[]),
];

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A pcap file, with a frame every 10 ms.
#[must_use]
pub fn pcap((link, prefix): (u32, &[u8]), frames: &[Vec<u8>]) -> Vec<u8> {
    let mut file = words(&[0xa1b2_c3d4, 0x0004_0002, 0, 0, 65535, link]);
    for (number, frame) in (0..).zip(frames) {
        let len = (prefix.len() + frame.len()) as u32;
        file.extend(
            [&words(&[1000 + number / 100, number % 100 * 10_000, len, len]), prefix, frame]
                .concat(),
        );
    }
    file
}

/// The same as a pcapng file.
#[must_use]
pub fn pcapng((link, prefix): (u32, &[u8]), frames: &[Vec<u8>]) -> Vec<u8> {
    let block = |kind, mut body: Vec<u8>| {
        body.resize(body.len().next_multiple_of(4), 0);
        let len = body.len() as u32 + 12;
        [words(&[kind, len]), body, words(&[len])].concat()
    };
    let mut file = block(0x0a0d_0d0a, words(&[0x1a2b_3c4d, 1, u32::MAX, u32::MAX]));
    file.extend(block(1, words(&[link, 65535])));
    for (number, frame) in (0..).zip(frames) {
        let len = (prefix.len() + frame.len()) as u32;
        file.extend(block(6, [&words(&[0, 7, number * 10_000, len, len]), prefix, frame].concat()));
    }
    file
}
