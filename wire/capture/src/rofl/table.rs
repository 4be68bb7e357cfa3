//! The table of entries, and the order to read them in.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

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

/// What to do at one point of the match.
pub(super) enum Step {
    Read(Entry),
    /// The table lists an id twice. Comparing their data shows whether the second is a harmless
    /// copy.
    Compare {
        first: Entry,
        again: Entry,
    },
    Say(Error),
}

impl Step {
    /// The entries whose bytes it needs.
    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> {
        let entries = match *self {
            Self::Read(entry) => [Some(entry), None],
            Self::Compare { first, again } => [Some(first), Some(again)],
            Self::Say(_) => [None, None],
        };
        entries.into_iter().flatten()
    }

    /// How many bytes of the file it unpacks.
    pub(super) fn size(&self) -> u64 {
        if let Self::Read(entry) = self { entry.size.into() } else { 0 }
    }
}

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

/// The table, with what the header says about its entries.
pub(super) struct Table {
    pub rows: Vec<u8>,
    /// Where it is in the file, and how long the file should be.
    pub offset: usize,
    pub file_len: usize,
}

impl Table {
    /// Where the entries' data starts in the file.
    pub(super) fn end(&self) -> usize {
        self.offset + self.rows.len()
    }

    /// Each row's offset in the file, and its entry if it is of a known kind.
    fn rows(&self) -> impl Iterator<Item = (u64, Option<Entry>)> {
        (self.offset as u64..).step_by(ROW).zip(self.rows.as_chunks().0.iter().map(Entry::parse))
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> {
        self.rows().filter_map(|(_, entry)| entry)
    }

    /// The entries that are wanted, in the order of the match.
    pub(super) fn plan(&self, keyframes: Keyframes) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut unknown = self.rows().filter(|(_, entry)| entry.is_none());
        if let Some((offset, _)) = unknown.next() {
            steps
                .push(Step::Say(Flaw::UnknownEntries(1 + unknown.count()).at(Place::Byte(offset))));
        }
        if self.entries().all(|entry| entry.kind != Kind::Chunk) && keyframes != Keyframes::Only {
            steps.push(Step::Say(
                Flaw::BadEntry("it lists no chunk").at(Place::Byte(self.offset as u64)),
            ));
        }
        let is_wanted = |entry: &Entry| match keyframes {
            Keyframes::Skip => entry.kind == Kind::Chunk,
            Keyframes::Only => entry.kind == Kind::Keyframe,
            Keyframes::Include => true,
        };
        let mut entries: Vec<_> = self.entries().filter(is_wanted).collect();
        entries.sort_by_key(|entry| (entry.chunk, entry.kind, entry.id, entry.size == 0));

        let (mut ids, mut offsets, mut next_chunk) = (HashMap::new(), HashSet::new(), 1);
        for entry in entries {
            if entry.kind == Kind::Chunk {
                steps.extend(gap(next_chunk..entry.id).map(Step::Say));
                next_chunk = entry.id.saturating_add(1);
            }
            steps.push(if let Some(first) = ids.insert((entry.kind, entry.id), entry) {
                Step::Compare { first, again: entry }
            } else if entry.size > 0 && !offsets.insert(entry.offset) {
                Step::Say(Flaw::BadEntry("it gives this the data of another").at(entry.place(0)))
            } else {
                Step::Read(entry)
            });
        }
        steps
    }
}

/// What to say if the table has no chunks with these `ids`.
fn gap(ids: Range<u32>) -> Option<Error> {
    let more = ids.end.checked_sub(ids.start)?.checked_sub(1)?;
    Some(Flaw::MissingChunks { more }.at(Place::Chunk { id: ids.start, packet: 0 }))
}
