//! Which unreliable payloads of a channel a receiver delivers.
//!
//! Each follows one reliable packet, and waits in a queue until that is delivered. It is stale once
//! any later payload has been. ENet 1.2.5 never takes a stale payload out of the queue and never looks
//! past one, so what is queued behind it is stuck, and is lost too. A newcomer goes behind the last
//! earlier payload that is not stale, or to the front if there is none.

use std::{collections::BTreeMap, mem};

use super::{
    piece::Piece,
    sighting::{Moment, OVERHEAD},
};

/// The number of the reliable packet that a payload follows, and its own count.
type Place = (u64, u16);

/// In its methods, `undelivered` is the lowest reliable number that has not been delivered.
#[derive(Default)]
pub struct Unreliables {
    newest_delivered: Place,
    waiting: BTreeMap<Place, Piece>,
    waiting_bytes: usize,
    /// For each reliable number that stuck payloads follow, their lowest count.
    stuck: BTreeMap<u64, u16>,
}

impl Unreliables {
    /// About how many bytes it holds.
    pub fn held(&self) -> usize {
        self.waiting_bytes + self.stuck.len() * OVERHEAD
    }

    /// The reliable number that the first in line waits for, and since when.
    pub fn first_waiting(&self) -> Option<(u64, Moment)> {
        self.waiting.first_key_value().map(|((number, _), piece)| (*number, piece.moment))
    }

    pub fn add(&mut self, place: Place, piece: Piece, undelivered: u64) {
        if place.0 + 1 < undelivered || place <= self.newest_delivered {
            return;
        }
        if self.stuck.first_key_value().is_some_and(|(number, count)| (*number, *count) <= place) {
            self.stick(place);
        } else {
            self.waiting.entry(place).or_insert_with(|| {
                self.waiting_bytes += piece.cost();
                piece
            });
        }
    }

    /// The next payload to deliver. None waits for a number below `unheard`.
    pub fn take(&mut self, undelivered: u64, unheard: u64) -> Option<Piece> {
        let is_stale = |number: &u64| number + 1 < undelivered;
        let firsts =
            [self.first_waiting().map(|(number, _)| number), self.stuck.keys().next().copied()];
        if firsts.iter().flatten().any(is_stale) {
            mem::take(&mut self.waiting).into_keys().for_each(|place| self.stick(place));
            self.waiting_bytes = 0;
            self.stuck = self.stuck.split_off(&(undelivered - 1));
        }
        let (place, piece) =
            self.waiting.first_entry().filter(|it| it.key().0 < unheard)?.remove_entry();
        self.waiting_bytes -= piece.cost();
        self.newest_delivered = place;
        Some(piece)
    }

    /// Forgets what is stuck, for when the capture no longer shows the state of the queue.
    pub fn forget(&mut self) {
        self.stuck.clear();
    }

    fn stick(&mut self, (number, count): Place) {
        let lowest = self.stuck.entry(number).or_insert(count);
        *lowest = count.min(*lowest);
    }
}
