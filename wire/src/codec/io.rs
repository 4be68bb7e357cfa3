//! What deku reads from and writes to. Each does less than `Cursor`, and is faster for it.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};

/// Reads a slice.
pub(crate) struct Source<'a> {
    whole: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Source<'a> {
    #[inline(always)]
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { whole: bytes, rest: bytes }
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

/// Writes straight on, and cannot go back.
pub(crate) struct Sink<W>(pub W);

impl<W: Write> Write for Sink<W> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<W> Seek for Sink<W> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(ErrorKind::Unsupported.into())
    }
}
