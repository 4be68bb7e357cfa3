//! A table with a fixed number of places, seen as the list of those that are taken.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::{Deref, DerefMut},
};

use super::{
    List, Wire,
    junk::JunkSource,
    list::{decode_entries, encode_entries},
    traits::{Counted, anew},
};
use crate::{
    base::{Build, Loss},
    codec::{Input, Out, Read, Report},
    decl::Shape,
    value::{Edit, Keeper, Value, View},
};

/// The entries in use of a table whose size on the wire is fixed. It dereferences to a `Vec` of
/// them.
///
/// A layout gives the number of places with `count`. Either `taken(field)` sends how many are in
/// use, or the entry is [`Vacant`] and says so itself. Senders leave junk in the other places,
/// which is kept out of sight. On builds that send only the taken places, give it a `len`.
#[derive(Clone)]
pub struct Slots<T> {
    taken: Vec<T>,
    /// The bytes of the unused places at the end, which are junk. `None` if they all hold default
    /// entries.
    rest: Option<Box<(JunkSource, Vec<u8>)>>,
}

/// An entry of [`Slots`] that shows whether its place is in use. Its default has to be vacant.
pub trait Vacant {
    /// Whether the place is not in use. One that comes before a taken place is still listed, and
    /// one at the end of the list cannot be sent.
    fn is_vacant(&self) -> bool;
}

impl<T> Deref for Slots<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.taken
    }
}

impl<T> DerefMut for Slots<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.taken
    }
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for Slots<T> {
    fn from(taken: Vec<T>) -> Self {
        Self { taken, rest: None }
    }
}

impl<T> FromIterator<T> for Slots<T> {
    fn from_iter<I: IntoIterator<Item = T>>(entries: I) -> Self {
        Vec::from_iter(entries).into()
    }
}

impl<T> From<Slots<T>> for Vec<T> {
    fn from(slots: Slots<T>) -> Self {
        slots.taken
    }
}

impl<T> IntoIterator for Slots<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.taken.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Slots<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.taken.iter()
    }
}

impl<T: fmt::Debug> fmt::Debug for Slots<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.taken.fmt(f)
    }
}

impl<T: PartialEq> PartialEq for Slots<T> {
    fn eq(&self, other: &Self) -> bool {
        self.taken == other.taken
    }
}

impl<T: Eq> Eq for Slots<T> {}

impl<T: Hash> Hash for Slots<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.taken.hash(hasher);
    }
}

impl<T> Counted for Slots<T> {
    fn counted(&self) -> usize {
        self.len()
    }
}

impl<T: Wire> List for Slots<T> {
    const SHAPE: &'static Shape = <Vec<T> as List>::SHAPE;

    fn decode_entries(&mut self, input: &mut Input<'_>, count: usize) -> Read<()> {
        self.rest = None;
        decode_entries(input, Some(count), &mut self.taken)
    }

    fn encode_entries(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        encode_entries(&self.taken, bytes, out);
    }
}

impl<T: Value + Default> Value for Slots<T> {
    fn view(&self) -> View<'_> {
        View::Keeper(self)
    }

    fn edit(&mut self) -> Edit<'_> {
        Edit::Keeper(self)
    }
}

impl<T: Value + Default> Keeper for Slots<T> {
    fn inner(&self) -> View<'_> {
        self.taken.view()
    }

    fn inner_mut(&mut self) -> Edit<'_> {
        self.taken.edit()
    }

    fn is_blank(&self) -> bool {
        self.is_empty()
    }

    fn junk(&self, build: Build) -> Option<Vec<u8>> {
        let (_, rest) =
            self.rest.as_deref().filter(|(source, _)| *source == JunkSource::of(build))?;
        Some(rest.clone())
    }

    fn set_junk(&mut self, junk: &[u8], build: Build) {
        self.rest = Some(Box::new((JunkSource::of(build), junk.to_vec())));
    }
}

/// Appends an entry's bytes, and ignores any loss.
fn append<T: Wire>(entry: &T, bytes: &mut Vec<u8>, build: Build) {
    entry.encode(bytes, Report::new(build.into()).out());
}

/// A table as it was read, with all of its places. The number in use may come later in the message.
pub struct Places<'a, T> {
    entries: Vec<T>,
    bytes: &'a [u8],
    build: Build,
}

impl<'a, T: Wire> Places<'a, T> {
    /// Reads the table `name`.
    ///
    /// # Errors
    /// If the enclosure ends first.
    pub fn read(input: &mut Input<'a>, name: &str, count: usize) -> Read<Self> {
        let start = input.rest;
        input.enter(name);
        let entries = anew(None, |list| decode_entries(input, Some(count), list))?;
        input.leave();
        Ok(Self { entries, bytes: &start[..input.since(start)], build: input.build })
    }

    /// Keeps the first `count` entries, or all if there are fewer. The other places become junk.
    #[must_use]
    pub fn taken(self, count: usize) -> Slots<T> {
        let Self { mut entries, bytes, build } = self;
        let width = bytes.len() / entries.len();
        entries.truncate(count);
        let (rest, mut blank) = (&bytes[entries.len() * width..], Vec::new());
        append(&T::default(), &mut blank, build);
        let has_junk = rest.chunks(width).any(|place| place != blank);
        Slots {
            taken: entries,
            rest: has_junk.then(|| Box::new((JunkSource::of(build), rest.into()))),
        }
    }

    /// Keeps the entries up to the last one that is not vacant.
    #[must_use]
    pub fn occupied(self) -> Slots<T>
    where
        T: Vacant,
    {
        let last = self.entries.iter().rposition(|entry| !entry.is_vacant());
        self.taken(last.map_or(0, |last| last + 1))
    }
}

impl<T: Wire> Slots<T> {
    /// Writes the table `name`: the first `taken` entries, and then unused places up to `count`. An
    /// unused place gets its junk back if `is_free` holds for what that decodes to, and otherwise a
    /// default entry.
    fn write(
        &self,
        (name, count): (&str, usize),
        taken: usize,
        is_free: fn(&T) -> bool,
        bytes: &mut Vec<u8>,
        out: Out<'_>,
    ) {
        let losses = out.losses();
        encode_entries(&self[..taken], bytes, out);
        for index in taken..self.len() {
            out.lose_entry(index, if index < count { Loss::Vacant } else { Loss::NoEntry(count) });
        }
        out.blame(losses, name);

        let junk = self.rest.as_deref().filter(|(source, _)| source.is_written_to(out));
        let junk = junk.map_or(&[][..], |(_, junk)| junk);
        for behind in (0..count - taken).rev() {
            let start = bytes.len();
            append(&T::default(), bytes, out.build());
            let blank = &mut bytes[start..];
            let kept = junk.rchunks_exact(blank.len().max(1)).nth(behind).filter(|place| {
                let mut input = Input::unwatched(place, out.build());
                T::decode(&mut input, None).is_ok_and(|entry| is_free(&entry))
            });
            if let Some(kept) = kept {
                blank.copy_from_slice(kept);
            }
        }
    }

    /// Writes a table whose taken places are counted.
    #[doc(hidden)]
    pub fn write_taken(&self, name: &str, count: usize, bytes: &mut Vec<u8>, out: Out<'_>) {
        self.write((name, count), self.len().min(count), |_| true, bytes, out);
    }

    /// Writes a table whose places show whether they are taken.
    #[doc(hidden)]
    pub fn write_occupied(&self, name: &str, count: usize, bytes: &mut Vec<u8>, out: Out<'_>)
    where
        T: Vacant,
    {
        // Each entry is written and read back, because the field that makes it taken may be one
        // that this build lacks.
        let arrives = |entry: &T| {
            let start = bytes.len();
            append(entry, bytes, out.build());
            let read = T::decode(&mut Input::unwatched(&bytes[start..], out.build()), None);
            bytes.truncate(start);
            !read.is_ok_and(|read| read.is_vacant())
        };
        let last = self[..self.len().min(count)].iter().rposition(arrives);
        self.write((name, count), last.map_or(0, |last| last + 1), T::is_vacant, bytes, out);
    }
}
