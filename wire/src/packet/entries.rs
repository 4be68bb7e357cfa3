//! Reading a batch: several messages in one packet, each header shortened against the one before.

use super::Frame;
use crate::{
    base::{
        BATCH, Bits, Build, DecodeError, EXTENDED, Family, Fault, Form, Sender,
        bits::{low_bits, word_of},
    },
    codec::Header,
};

// The flags byte that opens every entry after the first.
pub(super) const SAME_COMMAND: Bits = Bits::new(0, 1, false);
pub(super) const SHORT_ID: Bits = Bits::new(1, 1, false);
pub(super) const SIZE: Bits = Bits::new(2, 6, false);
/// This value in `SIZE` means that the real size follows in a byte of its own.
pub(super) const LONG: u8 = 63;
/// The length of a command and a net id. The first entry's length includes them.
pub(super) const HEADER_LEN: u8 = 5;

/// A number of the batch's own framing, such as a count or a size, for `explain` to show.
pub(crate) struct Note {
    pub name: &'static str,
    pub offset: usize,
    pub size: usize,
    pub bits: Option<Bits>,
    pub value: i128,
}

/// A batch being read.
#[derive(Clone, Debug)]
pub(crate) struct Entries<'a> {
    packet: &'a [u8],
    at: usize,
    /// How many entries have been read, and how many there are.
    done: u64,
    count: u64,
    command: u64,
    id: u32,
}

/// The field that could not be read, its offset, and why.
type Stop = (&'static str, usize, Fault);

impl<'a> Entries<'a> {
    pub(crate) fn new(packet: &'a [u8]) -> Self {
        Self { packet, at: 0, done: 0, count: 1, command: 0, id: 0 }
    }

    pub(crate) fn next(
        &mut self,
        build: Build,
        sender: Sender,
        note: &mut impl FnMut(Note),
    ) -> Option<Result<Frame<'a>, DecodeError>> {
        let index = self.done;
        if index == self.count {
            let left = self.packet.len() - self.at;
            let error = || DecodeError::new(build, "Batch", "", self.at, Fault::LeftOver(left));
            return (left > 0).then(|| Err(error()));
        }
        self.done += 1;
        Some(self.entry(build, sender, note).map_err(|(name, offset, fault)| {
            DecodeError::new(build, "Batch", format!("[{index}].{name}"), offset, fault)
        }))
    }

    #[expect(clippy::cast_possible_truncation, reason = "each number was read at that width")]
    fn entry(
        &mut self,
        build: Build,
        sender: Sender,
        note: &mut impl FnMut(Note),
    ) -> Result<Frame<'a>, Stop> {
        let start = self.at;
        let size = if start == 0 { self.first(note)? } else { self.later(note)? };
        let subject = self.id.to_le_bytes();
        let (header, size) = match self.command as u8 {
            BATCH => return Err(("command", start, Fault::BadBatch("a batch inside a batch"))),
            EXTENDED if Form::of(Family::Game, build) == Form::Extensible => {
                let short = ("extended_command", self.at, Fault::Short { needed: 2, left: size });
                let size = size.checked_sub(2).ok_or(short)?;
                (Header::extended(self.number("extended_command", 2, note)? as u16, subject), size)
            }
            command => (Header::game(command.into(), subject, 0), size),
        };
        let offset = self.at;
        Ok(Frame { build, sender, header, body: self.take("body", size)?, offset })
    }

    /// Reads up to the first entry's body, and returns its size.
    #[expect(clippy::cast_possible_truncation, reason = "each number was read at that width")]
    fn first(&mut self, note: &mut impl FnMut(Note)) -> Result<usize, Stop> {
        self.number("batch", 1, note)?;
        self.count = self.number("count", 1, note)?;
        if self.count == 0 {
            return Err(("count", 1, Fault::BadBatch("a batch has at least one entry")));
        }
        let length = self.number("length", 1, note)? as usize;
        let short = ("length", 2, Fault::BadBatch("the length is less than a header's"));
        let size = length.checked_sub(HEADER_LEN.into()).ok_or(short)?;
        self.command = self.number("command", 1, note)?;
        self.id = self.number("net_id", 4, note)? as u32;
        Ok(size)
    }

    /// Reads up to a later entry's body, and returns its size.
    #[expect(clippy::cast_possible_truncation, reason = "each number was read at that width")]
    fn later(&mut self, note: &mut impl FnMut(Note)) -> Result<usize, Stop> {
        let offset = self.at;
        let flags = word_of(self.take("flags", 1)?);
        let [same_command, short_id, size] =
            [("same_command", SAME_COMMAND), ("short_id", SHORT_ID), ("size", SIZE)].map(
                |(name, bits)| {
                    let value = bits.of(flags);
                    note(Note { name, offset, size: 1, bits: Some(bits), value });
                    low_bits(value, bits.width)
                },
            );
        if same_command == 0 {
            self.command = self.number("command", 1, note)?;
        }
        if short_id == 0 {
            self.id = self.number("net_id", 4, note)? as u32;
        } else {
            let offset = self.at;
            let step = self.take("id_step", 1)?[0].cast_signed();
            note(Note { name: "id_step", offset, size: 1, bits: None, value: step.into() });
            self.id = self.id.wrapping_add_signed(step.into());
        }
        Ok(if size == u64::from(LONG) { self.number("long_size", 1, note)? } else { size } as usize)
    }

    #[inline]
    fn number(
        &mut self,
        name: &'static str,
        size: usize,
        note: &mut impl FnMut(Note),
    ) -> Result<u64, Stop> {
        let offset = self.at;
        let value = word_of(self.take(name, size)?);
        note(Note { name, offset, size, bits: None, value: value.into() });
        Ok(value)
    }

    #[inline]
    fn take(&mut self, name: &'static str, needed: usize) -> Result<&'a [u8], Stop> {
        let rest = &self.packet[self.at..];
        let short = || (name, self.at, Fault::Short { needed, left: rest.len() });
        let bytes = rest.get(..needed).ok_or_else(short)?;
        self.at += needed;
        Ok(bytes)
    }
}
