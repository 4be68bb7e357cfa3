//! Finds a default for a field whose type has no `Default`, which deku does not require. We try
//! inputs until the type reads one, and take that value.

use super::{
    current_depth,
    reading::{Reading, alone},
};
use crate::{
    base::{Build, NetId},
    codec::Read,
    expanded::body::Body,
};

const ROOM: usize = 4096;

fn give_up(name: &str) -> ! {
    panic!("the type of `{name}` has no `Default`; derive it, or add `#[layout(default = ...)]`")
}

/// The first value that `read` accepts for the field `name`.
///
/// # Panics
/// If the search finds none.
pub fn first_value<T>(name: &str, read: impl Fn(&mut Reading<'_, '_>) -> Read<T>) -> T {
    let (mut climbing, mut counting) = ([0_u8; ROOM], [0_u8; ROOM]);
    for id in 0..=u16::MAX {
        // Two searches run side by side. `climbing` counts up the last byte that the type read,
        // which finds a big-endian id, or a magic number byte by byte. `counting` tries each
        // little-endian `u16`.
        let (result, end) = alone(&climbing, 0, Build::NEWEST, &read);
        counting[..2].copy_from_slice(&id.to_le_bytes());
        if let Ok(value) = result.or_else(|_| alone(&counting, 0, Build::NEWEST, &read).0) {
            return value;
        }
        for byte in climbing[..end / 8].iter_mut().rev() {
            *byte = byte.wrapping_add(1);
            if *byte != 0 {
                break;
            }
        }
    }
    give_up(name)
}

/// The first whole struct that can be read from zeros with one byte changed. It is used when the
/// field `name` gets its context, such as an enum's id, from another field, so that the two have to
/// be found together.
///
/// # Panics
/// If the search finds none.
#[must_use]
pub fn first_struct<T: Body>(name: &str) -> T {
    // Reading the struct may call its `default()` again, which has to stop somewhere.
    if current_depth() > 8 {
        give_up(name)
    }
    let (build, mut bytes) = (T::LAYOUT.builds.last().unwrap_or(Build::NEWEST), [0; ROOM]);
    let read = |from: &mut Reading<'_, '_>| T::read(from.aligned("")?, NetId::NONE, (), None);
    for (byte, at) in (0..=u8::MAX).flat_map(|byte| (0..64).map(move |at| (byte, at))) {
        bytes[at] = byte;
        if let Ok(mut value) = alone(&bytes, 0, build, read).0 {
            value.residue_mut().forget();
            return value;
        }
        bytes[at] = 0;
    }
    give_up(name)
}
