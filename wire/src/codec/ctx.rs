//! The context of a read.

use std::io::{Read, Seek};

use deku::{DekuError, ctx::Order, error::NeedSize, reader::Reader};

use super::MAX_DEPTH;
use crate::{Build, Sender, field::Wire};

/// The build being read, and where the enclosure ends: the packet, a carried message, or a field
/// with a size.
///
/// Its methods never read past that end, and never reserve memory for bytes that are not there.
#[derive(Clone, Copy, Debug)]
pub struct Ctx {
    build: Build,
    /// From the lowest bit: the depth, two flags, and the end in bytes. Packed, a context travels
    /// in two registers.
    state: u64,
}

const DEPTH: u64 = 0b111;
const FROM_CLIENT: u64 = 1 << 3;
/// What follows the message's last field belongs to someone else.
const SHARED: u64 = 1 << 4;
const END_SHIFT: u32 = 5;

#[expect(clippy::missing_errors_doc, reason = "each fails only where the enclosure ends too soon")]
impl Ctx {
    /// For a reader that has `len` bytes to go.
    #[inline(always)]
    pub(crate) fn new<R: Read + Seek>(
        build: Build,
        sender: Sender,
        reader: &Reader<R>,
        len: usize,
    ) -> Self {
        Self { build, state: if sender == Sender::Client { FROM_CLIENT } else { 0 } }
            .ending(reader, len)
    }

    #[inline(always)]
    fn ending<R: Read + Seek>(self, reader: &Reader<R>, len: usize) -> Self {
        let end = (reader.bits_read / 8 + len) as u64;
        Self { state: end << END_SHIFT | self.state & (DEPTH | FROM_CLIENT), ..self }
    }

    /// For a message that does not have the enclosure to itself.
    pub(crate) fn shared(self) -> Self {
        Self { state: self.state | SHARED, ..self }
    }

    #[inline(always)]
    pub(crate) fn is_shared(self) -> bool {
        self.state & SHARED != 0
    }

    /// The build being read.
    #[must_use]
    #[inline(always)]
    pub fn build(self) -> Build {
        self.build
    }

    /// Who sent the packet.
    #[must_use]
    #[inline(always)]
    pub fn sender(self) -> Sender {
        if self.state & FROM_CLIENT == 0 { Sender::Server } else { Sender::Client }
    }

    /// How many bytes of the enclosure are unread.
    #[inline(always)]
    pub fn left<R: Read + Seek>(self, reader: &Reader<R>) -> usize {
        (self.state >> END_SHIFT) as usize - reader.bits_read / 8
    }

    /// Reads `N` bytes.
    #[inline(always)]
    pub fn array<const N: usize, R: Read + Seek>(
        self,
        reader: &mut Reader<R>,
    ) -> Result<[u8; N], DekuError> {
        let mut bytes = [0; N];
        self.block(reader, &mut bytes).map(|()| bytes)
    }

    #[inline(always)]
    pub(crate) fn block<const N: usize, R: Read + Seek>(
        self,
        reader: &mut Reader<R>,
        bytes: &mut [u8; N],
    ) -> Result<(), DekuError> {
        self.need(reader, N)?;
        reader.read_bytes_const(bytes, Order::Msb0).map(drop)
    }

    /// Reads a value.
    #[inline(always)]
    pub fn value<T: Wire, R: Read + Seek>(self, reader: &mut Reader<R>) -> Result<T, DekuError> {
        let mut value = T::default();
        value.read(reader, self).map(|()| value)
    }

    /// Fills `bytes`.
    #[inline(always)]
    pub fn fill<R: Read + Seek>(
        self,
        reader: &mut Reader<R>,
        bytes: &mut [u8],
    ) -> Result<(), DekuError> {
        self.need(reader, bytes.len())?;
        reader.read_bytes(bytes.len(), bytes, Order::Msb0).map(drop)
    }

    /// Replaces `bytes` with the rest of the enclosure.
    #[inline(always)]
    pub fn rest<R: Read + Seek>(
        self,
        reader: &mut Reader<R>,
        bytes: &mut Vec<u8>,
    ) -> Result<(), DekuError> {
        let left = self.left(reader);
        make_room(bytes, left);
        bytes.resize(left, 0);
        self.fill(reader, bytes)
    }

    /// The context for an enclosure of the next `len` bytes.
    #[inline(always)]
    pub fn within<R: Read + Seek>(self, reader: &Reader<R>, len: usize) -> Result<Self, DekuError> {
        self.need(reader, len)?;
        Ok(self.ending(reader, len))
    }

    /// The context for a carried message.
    #[inline(always)]
    pub(crate) fn deeper(self) -> Result<Self, DekuError> {
        if self.state & DEPTH == u64::from(MAX_DEPTH) {
            return Err(invalid("carried messages nest too deep"));
        }
        Ok(Self { state: self.state + 1, ..self })
    }

    #[inline(always)]
    pub(crate) fn need<R: Read + Seek>(
        self,
        reader: &Reader<R>,
        len: usize,
    ) -> Result<(), DekuError> {
        // No field leaves part of a byte behind. Saying so lets the optimiser drop deku's
        // unaligned path, which would keep every block in memory.
        if self.left(reader) < len || reader.leftover.is_some() {
            return Err(incomplete(len));
        }
        Ok(())
    }
}

/// Gives `list` room for `len` entries, and may empty it. A fresh allocation is cheaper than
/// growing an old one.
#[inline(always)]
pub(crate) fn make_room<T>(list: &mut Vec<T>, len: usize) {
    if list.capacity() < len {
        *list = Vec::with_capacity(len);
    }
}

// Marking the failures cold keeps the code after each check hot, and so worth inlining.
#[cold]
fn incomplete(len: usize) -> DekuError {
    DekuError::Incomplete(NeedSize::new(len.saturating_mul(8)))
}

/// A refusal with no detail: the cause and place are worked out afterwards, from the schema.
#[allow(clippy::useless_conversion, reason = "the text's type depends on deku's features")]
#[cold]
pub(crate) fn invalid(why: &'static str) -> DekuError {
    DekuError::Parse(why.into())
}
