//! A writer of `.rofl` replays, which shares no code with the reader.
#![expect(clippy::cast_possible_truncation, reason = "tests keep within each field's width")]

use std::io::Write;

use base64::prelude::*;
use blowfish::{
    Blowfish,
    cipher::{Block, BlockCipherEncrypt, KeyInit},
};
use flate2::{Compression, write::GzEncoder};

const KEY: &[u8] = b"sixteen byte key";

/// A replay being put together.
#[derive(Clone, Debug)]
pub struct Replay {
    /// The id that the key is enciphered under.
    pub game_id: u64,
    /// The metadata's text.
    pub metadata: String,
    /// The table of entries.
    pub rows: Vec<Row>,
    /// What follows the table.
    pub data: Vec<u8>,
}

/// An entry in the table.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// Its id.
    pub id: u32,
    /// 1 for a chunk, 2 for a keyframe.
    pub kind: u8,
    /// The size of its data.
    pub size: u32,
    /// The chunk that continues from a keyframe.
    pub next_chunk: u32,
    /// Where its data starts.
    pub offset: u32,
}

impl Replay {
    /// A replay of `version` on the first map, without entries.
    #[must_use]
    pub fn new(version: &str) -> Self {
        let metadata = format!(r#"{{"gameVersion": "{version}", "mapId": 1}}"#);
        Self { game_id: 10_000_001, metadata, rows: Vec::new(), data: Vec::new() }
    }

    /// Adds a chunk that holds these [`blocks`].
    #[must_use]
    pub fn chunk(self, id: u32, blocks: &[u8]) -> Self {
        self.packed_chunk(id, gzip(blocks))
    }

    /// Adds a keyframe that holds these [`blocks`].
    #[must_use]
    pub fn keyframe(self, id: u32, next_chunk: u32, blocks: &[u8]) -> Self {
        self.entry(id, 2, next_chunk, gzip(blocks))
    }

    /// Adds a chunk that deciphers to `packed`, which should be [`gzip`].
    #[must_use]
    pub fn packed_chunk(self, id: u32, packed: Vec<u8>) -> Self {
        self.entry(id, 1, 0, packed)
    }

    fn entry(mut self, id: u32, kind: u8, next_chunk: u32, packed: Vec<u8>) -> Self {
        let data = encipher(KEY, packed);
        let (size, offset) = (data.len() as u32, self.data.len() as u32);
        self.rows.push(Row { id, kind, size, next_chunk, offset });
        self.data.extend(data);
        self
    }

    /// The file.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let words = |words: &[usize]| -> Vec<u8> {
            words.iter().flat_map(|word| (*word as u32).to_le_bytes()).collect()
        };
        let id = self.game_id.to_string().into_bytes();
        let id = if id.len() < 4 { id.repeat(4) } else { id };
        let word = BASE64_STANDARD.encode(encipher(&id, KEY.into()));
        let keyframes = self.rows.iter().filter(|row| row.kind == 2).count();
        let payload = [
            &self.game_id.to_le_bytes()[..],
            &words(&[0, keyframes, self.rows.len() - keyframes, 1, 3, 60_000]),
            &(word.len() as u16).to_le_bytes(),
            word.as_bytes(),
        ]
        .concat();
        let mut table = Vec::new();
        for Row { id, kind, size, next_chunk, offset } in &self.rows {
            table.extend(id.to_le_bytes());
            table.push(*kind);
            table.extend([size, next_chunk, offset].iter().flat_map(|it| it.to_le_bytes()));
        }
        let payload_at = 288 + self.metadata.len();
        let table_at = payload_at + payload.len();
        let len = table_at + table.len() + self.data.len();
        let numbers = words(&[len, 288, self.metadata.len(), payload_at, payload.len(), table_at]);
        let head = [&b"RIOT\0\0"[..], &[0; 256], &288_u16.to_le_bytes(), &numbers].concat();
        [&head[..], self.metadata.as_bytes(), &payload, &table, &self.data].concat()
    }
}

/// The content of an entry, from each packet's time in seconds, channel and bytes. It shortens
/// every part of a block's header but the time.
///
/// # Panics
/// If a packet is shorter than a command and a net id.
#[must_use]
pub fn blocks<B: AsRef<[u8]>>(packets: impl IntoIterator<Item = (f32, u8, B)>) -> Vec<u8> {
    let (mut bytes, mut last_command, mut last_id) = (Vec::new(), 0, 0_u32);
    for (time, channel, packet) in packets {
        let (&[command, id @ ..], content) = packet.as_ref().split_first_chunk::<5>().unwrap();
        let step = i8::try_from(u32::from_le_bytes(id).wrapping_sub(last_id).cast_signed()).ok();
        let (is_short, is_same) = (content.len() < 256, command == last_command);
        bytes.push(
            channel
                | u8::from(is_short) << 4
                | u8::from(step.is_some()) << 5
                | u8::from(is_same) << 6,
        );
        bytes.extend(time.to_le_bytes());
        bytes.extend(&(content.len() as u32).to_le_bytes()[..if is_short { 1 } else { 4 }]);
        bytes.extend((!is_same).then_some(command));
        bytes.extend(step.map_or(id.into(), |step| vec![step.cast_unsigned()]));
        bytes.extend(content);
        (last_command, last_id) = (command, u32::from_le_bytes(id));
    }
    bytes
}

/// `bytes` as a gzip file.
///
/// # Panics
/// Never: it writes to memory.
#[must_use]
pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(2));
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn encipher(key: &[u8], mut bytes: Vec<u8>) -> Vec<u8> {
    let padding = 8 - bytes.len() % 8;
    bytes.resize(bytes.len() + padding, padding as u8);
    let cipher: Blowfish = Blowfish::new_from_slice(key).unwrap();
    cipher.encrypt_blocks(Block::<Blowfish>::slice_as_chunks_mut(&mut bytes).0);
    bytes
}
