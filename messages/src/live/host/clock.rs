//! The match's clock, and what stops it.

use std::time::Duration;

use rift_wire::{ClientId, Packet};

use super::{Host, HostEvent, Misstep, Phase, Presence, hearing::in_turn};
use crate::{ClockConvergence, ClockReply, MatchStarted, Paused, Resumed, live::Comeback};

const SYNC_EVERY: Duration = Duration::from_secs(10);
/// How soon a client is asked to confirm new units, on the builds that need it.
const CHECK_EVERY: Duration = Duration::from_secs(1);
const COUNTDOWN: Duration = Duration::from_secs(4);

#[derive(Debug, Default)]
pub(super) struct Clock {
    pub elapsed: Duration,
    synced_at: Duration,
    checked_at: Duration,
    pub pause: Option<Pause>,
    pub has_ever_paused: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pause {
    pub cause: Cause,
    ends_at: Duration,
    is_counting_down: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Player(ClientId),
    Game,
    Emptiness,
}

impl Cause {
    fn player(self) -> Option<ClientId> {
        if let Self::Player(client) = self { Some(client) } else { None }
    }
}

impl Host {
    /// The time since play began, without its pauses.
    #[must_use]
    pub fn clock(&self) -> Duration {
        self.clock.elapsed
    }

    /// Whether the match is paused. Requests still arrive then, for the game to judge.
    #[must_use]
    pub fn is_paused(&self) -> bool {
        self.clock.pause.is_some()
    }

    /// Pauses the match, in a way that players cannot end. Says whether it did: not outside play,
    /// during a pause, or on a build that has none.
    pub fn pause(&mut self) -> bool {
        self.hold(Cause::Game)
    }

    /// Ends a pause, after a countdown where the build has one. Says whether there was one to end.
    pub fn resume(&mut self) -> bool {
        self.release(ClientId::NONE)
    }

    /// Moves the host's time, and with it the match's, to `now`.
    pub(super) fn pass_time(&mut self, now: Duration) {
        let mut from = self.now;
        self.now = now.max(from);
        if let Some(pause) = self.clock.pause.filter(|pause| pause.ends_at <= self.now) {
            from = from.max(pause.ends_at);
            self.play_on();
        }
        if matches!(self.phase, Phase::Playing | Phase::Closing) && !self.is_paused() {
            self.clock.elapsed += self.now.saturating_sub(from);
        }
    }

    pub(super) fn sync_clocks(&mut self) {
        let Clock { elapsed, synced_at, checked_at, .. } = &mut self.clock;
        let is_for_all = elapsed.saturating_sub(*synced_at) >= SYNC_EVERY;
        // A resynchronisation is right only if the field knows which creations have arrived.
        let is_check_due = self.conduct.comeback == Comeback::Resync
            && self.phase == Phase::Playing
            && self.now.saturating_sub(*checked_at) >= CHECK_EVERY;
        if is_for_all {
            *synced_at = *elapsed;
        } else if is_check_due {
            *checked_at = self.now;
        } else {
            return;
        }
        for client in self.clients() {
            if self.presence(client) >= Presence::Spawned
                && (is_for_all || self.server.needs_clock_sync(client))
            {
                self.sync_clock(client);
            }
        }
    }

    pub(super) fn sync_clock(&mut self, client: ClientId) {
        let sync = self.server.clock_sync(client, self.clock.elapsed);
        self.say(client, &sync);
    }

    /// Tells one client where the clock stands, and whether it runs.
    pub(super) fn state_time(&mut self, client: ClientId) {
        if let Some(pause) = self.clock.pause {
            self.say(client, &self.paused(pause));
        }
        self.sync_clock(client);
        self.say(client, &MatchStarted::default());
    }

    pub(super) fn converge(&mut self, client: ClientId, reply: &ClockReply) -> Result<(), Misstep> {
        in_turn(self.presence(client) >= Presence::Spawned && self.phase >= Phase::Playing)?;
        if !(reply.server_said.is_finite() && reply.client_said.is_finite()) {
            return Err(Misstep::Unreadable);
        }
        self.server.acknowledge(client, &reply.clone().into());
        let now = self.clock.elapsed.as_secs_f32();
        let answer = ClockConvergence {
            client_time: reply.client_said,
            round_trip: (now - reply.server_said).clamp(0.0, now),
            server_time: Some(now),
            ..ClockConvergence::default()
        };
        self.say(client, &answer);
        Ok(())
    }

    pub(super) fn grant_pause(&mut self, client: ClientId) -> Result<(), Misstep> {
        let seat = self.seat(client);
        if !seat.plays() || seat.pauses >= self.settings.pauses {
            return Err(Misstep::NotAllowed);
        }
        in_turn(seat.presence() == Presence::Playing && self.hold(Cause::Player(client)))?;
        self.seat_mut(client).pauses += 1;
        Ok(())
    }

    pub(super) fn grant_resume(&mut self, client: ClientId) -> Result<(), Misstep> {
        let seat = self.seat(client);
        if !seat.plays() || self.clock.pause.is_some_and(|pause| pause.cause == Cause::Game) {
            return Err(Misstep::NotAllowed);
        }
        in_turn(seat.presence() == Presence::Playing && self.release(client))
    }

    /// Starts a pause, and says whether it did. During the countdown that ends a pause, only the
    /// last player's leaving can start another.
    pub(super) fn hold(&mut self, cause: Cause) -> bool {
        let is_free = self
            .clock
            .pause
            .is_none_or(|pause| pause.is_counting_down && cause == Cause::Emptiness);
        if self.phase != Phase::Playing || !is_free || Paused::default().header(self.build).is_err()
        {
            return false;
        }
        let ends_at = self.now.saturating_add(self.settings.longest_pause);
        let pause = Pause { cause, ends_at, is_counting_down: false };
        if self.clock.pause.replace(pause).is_none() {
            self.events.push_back(HostEvent::Paused(cause.player()));
        }
        self.clock.has_ever_paused = true;
        self.say_to_all(Presence::Spawned, |_| true, &self.paused(pause));
        true
    }

    pub(super) fn release(&mut self, client_id: ClientId) -> bool {
        let Some(pause) = self.clock.pause.as_mut().filter(|pause| !pause.is_counting_down) else {
            return false;
        };
        if self.conduct.counts_down {
            (pause.ends_at, pause.is_counting_down) = (self.now.saturating_add(COUNTDOWN), true);
            let resumed = Resumed { client_id, after_countdown: true, ..Resumed::default() };
            self.say_to_all(Presence::Spawned, |_| true, &resumed);
        } else {
            self.play_on();
        }
        true
    }

    pub(super) fn play_on(&mut self) {
        if self.clock.pause.take().is_some() {
            self.say_to_all(Presence::Spawned, |_| true, &Resumed::default());
            self.events.push_back(HostEvent::Resumed);
        }
    }

    fn paused(&self, pause: Pause) -> Paused {
        // A client ignores a pause with no whole second left.
        let seconds = pause.ends_at.saturating_sub(self.now).as_secs().max(1);
        Paused {
            client_id: pause.cause.player().unwrap_or(ClientId::NONE),
            time_left: seconds.try_into().unwrap_or(i32::MAX),
            ..Paused::default()
        }
    }
}
