//! Single numbers and texts. Each gives its extremes a good share.

use bitvec::{order::Lsb0, vec::BitVec};

use super::dice::{Chance, Dice};
use crate::{
    base::{Bits, Build, bits::low_bits},
    decl::{Meaning, shape::Opaque},
};

/// How careful the sender of a generated packet is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    /// Zeros in every unused place, as for a value built in code.
    Clean,
    /// As in real traffic: junk after text, set unused bits, NaNs, text that is not UTF-8, and
    /// trailing bytes.
    Messy,
}

pub(super) const ANY: Meaning = Meaning::Integer { min: 0, max: 0 };

/// The bits of a number: often a small one, an extreme, or one at or next to one of the `hints`.
pub(super) fn integer(
    dice: &mut Dice,
    bits: Bits,
    meaning: Meaning,
    build: Build,
    hints: &[i128],
) -> u64 {
    let ((min, max), most) = (bits.range(), low_bits(-1, bits.width));
    let raw = |value| low_bits(value, bits.width);
    match meaning {
        Meaning::YesNo => dice.draw(1, |chance| chance.up_to(1)),
        Meaning::Named(choice) => dice.draw(most, |chance| {
            let values = choice.arms.iter().filter_map(|arm| arm.value(build));
            let named: Vec<_> = values.filter(|value| (min..=max).contains(value)).collect();
            if named.is_empty() || chance.is(1, 13) {
                chance.up_to(most)
            } else {
                raw(chance.one_of(&named))
            }
        }),
        Meaning::Integer { .. } => dice.draw(most, |chance| match chance.up_to(7) {
            0..=2 => chance.up_to(raw(max).min(9)),
            3..=5 if !hints.is_empty() => raw(chance.one_of(hints) + chance.one_of(&[0, 0, 1, -1])),
            3..=6 if chance.is(3, 4) => chance.up_to(most),
            _ => raw(chance.one_of(&[min, max])),
        }),
    }
}

pub(super) fn float(dice: &mut Dice, bytes: usize, style: Style) -> Vec<u8> {
    const EDGES: &[f32] = &[-0.0, f32::MIN, f32::MAX, f32::MIN_POSITIVE, 1e-45, f32::INFINITY];
    let bits = dice.draw(u64::MAX >> (64 - 8 * bytes), |chance| {
        let quarters = i16::try_from(chance.up_to(32_000)).unwrap_or(0) - 16_000;
        let any = u32::try_from(chance.up_to(u32::MAX.into())).map_or(0.0, f32::from_bits);
        let value = match chance.up_to(if style == Style::Clean { 7 } else { 11 }) {
            0..=5 => f32::from(quarters) / 4.0,
            6 => chance.one_of(EDGES),
            7 if any.is_normal() => any,
            7 => 1.0,
            // With its exponent all ones, a float is a NaN or infinite.
            8 | 9 if bytes == 4 => f32::from_bits(any.to_bits() | f32::INFINITY.to_bits()),
            8 | 9 => return chance.up_to(u64::MAX) | f64::INFINITY.to_bits(),
            _ => return chance.up_to(u64::MAX >> (64 - 8 * bytes)),
        };
        if bytes == 4 { value.to_bits().into() } else { f64::from(value).to_bits() }
    });
    bits.to_le_bytes()[..bytes].to_vec()
}

/// A length up to `longest`: mostly short, and sometimes that.
pub(super) fn length(dice: &mut Dice, longest: usize) -> usize {
    let most = longest as u64;
    dice.size(longest, |chance| match chance.up_to(13) {
        0 => most,
        1 => chance.up_to(most),
        _ => chance.up_to(most.min(3)),
    })
}

/// Any `len` bytes, of which half are small.
pub(super) fn bytes(dice: &mut Dice, len: usize) -> Vec<u8> {
    let mut byte = || {
        dice.draw(255, |chance| if chance.is(1, 2) { chance.up_to(3) } else { chance.up_to(255) })
    };
    (0..len).map(|_| byte().to_le_bytes()[0]).collect()
}

/// Up to `max` bytes, none of them zero.
pub(super) fn text(dice: &mut Dice, max: usize, style: Style) -> Vec<u8> {
    let longest = max.min(1024);
    let len = dice.size(longest, |it| if it.is(1, 6) { longest as u64 } else { it.up_to(11) });
    if style == Style::Messy && dice.chance(1, 5) {
        return bytes(dice, len.min(12)).into_iter().map(|byte| byte.max(1)).collect();
    }
    let mut text = String::new();
    for _ in 0..len.min(11) {
        let any =
            |it: &mut Chance<'_>| if it.is(8, 9) { it.up_to(25) } else { it.up_to(0x10_ffff) };
        let code = u32::try_from(dice.draw(0x10_ffff, any)).unwrap_or(0);
        let letter = char::from_u32(if code < 26 { u32::from('a') + code } else { code });
        text.extend(letter.filter(|letter| text.len() + letter.len_utf8() <= len));
    }
    let mut text = text.into_bytes();
    text.resize(len, b'a');
    text
}

/// A few bytes that mean nothing; none in a clean packet.
pub(super) fn junk(dice: &mut Dice, style: Style) -> Vec<u8> {
    let len = if style == Style::Messy && dice.chance(1, 2) { 1 + dice.up_to(6) } else { 0 };
    bytes(dice, len)
}

/// As much of some random bytes as the type takes, or else one of its examples.
pub(super) fn opaque(dice: &mut Dice, opaque: Opaque) -> Option<Vec<u8>> {
    let (mut examples, mut random) = ((opaque.examples)(), Vec::new());
    if examples.len() < 2 || dice.chance(3, 4) {
        // They grow a byte at a time, so a large count among them fails within 64 bytes.
        while random.len() < 64 {
            match (opaque.measure)(&random) {
                Ok(len) if len > 0 || !random.is_empty() => return Some(random[..len].into()),
                _ => random.extend(bytes(dice, 1)),
            }
        }
    }
    let last = examples.len().checked_sub(1)?;
    Some(examples.swap_remove(dice.up_to(last)))
}

/// A compact path of `count` points.
pub(super) fn compact_path(dice: &mut Dice, count: usize, style: Style) -> Vec<u8> {
    let coordinate = |dice: &mut Dice, is_near: bool| {
        let raw = dice.draw(0xffff, |it| {
            if is_near && it.is(1, 2) {
                (it.up_to(260) + 0xff7e) & 0xffff
            } else {
                it.up_to(0xffff)
            }
        });
        i16::from_le_bytes([0, 1].map(|at| raw.to_le_bytes()[at]))
    };
    let (mut flags, mut last) =
        (BitVec::<u8, Lsb0>::new(), [(); 2].map(|()| coordinate(dice, false)));
    let mut points: Vec<_> = last.iter().flat_map(|axis| axis.to_le_bytes()).collect();
    for index in 0..2 * (count - 1) {
        let (change, is_odd) = (coordinate(dice, true), style == Style::Messy && dice.chance(1, 5));
        let (next, wrapped) = last[index % 2].overflowing_add(change);
        let step = i8::try_from(change).ok().filter(|_| wrapped == is_odd);
        flags.push(step.is_some());
        points.extend(step.map_or(next.to_le_bytes().to_vec(), |step| step.to_le_bytes().to_vec()));
        last[index % 2] = next;
    }
    flags.set_uninitialized(style == Style::Messy && dice.chance(1, 2));
    [flags.into_vec(), points].concat()
}
