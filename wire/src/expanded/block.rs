//! A *block* is a run of fixed-width fields, whose bytes are taken or appended at once. These
//! functions read and write one field at an offset in it.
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

/// The field of `W` bytes at offset `at`. The macro guesses `W` from the name of the field's type,
/// so the guess is checked here.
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
    out.blame(losses, name);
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
    out.blame(losses, name);
    raw << bits.shift
}

/// Keeps a *stated* number as junk if it is wrong. That is a length which the packet holds and
/// reading does not depend on. `sent` is what arrived, and `due` the true length.
///
/// It takes `2 * len` bytes of `unused`: `sent` XOR `due`, and then `due`. With the latter, the
/// wrong number is written back only while the field still has the same length.
#[inline]
pub fn keep_stated(unused: &mut [u8], at: usize, len: usize, sent: u64, due: u64) {
    if sent != due {
        set_word(unused, at, len, false, sent ^ due);
        set_word(unused, at + len, len, false, due);
    }
}

/// The stated number to write for a field whose true length is `due`: the wrong one that
/// [`keep_stated`] kept for that length, or else `due`.
#[inline]
#[must_use]
pub fn stated(unused: &[u8], at: usize, len: usize, due: u64) -> u64 {
    if word(unused, at + len, len, false) == due { due ^ word(unused, at, len, false) } else { due }
}

/// [`stated`] for the field `name`. A length that does not fit `len` bytes is a loss, unless the
/// field already had that length when it was read on this build.
#[inline]
#[must_use]
pub fn restate(unused: &[u8], at: usize, len: usize, name: &str, due: usize, out: Out<'_>) -> u64 {
    let bits = 8 * u32::try_from(len).unwrap_or(8);
    let low = due as u64 & u64::MAX >> (64 - bits);
    if !(out.is_on_source() && word(unused, at + len, len, false) == low) {
        out.field(name, || out.length(due, bits));
    }
    stated(unused, at, len, low)
}
