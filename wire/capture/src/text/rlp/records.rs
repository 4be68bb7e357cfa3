//! Finding the records in a text, and the next one after a broken one.

use std::io::Read;

use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::record::{Record, Written, diagnose};
use crate::{
    error::{Error, Flaw},
    limits::MAX_LINE,
    place::Place,
    text::{
        cause::{QUOTED, offset},
        window::Window,
    },
};

/// A record that arrives in pieces is parsed again whenever a `}` comes, up to this many times.
const EAGER_TRIES: u32 = 8;

pub(super) struct Records<R> {
    window: Window<R>,
    in_array: bool,
    has_ended: bool,
    count: u64,
    /// The furthest position in the text at which a record has broken.
    broken_at: u64,
    /// The current record's packet.
    pub bytes: Vec<u8>,
}

impl<R: Read> Records<R> {
    pub(super) fn new(reader: R) -> Self {
        Self {
            window: Window::new(reader),
            in_array: false,
            has_ended: false,
            count: 0,
            broken_at: 0,
            bytes: Vec::new(),
        }
    }

    pub(super) fn advance(&mut self) -> Option<Result<Record, Error>> {
        if self.has_ended {
            return None;
        }
        self.count += 1;
        let place = Place::Record(self.count);
        let outcome = self.next(place);
        self.has_ended = matches!(outcome, Ok(None) | Err(Flaw::CutOff(_) | Flaw::Unreadable(_)));
        outcome.map_err(|flaw| flaw.at(place)).transpose()
    }

    fn next(&mut self, place: Place) -> Result<Option<Record>, Flaw> {
        // The array is never parsed as one value: its brackets and commas only set records apart.
        while self
            .window
            .skip_to(|text| text.iter().position(|byte| !b" \t\r\n,".contains(byte)))?
        {
            match self.window.unread()[0] {
                bracket @ (b'[' | b']') => self.in_array = bracket == b'[',
                _ => return self.record(place).map(Some),
            }
            self.window.consume(1);
        }
        if self.in_array { Err(Flaw::CutOff(self.window.total)) } else { Ok(None) }
    }

    fn record(&mut self, place: Place) -> Result<Record, Flaw> {
        let mut tries = 0;
        loop {
            let text = self.window.unread();
            let mut records = Deserializer::from_slice(text).into_iter::<Written<'_>>();
            match records.next() {
                Some(Ok(written)) => {
                    let (len, record) =
                        (records.byte_offset(), written.unpack(place, text, &mut self.bytes));
                    self.window.consume(len);
                    return record;
                }
                Some(Err(error)) if !error.is_eof() => {
                    // The error quotes the text, of which only a few bytes may have come yet.
                    let quoted = &text[offset(text, &error)..];
                    let is_enough = quoted.len() >= QUOTED || quoted.contains(&b'\n');
                    let flaw = diagnose(text, &error);
                    if is_enough || !self.window.extend()? {
                        self.skip()?;
                        return Err(flaw);
                    }
                }
                _ if text.len() > MAX_LINE => {
                    self.resume(MAX_LINE)?;
                    return Err(Flaw::LineTooLong);
                }
                _ => {
                    if !self.read_more(&mut tries)? {
                        return Err(Flaw::CutOff(self.window.total));
                    }
                }
            }
        }
    }

    /// Reads on until parsing again is worth while, and says whether there was more. Waiting for the
    /// text to grow by half keeps the work linear, however small the pieces that it comes in.
    fn read_more(&mut self, tries: &mut u32) -> Result<bool, Flaw> {
        let had = self.window.unread().len();
        let mut seen = had;
        *tries += 1;
        while self.window.extend()? {
            let text = self.window.unread();
            if text.len() > had + had / 2 || *tries <= EAGER_TRIES && text[seen..].contains(&b'}') {
                break;
            }
            seen = text.len();
        }
        Ok(self.window.unread().len() > had)
    }

    /// Passes over a bad record: the whole of it if it is JSON, otherwise up to the next brace.
    fn skip(&mut self) -> Result<(), Flaw> {
        let mut tries = 0;
        let broken = loop {
            let text = self.window.unread();
            let mut values = Deserializer::from_slice(text).into_iter::<IgnoredAny>();
            match values.next() {
                Some(Ok(_)) => {
                    self.window.consume(values.byte_offset());
                    return Ok(());
                }
                Some(Err(error)) if !error.is_eof() => break offset(text, &error),
                _ if text.len() > MAX_LINE => return self.resume(MAX_LINE),
                _ if self.read_more(&mut tries)? => {}
                _ => break self.window.unread().len(),
            }
        };
        // A record that was cut short takes the next for one of its values, so the search starts
        // inside it. If what is found there breaks no further on, it was only nested, and trying
        // each level in turn would take quadratic time.
        let position = self.window.position() + broken as u64;
        let is_further = position > self.broken_at;
        self.broken_at = self.broken_at.max(position);
        self.resume(if is_further { 1 } else { broken.max(1) })
    }

    /// Goes to the first brace that is at least `len` bytes on.
    fn resume(&mut self, len: usize) -> Result<(), Flaw> {
        self.window.consume(len);
        self.in_array &= self.window.skip_to(|text| memchr::memchr(b'{', text))?;
        Ok(())
    }
}
