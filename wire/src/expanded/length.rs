//! Counts and sizes: from the wire, from an expression, and back onto the wire.

use super::block::{set_word, word};
use crate::{
    base::{Bits, Fault},
    codec::{Input, Out, Read},
    decl::{Event, Raw},
};

/// The length in some `bits` of a word. One too large for `usize` becomes `usize::MAX`, so the read
/// that uses it fails.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn length(word: u64, bits: Bits) -> usize {
    usize::try_from(bits.of(word)).unwrap_or(usize::MAX)
}

/// The length of the field `name`, shifted into its word.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn pack_length(bits: Bits, name: &str, len: usize, out: Out<'_>) -> u64 {
    let losses = out.losses();
    let len = out.length(len, bits.width);
    out.blame(losses, name);
    len << bits.shift
}

/// Where a size has been written as zero, to be filled in once the field that it measures has been
/// written. `at` is the offset of its word, and `len` that word's width.
#[derive(Clone, Copy)]
pub struct Hole {
    pub at: usize,
    pub len: usize,
    pub big: bool,
    pub bits: Bits,
}

impl Hole {
    /// Fills in the size of the field `name`, which is all from `start` on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn fill(self, name: &str, start: usize, bytes: &mut [u8], out: Out<'_>) {
        let Self { at, len, big, bits } = self;
        let size = pack_length(bits, name, bytes.len() - start, out);
        set_word(bytes, at, len, big, word(bytes, at, len, big) | size);
    }
}

/// Applies `size(self)`: makes the enclosure end `size` bytes after `start`, where the struct
/// began. Returns the bytes after it, for `Input::widen`.
#[inline]
pub fn span<'a>(input: &mut Input<'a>, start: &[u8], size: usize) -> Read<&'a [u8]> {
    let least = input.since(start);
    match size.checked_sub(least).filter(|len| *len <= input.rest.len()) {
        Some(len) => input.narrow(len),
        None if size < least => {
            input.reject(start, "size(self)", Fault::SizeTooSmall { size, least })
        }
        None => input.reject(start, "size(self)", Fault::Short { needed: size, left: start.len() }),
    }
}

/// Reads a number in LEB128. Any but its shortest form is refused, since it would not be written
/// back the same.
pub fn read_varint(input: &mut Input<'_>, name: &str) -> Read<u64> {
    input.enter(name);
    let len = input.rest.iter().take(10).take_while(|byte| **byte >= 0x80).count() + 1;
    let bytes = input.take(len)?;
    let value = bytes.iter().rev().fold(0, |high, byte| high << 7 | u128::from(byte & 0x7f));
    let Some(value) = u64::try_from(value).ok().filter(|_| len == 1 || bytes[len - 1] != 0) else {
        return input.refuse(|| Fault::Varint);
    };
    input.see_at(bytes, || Event::Leaf(len, None, Raw::Int(value.into())));
    input.leave();
    Ok(value)
}

pub fn write_varint(mut value: u64, bytes: &mut Vec<u8>) {
    while value >= 0x80 {
        bytes.push(value.to_le_bytes()[0] | 0x80);
        value >>= 7;
    }
    bytes.push(value.to_le_bytes()[0]);
}

/// A term of one of deku's `count` expressions. The macro does their arithmetic in `i128`, checked,
/// so that no number from the wire makes it panic or wrap.
pub trait Term {
    fn wide(&self) -> Option<i128>;
}

macro_rules! terms {
    ($($ty:ty),*) => {$(
        impl Term for $ty {
            #[inline]
            fn wide(&self) -> Option<i128> {
                i128::try_from(*self).ok()
            }
        }
    )*};
}

terms!(bool, u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

impl<T: Term + ?Sized> Term for &T {
    #[inline]
    fn wide(&self) -> Option<i128> {
        T::wide(self)
    }
}

/// `a` and `b` under one of the checked operations.
#[inline]
#[must_use]
pub fn combine(
    a: Option<i128>,
    operation: fn(i128, i128) -> Option<i128>,
    b: Option<i128>,
) -> Option<i128> {
    operation(a?, b?)
}

/// The value of the expression `rule` of the field `name`, as a length.
#[inline]
pub fn counted(
    input: &Input<'_>,
    name: &str,
    rule: &'static str,
    value: Option<i128>,
) -> Read<usize> {
    match value.and_then(|value| value.try_into().ok()) {
        Some(len) => Ok(len),
        None => input.reject(input.rest, name, Fault::BadLength(rule)),
    }
}
