//! The packets of an inflated entry, each with its header shortened against the one before.

use std::{mem, ops::Range, time::Duration};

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

/// A packet's command and net id.
const HEADER: usize = 5;
/// The bytes kept free before the first block. Each packet's header is written in front of its
/// content, over bytes that have been read, so that no content is copied.
pub(super) const HEADROOM: usize = HEADER;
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

#[derive(Default)]
pub(super) struct Blocks {
    entry: Entry,
    buffer: Vec<u8>,
    unread: Range<usize>,
    trust: Trust,
    packet: Range<usize>,
    count: u32,
    micros: u64,
    command: u8,
    id: u32,
}

impl Blocks {
    /// The blocks in the `len` bytes that follow the [`HEADROOM`] of `buffer`.
    pub(super) fn new(entry: Entry, buffer: Vec<u8>, len: usize, trust: Trust) -> Self {
        Self { entry, buffer, unread: HEADROOM..HEADROOM + len, trust, ..Self::default() }
    }

    /// How far the match has come once all have been read, if that is news.
    pub(super) fn reach(&self) -> Option<Reach> {
        match (self.trust, self.entry.kind) {
            (_, Kind::Keyframe) => None,
            (Trust::Whole, _) if self.count == 0 => None,
            (Trust::Whole, _) => Some(Reach::Known {
                chunk: self.entry.id,
                time: Duration::from_micros(self.micros),
            }),
            _ => Some(Reach::Unknown),
        }
    }

    pub(super) fn into_buffer(self) -> Vec<u8> {
        self.buffer
    }

    #[inline(always)]
    pub(super) fn advance(&mut self) -> Option<Result<Label, Error>> {
        if self.unread.is_empty() {
            return None;
        }
        self.count += 1;
        let place = self.entry.place(self.count);
        match self.block() {
            Ok(_) if self.packet.len() > MAX_PACKET => Some(Err(Flaw::PacketTooLong.at(place))),
            Ok(channel) => {
                let time = Some(Duration::from_micros(self.micros));
                Some(Ok(Label { place, time, sender: Sender::Server, channel, connection: 1 }))
            }
            Err(cause) => {
                self.unread = 0..0;
                (mem::replace(&mut self.trust, Trust::Cut) == Trust::Whole)
                    .then(|| Err(Flaw::BadBlock(cause).at(place)))
            }
        }
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.buffer[self.packet.clone()]
    }

    /// Moves to the next packet, and returns its channel.
    #[inline(always)]
    fn block(&mut self) -> Result<u8, &'static str> {
        let rest = &mut &self.buffer[self.unread.clone()];
        let [marker] = take(rest)?;
        let before = self.micros;
        self.micros = match marker & SHORT_TIME {
            0 => micros(f32::from_le_bytes(take(rest)?))?,
            _ => self.micros + 1000 * u64::from(u8::from_le_bytes(take(rest)?)),
        };
        if self.trust == Trust::Damaged
            && (marker & CHANNEL > LAST_CHANNEL
                || self.count > 1 && self.micros.abs_diff(before) > LONGEST_PAUSE)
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
        let content = self.unread.end - rest.len();
        let [a, b, c, d] = self.id.to_le_bytes();
        self.buffer[content - HEADER..content].copy_from_slice(&[self.command, a, b, c, d]);
        (self.packet, self.unread.start) = (content - HEADER..content + size, content + size);
        Ok(marker & CHANNEL)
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
