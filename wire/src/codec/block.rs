//! A run of fixed-width fields, read or written as one piece.
//!
//! Expanded code calls all of this with constants, so each call folds to a load or a store.

use std::io::{Read, Seek, Write};

use deku::{DekuError, DekuReader, DekuWriter, reader::Reader, writer::Writer};

use super::{Ctx, Out, bits::word_of};
use crate::{
    Build,
    field::{Fixed, Number, Wire},
};

/// The start of each part of a run, and last its length.
#[must_use]
pub const fn offsets<const N: usize>(mut widths: [usize; N]) -> [usize; N] {
    let (mut index, mut at) = (0, 0);
    while index < N {
        (widths[index], at) = (at, at + widths[index]);
        index += 1;
    }
    widths
}

#[derive(Clone, Copy)]
pub struct Block<const N: usize>(pub(crate) [u8; N]);

impl<const N: usize> Block<N> {
    pub const ZERO: Self = Self([0; N]);

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn get<T: Fixed<As>, As>(&self, at: usize, build: Build) -> T {
        T::get(&self.0[at..at + T::WIDTH], build)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put<T: Fixed<As>, As>(&mut self, at: usize, name: &str, value: &T, out: Out<'_>) {
        out.field(
            name,
            #[cfg_attr(not(debug_assertions), inline(always))]
            || value.put(&mut self.0[at..at + T::WIDTH], out),
        );
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn word(&self, at: usize, len: usize) -> u64 {
        word_of(&self.0[at..at + len])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set_word(&mut self, at: usize, len: usize, word: u64) {
        self.0[at..at + len].copy_from_slice(&word.to_le_bytes()[..len]);
    }
}

/// A block as a field of a variant's deku struct. It is taken apart as soon as it is read, by the
/// function in the context, and keeps only the `WORDS` words that later fields depend on. Passing
/// the bytes on in a `Result` would cost more than all the rest.
pub struct Run<const N: usize, const WORDS: usize>(pub [u64; WORDS]);

impl<const N: usize, const WORDS: usize, T, F> DekuReader<'_, (Ctx, &mut T, F)> for Run<N, WORDS>
where
    F: FnOnce(&Block<N>, &mut T, Build) -> [u64; WORDS],
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from_reader_with_ctx<R: Read + Seek>(
        reader: &mut Reader<R>,
        (ctx, into, take): (Ctx, &mut T, F),
    ) -> Result<Self, DekuError> {
        let mut block = Block::ZERO;
        ctx.block(reader, &mut block.0)?;
        Ok(Self(take(&block, into, ctx.build())))
    }
}

impl<const N: usize> DekuWriter<Out<'_>> for Block<N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_writer<W: Write + Seek>(
        &self,
        writer: &mut Writer<W>,
        _: Out<'_>,
    ) -> Result<(), DekuError> {
        writer.write_bytes(&self.0)
    }
}

/// Reads a fixed value that stands alone.
///
/// # Errors
/// If the enclosure ends first.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_fixed<T: Fixed<As>, As, const N: usize, R: Read + Seek>(
    value: &mut T,
    reader: &mut Reader<R>,
    ctx: Ctx,
) -> Result<(), DekuError> {
    let mut bytes = [0; N];
    ctx.block(reader, &mut bytes)?;
    *value = T::get(&bytes, ctx.build());
    Ok(())
}

/// Writes a fixed value that stands alone.
///
/// # Errors
/// If the writer fails.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_fixed<T: Fixed<As>, As, const N: usize, W: Write + Seek>(
    value: &T,
    writer: &mut Writer<W>,
    out: Out<'_>,
) -> Result<(), DekuError> {
    let mut bytes = [0; N];
    value.put(&mut bytes, out);
    writer.write_bytes(&bytes)
}

/// Reads a number that stands alone, at the width of integer `I`.
///
/// # Errors
/// If the enclosure ends first.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_number<T: Number, I: Wire + Into<i128>, R: Read + Seek>(
    value: &mut T,
    reader: &mut Reader<R>,
    ctx: Ctx,
) -> Result<(), DekuError> {
    ctx.value::<I, R>(reader).map(|raw| *value = T::from_raw(raw.into(), ctx.build()))
}

/// Writes a number that stands alone, at the width of integer `I`.
///
/// # Errors
/// If the writer fails.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_number<T: Number, I: Wire + Number, W: Write + Seek>(
    value: &T,
    writer: &mut Writer<W>,
    out: Out<'_>,
) -> Result<(), DekuError> {
    I::from_raw(value.to_raw(out), out.build()).write(writer, out)
}
