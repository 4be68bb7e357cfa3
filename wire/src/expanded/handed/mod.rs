//! The fields that are handed to deku: those with attributes that the macro leaves to it, and those
//! of types that only it knows.
//!
//! From the first such field on, a struct is read through one deku `Reader` and written through one
//! `Writer`, so that bits left over by one field are there for the next.

pub(crate) mod first;
pub(crate) mod pieces;
pub(crate) mod probe;
pub(crate) mod reading;
pub(crate) mod writing;

use std::{cell::Cell, io};

use deku::{DekuError, error::NeedSize, reader::Reader};

use super::length::Term;
use crate::base::Build;

/// How deep structs that deku reads may nest. Only one that contains itself gets near this.
pub(crate) const MAX_NESTING: u8 = 16;

thread_local! {
    /// The build and the nesting of the struct being read or written. deku's traits have no place
    /// for them, and a plain deku type may have one of ours inside it.
    static CURRENT: Cell<(Option<Build>, u8)> = const { Cell::new((None, 0)) };
}

/// Holds [`CURRENT`] for one struct.
struct Nesting((Option<Build>, u8));

impl Nesting {
    #[inline]
    fn enter(build: Build) -> Self {
        Self(CURRENT.replace((Some(build), CURRENT.get().1.saturating_add(1))))
    }

    #[inline]
    fn is_too_deep(&self) -> bool {
        self.0.1 >= MAX_NESTING
    }
}

impl Drop for Nesting {
    #[inline]
    fn drop(&mut self) {
        CURRENT.set(self.0);
    }
}

/// The build of the layout that has called deku, if one has.
pub(crate) fn current_build() -> Option<Build> {
    CURRENT.get().0
}

fn current_depth() -> u8 {
    CURRENT.get().1
}

/// A `count` for deku's own derive, which reserves memory for it: refused if `reader` has fewer
/// bits left than that.
pub fn guarded<R: io::Read + io::Seek>(
    reader: &mut Reader<R>,
    count: &impl Term,
) -> Result<usize, DekuError> {
    let count = usize::try_from(count.wide().unwrap_or(-1))?;
    let (inner, end) = (reader.as_mut(), io::SeekFrom::End(0));
    let here = inner.stream_position()?;
    let left = inner.seek(end)?.saturating_sub(here);
    inner.seek(io::SeekFrom::Start(here))?;
    // One more byte may be held back in the reader.
    if count as u64 / 8 > left + 1 {
        return Err(DekuError::Incomplete(NeedSize::new(count)));
    }
    Ok(count)
}
