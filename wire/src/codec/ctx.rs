//! The context of a read through deku's reader.

use std::io::{self, Read, Seek, SeekFrom};

use deku::{DekuError, ctx::Order, error::NeedSize, reader::Reader};

use super::io::realign;
use crate::base::{Build, Sender};

/// The build being read, and where the enclosure ends: the packet, a carried message, or a field
/// with a size.
///
/// Its methods never read past that end, and never reserve memory for bytes that are not there.
#[derive(Clone, Copy, Debug)]
pub struct Ctx {
    pub(crate) build: Build,
    pub(crate) sender: Sender,
    pub(crate) depth: u8,
    /// How many bytes the reader will have read at the end.
    pub(crate) end: usize,
}

#[expect(clippy::missing_errors_doc, reason = "each fails only where the enclosure ends too soon")]
impl Ctx {
    /// For the next `size` bytes of any reader, or for all that it has left.
    pub(crate) fn over<R: Read + Seek>(
        reader: &mut Reader<R>,
        build: Build,
        size: Option<usize>,
    ) -> Result<Self, DekuError> {
        if !realign(reader) {
            return Err(invalid("a layout starts on a whole byte"));
        }
        let here = reader.as_mut().stream_position()?;
        let left = reader.as_mut().seek(SeekFrom::End(0))?.saturating_sub(here);
        reader.as_mut().seek(SeekFrom::Start(here))?;
        let end = reader.bits_read / 8 + usize::try_from(left)?;
        let ctx = Self { build, sender: Sender::Server, depth: 0, end };
        size.map_or(Ok(ctx), |size| ctx.within(reader, size))
    }

    /// The build being read.
    #[must_use]
    pub fn build(self) -> Build {
        self.build
    }

    /// Who sent the packet.
    #[must_use]
    pub fn sender(self) -> Sender {
        self.sender
    }

    /// How many bytes of the enclosure are unread.
    pub fn left<R: Read + Seek>(self, reader: &Reader<R>) -> usize {
        self.end.saturating_sub(reader.bits_read.div_ceil(8))
    }

    /// Reads `N` bytes.
    pub fn array<const N: usize, R: Read + Seek>(
        self,
        reader: &mut Reader<R>,
    ) -> Result<[u8; N], DekuError> {
        let mut bytes = [0; N];
        self.fill(reader, &mut bytes).map(|()| bytes)
    }

    /// Fills `bytes`.
    pub fn fill<R: Read + Seek>(
        self,
        reader: &mut Reader<R>,
        bytes: &mut [u8],
    ) -> Result<(), DekuError> {
        self.within(reader, bytes.len())?;
        if !bytes.is_empty() {
            reader.read_bytes(bytes.len(), bytes, Order::Msb0)?;
        }
        Ok(())
    }

    /// Replaces `bytes` with the rest of the enclosure.
    pub fn rest<R: Read + Seek>(
        self,
        reader: &mut Reader<R>,
        bytes: &mut Vec<u8>,
    ) -> Result<(), DekuError> {
        bytes.resize(self.left(reader), 0);
        self.fill(reader, bytes)
    }

    /// The context for an enclosure of the next `len` bytes.
    pub fn within<R: Read + Seek>(self, reader: &Reader<R>, len: usize) -> Result<Self, DekuError> {
        if self.left(reader) < len {
            return Err(incomplete(len));
        }
        Ok(Self { end: reader.bits_read / 8 + len, ..self })
    }

    /// Lets `read`, which works on a slice and says how much of it it took, read from `reader`.
    ///
    /// The enclosure may be a whole file. So `read` gets a little of it first, and more if it fails
    /// or reaches the end of that.
    pub(crate) fn sliced<T, R: Read + Seek>(
        self,
        reader: &mut Reader<R>,
        read: impl Fn(&[u8]) -> Result<(T, usize), DekuError>,
    ) -> Result<T, DekuError> {
        if !realign(reader) {
            return Err(invalid("a layout starts on a whole byte"));
        }
        let (left, mut window) = (self.left(reader), Vec::new());
        loop {
            let start = window.len();
            window.resize((4 * start).max(64).min(left), 0);
            reader.as_mut().read_exact(&mut window[start..])?;
            match read(&window) {
                Ok((value, len)) if len < window.len() || len == left => {
                    let ahead = i64::try_from(window.len() - len).map_err(io::Error::other)?;
                    reader.as_mut().seek_relative(-ahead)?;
                    reader.bits_read += 8 * len;
                    return Ok(value);
                }
                Err(error) if window.len() == left => {
                    // What the error says counts from here.
                    reader.as_mut().seek_relative(-i64::try_from(left)?)?;
                    return Err(error);
                }
                _ => {}
            }
        }
    }
}

/// deku's error for a value that takes `len` bytes where there are fewer.
#[cold]
pub(crate) fn incomplete(len: usize) -> DekuError {
    DekuError::Incomplete(NeedSize::new(len.saturating_mul(8)))
}

/// One of deku's errors, which without its `descriptive-errors` hold only fixed text.
#[allow(clippy::useless_conversion, reason = "the text's type depends on deku's features")]
#[cold]
#[must_use]
pub fn invalid(why: &'static str) -> DekuError {
    DekuError::Parse(why.into())
}
