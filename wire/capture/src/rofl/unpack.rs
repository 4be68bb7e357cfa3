//! Deciphering and inflating entries.

use std::{mem, vec};

use flate2::{Decompress, FlushDecompress, Status};
use rift_enet::Cipher;

use super::{
    blocks::{Blocks, Buffers, HEADROOM, Trust},
    table::{Entry, Step, Table},
};
use crate::{
    error::{Error, Flaw},
    limits::{MAX_ENTRY, MAX_INFLATION},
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

pub(super) struct Unpacker {
    /// All that follows the table.
    data: Vec<u8>,
    table: Table,
    cipher: Cipher,
    steps: vec::IntoIter<Step>,
    deciphered: Vec<u8>,
    /// How many more bytes may be deciphered or inflated.
    budget: usize,
    /// Whether the last entry reached past the end of the file, and whether any has.
    is_at_cut: bool,
    has_met_cut: bool,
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
    pub(super) fn new(data: Vec<u8>, table: Table, cipher: Cipher, steps: Vec<Step>) -> Self {
        let budget = data.len().saturating_mul(MAX_INFLATION).saturating_add(2 * MAX_ENTRY);
        let (steps, deciphered) = (steps.into_iter(), Vec::new());
        Self {
            data,
            table,
            cipher,
            steps,
            deciphered,
            budget,
            is_at_cut: false,
            has_met_cut: false,
        }
    }

    /// How many bytes there are to unpack.
    pub(super) fn len(&self) -> usize {
        self.data.len()
    }

    /// Unpacks the next entry into `buffers`, whose content does not matter.
    pub(super) fn next(&mut self, buffers: Buffers) -> Option<Result<Unpacked, Error>> {
        while let Some(step) = self.steps.next() {
            match step {
                // Of several entries in a row that lie past the file's end, only the first is
                // reported.
                Step::Read(entry) if self.is_at_cut && entry.range().start >= self.data.len() => {}
                Step::Read(entry) | Step::Compare { again: entry, .. } if self.budget == 0 => {
                    self.steps = vec::IntoIter::default();
                    return Some(Err(Flaw::TooInflated.at(entry.place(0))));
                }
                Step::Read(entry) if entry.size == 0 => {
                    return Some(Err(Flaw::BadEntry("it gives this no data").at(entry.place(0))));
                }
                Step::Read(entry) => return Some(Ok(self.unpack(entry, buffers))),
                Step::Compare { first, again } => return Some(Err(self.compare(first, again))),
                Step::Say(error) => return Some(Err(error)),
            }
        }
        // The file may be cut off among entries that were not asked for.
        if mem::replace(&mut self.has_met_cut, true) {
            return None;
        }
        let lost = self.table.entries().filter(|entry| entry.range().end > self.data.len());
        let entry = lost.min_by_key(|entry| entry.range().start)?;
        Some(Err(self.overrun().at(entry.place(0))))
    }

    /// Why an entry reaches past the end of the file.
    fn overrun(&self) -> Flaw {
        match self.table.end() + self.data.len() {
            len if len == self.table.file_len => {
                Flaw::BadEntry("it puts this past the end of the file")
            }
            len => Flaw::CutOff(len as u64),
        }
    }

    fn compare(&mut self, first: Entry, again: Entry) -> Error {
        let data = self.data.get(again.range());
        self.budget = self.budget.saturating_sub(data.map_or(0, <[u8]>::len));
        let flaw = if again.size == 0 || data == self.data.get(first.range()) {
            Flaw::RepeatedEntry
        } else {
            Flaw::BadEntry("it lists this id again with other data, which is not read")
        };
        flaw.at(again.place(0))
    }

    fn unpack(&mut self, entry: Entry, mut buffers: Buffers) -> Unpacked {
        let range = entry.range();
        let stored = self.data.get(range.start..range.end.min(self.data.len())).unwrap_or_default();
        let cut = (stored.len() < range.len()).then(|| self.overrun());
        self.is_at_cut = matches!(cut, Some(Flaw::CutOff(_)));
        self.has_met_cut |= cut.is_some();
        self.deciphered.clear();
        let whole_blocks = stored.len().min(MAX_ENTRY) / Cipher::BLOCK * Cipher::BLOCK;
        self.deciphered.extend_from_slice(&stored[..whole_blocks]);
        self.cipher.decipher(&mut self.deciphered);

        let (len, stop) = inflate(&self.deciphered, &mut buffers.bytes);
        self.budget = self.budget.saturating_sub(self.deciphered.len() + len);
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
