//! Taking each entry's bytes out of the file, which is read once from front to back.

use std::{io::Read, mem, ops::Range};

use super::table::{Entry, Step, Table};
use crate::{
    error::{Error, Flaw},
    limits::{MAX_ENTRY, MAX_INFLATION, MAX_REPLAY},
};

/// An entry as the file has it.
pub(super) struct Stored {
    pub entry: Entry,
    pub bytes: Vec<u8>,
    /// Why those are fewer than the table says.
    pub cut: Option<Flaw>,
    /// How many bytes may have been deciphered and inflated by now.
    pub allowance: usize,
}

pub(super) struct Fetcher<R> {
    data: Data<R>,
    table: Table,
    /// The steps to come, the next last. With each is the lowest offset that it or a later one reads.
    steps: Vec<(Step, usize)>,
    /// How many bytes of repeated entries have been compared.
    compared: usize,
    /// Whether the last entry reached past the end of the file, and whether any has.
    is_at_cut: bool,
    has_met_cut: bool,
}

impl<R: Read> Fetcher<R> {
    /// `reader` stands at the end of the table.
    pub(super) fn new(reader: R, table: Table, steps: Vec<Step>) -> Self {
        let steps = steps.into_iter().rev().scan(usize::MAX, |lowest, step| {
            *lowest = step.entries().map(|entry| entry.range().start).fold(*lowest, usize::min);
            Some((step, *lowest))
        });
        Self {
            data: Data { reader: Some(reader), bytes: Vec::new(), start: 0 },
            table,
            steps: steps.collect(),
            compared: 0,
            is_at_cut: false,
            has_met_cut: false,
        }
    }

    /// The next entry, in the memory of `spare`, or the next error.
    pub(super) fn next(&mut self, spare: Vec<u8>) -> Option<Result<Stored, Error>> {
        while let Some((step, lowest)) = self.steps.last() {
            if let Err(flaw) = self.data.read(*lowest, step.entries()) {
                return Some(Err(flaw.into()));
            }
            return Some(match self.steps.pop()?.0 {
                // Of several entries in a row that lie past the file's end, only the first is reported.
                Step::Read(entry) if self.is_at_cut && entry.range().start >= self.data.end() => {
                    continue;
                }
                Step::Read(entry) if entry.size == 0 => {
                    Err(Flaw::BadEntry("it gives this no data").at(entry.place(0)))
                }
                Step::Read(entry) => Ok(self.fetch(entry, spare)),
                Step::Compare { first, again } => {
                    Err(self.compare(first, again).at(again.place(0)))
                }
                Step::Say(error) => Err(error),
            });
        }
        // The file may be cut off among entries that were not asked for.
        if let Err(flaw) = self.data.read(usize::MAX, self.table.entries()) {
            return Some(Err(flaw.into()));
        } else if mem::replace(&mut self.has_met_cut, true) {
            return None;
        }
        let lost = self.table.entries().filter(|entry| entry.range().end > self.data.end());
        let entry = lost.min_by_key(|entry| entry.range().start)?;
        Some(Err(self.overrun().at(entry.place(0))))
    }

    fn fetch(&mut self, entry: Entry, mut bytes: Vec<u8>) -> Stored {
        let found = self.data.get(entry.range());
        let cut = (found.len() < entry.range().len()).then(|| self.overrun());
        self.is_at_cut = matches!(cut, Some(Flaw::CutOff(_)));
        self.has_met_cut |= cut.is_some();
        found[..found.len().min(MAX_ENTRY)].clone_into(&mut bytes);
        Stored { entry, bytes, cut, allowance: self.allowance() }
    }

    fn compare(&mut self, first: Entry, again: Entry) -> Flaw {
        if self.compared >= self.allowance() {
            self.steps.clear();
            return Flaw::TooInflated;
        }
        let bytes = self.data.get(again.range());
        self.compared += bytes.len();
        if again.size == 0 || bytes == self.data.get(first.range()) {
            Flaw::RepeatedEntry
        } else {
            Flaw::BadEntry("it lists this id again with other data, which is not read")
        }
    }

    /// How many bytes of work the file has earned by its length so far. Its entries may overlap,
    /// so their sizes are no bound.
    fn allowance(&self) -> usize {
        self.data.end().saturating_mul(MAX_INFLATION).saturating_add(2 * MAX_ENTRY)
    }

    /// Why an entry reaches past the end of the file.
    fn overrun(&self) -> Flaw {
        match self.table.end() + self.data.end() {
            len if len == self.table.file_len => {
                Flaw::BadEntry("it puts this past the end of the file")
            }
            len => Flaw::CutOff(len as u64),
        }
    }
}

/// A window on all that follows the table. It stays small if the entries are stored in order.
struct Data<R> {
    /// `None` once it has no more to give.
    reader: Option<R>,
    bytes: Vec<u8>,
    /// The offset of the first of those.
    start: usize,
}

impl<R: Read> Data<R> {
    /// How far it has been read.
    fn end(&self) -> usize {
        self.start + self.bytes.len()
    }

    /// As much of `range` as has been read.
    fn get(&self, range: Range<usize>) -> &[u8] {
        let [start, end] = [range.start, range.end].map(|at| at.clamp(self.start, self.end()));
        &self.bytes[start - self.start..end - self.start]
    }

    /// Reads to the end of `entries`, or of the file. What lies before `lowest` is no longer needed.
    fn read(&mut self, lowest: usize, entries: impl Iterator<Item = Entry>) -> Result<(), Flaw> {
        let end = entries.map(|entry| entry.range().end).max().unwrap_or(0);
        if end <= self.end() {
            return Ok(());
        }
        let Some(mut reader) = self.reader.take() else { return Ok(()) };
        let spent = lowest.min(self.end()) - self.start;
        if spent > self.bytes.len() / 2 {
            self.bytes.drain(..spent);
            self.start += spent;
        }
        let mut wanted = reader.by_ref().take((end.min(MAX_REPLAY) - self.end()) as u64);
        wanted.read_to_end(&mut self.bytes).map_err(Flaw::Unreadable)?;
        match self.end() {
            reached if reached == end => self.reader = Some(reader),
            MAX_REPLAY => return Err(Flaw::ReplayTooLong),
            _ => {}
        }
        Ok(())
    }
}
