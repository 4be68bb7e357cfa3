//! What the hand-written codecs share.

use crate::movement::{Movement, step, step_flags};

pub struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, len: usize) -> Option<Self> {
        self.0.split_off(..len).map(Self)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (array, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*array)
    }

    pub fn u8(&mut self) -> Option<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Option<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn f32(&mut self) -> Option<f32> {
        self.array().map(f32::from_le_bytes)
    }

    pub fn vec2(&mut self) -> Option<[f32; 2]> {
        Some([self.f32()?, self.f32()?])
    }

    pub fn vec3(&mut self) -> Option<[f32; 3]> {
        Some([self.f32()?, self.f32()?, self.f32()?])
    }

    pub fn flags<const N: usize>(&mut self) -> Option<[bool; N]> {
        self.u8().map(|byte| std::array::from_fn(|bit| byte >> bit & 1 != 0))
    }

    pub fn list<T>(
        &mut self,
        count: usize,
        mut entry: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut list = Vec::with_capacity(count.min(self.0.len()));
        for _ in 0..count {
            list.push(entry(self)?);
        }
        Some(list)
    }

    pub fn movement(&mut self) -> Option<Movement> {
        let (header, unit) = (self.u8()?, self.u32()?);
        let teleport_token = if header & 1 == 0 { None } else { Some(self.u8()?) };
        let later = usize::from(header >> 1).checked_sub(1)?;
        let flags = self.take(later.div_ceil(4))?.0;
        let mut last = [self.u16()?.cast_signed(), self.u16()?.cast_signed()];
        let mut path = Vec::with_capacity(later + 1);
        path.push(last);
        for index in 0..later {
            for (axis, value) in last.iter_mut().enumerate() {
                *value = if flags[index / 4] >> (index % 4 * 2 + axis) & 1 != 0 {
                    value.wrapping_add(self.u8()?.cast_signed().into())
                } else {
                    self.u16()?.cast_signed()
                };
            }
            path.push(last);
        }
        Some(Movement { unit, teleport_token, path })
    }
}

pub fn bits<const N: usize>(flags: [bool; N]) -> u8 {
    flags.into_iter().enumerate().map(|(bit, flag)| u8::from(flag) << bit).sum()
}

/// Appends some arrays, after one check of the capacity.
macro_rules! put {
    ($out:ident: $($bytes:expr),* $(,)?) => {{
        let (start, len) = ($out.len(), 0 $(+ $bytes.len())*);
        $out.resize(start + len, 0);
        let mut free = &mut $out[start..][..len];
        $(free.split_off_mut(..$bytes.len()).expect("it was counted").copy_from_slice(&$bytes);)*
    }};
}

pub(crate) use put;

pub fn floats<const N: usize>(values: [f32; N]) -> [[u8; 4]; N] {
    values.map(f32::to_le_bytes)
}

pub fn put_movement(Movement { unit, teleport_token, path }: &Movement, out: &mut Vec<u8>) {
    put!(out: [u8::from(teleport_token.is_some()) | (path.len() as u8) << 1], unit.to_le_bytes());
    out.extend(teleport_token);
    out.extend_from_slice(&step_flags(path)[..(path.len() - 1).div_ceil(4)]);
    out.extend_from_slice(path[0].map(i16::to_le_bytes).as_flattened());
    for (last, next) in path.windows(2).flat_map(|pair| pair[0].into_iter().zip(pair[1])) {
        match step(last, next) {
            Some(step) => out.push(step.cast_unsigned()),
            None => out.extend_from_slice(&next.to_le_bytes()),
        }
    }
}
