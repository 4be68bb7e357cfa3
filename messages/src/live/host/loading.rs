//! From a seat to play.

use std::time::Duration;

use rift_wire::{ClientId, LongText};

use super::{
    Host, HostEvent, Misstep, Phase, Presence,
    hearing::in_turn,
    seat::{Once, Seat},
};
use crate::{
    LoadingDone, LoadingProgress, SeatChampion, SeatLoadProgress, SeatName, StartGame,
    live::{Comeback, identity},
};

/// How long a client's reports on loading go on after it is told to start.
const LAST_REPORTS: Duration = Duration::from_secs(5);

impl Host {
    pub(super) fn check_version(&mut self, client: ClientId, text: &[u8]) -> Result<(), Misstep> {
        in_turn(self.seat_mut(client).is_first(Once::Version))?;
        let build = identity::named(text);
        if !build.is_some_and(|build| identity::agree(self.build, build)) {
            self.refuse_build(client, build);
            return Ok(());
        }
        // On a few builds a restarted client first sends `ReconnectedInMatch`, and so may have been
        // taken for one that is still in play.
        self.stop_telling(client);
        self.reach(client, Presence::Loading);
        self.say(client, &self.lineup.acceptance(self.build));
        Ok(())
    }

    pub(super) fn show_roster(&mut self, client: ClientId) -> Result<(), Misstep> {
        in_turn(
            self.presence(client) >= Presence::Loading
                && self.seat_mut(client).is_first(Once::Roster),
        )?;
        self.say(client, &self.lineup.roster());
        let people: Vec<_> = self.lineup.people().cloned().collect();
        for it in &people {
            let name = LongText::from(it.name);
            self.say(client, &SeatName { player: it.seat.player, name, ..<_>::default() });
        }
        for it in &people {
            let (player, skin, asset) = (it.seat.player, it.skin, LongText::from(it.champion));
            self.say(client, &SeatChampion { player, skin, asset, ..<_>::default() });
        }
        Ok(())
    }

    pub(super) fn share_progress(
        &mut self,
        client: ClientId,
        report: &LoadingProgress,
    ) -> Result<(), Misstep> {
        let (rate, now) = (self.settings.progress, self.now);
        let seat = self.seat_mut(client);
        in_turn(seat.visit.as_ref().is_some_and(|visit| match visit.presence {
            Presence::Playing => now.saturating_sub(visit.since) < LAST_REPORTS,
            presence => presence >= Presence::Loading,
        }))?;
        if !seat.progress.spend(rate, now) {
            return Err(Misstep::TooMany);
        }
        let within =
            |figure: f32, most| if figure.is_nan() { 0.0 } else { figure.clamp(0.0, most) };
        let LoadingProgress { steps, ping, loaded, .. } = *report;
        let shared = SeatLoadProgress {
            client_id: client,
            player: seat.player,
            percent: within(report.percent, 100.0),
            seconds_left: within(report.seconds_left, f32::MAX),
            steps,
            ping,
            loaded,
            done: Some(LoadingDone { loaded, ..LoadingDone::default() }),
            ..SeatLoadProgress::default()
        };
        if seat.plays() {
            self.say_to_all(Presence::Loading, |_| true, &shared);
        }
        Ok(())
    }

    pub(super) fn note_loaded(&mut self, client: ClientId) -> Result<(), Misstep> {
        in_turn(self.presence(client) == Presence::Loading)?;
        self.reach(client, Presence::Loaded);
        self.events.push_back(HostEvent::Loaded(client));
        self.move_joins_on();
        Ok(())
    }

    pub(super) fn note_ready(&mut self, client: ClientId) -> Result<(), Misstep> {
        in_turn(self.presence(client) == Presence::Spawned)?;
        self.reach(client, Presence::Ready);
        self.move_joins_on();
        Ok(())
    }

    /// Gives each client the spawn run or the start, if it need wait no longer.
    pub(super) fn move_joins_on(&mut self) {
        if self.phase == Phase::Spawning && !self.is_any_player(|it| it >= Presence::Loaded) {
            self.enter_phase(Phase::Loading, None);
        }
        if self.phase == Phase::Loading {
            let is_anyone_waiting = self.is_any_player(|it| it >= Presence::Loaded);
            let limit = self.deadline.unwrap_or(self.now.saturating_add(self.settings.load_wait));
            self.deadline = is_anyone_waiting.then_some(limit);
            if self.is_overdue() || !self.is_any_player(|it| it < Presence::Loaded) {
                self.enter_phase(Phase::Spawning, Some(self.settings.ready_wait));
            }
        }
        if matches!(self.phase, Phase::Spawning | Phase::Playing) {
            self.for_each_at(Presence::Loaded, Self::give_spawn_run);
        }
        let is_setting_up = |it| matches!(it, Presence::Loaded | Presence::Spawned);
        if self.phase == Phase::Spawning
            && self.is_any_player(|it| it == Presence::Ready)
            && (self.is_overdue() || !self.is_any_player(is_setting_up))
        {
            self.begin();
        }
        if self.phase == Phase::Playing {
            self.for_each_at(Presence::Ready, Self::start_late);
        }
    }

    fn is_any_player(&self, is: impl Fn(Presence) -> bool) -> bool {
        self.seats.iter().filter(|seat| seat.plays()).map(Seat::presence).any(is)
    }

    fn give_spawn_run(&mut self, client: ClientId) {
        if self.seat(client).plays() && self.champion(client).is_none() {
            if self.seat_mut(client).is_first(Once::AskForChampion) {
                self.events.push_back(HostEvent::NeedsChampion(client));
            }
            return;
        }
        self.reach(client, Presence::Spawned);
        self.spawn_run(client);
        self.events.push_back(HostEvent::Spawned(client));
        if self.phase == Phase::Playing {
            self.state_time(client);
            if self.conduct.comeback == Comeback::SoftReconnect {
                self.announce_arrival(client);
            }
        }
    }

    fn begin(&mut self) {
        self.enter_phase(Phase::Playing, None);
        self.events.push_back(HostEvent::Began);
        self.for_each_at(Presence::Ready, |host, client| {
            host.start(client);
            // Real servers set the clock twice.
            host.sync_clock(client);
            host.state_time(client);
            host.show_field(client);
            host.note_entry(client, true);
        });
        self.for_each_at(Presence::Spawned, Self::state_time);
    }

    fn start_late(&mut self, client: ClientId) {
        self.start(client);
        if self.conduct.comeback != Comeback::SoftReconnect {
            self.announce_arrival(client);
            self.end_resync(client);
        }
        self.show_field(client);
        self.note_entry(client, true);
    }

    fn start(&mut self, client: ClientId) {
        let pausing = self.settings.pauses > 0 && self.seat(client).plays();
        self.say(client, &StartGame { pausing, ..StartGame::default() });
        self.reach(client, Presence::Playing);
    }
}
