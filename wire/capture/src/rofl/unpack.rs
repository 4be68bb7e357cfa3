//! Deciphering and inflating entries.

use flate2::{Decompress, FlushDecompress, Status};
use rift_enet::Cipher;

use super::{
    blocks::{Blocks, Buffers, HEADROOM, Trust},
    fetch::Stored,
    table::Entry,
};
use crate::{
    error::{Error, Flaw},
    limits::MAX_ENTRY,
};

/// The largest window of deflate, in bits.
const WINDOW: u8 = 15;
/// How each member of a gzip file starts.
const MEMBER: &[u8] = b"\x1f\x8b";

/// As much of an entry as could be inflated.
pub(super) struct Unpacked {
    pub entry: Entry,
    pub blocks: Blocks,
    /// Why the blocks cannot be trusted, or are not all that there should be.
    pub damage: Option<Error>,
    /// Why they stop early.
    pub cut: Option<Error>,
}

#[derive(Clone)]
pub(super) struct Unpacker {
    cipher: Cipher,
    /// How many bytes it has deciphered and inflated; `None` once that was more than allowed.
    work: Option<usize>,
}

/// Why inflating stopped early.
enum Stop {
    OutOfInput,
    OutOfRoom,
    /// What follows is neither gzip nor padding.
    Surplus,
    Damaged(String),
}

impl Unpacker {
    pub(super) fn new(cipher: Cipher) -> Self {
        Self { cipher, work: Some(0) }
    }

    /// Unpacks an entry into `buffers`, whose content does not matter, or passes an error on. It
    /// gives `None` after the error that the replay inflates too much.
    pub(super) fn next(
        &mut self,
        stored: Result<Stored, Error>,
        buffers: Buffers,
    ) -> Option<Result<Unpacked, Error>> {
        let work = self.work?;
        Some(match stored {
            Ok(stored) if work >= stored.allowance => {
                self.work = None;
                Err(Flaw::TooInflated.at(stored.entry.place(0)))
            }
            stored => stored.map(|stored| self.unpack(stored, buffers)),
        })
    }

    fn unpack(&mut self, stored: Stored, mut buffers: Buffers) -> Unpacked {
        let Stored { entry, mut bytes, cut, .. } = stored;
        bytes.truncate(bytes.len() / Cipher::BLOCK * Cipher::BLOCK);
        self.cipher.decipher(&mut bytes);

        let (len, stop) = inflate(&bytes, &mut buffers.bytes);
        self.work = self.work.map(|work| work.saturating_add(bytes.len() + len));
        buffers.stored = bytes;
        let damaged = |cause| (len, Trust::Damaged, Some(Flaw::DamagedEntry(cause)));
        let (len, trust, damage) = match stop {
            None if len == 0 => (len, Trust::Whole, Some(Flaw::NoPackets)),
            Some(Stop::Surplus) if cut.is_none() => {
                (len, Trust::Whole, Some(Flaw::DamagedEntry("more follows its end".into())))
            }
            None | Some(Stop::Surplus) => (len, Trust::Whole, None),
            Some(Stop::OutOfInput) if cut.is_some() => (len, Trust::Cut, None),
            Some(Stop::OutOfInput) => damaged("it ends too soon".into()),
            Some(Stop::Damaged(cause)) => damaged(cause),
            Some(Stop::OutOfRoom) => (0, Trust::Damaged, Some(Flaw::EntryTooLong)),
        };
        let [damage, cut] = [damage, cut].map(|flaw| flaw.map(|flaw| flaw.at(entry.place(0))));
        Unpacked { entry, blocks: Blocks::new(entry, buffers, len, trust), damage, cut }
    }
}

/// Inflates into `buffer` after its [`HEADROOM`], and says how many bytes came. The buffer only
/// ever grows, so that it is zeroed once.
fn inflate(mut gzip: &[u8], buffer: &mut Vec<u8>) -> (usize, Option<Stop>) {
    let mut inflater = Decompress::new_gzip(WINDOW);
    let count = |from: u64, to: u64| usize::try_from(to - from).unwrap_or(usize::MAX);
    let (mut len, mut room) = (0, gzip.len() * 4);
    loop {
        let (read, written) = (inflater.total_in(), inflater.total_out());
        buffer.resize(buffer.len().max(HEADROOM + room.clamp(1, MAX_ENTRY + 1)), 0);
        let status =
            inflater.decompress(gzip, &mut buffer[HEADROOM + len..], FlushDecompress::None);
        gzip = &gzip[count(read, inflater.total_in())..];
        len += count(written, inflater.total_out());
        let stop = match status {
            _ if len > MAX_ENTRY => Stop::OutOfRoom,
            Ok(Status::StreamEnd) if gzip.starts_with(MEMBER) => {
                inflater = Decompress::new_gzip(WINDOW);
                continue;
            }
            // Gzip marks its own end, so the cipher's padding is never looked at.
            Ok(Status::StreamEnd) if gzip.len() <= Cipher::BLOCK => return (len, None),
            Ok(Status::StreamEnd) => Stop::Surplus,
            Ok(_) if HEADROOM + len < buffer.len() => Stop::OutOfInput,
            Ok(_) => {
                room = len * 2;
                continue;
            }
            Err(error) => Stop::Damaged(error.message().unwrap_or("it does not inflate").into()),
        };
        return (len, Some(stop));
    }
}
