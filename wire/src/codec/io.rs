//! Lets deku's reader read from a slice.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

use deku::reader::{Leftover, Reader};

/// Like `io::Cursor` over a slice, except that seeking past the end is an error.
pub struct Source<'a> {
    whole: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Source<'a> {
    #[inline(always)]
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { whole: bytes, rest: bytes }
    }

    /// The unread bytes.
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }
}

impl Read for Source<'_> {
    #[inline(always)]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.rest.read(buffer)
    }

    #[inline(always)]
    fn read_exact(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        let Some(bytes) = self.rest.split_off(..buffer.len()) else { return Err(end_of_input()) };
        buffer.copy_from_slice(bytes);
        Ok(())
    }
}

#[cold]
fn end_of_input() -> io::Error {
    ErrorKind::UnexpectedEof.into()
}

impl Seek for Source<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let mut cursor = io::Cursor::new(self.whole);
        cursor.set_position((self.whole.len() - self.rest.len()) as u64);
        let position = cursor.seek(to)?;
        let rest = usize::try_from(position).ok().and_then(|at| self.whole.get(at..));
        self.rest = rest.ok_or(ErrorKind::UnexpectedEof)?;
        Ok(position)
    }
}

/// How many bytes `source` has left. Its position stays as it is.
pub(crate) fn bytes_left(source: &mut impl Seek) -> io::Result<u64> {
    let here = source.stream_position()?;
    let end = source.seek(SeekFrom::End(0))?;
    source.seek(SeekFrom::Start(here))?;
    Ok(end.saturating_sub(here))
}

/// Returns whether deku's reader is at the start of a byte. If `Reader::end` has read a byte ahead,
/// that is put back, so that the source's position is the true one.
pub(crate) fn realign<R: Read + Seek>(reader: &mut Reader<R>) -> bool {
    if !reader.bits_read.is_multiple_of(8) {
        return false;
    }
    // At the start of a byte there are no leftover bits, so only a whole byte has to be put back.
    !matches!(reader.leftover.take(), Some(Leftover::Byte(_)))
        || reader.as_mut().seek_relative(-1).is_ok()
}
