//! A sliding window over a text, and its lines.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Flaw, MAX_LINE, Place};

const CHUNK: usize = 256 << 10;

/// The unread part of a text, as UTF-8 without a byte-order mark.
pub(super) struct Window<R> {
    reader: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    unread: std::ops::Range<usize>,
    /// How many bytes have been read in all.
    pub total: u64,
}

impl<R: Read> Window<R> {
    pub(super) fn new(reader: R) -> Self {
        let reader =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        Self { reader, buffer: vec![0; CHUNK], unread: 0..0, total: 0 }
    }

    pub(super) fn unread(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    pub(super) fn consume(&mut self, len: usize) {
        self.unread.start += len;
    }

    /// Reads on, and says whether there was more.
    pub(super) fn extend(&mut self) -> Result<bool, Flaw> {
        if self.unread.start > 0 {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
        }
        self.buffer.resize(self.buffer.len().max(self.unread.end + CHUNK / 2), 0);
        let len =
            self.reader.read(&mut self.buffer[self.unread.end..]).map_err(Flaw::Unreadable)?;
        self.unread.end += len;
        self.total += len as u64;
        Ok(len > 0)
    }

    /// Passes over everything before the next byte that `find` finds, and says whether it did.
    pub(super) fn skip_to(&mut self, find: impl Fn(&[u8]) -> Option<usize>) -> Result<bool, Flaw> {
        loop {
            let found = find(self.unread());
            self.consume(found.unwrap_or(self.unread.len()));
            if found.is_some() || !self.extend()? {
                return Ok(found.is_some());
            }
        }
    }

    /// The length of the next line, which is `None` at the end of the text.
    fn next_line(&mut self, after_return: bool) -> Result<Option<usize>, Flaw> {
        if after_return && (!self.unread.is_empty() || self.extend()?) && self.unread()[0] == b'\n'
        {
            self.consume(1);
        }
        let mut searched = 0;
        loop {
            let end = line_end(&self.unread()[searched..]).map(|end| searched + end);
            searched = self.unread.len();
            if end.unwrap_or(searched) > MAX_LINE {
                return Err(Flaw::LineTooLong);
            } else if end.is_some() {
                return Ok(end);
            } else if !self.extend()? {
                return Ok(Some(searched).filter(|len| *len > 0));
            }
        }
    }
}

fn line_end(text: &[u8]) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', text)
}

/// Calls `each` on every line that is neither blank nor a `#` comment. A line ends in LF, CR or
/// both.
pub fn lines(
    reader: impl Read,
    mut each: impl FnMut(Place, Result<&[u8], Flaw>) -> io::Result<()>,
) -> io::Result<()> {
    let (mut window, mut after_return) = (Window::new(reader), false);
    for place in (1..).map(Place::Line) {
        match window.next_line(after_return) {
            Ok(None) => break,
            Ok(Some(len)) => {
                let line = &window.unread()[..len];
                if !matches!(line.trim_ascii_start(), [] | [b'#', ..]) {
                    each(place, Ok(line))?;
                }
                window.consume(len);
            }
            Err(Flaw::LineTooLong) => {
                each(place, Err(Flaw::LineTooLong))?;
                if let Err(flaw) = window.skip_to(line_end) {
                    return each(place, Err(flaw));
                }
            }
            Err(flaw) => return each(place, Err(flaw)),
        }
        let Some(&ending) = window.unread().first() else { break };
        after_return = ending == b'\r';
        window.consume(1);
    }
    Ok(())
}
