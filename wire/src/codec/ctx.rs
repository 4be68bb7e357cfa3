//! The context of a read through deku's reader.

use std::io::{self, Read, Seek};

use deku::{DekuError, ctx::Order, error::NeedSize, reader::Reader};

use super::io::{bytes_left, realign};
use crate::base::{Build, Sender};

/// Why a layout cannot be read where deku's reader has got to.
pub(crate) const STARTS_MID_BYTE: &str = "a layout starts on a whole byte";

/// The build being read, and where the enclosure ends: the packet, a carried message, or a field
/// with a size.
///
/// Its methods never read past that end, and never reserve memory for bytes that are not there.
#[derive(Clone, Copy, Debug)]
pub struct Ctx {
    pub(crate) build: Build,
    pub(crate) sender: Sender,
    pub(crate) depth: u8,
    /// Where the enclosure ends, as a count of the reader's bytes.
    pub(crate) end: usize,
}

#[expect(clippy::missing_errors_doc, reason = "each fails only where the enclosure ends too soon")]
impl Ctx {
    /// A context whose enclosure is the next `size` bytes of `reader`, or else all that it has
    /// left.
    pub(crate) fn over<R: Read + Seek>(
        reader: &mut Reader<R>,
        build: Build,
        size: Option<usize>,
    ) -> Result<Self, DekuError> {
        if !realign(reader) {
            return Err(invalid(STARTS_MID_BYTE));
        }
        let end = reader.bits_read / 8 + usize::try_from(bytes_left(reader.as_mut())?)?;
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

    /// Runs `read`, which needs a slice, on the next bytes of `reader`. `read` returns its value
    /// and how many bytes that took, and the reader is left after those.
    ///
    /// The enclosure may be a whole file, so it is not copied at once. `read` first gets 64 bytes,
    /// and is run again on four times as many whenever it fails or uses them all.
    pub(crate) fn sliced<T, R: Read + Seek>(
        self,
        reader: &mut Reader<R>,
        read: impl Fn(&[u8]) -> Result<(T, usize), DekuError>,
    ) -> Result<T, DekuError> {
        if !realign(reader) {
            return Err(invalid(STARTS_MID_BYTE));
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
                    // Go back to the start, because the error's lengths count from there.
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

/// deku's parse error with this text. Unless deku has its `descriptive-errors` feature, the text
/// has to be a constant.
#[allow(clippy::useless_conversion, reason = "the text's type depends on deku's features")]
#[cold]
#[must_use]
pub fn invalid(why: &'static str) -> DekuError {
    DekuError::Parse(why.into())
}
