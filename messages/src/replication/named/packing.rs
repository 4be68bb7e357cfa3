//! How the values of a run lie end to end: as whole words, or from 3.04 packed.

use rift_wire::{Builds, builds};

use super::{RunFault, ValueName, types::Sort};
use crate::ValueRun;

/// The builds whose runs are packed.
pub(super) const PACKED: Builds = builds!("3.04..");

/// The whole of a packed float that is zero.
const ZERO: u8 = 0xff;
/// Goes before a float whose own first byte would be taken for this or for [`ZERO`].
const ESCAPE: u8 = 0xfe;
/// Set in each byte of a packed integer but the last.
const MORE: u8 = 0x80;

/// What is left to read of a run.
pub(super) enum Unread<'a> {
    Words(&'a [u32]),
    Packed(&'a [u8]),
}

impl<'a> Unread<'a> {
    #[inline]
    pub(super) fn of(run: &'a ValueRun, packed: bool) -> Result<Self, RunFault> {
        match packed {
            true if run.words.is_empty() => Ok(Self::Packed(&run.packed)),
            false if run.packed.is_empty() => Ok(Self::Words(&run.words)),
            _ => Err(RunFault::OtherPacking),
        }
    }

    /// Takes the next value, which is `name` at `bit`.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call for each value costs more than reading it")]
    pub(super) fn take(&mut self, bit: u8, name: ValueName) -> Result<u32, RunFault> {
        let (sort, cut_short) = (name.sort(), RunFault::CutShort(bit, name));
        let word = match self {
            Self::Words(words) => *words.split_off_first().ok_or(cut_short)?,
            Self::Packed(bytes) if sort == Sort::Float => take_float(bytes).ok_or(cut_short)?,
            Self::Packed(bytes) => take_integer(bytes, bit, name)?,
        };
        Ok(if sort == Sort::Bool { word.min(1) } else { word })
    }

    #[inline]
    pub(super) fn finish(self) -> Result<(), RunFault> {
        match self {
            Self::Words([]) | Self::Packed([]) => Ok(()),
            Self::Words(words) => Err(RunFault::LeftOver(size_of_val(words))),
            Self::Packed(bytes) => Err(RunFault::LeftOver(bytes.len())),
        }
    }
}

#[inline]
fn take_float(bytes: &mut &[u8]) -> Option<u32> {
    let (word, rest) = match *bytes {
        [ZERO, rest @ ..] => (&[0; 4], rest),
        [ESCAPE, rest @ ..] | rest => rest.split_first_chunk()?,
    };
    *bytes = rest;
    Some(u32::from_le_bytes(*word))
}

/// Reads LEB128.
#[inline]
fn take_integer(bytes: &mut &[u8], bit: u8, name: ValueName) -> Result<u32, RunFault> {
    let mut value = 0;
    for shift in [0, 7, 14, 21, 28] {
        let byte = *bytes.split_off_first().ok_or(RunFault::CutShort(bit, name))?;
        value |= u64::from(byte & !MORE) << shift;
        if byte & MORE == 0 {
            return value.try_into().map_err(|_| RunFault::Overlong(bit, name));
        }
    }
    Err(RunFault::Overlong(bit, name))
}

/// Appends a value in its shortest form. Its bit must be above all that the run has.
pub(super) fn push(run: &mut ValueRun, packed: bool, bit: u8, name: ValueName, mut word: u32) {
    run.which |= 1 << bit;
    if !packed {
        run.words.push(word);
    } else if name.sort() == Sort::Float {
        match word.to_le_bytes() {
            [0, 0, 0, 0] => run.packed.push(ZERO),
            [a @ (ESCAPE | ZERO), b, c, d] => run.packed.extend_from_slice(&[ESCAPE, a, b, c, d]),
            bytes => run.packed.extend_from_slice(&bytes),
        }
    } else {
        while word >= MORE.into() {
            run.packed.push(word.to_le_bytes()[0] | MORE);
            word >>= 7;
        }
        run.packed.push(word.to_le_bytes()[0]);
    }
}
