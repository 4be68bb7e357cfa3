//! A compact path, which both mixes have, in binrw.

use binrw::{BinRead, BinResult, BinWrite, binrw};
use serde::Serialize;

use crate::shown;

#[binrw]
#[derive(Debug, PartialEq, Serialize)]
pub struct Movement {
    #[bw(calc = u8::from(teleport_token.is_some()) | (path.len() as u8) << 1)]
    header: u8,
    pub unit: u32,
    #[br(if(header & 1 != 0))]
    pub teleport_token: Option<u8>,
    #[br(parse_with = read_path, args(header >> 1))]
    #[bw(write_with = write_path)]
    #[serde(serialize_with = "shown::path")]
    pub path: Vec<[i16; 2]>,
}

pub fn step(last: i16, next: i16) -> Option<i8> {
    (i32::from(next) - i32::from(last)).try_into().ok()
}

pub fn step_flags(points: &[[i16; 2]]) -> [u8; 32] {
    let mut flags = [0; 32];
    for (index, pair) in points.windows(2).enumerate() {
        let [x, z] = [0, 1].map(|axis| u8::from(step(pair[0][axis], pair[1][axis]).is_some()));
        flags[index / 4] |= (x | z << 1) << (index % 4 * 2);
    }
    flags
}

#[binrw::parser(reader, endian)]
fn read_path(count: u8) -> BinResult<Vec<[i16; 2]>> {
    let (later, mut flags) = (usize::from(count.saturating_sub(1)), [0; 32]);
    reader.read_exact(&mut flags[..later.div_ceil(4)])?;
    let mut last = <[i16; 2]>::read_options(reader, endian, ())?;
    let mut points = Vec::with_capacity(count.into());
    points.push(last);
    for index in 0..later {
        for (axis, value) in last.iter_mut().enumerate() {
            *value = if flags[index / 4] >> (index % 4 * 2 + axis) & 1 != 0 {
                value.wrapping_add(i8::read_options(reader, endian, ())?.into())
            } else {
                i16::read_options(reader, endian, ())?
            };
        }
        points.push(last);
    }
    Ok(points)
}

#[binrw::writer(writer, endian)]
#[expect(clippy::ptr_arg, reason = "binrw passes the field as it is")]
fn write_path(points: &Vec<[i16; 2]>) -> BinResult<()> {
    writer.write_all(&step_flags(points)[..(points.len() - 1).div_ceil(4)])?;
    points[0].write_options(writer, endian, ())?;
    for pair in points.windows(2) {
        for (last, next) in pair[0].into_iter().zip(pair[1]) {
            match step(last, next) {
                Some(step) => step.write_options(writer, endian, ())?,
                None => next.write_options(writer, endian, ())?,
            }
        }
    }
    Ok(())
}
