//! Deciphering and inflating entries.

use std::vec;

use flate2::{Decompress, FlushDecompress, Status};

use super::{
    blocks::{Blocks, HEADROOM},
    cipher::{BLOCK, Cipher},
    table::{Entry, Step},
};
use crate::{
    error::{Error, Flaw},
    limits::{MAX_ENTRY, MAX_INFLATION},
};

/// The largest window of deflate, in bits.
const WINDOW: u8 = 15;

/// As much of an entry as could be inflated.
pub(super) struct Unpacked {
    pub entry: Entry,
    pub blocks: Blocks,
    /// Why the blocks cannot be trusted.
    pub damage: Option<Error>,
    /// Why they stop early.
    pub cut: Option<Error>,
}

pub(super) struct Unpacker {
    /// All that follows the table, and its offset in the file.
    data: Vec<u8>,
    start: u64,
    cipher: Cipher,
    steps: vec::IntoIter<Step>,
    deciphered: Vec<u8>,
    /// How many more bytes may be deciphered or inflated.
    budget: usize,
    has_said_cut: bool,
}

/// Why inflating stopped early.
enum Stop {
    OutOfInput,
    OutOfRoom,
    Damaged(String),
}

impl Unpacker {
    pub(super) fn new(data: Vec<u8>, start: u64, cipher: Cipher, steps: Vec<Step>) -> Self {
        let budget = data.len().saturating_mul(MAX_INFLATION).saturating_add(2 * MAX_ENTRY);
        let steps = steps.into_iter();
        Self { data, start, cipher, steps, deciphered: Vec::new(), budget, has_said_cut: false }
    }

    /// How many bytes there are to unpack.
    pub(super) fn len(&self) -> usize {
        self.data.len()
    }

    /// Unpacks the next entry into `buffer`, whose content does not matter.
    pub(super) fn next(&mut self, buffer: Vec<u8>) -> Option<Result<Unpacked, Error>> {
        loop {
            match self.steps.next()? {
                // One error stands for all that a cut took.
                Ok(entry) if self.has_said_cut && entry.range().start >= self.data.len() => {}
                Ok(entry) if self.budget == 0 => {
                    self.steps = vec::IntoIter::default();
                    return Some(Err(Flaw::TooInflated.at(entry.place(0))));
                }
                step => return Some(step.map(|entry| self.unpack(entry, buffer))),
            }
        }
    }

    fn unpack(&mut self, entry: Entry, mut buffer: Vec<u8>) -> Unpacked {
        let range = entry.range();
        let stored = self.data.get(range.start..range.end.min(self.data.len())).unwrap_or_default();
        let is_cut = stored.len() < range.len();
        self.deciphered.clear();
        self.deciphered.extend_from_slice(&stored[..stored.len().min(MAX_ENTRY) / BLOCK * BLOCK]);
        self.cipher.decipher(&mut self.deciphered);

        // Gzip marks its own end, so the padding after it is never looked at.
        let (len, stop) =
            if range.is_empty() { (0, None) } else { inflate(&self.deciphered, &mut buffer) };
        self.budget = self.budget.saturating_sub(self.deciphered.len() + len);
        let (damage, cut) = match stop {
            None => (None, None),
            Some(Stop::OutOfInput) if is_cut => {
                // A wrong offset in the table is no sign that the entries after it are lost.
                self.has_said_cut = true;
                (None, Some(Flaw::CutOff(self.start + self.data.len() as u64)))
            }
            Some(Stop::OutOfInput) => (Some(Flaw::DamagedEntry("it ends too soon".into())), None),
            Some(Stop::OutOfRoom) => (Some(Flaw::EntryTooLong), None),
            Some(Stop::Damaged(cause)) => (Some(Flaw::DamagedEntry(cause)), None),
        };
        let len = if matches!(damage, Some(Flaw::EntryTooLong)) { 0 } else { len };
        let blocks = Blocks::new(entry, buffer, len, damage.is_none() && cut.is_none());
        let [damage, cut] = [damage, cut].map(|flaw| flaw.map(|flaw| flaw.at(entry.place(0))));
        Unpacked { entry, blocks, damage, cut }
    }
}

/// Inflates into `buffer` after its [`HEADROOM`], and says how many bytes came. The buffer only
/// ever grows, so that it is zeroed once.
fn inflate(gzip: &[u8], buffer: &mut Vec<u8>) -> (usize, Option<Stop>) {
    let mut inflater = Decompress::new_gzip(WINDOW);
    let total = |count: u64| usize::try_from(count).unwrap_or(usize::MAX);
    let mut room = gzip.len() * 4;
    loop {
        let (read, len) = (total(inflater.total_in()), total(inflater.total_out()));
        buffer.resize(buffer.len().max(HEADROOM + room.clamp(1, MAX_ENTRY + 1)), 0);
        let status = inflater.decompress(
            &gzip[read..],
            &mut buffer[HEADROOM + len..],
            FlushDecompress::None,
        );
        let len = total(inflater.total_out());
        let stop = match status {
            _ if len > MAX_ENTRY => Stop::OutOfRoom,
            Ok(Status::StreamEnd) => return (len, None),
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
