//! All of a replay that comes before its entries' data.

use std::{io::Read, time::Duration};

use rift_enet::Cipher;

use super::{
    key,
    metadata::Metadata,
    table::{ROW, Table},
};
use crate::{
    error::{Error, Flaw},
    limits::{MAX_ENTRIES, MAX_LINE},
    place::Place,
};

const MAGIC: &[u8] = b"RIOT\0\0";
/// Where the fixed header has its numbers, after the signature, and where it ends.
const FILE_LENGTH: usize = 264;
const METADATA_OFFSET: usize = 268;
const METADATA_SIZE: usize = 272;
const PAYLOAD_OFFSET: usize = 276;
const TABLE_OFFSET: usize = 284;
const FIXED: usize = 288;
/// The same within the payload header. The game's id is first, and the key word last.
const LENGTH: usize = 8;
const KEYFRAMES: usize = 12;
const CHUNKS: usize = 16;
const WORD_SIZE: usize = 32;
const WORD: usize = 34;

pub(super) struct Header {
    pub metadata: Metadata,
    /// What is wrong and does not keep the entries from being read.
    pub flaws: Vec<Error>,
    pub cipher: Cipher,
    pub table: Table,
}

impl Header {
    pub(super) fn read(reader: &mut dyn Read) -> Result<Self, Error> {
        let mut start = Start { reader, bytes: Vec::new() };
        if start.get(0, MAGIC.len())? != MAGIC {
            return Err(bad(0, "it does not start with RIOT"));
        }
        start.get(0, FIXED)?;
        let table_offset = start.offset(TABLE_OFFSET)?;
        let payload = start.offset(PAYLOAD_OFFSET)?;

        // A replay of a later patch is named as such, whatever its other parts are like.
        let mut flaws = Vec::new();
        let (offset, size) = (start.number(METADATA_OFFSET)?, start.number(METADATA_SIZE)?);
        let parsed = if offset.saturating_add(size) <= table_offset.max(payload) {
            Metadata::parse(start.get(offset, size)?)
        } else {
            Err(Flaw::BadMetadata("the header puts it past the entries".into()))
        };
        let mut metadata = match parsed {
            Ok(metadata) => metadata,
            Err(foreign @ Flaw::Foreign(_)) => return Err(foreign.into()),
            Err(flaw) => {
                flaws.push(flaw.at(Place::Byte(offset as u64)));
                Metadata::default()
            }
        };

        let game_id = u64::from_le_bytes(start.array(payload)?);
        let length = Duration::from_millis(start.number(payload + LENGTH)? as u64);
        metadata.game_id = Some(game_id);
        metadata.length = metadata.length.or(Some(length).filter(|it| !it.is_zero()));
        let word_size = u16::from_le_bytes(start.array(payload + WORD_SIZE)?);
        let cipher = key::cipher(game_id, start.get(payload + WORD, word_size.into())?)
            .ok_or_else(|| bad(payload + WORD, "the game's id does not decipher the key"))?;

        let rows =
            start.number(payload + KEYFRAMES)?.saturating_add(start.number(payload + CHUNKS)?);
        if rows > MAX_ENTRIES {
            return Err(Flaw::ReplayTooLong.at(Place::Byte((payload + KEYFRAMES) as u64)));
        }
        let table = Table {
            rows: start.get(table_offset, rows * ROW)?.to_vec(),
            offset: table_offset,
            file_len: start.number(FILE_LENGTH)?,
        };
        if start.bytes.len() > table.end() {
            return Err(bad(TABLE_OFFSET, "its parts overlap the entries"));
        }
        Ok(Self { metadata, flaws, cipher, table })
    }
}

fn bad(offset: usize, cause: &'static str) -> Error {
    Flaw::BadHeader(cause).at(Place::Byte(offset as u64))
}

/// The start of the file, read only as far as it has been asked for.
struct Start<'a> {
    reader: &'a mut dyn Read,
    bytes: Vec<u8>,
}

impl Start<'_> {
    fn get(&mut self, offset: usize, len: usize) -> Result<&[u8], Error> {
        let lacking = (offset + len).saturating_sub(self.bytes.len());
        let outcome = self.reader.take(lacking as u64).read_to_end(&mut self.bytes);
        let end = self.bytes.len() as u64;
        outcome.map_err(|error| Flaw::Unreadable(error).at(Place::Byte(end)))?;
        self.bytes.get(offset..offset + len).ok_or_else(|| Flaw::CutHeader.at(Place::Byte(end)))
    }

    fn array<const N: usize>(&mut self, offset: usize) -> Result<[u8; N], Error> {
        self.get(offset, N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    fn number(&mut self, offset: usize) -> Result<usize, Error> {
        self.array(offset).map(|bytes| u32::from_le_bytes(bytes) as usize)
    }

    /// A number that is the offset of another part of the header.
    fn offset(&mut self, at: usize) -> Result<usize, Error> {
        let offset = self.number(at)?;
        if (FIXED..=MAX_LINE).contains(&offset) {
            Ok(offset)
        } else {
            Err(bad(at, "an offset is out of range"))
        }
    }
}
