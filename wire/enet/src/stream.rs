//! One channel in one direction: each payload once, whole, and if reliable, in order.

use std::{
    collections::{BTreeMap, HashMap, VecDeque},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use bitvec::vec::BitVec;

use super::{
    MAX_PAYLOAD, Stamp, Trouble,
    enet::{Delivery, Fragment},
};

/// A whole payload, still enciphered, or why there is none.
pub(super) type Arrival = (Stamp, Result<Vec<u8>, Trouble>);

/// Half of the sequence numbers count as ahead, and half as behind.
const HALF: u16 = 1 << 15;
/// How many unreliable payloads are remembered, to notice one that was captured twice.
const RECENT: usize = 16;
/// What an entry costs beyond its bytes.
const OVERHEAD: usize = 128;

pub(super) struct Stream {
    channel: u8,
    /// The next reliable sequence number, counted on past its 16 bits.
    next: u64,
    seen: BitVec,
    early: BTreeMap<u64, (Stamp, Delivery, Vec<u8>)>,
    /// By first sequence number: the payload so far, and how many of its bytes are still due.
    unfinished: HashMap<u16, (Stamp, Vec<u8>, usize)>,
    /// The one of those that the latest fragment was for.
    arriving: Option<u16>,
    recent: VecDeque<u64>,
    /// Of the latest reliable packet passed on. One that had to wait for it is no earlier.
    latest: Stamp,
    /// Roughly the bytes in `early` and `unfinished`.
    pub held: usize,
}

#[expect(clippy::cast_possible_truncation, reason = "the wire has only these bits")]
fn low_bits(sequence: u64) -> u16 {
    sequence as u16
}

impl Stream {
    pub(super) fn new(channel: u8, first: u16) -> Self {
        let (early, unfinished, recent, latest) = <_>::default();
        Self {
            channel,
            next: first.into(),
            seen: BitVec::repeat(false, 1 << 16),
            early,
            unfinished,
            arriving: None,
            recent,
            latest,
            held: 0,
        }
    }

    pub(super) fn hear(
        &mut self,
        stamp: Stamp,
        sequence: u16,
        delivery: Delivery,
        bytes: &[u8],
        out: &mut Vec<Arrival>,
    ) {
        if let Delivery::Unreliable(own) = delivery {
            let identity =
                BuildHasherDefault::<DefaultHasher>::new().hash_one((sequence, own, bytes));
            if !self.recent.contains(&identity) {
                self.recent.truncate(RECENT);
                self.recent.push_front(identity);
                out.push((stamp, Ok(bytes.to_vec())));
            }
        } else if !self.seen.replace(sequence.into(), true) {
            match sequence.wrapping_sub(low_bits(self.next)) {
                // From before the capture began, or after we gave up waiting for it.
                HALF.. => self.accept(stamp, delivery, bytes.to_vec(), out),
                ahead => {
                    self.held += bytes.len() + OVERHEAD;
                    self.early
                        .insert(self.next + u64::from(ahead), (stamp, delivery, bytes.to_vec()));
                    self.release(false, out);
                }
            }
        }
    }

    /// Passes on what is next in order, or everything if it is time to `give_up` on the gaps.
    fn release(&mut self, give_up: bool, out: &mut Vec<Arrival>) {
        while let Some(entry) =
            self.early.first_entry().filter(|entry| give_up || *entry.key() == self.next)
        {
            let (sequence, (stamp, delivery, bytes)) = entry.remove_entry();
            let stamp = if stamp.frame < self.latest.frame { self.latest } else { stamp };
            self.latest = stamp;
            if sequence > self.next {
                out.push((
                    stamp,
                    Err(Trouble::Missing {
                        channel: self.channel,
                        count: low_bits(sequence - self.next),
                    }),
                ));
            }
            for passed in self.next..=sequence {
                self.seen.set(low_bits(passed).wrapping_add(HALF).into(), false);
            }
            self.next = sequence + 1;
            self.held -= bytes.len() + OVERHEAD;
            self.accept(stamp, delivery, bytes, out);
        }
    }

    fn accept(&mut self, stamp: Stamp, delivery: Delivery, bytes: Vec<u8>, out: &mut Vec<Arrival>) {
        let Delivery::Fragment(Fragment { first, total, offset }) = delivery else {
            return out.push((stamp, Ok(bytes)));
        };
        if total > MAX_PAYLOAD {
            return out.extend((offset == 0).then_some((stamp, Err(Trouble::TooLong(total)))));
        }
        self.arriving = Some(first);
        let (_, whole, due) = self.unfinished.entry(first).or_insert_with(|| {
            self.held += total + OVERHEAD;
            (stamp, vec![0; total], total)
        });
        let place = whole.get_mut(offset..).and_then(|rest| rest.get_mut(..bytes.len()));
        let Some(place) = place.filter(|place| place.len() <= *due) else {
            return out.push((stamp, Err(Trouble::BadFragment(self.channel))));
        };
        place.copy_from_slice(&bytes);
        *due -= bytes.len();
        if *due == 0
            && let Some((_, whole, _)) = self.unfinished.remove(&first)
        {
            self.held -= whole.len() + OVERHEAD;
            out.push((stamp, Ok(whole)));
        }
    }

    /// When the packet came that has waited for an earlier one, if any is waiting.
    pub(super) fn waiting_since(&self) -> Option<f64> {
        self.early.first_key_value().map(|(_, (stamp, ..))| stamp.time)
    }

    /// Stops waiting for what has not come. A payload that is still arriving is spared, unless
    /// this is `for_good`.
    pub(super) fn give_up(&mut self, for_good: bool, out: &mut Vec<Arrival>) {
        self.release(true, out);
        let spared = self.arriving.filter(|_| !for_good);
        let lost = self.unfinished.extract_if(|first, _| Some(*first) != spared);
        let mut lost: Vec<_> = lost.map(|(_, (stamp, ..))| stamp).collect();
        lost.sort_by_key(|stamp| stamp.frame);
        out.extend(lost.into_iter().map(|stamp| (stamp, Err(Trouble::Incomplete(self.channel)))));
        self.held = self.unfinished.values().map(|(_, whole, _)| whole.len() + OVERHEAD).sum();
    }
}
