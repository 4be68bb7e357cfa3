//! The packets of an inflated entry. Each is stored as a block: a header that leaves out what the
//! block before has said, and then the message's body.
//!
//! `rift_messages::StreamRecord` declares the same format for a user who has the bytes. It cannot
//! serve here, since this crate knows no message and a replay need not name its build.

use std::{ops::Range, time::Duration};

use rift_wire::Sender;

use super::table::{Entry, Kind};
use crate::{
    error::{Error, Flaw},
    limits::MAX_PACKET,
    payload::Label,
};

/// The bits of a block's first byte.
const CHANNEL: u8 = 0x0f;
const SHORT_SIZE: u8 = 0x10;
const SHORT_ID: u8 = 0x20;
const SAME_COMMAND: u8 = 0x40;
const SHORT_TIME: u8 = 0x80;

/// The length of a packet's header: its command and net id.
const HEADER: usize = 5;
/// The bytes kept free before the first block. Each packet's header is written in front of its
/// body, over bytes that have been read, so that no body is copied.
pub(super) const HEADROOM: usize = HEADER;
/// How many blocks are listed at a time. A real chunk has fewer, and a list of all that an entry
/// can hold would be many times its size.
const LISTED: usize = 1 << 14;
/// No match lasts this many seconds.
const MAX_TIME: f32 = 1e6;
/// In a damaged entry, a block is taken for noise past this channel, or this many microseconds from
/// the one before.
const LAST_CHANNEL: u8 = 7;
const LONGEST_PAUSE: u64 = 30_000_000;

const PAST_THE_END: &str = "it runs past the end";

/// How far an entry's bytes can be relied on. Unless it is whole, an error has said what is wrong
/// with it, and a broken block needs no other.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Trust {
    #[default]
    Whole,
    Cut,
    /// From some point on they are noise, which deflate does not notice at once.
    Damaged,
}

/// Where the packets so far have stopped.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Known {
        chunk: u32,
        time: Duration,
    },
    /// No chunk has given any, or the last is broken, and an error has said so.
    Unknown,
}

/// The memory of one entry, which goes on to another.
#[derive(Default)]
pub(super) struct Buffers {
    /// What was inflated, which is of no further use.
    pub stored: Vec<u8>,
    /// The inflated bytes, after the [`HEADROOM`].
    pub bytes: Vec<u8>,
    list: Vec<Block>,
}

/// A block whose header has been read and filled in.
#[derive(Clone, Copy)]
struct Block {
    seconds: u32,
    nanos: u32,
    /// Where its body starts and ends in the entry's bytes.
    body: [u32; 2],
    command: u8,
    id: u32,
    channel: u8,
}

/// Gives an entry's packets in turn. Their headers are read when it is made, so that this work
/// falls to the thread that unpacks.
#[derive(Default)]
pub(super) struct Blocks {
    entry: Entry,
    buffers: Buffers,
    headers: Headers,
    /// How many of the list have been given, and how many of the entry's in all.
    given: usize,
    count: u32,
    /// Why the block after the list cannot be read, until that has been said.
    fault: Option<&'static str>,
    packet: Range<usize>,
}

impl Blocks {
    /// The blocks in the first `len` inflated bytes of `buffers`.
    pub(super) fn new(entry: Entry, buffers: Buffers, len: usize, trust: Trust) -> Self {
        let headers = Headers { unread: HEADROOM..HEADROOM + len, trust, ..Headers::default() };
        let mut blocks = Self { entry, buffers, headers, ..Self::default() };
        blocks.list();
        blocks
    }

    /// How far the match has come once all have been read, if that is news.
    pub(super) fn reach(&self) -> Option<Reach> {
        match (self.headers.trust, self.entry.kind) {
            (_, Kind::Keyframe) => None,
            (Trust::Whole, _) => self.headers.micros.map(|micros| Reach::Known {
                chunk: self.entry.id,
                time: Duration::from_micros(micros),
            }),
            _ => Some(Reach::Unknown),
        }
    }

    pub(super) fn into_buffers(self) -> Buffers {
        self.buffers
    }

    /// Moves to the next packet, or says why the blocks stop early.
    pub(super) fn advance(&mut self) -> Option<Result<Label, Error>> {
        if self.given == self.buffers.list.len() {
            self.list();
        }
        self.advance_in_list().or_else(|| {
            Some(Err(Flaw::BadBlock(self.fault.take()?).at(self.entry.place(self.count + 1))))
        })
    }

    /// Moves to the next packet, if it has been listed.
    #[inline(always)]
    pub(super) fn advance_in_list(&mut self) -> Option<Result<Label, Error>> {
        let &Block { seconds, nanos, body: [start, end], command, id, channel } =
            self.buffers.list.get(self.given)?;
        (self.given, self.count) = (self.given + 1, self.count + 1);
        self.packet = start as usize - HEADER..end as usize;
        if self.packet.len() > MAX_PACKET {
            return Some(Err(Flaw::PacketTooLong.at(self.entry.place(self.count))));
        }
        // Written in the pieces that it is read in, which the processor can then hand straight over.
        let header = &mut self.buffers.bytes[self.packet.start..][..HEADER];
        header[0] = command;
        header[1..].copy_from_slice(&id.to_le_bytes());
        let (place, time) = (self.entry.place(self.count), Duration::new(seconds.into(), nanos));
        Some(Ok(Label { place, time: Some(time), sender: Sender::Server, channel, connection: 1 }))
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.buffers.bytes[self.packet.clone()]
    }

    /// Replaces the list with the blocks that follow it.
    fn list(&mut self) {
        let (Buffers { bytes, list, .. }, mut headers) = (&mut self.buffers, self.headers.clone());
        list.clear();
        while !headers.unread.is_empty() && list.len() < LISTED {
            match headers.read(bytes) {
                Ok(block) => list.push(block),
                Err(cause) => {
                    self.fault = (headers.trust == Trust::Whole).then_some(cause);
                    (headers.unread, headers.trust) = (0..0, Trust::Cut);
                }
            }
        }
        (self.headers, self.given) = (headers, 0);
    }
}

/// Reads the headers of blocks, and keeps what the next may leave out.
#[derive(Clone, Default)]
struct Headers {
    unread: Range<usize>,
    trust: Trust,
    /// The time of the latest block, if there has been one.
    micros: Option<u64>,
    command: u8,
    id: u32,
}

impl Headers {
    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "the limits on entries and times are lower"
    )]
    fn read(&mut self, bytes: &[u8]) -> Result<Block, &'static str> {
        let rest = &mut &bytes[self.unread.clone()];
        let [marker] = take(rest)?;
        let micros = match marker & SHORT_TIME {
            0 => micros(f32::from_le_bytes(take(rest)?))?,
            _ => self.micros.unwrap_or(0) + 1000 * u64::from(u8::from_le_bytes(take(rest)?)),
        };
        let before = self.micros.replace(micros).unwrap_or(micros);
        if self.trust == Trust::Damaged
            && (marker & CHANNEL > LAST_CHANNEL || micros.abs_diff(before) > LONGEST_PAUSE)
        {
            return Err("it is noise");
        }
        let size = match marker & SHORT_SIZE {
            0 => u32::from_le_bytes(take(rest)?) as usize,
            _ => u8::from_le_bytes(take(rest)?).into(),
        };
        if marker & SAME_COMMAND == 0 {
            [self.command] = take(rest)?;
        }
        self.id = match marker & SHORT_ID {
            0 => u32::from_le_bytes(take(rest)?),
            _ => self.id.wrapping_add_signed(i8::from_le_bytes(take(rest)?).into()),
        };
        if size > rest.len() {
            return Err(PAST_THE_END);
        }
        let start = self.unread.end - rest.len();
        self.unread.start = start + size;
        let time = Duration::from_micros(micros);
        Ok(Block {
            seconds: time.as_secs() as u32,
            nanos: time.subsec_nanos(),
            body: [start as u32, self.unread.start as u32],
            command: self.command,
            id: self.id,
            channel: marker & CHANNEL,
        })
    }
}

#[inline]
fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N], &'static str> {
    let (bytes, after) = rest.split_first_chunk().ok_or(PAST_THE_END)?;
    *rest = after;
    Ok(*bytes)
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the range is checked")]
fn micros(seconds: f32) -> Result<u64, &'static str> {
    if (-1.0..MAX_TIME).contains(&seconds) {
        Ok((f64::from(seconds) * 1e6 + 0.5) as u64)
    } else {
        Err("its time is impossible")
    }
}
