//! Writing a batch: several messages in one packet, each header shortened against the one before.

use super::{
    Packet,
    entries::{HEADER_LEN, LONG, SAME_COMMAND, SHORT_ID, SIZE},
};
use crate::{
    base::{BATCH, Build, EncodeError, Family, Loss, NetId},
    codec::{Header, header::BATCHING},
};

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

        // A batch treats the two bytes of an extended command as the start of the body.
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
        // The message follows three bytes: the batch's command, the count and the entry's length.
        (self.len() == 1).then(|| &self.bytes[3..])
    }

    /// Empties the batch, and keeps its memory.
    pub fn clear(&mut self) {
        self.bytes.truncate(2);
        (self.bytes[1], self.previous) = (0, None);
    }
}
