//! Where a struct keeps its junk.
//!
//! *Junk* is whatever a packet holds that is no part of its value: unused bits, padding, bytes
//! after the last field. It is kept so that a decoded packet encodes to the same bytes.
//!
//! Each struct has a hidden field for it, its *residue*. Junk of a size that the layout fixes is an
//! array in there. The rest is rare and is said to *spill*: a [`Spill`] stores it, and [`Spilled`]
//! is a view of it.

use std::{
    cmp::Ordering,
    hash::{Hash, Hasher},
};

use crate::{
    base::{Build, Fault},
    codec::header::Quirks,
};

/// The hidden field of each record and message: the build that it was read on, `N` bytes of
/// fixed-size junk, and any other junk in `S`. The junk is written only for that build.
#[derive(Clone, Copy)]
pub struct Residue<const N: usize, S = ()> {
    pub build: Option<Build>,
    /// The unused bits and bytes of the layout, and each stated length that was wrong. The macro
    /// chooses the offset of each.
    pub unused: [u8; N],
    pub spill: S,
}

impl<const N: usize, S: Spill> Default for Residue<N, S> {
    #[inline]
    fn default() -> Self {
        Self { build: None, unused: [0; N], spill: S::default() }
    }
}

impl<const N: usize, S: Spill> Residue<N, S> {
    /// The residue of a value that has just been read on `build`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn new(build: Build, unused: [u8; N]) -> Self {
        Self { build: Some(build), unused, spill: S::default() }
    }

    /// The unused bits to write on `build`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn unused_on(&self, build: Build) -> [u8; N] {
        if self.build == Some(build) { self.unused } else { [0; N] }
    }

    /// The other junk to write on `build`, if there is any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn spilled_on(&self, build: Build) -> Option<Spilled<'_>> {
        if self.build == Some(build) { self.spill.get() } else { None }
    }
}

// All residues are equal, so that junk has no effect on what a user derives for the struct.
impl<const N: usize, S> PartialEq for Residue<N, S> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<const N: usize, S> Eq for Residue<N, S> {}

impl<const N: usize, S> PartialOrd for Residue<N, S> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<const N: usize, S> Ord for Residue<N, S> {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl<const N: usize, S> Hash for Residue<N, S> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A [`Residue`] as a trait object, whatever its `N` and `S`.
#[expect(clippy::missing_errors_doc, reason = "only `Spill::set` can fail")]
pub trait Kept {
    fn build(&self) -> Option<Build>;

    fn unused(&self) -> &[u8];

    fn spilled(&self) -> Spilled<'_>;

    /// Whether there is anything in `spilled`.
    fn has_spilled(&self) -> bool;

    /// Sets the build that the value was read on, and returns its unused bits to be filled in.
    fn set_build(&mut self, build: Build) -> &mut [u8];

    /// Replaces the spilled junk.
    fn spill(&mut self, junk: Spilled<'_>) -> Result<(), Fault>;

    /// Forgets the build and the junk, as if the value had been made in code.
    fn forget(&mut self);
}

impl<const N: usize, S: Spill> Kept for Residue<N, S> {
    fn build(&self) -> Option<Build> {
        self.build
    }

    fn unused(&self) -> &[u8] {
        &self.unused
    }

    fn spilled(&self) -> Spilled<'_> {
        self.spill.get().unwrap_or_default()
    }

    fn has_spilled(&self) -> bool {
        self.spill.is_some()
    }

    fn forget(&mut self) {
        *self = Self::default();
    }

    fn set_build(&mut self, build: Build) -> &mut [u8] {
        self.build = Some(build);
        &mut self.unused
    }

    fn spill(&mut self, junk: Spilled<'_>) -> Result<(), Fault> {
        self.spill = if junk == Spilled::default() { S::default() } else { S::of(junk)? };
        Ok(())
    }
}

/// The junk that is rare, or has no fixed size.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Spilled<'a> {
    pub(crate) header: Quirks,
    /// What deku's padding held, without the last zeros.
    pub(crate) padding: &'a [u8],
    /// What followed the last field.
    pub(crate) trailing: &'a [u8],
    /// If the message has a union whose tag has no name, that tag. `trailing` is then the payload
    /// of the unknown arm, and is written only while the tag stays the same.
    pub(crate) arm: Option<i128>,
}

/// Where a struct keeps its [`Spilled`] junk.
pub trait Spill: Default {
    /// `None` if there is none, as is usual.
    fn get(&self) -> Option<Spilled<'_>>;

    fn is_some(&self) -> bool {
        self.get().is_some()
    }

    /// # Errors
    /// If there is no room for it.
    fn of(junk: Spilled<'_>) -> Result<Self, Fault>;
}

/// For a record that never spills, since it has no header and deku reads none of it.
impl Spill for () {
    #[inline(always)]
    fn get(&self) -> Option<Spilled<'_>> {
        None
    }

    fn of(junk: Spilled<'_>) -> Result<Self, Fault> {
        Err(Fault::NoRoom { len: junk.padding.len() + junk.trailing.len(), room: 0 })
    }
}

/// [`Spilled`] junk whose padding and trailing bytes lie end to end in a `B`.
#[derive(Clone, Copy)]
struct Stored<B> {
    header: Quirks,
    arm: Option<i128>,
    lens: [usize; 2],
    bytes: B,
}

impl<B: AsRef<[u8]>> Stored<B> {
    fn new(Spilled { header, padding, trailing, arm }: Spilled<'_>, bytes: B) -> Self {
        Self { header, arm, lens: [padding.len(), trailing.len()], bytes }
    }

    fn view(&self) -> Spilled<'_> {
        let (padding, rest) = self.bytes.as_ref().split_at(self.lens[0]);
        Spilled { header: self.header, padding, trailing: &rest[..self.lens[1]], arm: self.arm }
    }
}

/// On the heap, so that a clean message spends one word on it.
#[derive(Clone, Default)]
pub struct Boxed(Option<Box<Stored<Vec<u8>>>>);

impl Spill for Boxed {
    #[inline(always)]
    fn get(&self) -> Option<Spilled<'_>> {
        self.0.as_deref().map(Stored::view)
    }

    #[inline(always)]
    fn is_some(&self) -> bool {
        self.0.is_some()
    }

    fn of(junk: Spilled<'_>) -> Result<Self, Fault> {
        Ok(Self(Some(Box::new(Stored::new(junk, [junk.padding, junk.trailing].concat())))))
    }
}

/// In the struct itself, for one that derives `Copy`.
#[derive(Clone, Copy, Default)]
pub struct Inline(Option<Stored<[u8; Inline::ROOM]>>);

impl Inline {
    const ROOM: usize = 64;
}

impl Spill for Inline {
    fn get(&self) -> Option<Spilled<'_>> {
        self.0.as_ref().map(Stored::view)
    }

    fn of(junk: Spilled<'_>) -> Result<Self, Fault> {
        let (joined, mut bytes) = ([junk.padding, junk.trailing].concat(), [0; Self::ROOM]);
        let no_room = Fault::NoRoom { len: joined.len(), room: Self::ROOM };
        bytes.get_mut(..joined.len()).ok_or(no_room)?.copy_from_slice(&joined);
        Ok(Self(Some(Stored::new(junk, bytes))))
    }
}
