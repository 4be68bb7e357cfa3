//! Unpacked replays: a JSON array of records, or one record a line.

mod record;
mod records;

use std::{io::Read, time::Duration};

use rift_wire::Sender;

use self::{record::Record, records::Records};
use crate::{
    ahead::Ahead,
    error::{Error, Flaw},
    limits::{MAX_LINE, MAX_READ_AHEAD},
    payload::Label,
};

/// So many records without a flag make a file a spectator's. A player's has flags on most.
const SURE: usize = 1000;
/// No match lasts this many seconds, so such a time is in milliseconds.
const TOO_LATE: f64 = 6.0 * 3600.0;

pub(crate) struct Rlp<R> {
    records: Records<R>,
    /// The first records, which wait until the unit of their time is known.
    ahead: Ahead,
    origin: Option<Origin>,
    steps: IdSteps,
}

/// What the file was unpacked from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// Times are in milliseconds.
    Player,
    /// Times are in seconds.
    Spectator,
}

impl<R: Read> Rlp<R> {
    pub(crate) fn new(reader: R) -> Self {
        Self {
            records: Records::new(reader),
            ahead: Ahead::default(),
            origin: None,
            steps: IdSteps::default(),
        }
    }

    pub(crate) fn advance(&mut self) -> Option<Result<Label, Error>> {
        if self.origin.is_none() {
            self.origin = Some(self.read_ahead());
        }
        let item = self.ahead.advance().or_else(|| self.read())?;
        Some(item.map(|label| match self.origin {
            Some(Origin::Spectator) => {
                Label { time: label.time.map(|time| time.saturating_mul(1000)), ..label }
            }
            _ => label,
        }))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.ahead.bytes().unwrap_or(&self.records.bytes)
    }

    fn read_ahead(&mut self) -> Origin {
        // Flags show a player's file. If records leave them out, the pace of the times has to tell.
        let (mut pace, mut lacks_flags, mut count) = (Pace::default(), false, 0);
        while let Some(item) = self.records.advance() {
            let is_players = item.as_ref().is_ok_and(is_players);
            if let Ok(record) = &item {
                self.steps.add(&self.records.bytes);
                pace.add(record.label.time);
                lacks_flags |= record.has_flags.is_none();
            }
            self.ahead.push(item.map(|record| record.label), &self.records.bytes);
            count += 1;
            let has_enough = if lacks_flags {
                pace.is_in_seconds() || self.ahead.size() > MAX_READ_AHEAD
            } else {
                count >= SURE || self.ahead.size() > MAX_LINE
            };
            if is_players {
                return Origin::Player;
            } else if has_enough {
                break;
            }
        }
        if lacks_flags && !pace.is_in_seconds() {
            if pace.steps > 0 || self.ahead.size() > MAX_READ_AHEAD {
                self.ahead.push(Err(Flaw::TimeInDoubt.into()), &[]);
            }
            return Origin::Player;
        }
        if self.steps.take_alarm() {
            self.ahead.push(Err(Flaw::SpoiltIds.into()), &[]);
        }
        if self.ahead.payloads().next().is_some() { Origin::Spectator } else { Origin::Player }
    }

    /// The next record, or first a warning that it gives rise to.
    fn read(&mut self) -> Option<Result<Label, Error>> {
        let record = match self.records.advance()? {
            Ok(record) if self.origin == Some(Origin::Spectator) => record,
            item => return Some(item.map(|record| record.label)),
        };
        self.steps.add(&self.records.bytes);
        let error = if rules_out_seconds(&record) {
            self.origin = Some(Origin::Player);
            Flaw::TimeUnit.at(record.label.place)
        } else if self.steps.take_alarm() {
            Flaw::SpoiltIds.into()
        } else {
            return Some(Ok(record.label));
        };
        self.ahead.push(Ok(record.label), &self.records.bytes);
        Some(Err(error))
    }
}

/// Whether `record` shows by itself that the file is not a spectator's.
fn is_players(record: &Record) -> bool {
    let Label { time, sender, .. } = record.label;
    rules_out_seconds(record)
        || record.has_flags.is_none()
            && (record.is_ours || time.is_none() || sender == Sender::Client)
}

fn rules_out_seconds(record: &Record) -> bool {
    let is_late = |time: Duration| time.as_secs_f64() * 1000.0 > TOO_LATE;
    record.has_flags == Some(true) || record.label.time.is_some_and(is_late)
}

/// How closely the times follow one another, read as milliseconds.
#[derive(Default)]
struct Pace {
    first: Option<Duration>,
    latest: Duration,
    /// How often the time has moved on.
    steps: u32,
}

impl Pace {
    fn add(&mut self, time: Option<Duration>) {
        let Some(time) = time else { return };
        self.steps += u32::from(self.first.is_some() && time > self.latest);
        (self.first, self.latest) = (self.first.or(Some(time)), self.latest.max(time));
    }

    /// No game sends at a thousand moments that are on average under a quarter of a millisecond apart.
    fn is_in_seconds(&self) -> bool {
        let span = self.latest.saturating_sub(self.first.unwrap_or_default());
        self.steps >= 1000 && span / self.steps < Duration::from_micros(250)
    }
}

/// How the net ids of a spectator's packets move from one to the next.
///
/// Small steps back are about ten times as common as steps of 128 to 255 forward. An unpacker that
/// reads the step as unsigned turns the first kind into the second. No record shows which it was,
/// so the ids cannot be put right.
#[derive(Default)]
struct IdSteps {
    last: u32,
    back: u64,
    far: u64,
    is_said: bool,
}

impl IdSteps {
    fn add(&mut self, packet: &[u8]) {
        let Some(&[_, id @ ..]) = packet.first_chunk::<5>() else { return };
        let id = u32::from_le_bytes(id);
        match id.wrapping_sub(std::mem::replace(&mut self.last, id)).cast_signed() {
            -128..0 => self.back += 1,
            128..256 => self.far += 1,
            _ => {}
        }
    }

    /// Whether the ids are spoilt, the first time that this is clear.
    fn take_alarm(&mut self) -> bool {
        self.far >= 50 && self.far > 4 * self.back && !std::mem::replace(&mut self.is_said, true)
    }
}
