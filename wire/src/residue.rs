//! The home of what means nothing but must come back.

use std::io::{Read, Seek, Write};

use deku::{DekuError, reader::Reader, writer::Writer};

use crate::{
    Build,
    codec::{Ctx, Out, block::Block},
    header::Quirks,
};

/// The hidden field of each record and message: the build it was read on, its unused bits, and
/// for a message its [`Framing`]. It goes back out on that build alone.
#[derive(Clone)]
pub struct Residue<const N: usize, F = ()> {
    build: Option<Build>,
    /// Each word that has unused bits, in wire order, with its other bits cleared.
    pub unused: Block<N>,
    pub framing: F,
}

impl<const N: usize, F: Default> Default for Residue<N, F> {
    #[inline(always)]
    fn default() -> Self {
        Self { build: None, unused: Block::ZERO, framing: F::default() }
    }
}

impl<const N: usize, F> Residue<N, F> {
    #[inline(always)]
    pub fn reset(&mut self, build: Build) {
        (self.build, self.unused) = (Some(build), Block::ZERO);
    }

    #[inline(always)]
    pub fn build(&self) -> Option<Build> {
        self.build
    }

    /// The unused bits to write on `build`.
    #[inline(always)]
    pub fn unused_on(&self, build: Build) -> Block<N> {
        if self.build == Some(build) { self.unused } else { Block::ZERO }
    }
}

/// What surrounds a message's fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Framing {
    pub(crate) header: Quirks,
    pub(crate) trailing: Vec<u8>,
}

impl Framing {
    /// Takes the rest of the enclosure as trailing bytes, if the message has it to itself.
    #[inline(always)]
    pub(crate) fn read<R: Read + Seek>(
        &mut self,
        header: &crate::Header,
        reader: &mut Reader<R>,
        ctx: Ctx,
    ) -> Result<(), DekuError> {
        self.header = header.quirks;
        self.trailing.clear();
        if ctx.left(reader) > 0 && !ctx.is_shared() {
            self.trailing = Self::read_trailing(std::mem::take(&mut self.trailing), reader, ctx)?;
        }
        Ok(())
    }

    // By value: a pointer into the message would keep the whole of it in memory.
    #[cold]
    fn read_trailing<R: Read + Seek>(
        mut bytes: Vec<u8>,
        reader: &mut Reader<R>,
        ctx: Ctx,
    ) -> Result<Vec<u8>, DekuError> {
        ctx.rest(reader, &mut bytes).map(|()| bytes)
    }

    /// Writes the trailing bytes, unless an edit has left room for them to be read as a field.
    #[inline(always)]
    pub(crate) fn write_trailing<W: Write + Seek>(
        &self,
        writer: &mut Writer<W>,
        out: Out<'_>,
    ) -> Result<(), DekuError> {
        if !self.trailing.is_empty() && out.is_home() && !out.has_ended() {
            writer.write_bytes(&self.trailing)?;
        }
        Ok(())
    }
}

/// A [`Residue`] of any size.
pub struct ResidueRef<'a> {
    pub build: Option<Build>,
    pub unused: &'a [u8],
    pub framing: Option<&'a Framing>,
}

/// A [`Residue`] of any size, to be filled in.
pub struct ResidueMut<'a> {
    pub build: &'a mut Option<Build>,
    pub unused: &'a mut [u8],
    pub framing: Option<&'a mut Framing>,
}

/// Gives the two views of a residue with framing `$framing`.
macro_rules! views {
    ($framing:ty, $get:expr, $get_mut:expr) => {
        impl<const N: usize> Residue<N, $framing> {
            #[inline(always)]
            pub fn view(&self) -> ResidueRef<'_> {
                let framing = $get(&self.framing);
                ResidueRef { build: self.build, unused: &self.unused.0, framing }
            }

            #[inline(always)]
            pub fn view_mut(&mut self) -> ResidueMut<'_> {
                let framing = $get_mut(&mut self.framing);
                ResidueMut { build: &mut self.build, unused: &mut self.unused.0, framing }
            }
        }
    };
}

views!((), |_none| None, |_none| None);
views!(Framing, Some, Some);
