//! The compact form of a path.
//!
//! Whether a coordinate is a step or whole is as good as random, so nothing here branches on it.
//! Each byte of flags covers four points, whose bytes are moved in one piece.

use std::io::{Read, Seek, Write};

use bitvec::{BitArr, order::Lsb0};
use deku::{DekuError, reader::Reader, writer::Writer};

use super::{GridPoint, Path, Points, Wire, text::Home};
use crate::{
    Loss,
    codec::{
        Ctx, Out,
        ctx::{invalid, make_room},
    },
};

/// The most points that a compact path can have.
pub(crate) const MAX_COMPACT: usize = 128;

/// A bit for each coordinate after the first point's, set if it is a step.
pub(super) type Flags = BitArr!(for 2 * MAX_COMPACT, in u8, Lsb0);

/// How many points a byte of flags covers, and the most bytes that they take.
const GROUP: usize = 4;
const GROUP_BYTES: usize = 4 * GROUP;

/// Whether a careful sender would send `next` as a step.
#[inline(always)]
fn is_near(last: i16, next: i16) -> bool {
    i8::try_from(i32::from(next) - i32::from(last)).is_ok()
}

#[inline]
pub(super) fn read<R: Read + Seek>(
    path: &mut Path,
    reader: &mut Reader<R>,
    ctx: Ctx,
    count: usize,
) -> Result<(), DekuError> {
    if !(1..=MAX_COMPACT).contains(&count) {
        return Err(invalid("a compact path has too few or too many points"));
    }
    let (mut flags, mut points) = (Flags::ZERO, path.take_grid());
    let groups = &mut flags.data[..(count - 1).div_ceil(GROUP)];
    for group in &mut *groups {
        *group = ctx.value(reader)?;
    }
    let mut last: GridPoint = ctx.value(reader)?;
    ctx.need(reader, (count - 1) * 2)?;
    points.clear();
    make_room(&mut points, count);
    points.push(last);

    let mut any_odd = 0;
    for group in groups {
        let (len, steps) = ((count - points.len()).min(GROUP), *group);
        let saved = (steps & u8::MAX >> (2 * (GROUP - len))).count_ones() as usize;
        let (mut bytes, mut at, mut near) = ([0; GROUP_BYTES], 0, 0);
        ctx.fill(reader, &mut bytes[..4 * len - saved])?;
        let mut coordinate = |last: i16, flag: usize| {
            let is_step = steps >> flag & 1;
            let (low, high) = (bytes[at % GROUP_BYTES], bytes[(at + 1) % GROUP_BYTES]);
            let (stepped, whole) =
                (last.wrapping_add(low.cast_signed().into()), i16::from_le_bytes([low, high]));
            let next = std::hint::select_unpredictable(is_step == 1, stepped, whole);
            at += 2 - usize::from(is_step);
            near |= u8::from(is_near(last, next)) << flag;
            next
        };
        for point in 0..len {
            last = GridPoint::new(coordinate(last.x, 2 * point), coordinate(last.z, 2 * point + 1));
            points.push(last);
        }
        // What stays set is odd: a spare bit, or a choice that we would not make.
        *group ^= near;
        any_odd |= *group;
    }
    if any_odd != 0 {
        path.odd = Some(Box::new((Home::of(ctx.build()), flags)));
    }
    path.points = Points::Grid(points);
    Ok(())
}

#[inline]
pub(super) fn write<W: Write + Seek>(
    path: &Path,
    points: &[GridPoint],
    writer: &mut Writer<W>,
    out: Out<'_>,
) -> Result<(), DekuError> {
    let (Some((first, later)), ..=MAX_COMPACT) = (points.split_first(), points.len()) else {
        out.lose(Loss::PathLength(points.len()));
        return Ok(());
    };
    let odd = path
        .odd
        .as_deref()
        .filter(|(home, _)| home.is_at(out))
        .map_or(&Flags::ZERO, |(_, odd)| odd);

    let (mut flags, mut last) = (Flags::ZERO, *first);
    for ((group, flags), odd) in later.chunks(GROUP).zip(&mut flags.data).zip(odd.data) {
        // An odd flag is followed only as far as the step can be sent.
        let (mut near, mut too_far) = (0, 0);
        for (point, next) in group.iter().enumerate() {
            for (flag, last, next) in [(2 * point, last.x, next.x), (2 * point + 1, last.z, next.z)]
            {
                near |= u8::from(is_near(last, next)) << flag;
                too_far |= u8::from(!is_near(0, next.wrapping_sub(last))) << flag;
            }
            last = *next;
        }
        *flags = (near ^ odd) & !too_far;
        writer.write_bytes(&[*flags])?;
    }

    first.write(writer, out)?;
    last = *first;
    for (group, steps) in later.chunks(GROUP).zip(flags.data) {
        let (mut bytes, mut at) = ([0; GROUP_BYTES], 0);
        for (point, next) in group.iter().enumerate() {
            for (flag, last, next) in [(2 * point, last.x, next.x), (2 * point + 1, last.z, next.z)]
            {
                let is_step = steps >> flag & 1;
                // After a step, the next coordinate overwrites the high byte.
                let sent = next.wrapping_sub(last * i16::from(is_step));
                bytes[at..at + 2].copy_from_slice(&sent.to_le_bytes());
                at += 2 - usize::from(is_step);
            }
            last = *next;
        }
        writer.write_bytes(&bytes[..at])?;
    }
    Ok(())
}
