//! The fields that are *handed* to deku, which means that deku's own reader and writer process
//! them. Those are the fields with a deku attribute that the macro does not implement itself, and
//! the fields whose types have only deku's traits.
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
use crate::{base::Build, codec::io::bytes_left};

/// How deep structs that deku reads may nest. Only one that contains itself gets near this.
pub(crate) const MAX_NESTING: u8 = 16;

thread_local! {
    /// The build of the struct being read or written, and how deep it is nested. A `#[layout]`
    /// struct may be inside a plain deku type, whose traits have no way to pass these on to it.
    static CURRENT: Cell<(Option<Build>, u8)> = const { Cell::new((None, 0)) };
}

/// Sets [`CURRENT`] while one struct is read or written. It holds the earlier value, and restores
/// that when it is dropped.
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

/// Checks a `count` in a type that deku's own derive reads, before deku reserves memory for it. It
/// fails if `reader` has fewer bits left than the list has entries.
pub fn guarded<R: io::Read + io::Seek>(
    reader: &mut Reader<R>,
    count: &impl Term,
) -> Result<usize, DekuError> {
    let count = usize::try_from(count.wide().unwrap_or(-1))?;
    // One more byte may be held back in the reader.
    if count as u64 / 8 > bytes_left(reader.as_mut())? + 1 {
        return Err(DekuError::Incomplete(NeedSize::new(count)));
    }
    Ok(count)
}
