//! A connection's incoming payloads: put in order, joined, and rid of repeats, in bounded memory.

use std::{borrow::Cow, collections::BTreeMap};

use rift_wire::Delivery;

use super::config::{Config, OVERHEAD};
use crate::{datagram::Fragment, listen::unsequenced::Groups};

/// ENet divides sequence numbers into 16 blocks of this many, and takes a number only if its block
/// is at most six ahead of the current one.
const BLOCK: u16 = 4096;

/// How a command carries its bytes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Reliable,
    Fragment(Fragment),
    /// With its count.
    Unreliable(u16),
    /// With its group.
    Unsequenced(u16),
}

/// What became of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// It is delivered, kept or stale, so the sender need not repeat it.
    Settled,
    /// There is no room for it yet.
    Deferred,
    /// It is malformed or too long.
    Bad,
    /// A fragment that was acknowledged earlier does not fit, so its channel can never go on.
    Broken,
}

#[derive(Debug)]
pub(super) struct Inbox {
    lanes: Vec<Lane>,
    groups: Groups,
    /// The bytes that may still be kept for later.
    room: usize,
    max_payload: usize,
}

/// One channel.
#[derive(Debug, Default)]
struct Lane {
    /// How many reliable commands have had their turn. The low 16 bits are the last one's number.
    reliable: u64,
    /// The count of the last unreliable command since then.
    unreliable: u16,
    /// What came early, by those two numbers. A reliable command has a count of 0.
    early: BTreeMap<(u64, u16), (Kind, Vec<u8>)>,
    /// The last fragment of an unfinished payload, and the bytes so far.
    partial: Option<(Fragment, Vec<u8>)>,
}

impl Inbox {
    pub(super) fn new(channels: u8, config: &Config) -> Self {
        Self {
            lanes: (0..channels).map(|_| Lane::default()).collect(),
            groups: Groups::starting_with(0, 0.0),
            room: config.max_waiting,
            max_payload: config.max_payload,
        }
    }

    /// Takes a data command, and passes each payload whose turn that brings to `deliver`.
    pub(super) fn take(
        &mut self,
        (channel, sequence): (u8, u16),
        kind: Kind,
        bytes: &[u8],
        mut deliver: impl FnMut(Delivery, Vec<u8>),
    ) -> Verdict {
        let is_sound = self.is_sound(sequence, kind, bytes.len());
        let Some(lane) = self.lanes.get_mut(usize::from(channel)).filter(|_| is_sound) else {
            return Verdict::Bad;
        };
        let count = match kind {
            Kind::Reliable | Kind::Fragment(_) => 0,
            Kind::Unreliable(0) => return Verdict::Settled,
            Kind::Unreliable(count) => count,
            Kind::Unsequenced(group) => {
                // The time only matters for a capture that was paused, so it is always zero here.
                if self.groups.admit(group, 0.0) {
                    deliver(Delivery::Unsequenced, bytes.to_vec());
                }
                return Verdict::Settled;
            }
        };
        let place = match lane.position(sequence) {
            Ok(position) => (position, count),
            Err(verdict) => return verdict,
        };
        if place <= (lane.reliable, lane.unreliable) || lane.early.contains_key(&place) {
            return Verdict::Settled;
        }
        if !lane.is_due(place) {
            let Some(room) = self.room.checked_sub(bytes.len() + OVERHEAD) else {
                return Verdict::Deferred;
            };
            self.room = room;
            lane.early.insert(place, (kind, bytes.to_vec()));
            return Verdict::Settled;
        }
        if !lane.advance(place, kind, bytes.into(), &mut deliver) {
            return Verdict::Bad;
        }
        while lane.early.first_key_value().is_some_and(|(place, _)| lane.is_due(*place))
            && let Some((place, (kind, bytes))) = lane.early.pop_first()
        {
            self.room += bytes.len() + OVERHEAD;
            if !lane.advance(place, kind, bytes.into(), &mut deliver) {
                return Verdict::Broken;
            }
        }
        Verdict::Settled
    }

    /// Whether a command is within the limit and, if it is a fragment, agrees with itself.
    fn is_sound(&self, sequence: u16, kind: Kind, len: usize) -> bool {
        let Kind::Fragment(Fragment { first, count, number, total, offset }) = kind else {
            return len <= self.max_payload;
        };
        let [total, offset] = [total, offset].map(|it| it as usize);
        total <= self.max_payload
            && (offset < total && len <= total - offset)
            && (number < count && first.wrapping_add(low_half(number.into())) == sequence)
    }
}

impl Lane {
    /// Where a reliable number falls in the channel's whole life, unless ENet's rule for blocks
    /// has it too far ahead or behind.
    fn position(&self, sequence: u16) -> Result<u64, Verdict> {
        let last = low_half(self.reliable);
        match sequence / BLOCK + if sequence < last { 16 } else { 0 } - last / BLOCK {
            0..7 => Ok(self.reliable + u64::from(sequence.wrapping_sub(last))),
            7 | 8 => Err(Verdict::Deferred),
            _ => Err(Verdict::Settled),
        }
    }

    fn is_due(&self, (position, count): (u64, u16)) -> bool {
        position == self.reliable + u64::from(count == 0)
    }

    /// Gives a command its turn. `false`, with nothing changed, if it does not go on from the last.
    #[inline]
    fn advance(
        &mut self,
        place: (u64, u16),
        kind: Kind,
        bytes: Cow<'_, [u8]>,
        deliver: &mut impl FnMut(Delivery, Vec<u8>),
    ) -> bool {
        match kind {
            Kind::Fragment(fragment) if self.fits(fragment, bytes.len()) => {
                let mut whole = self.partial.take().map(|(_, it)| it).unwrap_or_default();
                whole.extend_from_slice(&bytes);
                if fragment.number + 1 == fragment.count {
                    deliver(Delivery::Reliable, whole);
                } else {
                    self.partial = Some((fragment, whole));
                }
            }
            Kind::Reliable if self.partial.is_none() => deliver(Delivery::Reliable, bytes.into()),
            Kind::Unreliable(_) => deliver(Delivery::Unreliable, bytes.into()),
            _ => return false,
        }
        (self.reliable, self.unreliable) = place;
        true
    }

    /// Whether a fragment starts where the one before it stopped and, if it is the last, ends the
    /// payload.
    fn fits(&self, fragment: Fragment, len: usize) -> bool {
        let (expected, offset) = match &self.partial {
            Some((last, whole)) => (Fragment { number: last.number + 1, ..*last }, whole.len()),
            None => (Fragment { number: 0, ..fragment }, 0),
        };
        let is_last = fragment.number + 1 == fragment.count;
        fragment == Fragment { offset: fragment.offset, ..expected }
            && fragment.offset as usize == offset
            && is_last == (offset + len == fragment.total as usize)
    }
}

#[expect(clippy::cast_possible_truncation, reason = "numbers on the wire wrap")]
fn low_half(number: u64) -> u16 {
    number as u16
}
