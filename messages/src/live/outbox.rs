//! Payloads that wait for the transport.

use std::{collections::VecDeque, ops::Range};

use rift_wire::{Build, Channel, Delivery, EncodeError, Packet, Route, Sender, Target};

/// One payload to send. It is not enciphered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transmit<'a> {
    /// Its channel.
    pub channel: Channel,
    /// What the transport is to do to get it across.
    pub delivery: Delivery,
    /// One message.
    pub payload: &'a [u8],
}

/// A payload in an [`Outbox`], which any number of entries can share.
#[derive(Clone, Debug)]
pub(super) struct Written {
    pub channel: Channel,
    pub delivery: Delivery,
    bytes: Range<usize>,
}

/// A queue of `T`s whose payloads lie in one buffer.
#[derive(Debug)]
pub(super) struct Outbox<T> {
    sender: Sender,
    bytes: Vec<u8>,
    entries: VecDeque<T>,
}

impl<T> Outbox<T> {
    pub fn new(sender: Sender) -> Self {
        Self { sender, bytes: Vec::new(), entries: VecDeque::new() }
    }

    /// Encodes `message`; `None` if a lossy target drops all of it. Push the result before the next
    /// call, which may reuse its place.
    pub fn write(
        &mut self,
        message: &impl Packet,
        target: Target,
    ) -> Result<Option<Written>, EncodeError> {
        if self.entries.is_empty() {
            self.bytes.clear();
        }
        let start = self.bytes.len();
        message.encode_with(target, &mut self.bytes)?;
        let (channel, delivery) = match message.schema().and_then(|it| it.sent(target.build())) {
            Some(sent) => (sent.channel, sent.delivery),
            None => (Route::game(self.sender).channel, Delivery::Reliable),
        };
        let bytes = start..self.bytes.len();
        Ok((!bytes.is_empty()).then_some(Written { channel, delivery, bytes }))
    }

    /// Encodes as much of one of this module's own messages as `build` has.
    pub fn write_own(&mut self, message: &impl Packet, build: Build) -> Option<Written> {
        let written = self.write(message, Target::new(build).lossy());
        debug_assert!(written.is_ok(), "{written:?}");
        written.ok().flatten()
    }

    /// Fills the latest payload with zeros, up to a multiple of `block`.
    pub fn pad(&mut self, written: &mut Written, block: usize) {
        written.bytes.end = written.bytes.start + written.bytes.len().next_multiple_of(block);
        self.bytes.resize(written.bytes.end, 0);
    }

    pub fn push(&mut self, entry: T) {
        self.entries.push_back(entry);
    }

    pub fn pop(&mut self) -> Option<T> {
        self.entries.pop_front()
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }

    pub fn read(&self, written: &Written) -> Transmit<'_> {
        let Written { channel, delivery, .. } = *written;
        Transmit { channel, delivery, payload: &self.bytes[written.bytes.clone()] }
    }
}
