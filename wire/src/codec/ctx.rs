//! The context of a read.

use std::io::{Read, Seek};

use deku::{DekuError, ctx::Order, error::NeedSize, reader::Reader};

use super::MAX_DEPTH;
use crate::{Build, Sender};

/// The build being read, and where the enclosure ends: the packet, a carried message, or a field
/// with a size.
///
/// Its methods never read past that end, and never reserve memory for bytes that are not there.
#[derive(Clone, Copy, Debug)]
pub struct Ctx {
    build: Build,
    /// In bits, as deku counts.
    end: usize,
    depth: u8,
    sender: Sender,
}

#[expect(clippy::missing_errors_doc, reason = "each fails only where the enclosure ends too soon")]
impl Ctx {
    /// For a reader that has `len` bytes to go.
    #[inline]
    pub(crate) fn new<R: Read + Seek>(
        build: Build,
        sender: Sender,
        reader: &Reader<R>,
        len: usize,
    ) -> Self {
        Self { build, end: reader.bits_read + len * 8, depth: 0, sender }
    }

    /// The build being read.
    #[must_use]
    #[inline]
    pub fn build(self) -> Build {
        self.build
    }

    /// Who sent the packet.
    #[must_use]
    #[inline]
    pub fn sender(self) -> Sender {
        self.sender
    }

    /// How many bytes of the enclosure are unread.
    #[inline]
    pub fn left<R: Read + Seek>(self, reader: &Reader<R>) -> usize {
        (self.end - reader.bits_read) / 8
    }

    /// Reads `N` bytes.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "inlined, the array dissolves into its fields")]
    pub fn array<const N: usize, R: Read + Seek>(
        self,
        reader: &mut Reader<R>,
    ) -> Result<[u8; N], DekuError> {
        self.need(reader, N)?;
        let mut bytes = [0; N];
        reader.read_bytes_const(&mut bytes, Order::Msb0)?;
        Ok(bytes)
    }

    /// Fills `bytes`.
    #[inline]
    pub fn fill<R: Read + Seek>(
        self,
        reader: &mut Reader<R>,
        bytes: &mut [u8],
    ) -> Result<(), DekuError> {
        self.need(reader, bytes.len())?;
        reader.read_bytes(bytes.len(), bytes, Order::Msb0).map(drop)
    }

    /// Reads the rest of the enclosure.
    #[inline]
    pub fn rest<R: Read + Seek>(self, reader: &mut Reader<R>) -> Result<Vec<u8>, DekuError> {
        let mut bytes = vec![0; self.left(reader)];
        self.fill(reader, &mut bytes)?;
        Ok(bytes)
    }

    /// The context for an enclosure of the next `len` bytes.
    #[inline]
    pub fn within<R: Read + Seek>(self, reader: &Reader<R>, len: usize) -> Result<Self, DekuError> {
        self.need(reader, len)?;
        Ok(Self { end: reader.bits_read + len * 8, ..self })
    }

    /// The context for a carried message.
    #[inline]
    pub(crate) fn deeper(self) -> Result<Self, DekuError> {
        if self.depth == MAX_DEPTH {
            return Err(invalid("carried messages nest too deep"));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }

    #[inline]
    pub(crate) fn need<R: Read + Seek>(
        self,
        reader: &Reader<R>,
        len: usize,
    ) -> Result<(), DekuError> {
        // No field leaves part of a byte behind. Saying so lets the optimiser drop deku's
        // unaligned path, which would keep every block in memory.
        if self.left(reader) < len || reader.leftover.is_some() {
            return Err(DekuError::Incomplete(NeedSize::new(len.saturating_mul(8))));
        }
        Ok(())
    }
}

/// A refusal with no detail: the cause and place are worked out afterwards, from the schema.
#[allow(clippy::useless_conversion, reason = "the text's type depends on deku's features")]
#[inline]
pub(crate) fn invalid(why: &'static str) -> DekuError {
    DekuError::Parse(why.into())
}
