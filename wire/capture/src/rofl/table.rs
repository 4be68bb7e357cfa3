//! The table of entries, and the order to read them in.

use std::{collections::HashSet, ops::Range};

use crate::{
    error::{Error, Flaw},
    options::Keyframes,
    place::Place,
};

/// The size of an entry in the table.
pub(super) const ROW: usize = 17;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Kind {
    Keyframe,
    #[default]
    Chunk,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub kind: Kind,
    pub id: u32,
    /// The id of a chunk itself, or of the chunk that continues from a keyframe.
    chunk: u32,
    offset: u32,
    pub size: u32,
}

/// An entry to read, or something to say at that point.
pub(super) type Step = Result<Entry, Error>;

impl Entry {
    fn parse(row: &[u8; ROW]) -> Option<Self> {
        let number = |at: usize| u32::from_le_bytes(std::array::from_fn(|index| row[at + index]));
        let (id, size, offset) = (number(0), number(5), number(13));
        match row[4] {
            1 => Some(Self { kind: Kind::Chunk, id, chunk: id, offset, size }),
            2 => Some(Self { kind: Kind::Keyframe, id, chunk: number(9), offset, size }),
            _ => None,
        }
    }

    /// Where its data is, counted from the end of the table.
    pub(super) fn range(&self) -> Range<usize> {
        self.offset as usize..(self.offset as usize).saturating_add(self.size as usize)
    }

    #[inline]
    pub(super) fn place(&self, packet: u32) -> Place {
        match self.kind {
            Kind::Chunk => Place::Chunk { id: self.id, packet },
            Kind::Keyframe => Place::Keyframe { id: self.id, packet },
        }
    }
}

/// The entries that are wanted, in the order of the match. `table` is at `offset` in the file.
pub(super) fn plan(table: &[u8], offset: usize, keyframes: Keyframes) -> Vec<Step> {
    let (mut entries, mut bad_rows) = (Vec::new(), Vec::new());
    for (row, offset) in table.as_chunks().0.iter().zip((offset as u64..).step_by(ROW)) {
        match Entry::parse(row) {
            Some(entry) => entries.push(entry),
            None => bad_rows.push(offset),
        }
    }
    let mut steps = Vec::new();
    if let Some(first) = bad_rows.first() {
        steps.push(Err(Flaw::UnknownEntries(bad_rows.len()).at(Place::Byte(*first))));
    }
    match keyframes {
        Keyframes::Skip => entries.retain(|entry| entry.kind == Kind::Chunk),
        Keyframes::Only => entries.retain(|entry| entry.kind == Kind::Keyframe),
        Keyframes::Include => {}
    }
    entries.sort_by_key(|entry| (entry.chunk, entry.kind, entry.id));

    let (mut ids, mut offsets, mut last_chunk) = (HashSet::new(), HashSet::new(), 0);
    for entry in entries {
        if entry.kind == Kind::Chunk {
            if let Some(more) = (entry.id - last_chunk).checked_sub(2) {
                let place = Place::Chunk { id: last_chunk + 1, packet: 0 };
                steps.push(Err(Flaw::MissingChunks { more }.at(place)));
            }
            last_chunk = entry.id;
        }
        steps.push(if !ids.insert((entry.kind, entry.id)) {
            Err(Flaw::BadEntry("it lists this id twice").at(entry.place(0)))
        } else if entry.size > 0 && !offsets.insert(entry.offset) {
            Err(Flaw::BadEntry("it gives this the data of another").at(entry.place(0)))
        } else {
            Ok(entry)
        });
    }
    if last_chunk == 0 && keyframes != Keyframes::Only && ids.is_empty() {
        steps.push(Err(Flaw::BadEntry("it lists no chunk").at(Place::Byte(offset as u64))));
    }
    steps
}
