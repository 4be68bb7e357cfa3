//! The compact form of a path.
//!
//! It is a run of flags, the first point, and then each coordinate of the later points. A
//! coordinate is either *whole*, an `i16`, or a *step*, an `i8` to add to the one before, and has a
//! flag that says which. A sender may send a whole one where a step would do. Such *odd* flags are
//! kept as junk.
//!
//! Whether a coordinate is a step cannot be predicted, so nothing here branches on it.

use std::hint::select_unpredictable;

use super::{Fixed, Plain, Wire, junk::JunkSource, list::empty};
use crate::{
    base::{Bits, Build, Fault, Loss, point::GridPoint},
    codec::{Input, Out, Read, input::Refused},
    decl::{Event, Raw, Shape},
};

/// The most points that a compact path can have.
pub(crate) const MAX_COMPACT: usize = 128;

/// A bit for each coordinate after the first point's, set if it is a step.
pub(super) type Flags = [u8; MAX_COMPACT / GROUP];

/// The flags that were sent XOR the ones that we would send, if they differ.
type Odd = Option<Box<(JunkSource, Flags)>>;

/// How many points a byte of flags covers.
const GROUP: usize = 4;
const POINT: usize = <GridPoint as Fixed>::WIDTH;

/// Whether `next` is near enough to `last` to be sent as a step.
#[inline(always)]
fn is_near(last: i16, next: i16) -> bool {
    i8::try_from(i32::from(next) - i32::from(last)).is_ok()
}

#[inline]
#[expect(clippy::needless_bitwise_bool, reason = "`||` would be one more branch")]
pub(super) fn read(input: &mut Input<'_>, count: usize, points: &mut Vec<GridPoint>) -> Read<Odd> {
    if !(1..=MAX_COMPACT).contains(&count) {
        return input.refuse(|| Fault::PathLength(count));
    }
    if input.scope.watcher.is_some() {
        label(*input, count)?;
    }
    let (sent, groups) = (input.rest, (count - 1).div_ceil(GROUP));
    let mut end = groups + POINT;
    let mut last = Fixed::<Plain>::get(sent.get(groups..end).ok_or(Refused)?, input.build);
    empty(points, count);
    points.push(last);

    let (mut steps, mut is_odd) = (0, false);
    for point in 0..count - 1 {
        steps = sent[point / GROUP] >> (2 * (point % GROUP));
        let mut coordinate = |last: i16| {
            let is_step = steps & 1 == 1;
            steps >>= 1;
            // To avoid a branch, always read the two bytes that end at the coordinate's end. A step
            // is only the second of them.
            end += 2 - usize::from(is_step);
            let Some(&[low, high]) = sent.get(end - 2..end) else { return Err(Refused) };
            let stepped = last.wrapping_add(high.cast_signed().into());
            let next = select_unpredictable(is_step, stepped, i16::from_le_bytes([low, high]));
            is_odd |= is_step != is_near(last, next);
            Ok(next)
        };
        last = GridPoint::new(coordinate(last.x)?, coordinate(last.z)?);
        points.push(last);
    }
    input.rest = &sent[end..];
    // What is left in `steps` are the spare bits of the last byte.
    Ok((is_odd | (steps != 0)).then(|| odd_flags(&sent[..groups], points, input.build)))
}

/// Where the flags that were `sent` differ from the ones that we would send for `points`.
#[cold]
#[expect(clippy::unnecessary_box_returns, reason = "it keeps the allocation out of the caller")]
fn odd_flags(sent: &[u8], points: &[GridPoint], build: Build) -> Box<(JunkSource, Flags)> {
    let mut odd = Flags::default();
    odd[..sent.len()].copy_from_slice(sent);
    for (point, (last, next)) in points.iter().zip(&points[1..]).enumerate() {
        let near = u8::from(is_near(last.x, next.x)) | u8::from(is_near(last.z, next.z)) << 1;
        odd[point / GROUP] ^= near << (2 * (point % GROUP));
    }
    Box::new((JunkSource::of(build), odd))
}

/// Tells the watcher what each flag and coordinate of a path is called, and which one is cut off.
#[cold]
fn label(mut input: Input<'_>, count: usize) -> Read<()> {
    let name = |flag: usize, end: &str| format!("[{}].{}{end}", flag / 2 + 1, ["x", "z"][flag % 2]);
    input.enter("flags");
    let flags = input.take((count - 1).div_ceil(GROUP))?;
    input.leave();
    let steps = (0..2 * (count - 1)).map(|flag| (flag, flags[flag / 8] >> (flag % 8) & 1 == 1));
    for ((flag, is_step), shift) in steps.clone().zip((0..8).cycle()) {
        input.enter(&name(flag, "_is_step"));
        let bits = Some(Bits::new(shift, 1, false));
        input.see_at(&flags[flag / 8..], || Event::Leaf(1, bits, Raw::YesNo(is_step.into())));
        input.leave();
    }
    let mut coordinate = |name: &str, width: usize, shape: &Shape| {
        input.enter(name);
        input.fixed(width, shape).map(|_| input.leave())
    };
    coordinate("[0]", POINT, <GridPoint as Fixed>::SHAPE)?;
    steps.into_iter().try_for_each(|(flag, is_step)| {
        if is_step {
            coordinate(&name(flag, "_step"), 1, <i8 as Fixed>::SHAPE)
        } else {
            coordinate(&name(flag, ""), 2, <i16 as Fixed>::SHAPE)
        }
    })
}

/// Appends a path. `odd` gives the junk for the byte of flags at an index, as a mask of the flags
/// to flip.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write(
    points: &[GridPoint],
    odd: impl Fn(usize) -> u8,
    bytes: &mut Vec<u8>,
    out: Out<'_>,
) {
    match points {
        [only] => Wire::<Plain>::encode(only, bytes, out),
        [first, later @ ..] if later.len() < MAX_COMPACT => {
            write_steps(*first, later, odd, bytes, out);
        }
        _ => out.lose(Loss::PathLength(points.len())),
    }
}

fn write_steps(
    first: GridPoint,
    later: &[GridPoint],
    odd: impl Fn(usize) -> u8,
    bytes: &mut Vec<u8>,
    out: Out<'_>,
) {
    // Make room for every coordinate to be whole, and cut off what is left at the end. Zeros are
    // added 32 at a time, which compiles to plain stores where `resize` would call `memset`.
    let (start, groups) = (bytes.len(), later.len().div_ceil(GROUP));
    let most = groups + POINT * (1 + later.len());
    while bytes.len() < start + most {
        bytes.extend_from_slice(&[0; 32]);
    }
    let (flags, body) = bytes[start..].split_at_mut(groups);
    Fixed::<Plain>::put(&first, &mut body[..POINT], out);

    let (mut last, mut at) = (first, POINT);
    for (point, next) in later.iter().enumerate() {
        let (odd, flags) = (odd(point / GROUP), &mut flags[point / GROUP]);
        let shift = 2 * (point % GROUP);
        let mut coordinate = |last: i16, next: i16, is_odd: bool| {
            let step = next.wrapping_sub(last);
            // An odd flag turns a step into a whole coordinate. It turns a whole one into a step
            // only if that step reaches it by wrapping around.
            let is_step =
                if is_odd { !is_near(last, next) & is_near(0, step) } else { is_near(last, next) };
            // After a step, the next coordinate overwrites the high byte.
            body[at..at + 2]
                .copy_from_slice(&select_unpredictable(is_step, step, next).to_le_bytes());
            at += 2 - usize::from(is_step);
            u8::from(is_step)
        };
        let x = coordinate(last.x, next.x, odd >> shift & 1 != 0);
        let z = coordinate(last.z, next.z, odd >> shift & 2 != 0);
        *flags |= (x | z << 1) << shift;
        last = *next;
    }
    // The bits of the last byte that no point has go out as they came.
    let (group, used) = (later.len() / GROUP, 2 * (later.len() % GROUP));
    if let (spare @ 1.., Some(flags)) = (odd(group) >> used << used, flags.get_mut(group)) {
        *flags |= spare;
    }
    bytes.truncate(start + groups + at);
}
