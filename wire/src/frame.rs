//! Splitting a packet into messages, without reading their bodies.

use std::iter::FusedIterator;

use deku::reader::Reader;

use crate::{
    Build, DecodeError, Fault, Header, Sender,
    batch::Entries,
    codec::{Ctx, io::Source},
    explain::{self, Note},
    header::{BATCH, BATCHING, Form},
};

/// One message of a packet: its header, and its body still in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// The build that the packet is read as.
    pub build: Build,
    /// Who sent the packet.
    pub sender: Sender,
    /// The command and the net id.
    pub header: Header,
    /// All that follows the header.
    pub body: &'a [u8],
    /// Where the body starts in the packet.
    pub offset: usize,
}

impl<'a> Frame<'a> {
    /// How long its header is outside a batch.
    #[must_use]
    pub fn header_len(&self) -> usize {
        Form::of(self.build).fields(self.header.is_extended()).iter().map(|(_, size)| size).sum()
    }

    /// Reads the header of a packet that must not be a batch.
    #[inline(always)]
    pub(crate) fn only(
        packet: &'a [u8],
        build: Build,
        sender: Sender,
    ) -> Result<Self, DecodeError> {
        if Frames::is_batch(packet, build) {
            return Err(DecodeError::new(build, "Batch", "", 0, Fault::IsBatch));
        }
        Self::alone(packet, build, sender)
    }

    /// Reads the header of a packet that is not a batch.
    #[inline(always)]
    pub(crate) fn alone(
        packet: &'a [u8],
        build: Build,
        sender: Sender,
    ) -> Result<Self, DecodeError> {
        let mut reader = Reader::new(Source::new(packet));
        let ctx = Ctx::new(build, sender, &reader, packet.len());
        let Ok(header) = Header::read(&mut reader, ctx) else {
            return Err(explain::header_error(packet, build));
        };
        let offset = reader.bits_read / 8;
        Ok(Self { build, sender, header, body: &packet[offset..], offset })
    }
}

/// The messages of a packet: each entry of a batch, or else just the one. It stops after an
/// error.
#[derive(Clone, Debug)]
pub struct Frames<'a> {
    build: Build,
    sender: Sender,
    state: State<'a>,
}

#[derive(Clone, Debug)]
enum State<'a> {
    Alone(&'a [u8]),
    Batch(Entries<'a>),
    Done,
}

impl<'a> Frames<'a> {
    /// Splits `packet`.
    #[must_use]
    #[inline(always)]
    pub fn new(packet: &'a [u8], build: Build, sender: Sender) -> Self {
        let batched = Self::is_batch(packet, build);
        let state = if batched { State::Batch(Entries::new(packet)) } else { State::Alone(packet) };
        Self { build, sender, state }
    }

    /// Whether `packet` is a batch on `build`.
    #[must_use]
    #[inline(always)]
    pub fn is_batch(packet: &[u8], build: Build) -> bool {
        packet.first() == Some(&BATCH) && BATCHING.contains(build)
    }

    /// The next frame. Each number of a batch's own is passed to `note`.
    #[inline(always)]
    pub(crate) fn next_noting(
        &mut self,
        note: &mut impl FnMut(Note),
    ) -> Option<Result<Frame<'a>, DecodeError>> {
        let next = match &mut self.state {
            State::Alone(packet) => Some(Frame::alone(packet, self.build, self.sender)),
            State::Batch(entries) => entries.next(self.build, self.sender, note),
            State::Done => None,
        };
        if !matches!((&self.state, &next), (State::Batch(_), Some(Ok(_)))) {
            self.state = State::Done;
        }
        next
    }
}

impl<'a> Iterator for Frames<'a> {
    type Item = Result<Frame<'a>, DecodeError>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.next_noting(&mut |_| {})
    }
}

impl FusedIterator for Frames<'_> {}
