//! From the times in a file to the match's own clock.

use super::log::Tick;
use crate::Message;

/// No time is later than this many seconds, so that a damaged one cannot make a match endless.
const LATEST: f64 = 24.0 * 3600.0;
/// Seconds by which a file's times may differ from the clock before they are corrected.
const DRIFT: f64 = 0.25;
/// Seconds between two `ClockSync`s of a real server.
const BEAT: f64 = 10.0;
/// Seconds that the countdown at the end of a pause lasts at most.
const COUNTDOWN: f64 = 5.0;
/// A step in the file's times of more than these seconds may be damage, and is undone if the times
/// come back.
const LEAP: f64 = 2.0;

/// What the times of a [`Match`](super::Match) are worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Timing {
    /// They are on the match's clock, which stands still during loading and pauses.
    Clock,
    /// The messages came without times, and are spread evenly between those that set the clock.
    /// Each is on the match's clock to within ten seconds.
    Estimated,
    /// No message sets the clock, so they count from the first message.
    Relative,
    /// There are none.
    Untimed,
}

/// What a `ClockSync` shows about the messages before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Jump {
    /// A stretch of the match is missing before `end`.
    Gap { end: Tick, restart: Option<Tick> },
    /// The clock has started again, as in another match that begins at this tick.
    Back(Tick),
}

/// What the match's clock read, and what led up to that.
#[derive(Clone, Copy, Debug)]
struct Reading {
    tick: Tick,
    elapsed: f64,
    /// The longest time without a message since the reading before, and the tick that ended it.
    silence: (f64, Tick),
    /// Where the client has started over since the reading before.
    restart: Option<Tick>,
}

/// A long step in the file's times, with what it takes to undo it.
#[derive(Clone, Copy, Debug)]
struct Leap {
    from: f64,
    to: f64,
    tick: Tick,
    now: f64,
    pause: f64,
    silence: (f64, Tick),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Clock {
    /// For each tick, the seconds of play since the first message, by the file's times.
    played: Vec<f64>,
    /// What the match's clock read at some ticks.
    readings: Vec<(Tick, f64)>,
    now: f64,
    /// The latest time in the file.
    stamp: Option<f64>,
    /// Whether the file's time has ever moved.
    is_timed: bool,
    /// Seconds of the file that are still to pass before play goes on.
    pause: f64,
    /// Seconds of play for each of the file's, if a message has said.
    speed: Option<f64>,
    /// The reading that players see as zero.
    zero: f64,
    /// Whether two readings have come a real server's interval apart.
    has_beat: bool,
    /// The longest time without a message since the last reading, and the tick that ended it.
    silence: (f64, Tick),
    /// The last long step, until the times have gone on from it for a while.
    leap: Option<Leap>,
    /// Where the file's times began again, while they stay well before `stamp`.
    behind: Option<f64>,
    /// A reading of the clock that disagrees with the file's times. The next one decides whether it
    /// counts.
    doubted: Option<Reading>,
    strays: u64,
}

fn is_plausible(seconds: f32) -> bool {
    (0.0..=LATEST).contains(&seconds.into())
}

impl Clock {
    /// Moves on to the time of the next message. Time never goes back.
    #[inline]
    pub(super) fn advance(&mut self, stamp: Option<f64>) {
        // Most messages have the time of the one before.
        if stamp != self.stamp || self.behind.is_some() {
            self.move_to(stamp);
        }
    }

    fn move_to(&mut self, stamp: Option<f64>) {
        let Some(stamp) = stamp.filter(|stamp| stamp.is_finite()) else { return };
        if self.stamp.is_some_and(|latest| stamp < latest - LEAP) {
            self.fall_back(stamp);
        } else {
            self.behind = None;
        }
        let from = *self.stamp.get_or_insert(stamp);
        let passed = (stamp - from).min(LATEST);
        if passed > 0.0 {
            if passed > LEAP {
                let Self { now, pause, silence, .. } = *self;
                self.leap =
                    Some(Leap { from, to: stamp, tick: self.next_tick(), now, pause, silence });
            }
            self.now += (passed - self.pause).max(0.0) * self.speed.unwrap_or(1.0);
            self.pause = (self.pause - passed).max(0.0);
            if passed > self.silence.0 {
                self.silence = (passed, self.next_tick());
            }
            (self.stamp, self.is_timed) = (Some(stamp), true);
        }
    }

    /// Handles a time well before the latest. Either the latest was a stray leap, which is undone,
    /// or the file's times have started again.
    #[cold]
    fn fall_back(&mut self, stamp: f64) {
        let latest = self.stamp.unwrap_or(stamp);
        let is_undone = |leap: &mut Leap| {
            latest - leap.to < 3.0 * BEAT && (leap.from - DRIFT..leap.to - LEAP).contains(&stamp)
        };
        let behind = *self.behind.get_or_insert(stamp);
        if let Some(leap) = self.leap.take_if(is_undone) {
            self.played[leap.tick as usize..].fill(leap.now);
            (self.now, self.pause, self.silence) = (leap.now, leap.pause, leap.silence);
            self.stamp = Some(leap.from);
        } else if !self.is_timed || stamp - behind > LEAP {
            // The file's times go on from the earlier one.
            self.stamp = Some(behind);
        } else {
            return;
        }
        self.behind = None;
        self.strays += 1;
    }

    /// Numbers the present message.
    #[inline]
    pub(super) fn tick(&mut self) -> Tick {
        let tick = self.next_tick();
        self.played.push(self.now);
        tick
    }

    fn next_tick(&self) -> Tick {
        Tick::try_from(self.played.len()).unwrap_or(Tick::MAX)
    }

    /// Seconds of play so far, if the file has times.
    pub(super) fn now(&self) -> Option<f64> {
        self.is_timed.then_some(self.now)
    }

    /// Whether the match's clock has been set going.
    pub(super) fn has_run(&self) -> bool {
        !self.readings.is_empty()
    }

    /// Acts on the messages that change how the clock runs.
    pub(super) fn steer(&mut self, message: &Message) {
        match message {
            Message::Paused(it) if it.time_left > 0 || it.unlimited => self.pause = f64::INFINITY,
            Message::Resumed(it) if it.after_countdown => self.pause = self.pause.min(COUNTDOWN),
            Message::Resumed(_) => self.pause = 0.0,
            Message::GameSpeed(it) if is_plausible(it.speed) => self.speed = Some(it.speed.into()),
            Message::MatchStarted(it) if is_plausible(it.started_at) => {
                self.zero = it.started_at.into();
            }
            _ => {}
        }
    }

    /// How many times and readings have been passed over.
    pub(super) fn strays(&self) -> u64 {
        self.strays
    }

    /// Whether play began well before the first message.
    pub(super) fn starts_late(&self) -> bool {
        self.readings.first().is_some_and(|first| first.1 - self.zero > 1.5 * BEAT)
    }

    /// Takes a reading of the match's clock. One that is out of line counts only once the next
    /// agrees with it. So this can return two jumps: that of the reading before, and its own.
    pub(super) fn set(
        &mut self,
        tick: Tick,
        elapsed: f32,
        restart: Option<Tick>,
    ) -> [Option<Jump>; 2] {
        if !is_plausible(elapsed) {
            return [None; 2];
        }
        let silence = std::mem::take(&mut self.silence);
        let mut reading = Reading { tick, elapsed: elapsed.into(), silence, restart };
        let earlier = self.doubted.take().and_then(|doubted| self.judge(doubted, &mut reading));
        if let Some(Jump::Back(_)) = earlier {
            return [earlier, None];
        }
        if restart.is_none() && self.is_out_of_line(reading) {
            self.doubted = Some(reading);
            return [earlier, None];
        }
        [earlier, self.accept(reading)]
    }

    fn is_out_of_line(&self, reading: Reading) -> bool {
        self.readings.last().is_some_and(|&(tick, last)| {
            let played = self.played[reading.tick as usize] - self.played[tick as usize];
            !(-1.0..=played + 1.5 * BEAT).contains(&(reading.elapsed - last))
        })
    }

    /// Accepts a doubted reading or passes it over, by the one that follows it.
    fn judge(&mut self, doubted: Reading, next: &mut Reading) -> Option<Jump> {
        let last = self.readings.last()?.1;
        if next.elapsed < doubted.elapsed || (doubted.elapsed < last && last <= next.elapsed) {
            self.strays += 1;
            if doubted.silence.0 > next.silence.0 {
                next.silence = doubted.silence;
            }
            return None;
        }
        // If only one reading came before these two, that one is taken for the wrong one.
        let is_comparable = doubted.elapsed < last || (self.is_timed && self.pause == 0.0);
        if self.readings.len() == 1 && is_comparable {
            self.readings.clear();
            self.strays += 1;
        }
        self.accept(doubted)
    }

    /// Decides on a doubted reading that no other follows. The file's times outweigh it, if they
    /// were running.
    pub(super) fn settle(&mut self) -> Option<Jump> {
        let doubted = self.doubted.take()?;
        if doubted.elapsed > self.readings.last()?.1 && (!self.is_timed || self.pause > 0.0) {
            return self.accept(doubted);
        }
        self.strays += 1;
        None
    }

    fn accept(&mut self, reading: Reading) -> Option<Jump> {
        let Reading { tick, elapsed, silence: (silence, after_silence), restart } = reading;
        let Some(&(last_tick, last)) = self.readings.last() else {
            self.readings.push((tick, elapsed));
            return None;
        };
        let step = elapsed - last;
        if step < -3.0 * BEAT {
            return Some(Jump::Back(restart.unwrap_or(tick)));
        }
        // The clock ran on while it was thought to be paused, so the `Resumed` was missed.
        if step - (self.played[tick as usize] - self.played[last_tick as usize]) > 1.0 {
            self.pause = 0.0;
        }
        self.readings.push((tick, elapsed.max(last)));
        self.has_beat |= (step - BEAT).abs() < 1.0;
        match self.has_beat && step > 1.5 * BEAT {
            true if !self.is_timed => Some(Jump::Gap { end: tick, restart }),
            // If the other messages kept coming, only a reading was lost.
            true if silence > BEAT / 2.0 => Some(Jump::Gap { end: after_silence, restart }),
            _ => None,
        }
    }

    /// The time of each tick before `until`, in rising order.
    pub(super) fn finish(mut self, until: Tick) -> (Timing, Vec<f64>) {
        self.played.truncate(until as usize);
        self.readings.retain(|reading| reading.0 < until);
        let timing = match (self.is_timed, self.readings.is_empty()) {
            (true, false) => Timing::Clock,
            (false, false) => Timing::Estimated,
            (true, true) => Timing::Relative,
            (false, true) => Timing::Untimed,
        };
        self.readings.iter_mut().for_each(|reading| reading.1 -= self.zero);
        match timing {
            Timing::Clock => correct(&mut self.played, &self.readings),
            Timing::Estimated => spread(&mut self.played, &self.readings),
            Timing::Relative | Timing::Untimed => {}
        }
        let mut latest = 0.0;
        for time in &mut self.played {
            latest = time.clamp(latest, LATEST);
            *time = latest;
        }
        (timing, self.played)
    }
}

/// Shifts `times` to agree with the readings, wherever they differ by more than a network's delay.
fn correct(times: &mut [f64], readings: &[(Tick, f64)]) {
    let (mut shift, mut start) = (0.0, 0);
    for (index, &(tick, reading)) in readings.iter().enumerate() {
        let needed = reading - times[tick as usize];
        if (needed - shift).abs() > DRIFT {
            shift = needed;
        }
        let next = readings.get(index + 1);
        let (end, limit) = next.map_or((times.len(), LATEST), |next| (next.0 as usize, next.1));
        times[start..end].iter_mut().for_each(|time| *time = (*time + shift).min(limit + DRIFT));
        start = end;
    }
}

/// Spaces the ticks evenly between the readings, and at the last pace after them.
fn spread(times: &mut [f64], readings: &[(Tick, f64)]) {
    let (mut from, mut pace) = ((0, readings[0].1), 0.0);
    for &to in readings {
        pace = (to.1 - from.1) / f64::from((to.0 - from.0).max(1));
        for tick in from.0..to.0 {
            times[tick as usize] = from.1 + pace * f64::from(tick - from.0);
        }
        from = to;
    }
    for (time, steps) in times[from.0 as usize..].iter_mut().zip(0_u32..) {
        *time = from.1 + (pace * f64::from(steps)).min(BEAT);
    }
}
