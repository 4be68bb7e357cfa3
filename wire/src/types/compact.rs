//! The compact form of a path.
//!
//! Whether a coordinate is a step or whole is as good as random, so nothing here branches on it.

use super::{Fixed, Plain, home::Home, list::empty};
use crate::{
    base::{Bits, Fault, Loss, point::GridPoint},
    codec::{Input, Out, Read, input::Refused},
    decl::{Event, Raw, Shape},
};

/// The most points that a compact path can have.
pub(crate) const MAX_COMPACT: usize = 128;

/// A bit for each coordinate after the first point's, set if it is a step.
pub(super) type Flags = [u8; MAX_COMPACT / GROUP];

/// The flags that differ from the ones we would send, if any do.
type Odd = Option<Box<(Home, Flags)>>;

/// How many points a byte of flags covers.
const GROUP: usize = 4;
const POINT: usize = <GridPoint as Fixed>::WIDTH;

/// Whether a careful sender would send `next` as a step.
#[inline(always)]
fn is_near(last: i16, next: i16) -> bool {
    i8::try_from(i32::from(next) - i32::from(last)).is_ok()
}

#[inline]
pub(super) fn read(input: &mut Input<'_>, count: usize, points: &mut Vec<GridPoint>) -> Read<Odd> {
    if !(1..=MAX_COMPACT).contains(&count) {
        return input.refuse(|| Fault::PathLength(count));
    }
    if input.scope.watcher.is_some() {
        label(*input, count)?;
    }
    let (flags, rest) = input.rest.split_at_checked((count - 1).div_ceil(GROUP)).ok_or(Refused)?;
    let (first, rest) = rest.split_at_checked(POINT).ok_or(Refused)?;
    let mut last = Fixed::<Plain>::get(first, input.build);
    empty(points, count);
    let (mut odd, mut any_odd, mut at) = (Flags::default(), 0, 0);
    points.push(last);

    for (&steps, odd) in flags.iter().zip(&mut odd) {
        let mut near = 0;
        let mut coordinate = |last: i16, flag: usize| {
            let is_step = steps >> flag & 1;
            // Bytes beyond the end read as zero here, and are refused below.
            let [low, high] = [at, at + 1].map(|at| rest.get(at).copied().unwrap_or(0));
            let (stepped, whole) =
                (last.wrapping_add(low.cast_signed().into()), i16::from_le_bytes([low, high]));
            let next = std::hint::select_unpredictable(is_step == 1, stepped, whole);
            at += 2 - usize::from(is_step);
            near |= u8::from(is_near(last, next)) << flag;
            next
        };
        for point in 0..(count - points.len()).min(GROUP) {
            last = GridPoint::new(coordinate(last.x, 2 * point), coordinate(last.z, 2 * point + 1));
            points.push(last);
        }
        // What stays set is odd: a spare bit, or a choice that we would not make.
        *odd = steps ^ near;
        any_odd |= *odd;
    }
    input.rest = rest.get(at..).ok_or(Refused)?;
    Ok((any_odd != 0).then(|| Box::new((Home::of(input.build), odd))))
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

#[inline]
pub(super) fn write(points: &[GridPoint], odd: &Flags, bytes: &mut Vec<u8>, out: Out<'_>) {
    let (Some((first, later)), ..=MAX_COMPACT) = (points.split_first(), points.len()) else {
        return out.lose(Loss::PathLength(points.len()));
    };
    // Room for every coordinate to be whole. What the steps save is cut off at the end.
    let (start, groups) = (bytes.len(), later.len().div_ceil(GROUP));
    bytes.resize(start + groups + POINT * points.len(), 0);
    let (flags, body) = bytes[start..].split_at_mut(groups);
    Fixed::<Plain>::put(first, &mut body[..POINT], out);

    let (mut last, mut at) = (*first, POINT);
    for ((group, flags), &odd) in later.chunks(GROUP).zip(flags).zip(odd) {
        let mut steps = odd;
        for (point, next) in group.iter().enumerate() {
            for (flag, last, next) in [(2 * point, last.x, next.x), (2 * point + 1, last.z, next.z)]
            {
                // An odd flag is followed only as far as the step can be sent.
                let wanted = is_near(last, next) ^ (odd >> flag & 1 == 1);
                let is_step = wanted & is_near(0, next.wrapping_sub(last));
                steps = steps & !(1 << flag) | u8::from(is_step) << flag;
                // After a step, the next coordinate overwrites the high byte.
                let sent = next.wrapping_sub(last * i16::from(is_step));
                body[at..at + 2].copy_from_slice(&sent.to_le_bytes());
                at += 2 - usize::from(is_step);
            }
            last = *next;
        }
        *flags = steps;
    }
    bytes.truncate(start + groups + at);
}
