//! A sliding window over a text.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::error::Flaw;

const CHUNK: usize = 256 << 10;

/// The unread part of a text, as UTF-8 without a byte-order mark.
pub(super) struct Window<R> {
    reader: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    unread: std::ops::Range<usize>,
    /// How many bytes have been read in all.
    pub total: u64,
    has_ended: bool,
}

impl<R: Read> Window<R> {
    pub(super) fn new(reader: R) -> Self {
        let reader =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        Self { reader, buffer: vec![0; CHUNK], unread: 0..0, total: 0, has_ended: false }
    }

    pub(super) fn unread(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    /// How many bytes have been consumed in all.
    pub(super) fn position(&self) -> u64 {
        self.total - self.unread.len() as u64
    }

    pub(super) fn consume(&mut self, len: usize) {
        self.unread.start += len;
    }

    /// Reads on, and says whether there was more.
    pub(super) fn extend(&mut self) -> Result<bool, Flaw> {
        if self.has_ended {
            return Ok(false);
        } else if self.unread.start > 0 {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
        }
        self.buffer.resize(self.buffer.len().max(self.unread.end + CHUNK / 2), 0);
        let outcome = self.reader.read(&mut self.buffer[self.unread.end..]);
        self.has_ended = !matches!(outcome, Ok(1..));
        let len = outcome.map_err(Flaw::Unreadable)?;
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
}
