//! Strategies for single numbers and texts. Each gives its extremes a good share.

use proptest::{collection::vec, prelude::*, sample::select};

use super::Style;
use crate::{
    Build,
    schema::{Bits, Choice, Meaning, Opaque, range_of},
};

pub(super) fn integer(bits: Bits, meaning: Meaning, build: Build) -> BoxedStrategy<i128> {
    let (min, max) = range_of(bits.width, bits.signed);
    match meaning {
        Meaning::YesNo => (0..=1_i128).boxed(),
        Meaning::Named(choice) => tag(bits, choice, build),
        Meaning::Integer { .. } => {
            prop_oneof![3 => 0..=max.min(9), 3 => min..=max, 1 => Just(min), 1 => Just(max)].boxed()
        }
    }
}

/// Each named value, and now and then any number.
pub(super) fn tag(bits: Bits, choice: &Choice, build: Build) -> BoxedStrategy<i128> {
    let (min, max) = range_of(bits.width, bits.signed);
    let values = choice.arms.iter().filter_map(|arm| arm.value(build));
    let named: Vec<_> = values.filter(|value| (min..=max).contains(value)).collect();
    if named.is_empty() {
        return (min..=max).boxed();
    }
    prop_oneof![12 => select(named), 1 => min..=max].boxed()
}

pub(super) fn float(bytes: usize, style: Style) -> BoxedStrategy<Vec<u8>> {
    const EDGES: &[f32] = &[-0.0, f32::MIN, f32::MAX, f32::MIN_POSITIVE, 1e-45, f32::INFINITY];
    let usual = (-20_000..=20_000_i16).prop_map(|quarters| f32::from(quarters) / 4.0);
    let clean = prop_oneof![6 => usual, 1 => select(EDGES), 1 => prop::num::f32::NORMAL];
    let clean = clean.prop_map(move |value| match bytes {
        4 => value.to_le_bytes().to_vec(),
        _ => f64::from(value).to_le_bytes().to_vec(),
    });
    if style == Style::Clean {
        return clean.boxed();
    }
    // With its exponent all ones, a float is a NaN or infinite.
    let nan = vec(any::<u8>(), bytes).prop_map(move |mut bits| {
        bits[bytes - 1] |= 0x7f;
        bits[bytes - 2] |= if bytes == 4 { 0x80 } else { 0xf0 };
        bits
    });
    prop_oneof![4 => clean, 1 => vec(any::<u8>(), bytes), 1 => nan].boxed()
}

/// A length up to `max`: mostly short, sometimes as long as is sensible.
pub(super) fn length(max: usize, sensible: usize) -> BoxedStrategy<usize> {
    let longest = max.min(sensible);
    prop_oneof![12 => 0..=max.min(4), 2 => 0..=longest, 1 => Just(longest)].boxed()
}

/// Up to `max` bytes, none of them zero.
pub(super) fn text(max: usize, style: Style) -> BoxedStrategy<Vec<u8>> {
    let longest = max.min(1024);
    let letters =
        prop_oneof![8 => prop::char::range('a', 'z'), 1 => prop::char::range('\u{1}', char::MAX)];
    let words = vec(letters, 0..12).prop_map(move |mut letters| {
        while letters.iter().map(|letter| letter.len_utf8()).sum::<usize>() > max {
            letters.pop();
        }
        String::from_iter(letters).into_bytes()
    });
    let full = (b'a'..=b'z').prop_map(move |letter| vec![letter; longest]);
    let clean = prop_oneof![5 => words, 1 => full];
    match style {
        Style::Clean => clean.boxed(),
        Style::Messy => prop_oneof![4 => clean, 1 => vec(1..=u8::MAX, 0..=max.min(12))].boxed(),
    }
}

/// A few bytes that mean nothing; none in a clean packet.
pub(super) fn junk(style: Style) -> BoxedStrategy<Vec<u8>> {
    match style {
        Style::Clean => Just(Vec::new()).boxed(),
        Style::Messy => prop_oneof![Just(Vec::new()), vec(any::<u8>(), 1..8)].boxed(),
    }
}

/// One of the type's examples, or as much of some random bytes as it takes.
pub(super) fn opaque(opaque: Opaque) -> BoxedStrategy<Vec<u8>> {
    let mut examples = (opaque.examples)();
    if examples.is_empty() {
        examples.push(Vec::new());
    }
    let byte = prop_oneof![0..4_u8, any::<u8>()];
    let pick = move |(example, mut random): (Vec<u8>, Vec<u8>)| match (opaque.measure)(&random) {
        Ok(len) => random.drain(..len).collect(),
        Err(_) => example,
    };
    let random = prop_oneof![1 => Just(Vec::new()), 3 => vec(byte, 64)];
    (select(examples), random).prop_map(pick).boxed()
}
