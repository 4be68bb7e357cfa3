//! A run of fixed-width fields, read or written as one piece.
//!
//! Expanded code calls all of this with constants, so each call folds to a load or a store.

use crate::{
    base::{
        Bits, Build,
        bits::{ordered, word_of},
    },
    codec::Out,
    types::{Fixed, Number},
};

/// The field of `W` bytes at `at`. The macro takes `W` from the name of its type.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn get<const W: usize, As, T: Fixed<As>>(block: &[u8], at: usize, build: Build) -> T {
    const {
        assert!(
            T::WIDTH == W,
            "a field's type only shares its name with one of `rift_wire`; write it with its path"
        );
    }
    T::get(&block[at..at + W], build)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn put<As, T: Fixed<As>>(block: &mut [u8], at: usize, name: &str, value: &T, out: Out<'_>) {
    let losses = out.losses();
    value.put(&mut block[at..at + T::WIDTH], out);
    out.file(losses, name);
}

#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn word(block: &[u8], at: usize, len: usize, big: bool) -> u64 {
    ordered(word_of(&block[at..at + len]), len, big)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn set_word(block: &mut [u8], at: usize, len: usize, big: bool, word: u64) {
    block[at..at + len].copy_from_slice(&ordered(word, len, big).to_le_bytes()[..len]);
}

/// Moves unused bytes between a block and a residue.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn copy(to: &mut [u8], to_at: usize, from: &[u8], from_at: usize, len: usize) {
    to[to_at..to_at + len].copy_from_slice(&from[from_at..from_at + len]);
}

/// The field in some `bits` of a word.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn unpack<As, T: Number<As>>(word: u64, bits: Bits, build: Build) -> T {
    T::from_raw(bits.of(word), build)
}

/// The field `name`, shifted into its word.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn pack<As, T: Number<As>>(bits: Bits, name: &str, value: &T, out: Out<'_>) -> u64 {
    let losses = out.losses();
    let raw = out.narrow(value.to_raw(out), bits);
    out.file(losses, name);
    raw << bits.shift
}

/// Keeps a number of `len` bytes that reading does not depend on, if it was not `sent` as `due`.
///
/// What was due is kept too, so that the wrong number goes back out only while that is the same.
#[inline]
pub fn keep_stated(unused: &mut [u8], at: usize, len: usize, sent: u64, due: u64) {
    if sent != due {
        set_word(unused, at, len, false, sent ^ due);
        set_word(unused, at + len, len, false, due);
    }
}

/// The number to send where `due` is; see [`keep_stated`].
#[inline]
#[must_use]
pub fn stated(unused: &[u8], at: usize, len: usize, due: u64) -> u64 {
    if word(unused, at + len, len, false) == due { due ^ word(unused, at, len, false) } else { due }
}

/// [`stated`] for the length of the field `name`. One that does not fit `len` bytes is refused,
/// unless it arrived so.
#[inline]
#[must_use]
pub fn restate(unused: &[u8], at: usize, len: usize, name: &str, due: usize, out: Out<'_>) -> u64 {
    let bits = 8 * u32::try_from(len).unwrap_or(8);
    let low = due as u64 & u64::MAX >> (64 - bits);
    if !(out.is_home() && word(unused, at + len, len, false) == low) {
        out.field(name, || out.length(due, bits));
    }
    stated(unused, at, len, low)
}
