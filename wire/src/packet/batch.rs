//! Batches: several messages in one packet, each header shortened against the one before.

use super::{Frame, Packet};
use crate::{
    base::{
        BATCH, Bits, Build, DecodeError, EXTENDED, EncodeError, Family, Fault, Form, Loss, NetId,
        Sender,
        bits::{low_bits, word_of},
    },
    codec::{Header, header::BATCHING},
};

const SAME_COMMAND: Bits = Bits::new(0, 1, false);
const SHORT_ID: Bits = Bits::new(1, 1, false);
const SIZE: Bits = Bits::new(2, 6, false);
/// In `SIZE`, says that the real size has a byte of its own.
const LONG: u8 = 63;
/// A command and a net id, which the first entry's length counts.
const HEADER_LEN: u8 = 5;

/// A batch being filled.
///
/// ```
/// use rift_wire::{Batch, Packet, build, layout};
///
/// #[layout(command = 81)]
/// struct Ping;
///
/// let mut batch = Batch::new(build!("4.20"))?;
/// batch.push(&Ping::default())?;
/// batch.push(&Ping::default())?;
/// assert_eq!(batch.as_bytes(), [255, 2, 5, 81, 0, 0, 0, 0, 0b11, 0]);
/// assert_eq!(Ping::decode_all(batch.as_bytes(), build!("4.20")).count(), 2);
/// # Ok::<(), rift_wire::EncodeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    build: Build,
    bytes: Vec<u8>,
    previous: Option<(u8, NetId)>,
    scratch: Vec<u8>,
    limit: usize,
}

impl Batch {
    /// The most bytes that every build takes in one datagram. ENet would cut a longer batch into
    /// fragments, and send those reliably whatever was asked for.
    pub const DEFAULT_LIMIT: usize = 964;

    /// An empty batch, of at most [`DEFAULT_LIMIT`](Self::DEFAULT_LIMIT) bytes.
    ///
    /// # Errors
    /// Before 1.0.0.96, where no batch is on record.
    pub fn new(build: Build) -> Result<Self, EncodeError> {
        if !BATCHING.contains(build) {
            return Err(EncodeError::new(build, "Batch", String::new(), Loss::NoMessage("Batch")));
        }
        let (bytes, scratch) = (vec![BATCH, 0], Vec::new());
        Ok(Self { build, bytes, previous: None, scratch, limit: Self::DEFAULT_LIMIT })
    }

    /// The same batch, of at most `limit` bytes.
    #[must_use]
    pub fn with_limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// Adds a message.
    ///
    /// # Errors
    /// As [`Packet::encode`], or with [`Loss::Batch`] if the batch already has 255 entries or
    /// would pass its limit, if the body is over 255 bytes (250 for the first), or if it is no game
    /// message. The batch is then as it was, so you can send it, and send the message alone or in
    /// the next.
    pub fn push(&mut self, message: &impl Packet) -> Result<(), EncodeError> {
        let build = self.build;
        let refuse = |why| EncodeError::new(build, message.name(), String::new(), Loss::Batch(why));

        self.scratch.clear();
        message.encode_into(build, &mut self.scratch)?;
        if message.header(build).is_ok_and(|header| header.family != Family::Game) {
            return Err(refuse("only game messages go in a batch; send it alone"));
        }
        let packet = std::mem::take(&mut self.scratch);
        let added = self.add(&packet);
        self.scratch = packet;
        added.map_err(refuse)
    }

    /// Adds a game message that is already encoded, and says whether it did. It does not where
    /// [`push`](Self::push) would find no room, nor if `packet` is a batch or lacks a whole header.
    ///
    /// ```
    /// use rift_wire::{Batch, build};
    ///
    /// let (mut batch, ping) = (Batch::new(build!("4.20"))?, [81, 0, 0, 0, 0]);
    /// assert!(batch.push_encoded(&ping));
    /// assert!(!batch.push_encoded(&ping[..4]) && !batch.push_encoded(&[255, 1, 5, 81, 0, 0, 0, 0]));
    /// assert_eq!(batch.only_message(), Some(&ping[..]));
    /// # Ok::<(), rift_wire::EncodeError>(())
    /// ```
    #[must_use]
    pub fn push_encoded(&mut self, packet: &[u8]) -> bool {
        packet.first() != Some(&BATCH)
            && Header::split(packet, Family::Game, self.build).is_some()
            && self.add(packet).is_ok()
    }

    fn add(&mut self, packet: &[u8]) -> Result<(), &'static str> {
        const TOO_LONG: &str = "it is too long for a batch; send it alone";
        const FULL: &str = "the batch is full";

        // An extended command counts as the start of the body here.
        let (header, body) = packet.split_at(HEADER_LEN.into());
        let (command, id) = (header[0], NetId(u32::from_le_bytes([1, 2, 3, 4].map(|i| header[i]))));
        let size = u8::try_from(body.len()).map_err(|_| TOO_LONG)?;
        let count = self.bytes[1].checked_add(1).ok_or(FULL)?;
        let start = self.bytes.len();

        if let Some((last_command, last_id)) = self.previous {
            let same = command == last_command;
            let step = i8::try_from(id.0.wrapping_sub(last_id.0).cast_signed()).ok();
            self.bytes.push(
                u8::from(same) << SAME_COMMAND.shift
                    | u8::from(step.is_some()) << SHORT_ID.shift
                    | size.min(LONG) << SIZE.shift,
            );
            self.bytes.extend((!same).then_some(command));
            match step {
                Some(step) => self.bytes.push(step.cast_unsigned()),
                None => self.bytes.extend(id.0.to_le_bytes()),
            }
            self.bytes.extend((size >= LONG).then_some(size));
        } else {
            self.bytes.push(size.checked_add(HEADER_LEN).ok_or(TOO_LONG)?);
            self.bytes.extend_from_slice(header);
        }
        if self.bytes.len() + body.len() > self.limit {
            self.bytes.truncate(start);
            return Err(if self.is_empty() { TOO_LONG } else { FULL });
        }
        self.bytes.extend_from_slice(body);
        self.bytes[1] = count;
        self.previous = Some((command, id));
        Ok(())
    }

    /// How many messages it holds.
    #[must_use]
    pub fn len(&self) -> usize {
        self.bytes[1].into()
    }

    /// Whether it holds none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.previous.is_none()
    }

    /// The packet to send; no bytes while the batch is empty.
    #[must_use]
    pub fn as_bytes(&self) -> &[u8] {
        if self.is_empty() { &[] } else { &self.bytes }
    }

    /// The message as it would be sent alone, which is shorter, if the batch holds just one.
    #[must_use]
    pub fn only_message(&self) -> Option<&[u8]> {
        // It follows the batch's command, the count and its own length.
        (self.len() == 1).then(|| &self.bytes[3..])
    }

    /// Empties the batch, and keeps its memory.
    pub fn clear(&mut self) {
        self.bytes.truncate(2);
        (self.bytes[1], self.previous) = (0, None);
    }
}

/// A number that belongs to a batch and not to a message in it.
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
