//! One channel in one direction, delivered as its receiver delivers it.
//!
//! A listener has one doubt that a receiver does not. When a reliable packet is absent, either the
//! network lost it and it will be sent again, or it arrived and only the capture missed it. So the
//! stream waits for as long as it could still be sent, and then goes on without it.
//!
//! Sequence numbers have 16 bits on the wire. A `number` here is one that is counted on past them.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    ops::Range,
};

use super::{
    fragments::Unfinished,
    piece::{Kind, Piece},
    report::Trouble,
    sighting::{Arrival, LONG_WAIT, Moment, SHORT_WAIT, Whole},
    unreliable::Unreliables,
};

/// How many sequence numbers there are.
const CYCLE: u64 = 1 << 16;
/// A repeat is hardly ever this far behind.
const FAR: u64 = 4096;
/// How many numbers are remembered as acknowledged, and how many runs as skipped.
const REMEMBERED: usize = 256;

#[derive(Default)]
pub struct Stream {
    channel: u8,
    /// In a capture that began late, the first pieces gather here until the earliest is known.
    gathering: Option<Vec<Piece>>,
    /// The number that a connection's first packet has.
    origin: u64,
    /// Lower numbers were first sent before the capture began, so their absence is no loss.
    watched_from: u64,
    /// The reliable number that is due.
    next: u64,
    /// Reliable pieces that wait for an earlier one.
    early: BTreeMap<u64, Piece>,
    unreliable: Unreliables,
    /// Numbers that the receiver has acknowledged, though they were not heard.
    acknowledged: BTreeSet<u64>,
    /// The furthest acknowledgement, if it was of a packet that had not been passed on.
    furthest_acknowledged: Option<(u16, Moment)>,
    /// Numbers that the stream went on without, the latest run first.
    skipped: VecDeque<Range<u64>>,
    unfinished: Option<Unfinished>,
    /// When the latest piece that was passed on was heard. A piece that had to wait for it gets
    /// this moment too, so that times never go back.
    latest: Moment,
    /// The cost of the pieces in `gathering` and `early`.
    waiting_bytes: usize,
}

impl Stream {
    pub fn from_start(channel: u8) -> Self {
        Self { channel, origin: 1, next: 1, ..Self::default() }
    }

    pub fn joined_late(channel: u8) -> Self {
        Self { channel, origin: CYCLE + 1, gathering: Some(Vec::new()), ..Self::default() }
    }

    /// About how many bytes it holds.
    pub fn held(&self) -> usize {
        self.waiting_bytes
            + self.unreliable.held()
            + self.unfinished.as_ref().map_or(0, Unfinished::held)
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting_bytes > 0 || self.unreliable.first_waiting().is_some()
    }

    pub fn hear(&mut self, piece: Piece, out: &mut Vec<Arrival>) {
        if let Some(gathered) = &mut self.gathering {
            self.waiting_bytes += piece.cost();
            return gathered.push(piece);
        }
        let mut number = self.number(piece.sequence);
        // Too late for a repeat: the capture was paused while the numbers went most of the way round.
        if number + FAR < self.next && piece.moment.stamp.time - self.latest.stamp.time > LONG_WAIT
        {
            number += CYCLE;
            self.give_up(out);
            self.skip_to(
                self.next.max(number + u64::from(!piece.is_reliable())),
                piece.moment,
                out,
            );
        }
        match piece.kind {
            Kind::Unreliable(count) => {
                self.unreliable.add((number, count), piece, self.undelivered());
                self.pass_unreliable(out);
            }
            _ if number == self.next => {
                self.pass_reliable(piece, out);
                while self.pass_early(out) {}
                self.pass_unreliable(out);
            }
            _ if number > self.next => {
                self.early.entry(number).or_insert_with(|| {
                    self.waiting_bytes += piece.cost();
                    piece
                });
            }
            // A packet that was given up on has come after all, and is passed on late.
            Kind::Reliable if self.was_skipped(number) => {
                let moment = self.not_before_latest(piece.moment);
                out.push((
                    moment,
                    Ok(Whole { bytes: piece.bytes, is_first: number == self.origin }),
                ));
            }
            _ => {}
        }
    }

    /// Notes that the receiver has the packet with this number.
    pub fn acknowledge(&mut self, sequence: u16, moment: Moment) {
        let number = self.number(sequence);
        let is_furthest = self
            .furthest_acknowledged
            .is_none_or(|(furthest, _)| sequence.wrapping_sub(furthest).cast_signed() > 0);
        if is_furthest && (number >= self.next || self.gathering.is_some()) {
            self.furthest_acknowledged = Some((sequence, moment));
        }
        while self.acknowledged.first().is_some_and(|first| *first < self.next) {
            self.acknowledged.pop_first();
        }
        let is_unheard = number >= self.next && !self.early.contains_key(&number);
        if is_unheard && self.gathering.is_none() && self.acknowledged.len() < REMEMBERED {
            self.acknowledged.insert(number);
        }
    }

    /// Stops waiting for what would have come by `now`.
    pub fn expire(&mut self, now: f64, out: &mut Vec<Arrival>) {
        let first = self.gathering.as_ref().and_then(|gathered| gathered.first());
        if first.is_some_and(|first| now - first.moment.stamp.time > SHORT_WAIT) {
            self.begin(out);
        }
        while let Some((resume, moment)) = self.gap() {
            // A packet that was acknowledged is not sent again.
            let has_arrived = (self.next..resume).all(|number| self.acknowledged.contains(&number));
            let wait = if has_arrived { SHORT_WAIT } else { LONG_WAIT };
            if now - moment.stamp.time <= wait {
                break;
            }
            self.skip_to(resume, moment, out);
        }
    }

    /// Stops waiting for anything.
    pub fn give_up(&mut self, out: &mut Vec<Arrival>) {
        self.begin(out);
        while let Some((resume, moment)) = self.gap() {
            self.skip_to(resume, moment, out);
        }
        self.abandon(out);
        self.unreliable.forget();
    }

    /// Gives up at the end of the capture, and reports the last packets if they were acknowledged
    /// and never heard.
    pub fn end(&mut self, out: &mut Vec<Arrival>) {
        self.give_up(out);
        if let Some((sequence, moment)) = self.furthest_acknowledged.take()
            && let Ok(count @ 1..) = (self.number(sequence) + 1)
                .saturating_sub(self.next.max(self.watched_from))
                .try_into()
        {
            let trouble = Trouble::MissingLast { channel: self.channel, count };
            out.push((self.not_before_latest(moment), Err(trouble)));
        }
    }

    /// Starts from the earliest of the gathered pieces.
    pub fn begin(&mut self, out: &mut Vec<Arrival>) {
        let Some(gathered) = self.gathering.take() else { return };
        self.next = CYCLE + gathered.first().map_or(0, |first| u64::from(first.sequence));
        let due = |piece: &Piece| self.number(piece.sequence) + u64::from(!piece.is_reliable());
        // An unreliable piece that comes after a reliable one may be stale, so it shows nothing.
        let leading = gathered.iter().take_while(|piece| !piece.is_reliable());
        let reliable = gathered.iter().filter(|piece| piece.is_reliable());
        let first_reliable = reliable.clone().next().map(due);
        let start = leading.chain(reliable).map(due).min().unwrap_or(self.next);

        (self.next, self.watched_from) = (start, first_reliable.unwrap_or(start));
        self.note_skipped(start - FAR..start);
        self.latest = gathered.first().map(|first| first.moment).unwrap_or_default();
        self.waiting_bytes = 0;
        gathered.into_iter().for_each(|piece| self.hear(piece, out));
    }

    /// The number with these low bits that is nearest to the one that is due.
    fn number(&self, sequence: u16) -> u64 {
        let ahead = u64::from(sequence).wrapping_sub(self.next) % CYCLE;
        let behind = (self.next + ahead).checked_sub(CYCLE).filter(|_| ahead >= CYCLE / 2);
        behind.unwrap_or(self.next + ahead)
    }

    /// If pieces wait: the number after the absent ones, and when the first in line was heard.
    fn gap(&self) -> Option<(u64, Moment)> {
        let reliable = self.early.first_key_value().map(|(number, piece)| (*number, piece.moment));
        let unreliable =
            self.unreliable.first_waiting().map(|(number, moment)| (number + 1, moment));
        unreliable.into_iter().chain(reliable).min_by_key(|(resume, _)| *resume)
    }

    /// Goes on without the numbers before `resume`.
    fn skip_to(&mut self, resume: u64, moment: Moment, out: &mut Vec<Arrival>) {
        let (moment, lost) = (
            self.not_before_latest(moment),
            resume.saturating_sub(self.next.max(self.watched_from)),
        );
        if lost > 0 {
            let count = lost.try_into().unwrap_or(u16::MAX);
            out.push((moment, Err(Trouble::Missing { channel: self.channel, count })));
        }
        self.note_skipped(self.next..resume);
        self.next = resume;
        self.forget_acknowledged();
        self.abandon(out);
        self.unfinished.take_if(|unfinished| unfinished.last() < resume);

        // The receiver had no gap, so the unreliable pieces reached it each in its turn.
        self.unreliable.forget();
        self.pass_unreliable(out);
        while self.pass_early(out) {
            self.pass_unreliable(out);
        }
    }

    /// Drops an acknowledgement that has been caught up with, before its number comes round again.
    fn forget_acknowledged(&mut self) {
        self.furthest_acknowledged =
            self.furthest_acknowledged.filter(|(sequence, _)| self.number(*sequence) >= self.next);
    }

    fn note_skipped(&mut self, run: Range<u64>) {
        self.skipped.truncate(REMEMBERED);
        self.skipped.push_front(run);
    }

    /// Whether the stream went on without `number`. It says yes only once.
    fn was_skipped(&mut self, number: u64) -> bool {
        let Some(run) = self.skipped.iter_mut().find(|run| run.contains(&number)) else {
            return false;
        };
        let after = number + 1..run.end;
        run.end = number;
        self.note_skipped(after);
        true
    }

    /// Passes on the piece that is due, and says whether it was there.
    fn pass_early(&mut self, out: &mut Vec<Arrival>) -> bool {
        let Some(piece) = self.early.remove(&self.next) else { return false };
        self.waiting_bytes -= piece.cost();
        self.pass_reliable(piece, out);
        true
    }

    /// The number of the first reliable piece that is not part of a delivered payload.
    fn undelivered(&self) -> u64 {
        self.unfinished.as_ref().map_or(self.next, |unfinished| unfinished.first)
    }

    fn pass_unreliable(&mut self, out: &mut Vec<Arrival>) {
        while let Some(piece) = self.unreliable.take(self.undelivered(), self.next) {
            let moment = self.not_before_latest(piece.moment);
            out.push((moment, Ok(Whole { bytes: piece.bytes, is_first: false })));
        }
    }

    /// Takes the piece that is due.
    fn pass_reliable(&mut self, piece: Piece, out: &mut Vec<Arrival>) {
        let (number, moment) = (self.next, self.not_before_latest(piece.moment));
        self.next += 1;
        self.forget_acknowledged();
        let first = match piece.kind {
            Kind::Fragment(fragment) => {
                number.saturating_sub(piece.sequence.wrapping_sub(fragment.first).into())
            }
            _ => number,
        };
        if self.unfinished.as_ref().is_some_and(|unfinished| unfinished.first != first) {
            self.abandon(out);
            self.unfinished = None;
        }
        let whole = if let Kind::Fragment(fragment) = piece.kind {
            let unfinished =
                self.unfinished.get_or_insert_with(|| Unfinished::new(first, fragment));
            let whole = unfinished.add(self.channel, number, fragment, &piece.bytes);
            self.unfinished.take_if(|unfinished| unfinished.last() <= number);
            match whole {
                Err(Trouble::Incomplete(_)) if first < self.watched_from => None,
                whole => whole.transpose(),
            }
        } else {
            Some(Ok(piece.bytes))
        };
        let is_first = first == self.origin;
        out.extend(whole.map(|whole| (moment, whole.map(|bytes| Whole { bytes, is_first }))));
    }

    /// Drops the unfinished payload. If the capture began inside it, that is to be expected.
    fn abandon(&mut self, out: &mut Vec<Arrival>) {
        if let Some(unfinished) = &mut self.unfinished
            && unfinished.abandon()
            && unfinished.first >= self.watched_from
        {
            out.push((self.latest, Err(Trouble::Incomplete(self.channel))));
        }
    }

    fn not_before_latest(&mut self, moment: Moment) -> Moment {
        if moment.order > self.latest.order {
            self.latest = moment;
        }
        self.latest
    }
}
