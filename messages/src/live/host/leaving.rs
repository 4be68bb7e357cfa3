//! Leaving, coming back, and the end of the match.

use rift_wire::ClientId;

use super::{
    ConnectionId, Departure, Host, HostEvent, Misstep, Phase, Presence, Refusal,
    clock::Cause,
    hearing::in_turn,
    seat::{Once, Seat},
};
use crate::{
    GameEnded, HudDisabled, PlayerDisconnected, Reconnected, Resumed, ResyncEnded, Shutdown, Side,
    Winner, live::Comeback,
};

impl Host {
    /// Sends a client away for the rest of the match, whether or not it is connected.
    pub fn dismiss(&mut self, client: ClientId) {
        if let Some(seat) = self.seats.get_mut(client.0 as usize) {
            seat.is_barred = true;
            self.send_away(client, Departure::Dismissed);
        }
    }

    /// Ends the match. Players lose their interface at once, and learn the winner after the
    /// [closing scene](super::HostSettings::closing_scene). [`HostEvent::Over`] follows when they
    /// have gone. A second call does nothing.
    pub fn end(&mut self, winner: Winner) {
        if self.phase >= Phase::Closing {
            return;
        }
        self.winner = if winner.side() == Side::Order { Winner::Order } else { Winner::Chaos };
        while !self.strangers.is_empty() {
            self.drop_oldest_stranger(Refusal::MatchOver);
        }
        if self.phase == Phase::Playing {
            self.play_on();
            self.say_to_all(Presence::Playing, |_| true, &HudDisabled::default());
            self.enter_phase(Phase::Closing, Some(self.settings.closing_scene));
        } else {
            self.name_winner();
        }
    }

    pub(super) fn move_ending_on(&mut self) {
        if self.phase == Phase::Closing && self.is_overdue() {
            self.name_winner();
        }
        if self.phase == Phase::Ended && (self.is_overdue() || self.seated.is_empty()) {
            self.clients().for_each(|client| self.send_away(client, Departure::Dismissed));
            self.enter_phase(Phase::Over, None);
            self.events.push_back(HostEvent::Over);
        }
    }

    fn name_winner(&mut self) {
        self.enter_phase(Phase::Ended, Some(self.settings.linger));
        let needs_champion = self.conduct.ending_needs_champion;
        let from = if needs_champion { Presence::Spawned } else { Presence::Registered };
        self.say_to_all(from, |_| true, &GameEnded { winner: self.winner, ..<_>::default() });
        for client in self.clients() {
            if self.presence(client) < from {
                self.send_away(client, Departure::Dismissed);
            }
        }
    }

    pub(super) fn note_finished(&mut self, client: ClientId) -> Result<(), Misstep> {
        in_turn(self.phase == Phase::Ended && self.seat_mut(client).is_first(Once::Finish))?;
        self.events.push_back(HostEvent::Finished(client));
        Ok(())
    }

    /// Empties a seat and closes its connection, if it has one.
    pub(super) fn send_away(&mut self, client: ClientId, why: Departure) {
        // Without `Shutdown`, a client of a late build would reconnect and take the seat back. One
        // that is still loading does not.
        if why != Departure::Quit && self.presence(client) >= Presence::Loaded {
            self.say(client, &Shutdown::default());
        }
        if let Some(connection) = self.unseat(client, why) {
            self.close(connection);
        }
    }

    /// Empties a seat, and returns the connection that had it.
    pub(super) fn unseat(&mut self, client: ClientId, why: Departure) -> Option<ConnectionId> {
        self.stop_telling(client);
        self.follow_sides();
        let seat = self.seat_mut(client);
        let (visit, side) = (seat.visit.take()?, seat.side);
        self.seated.remove(&visit.connection);
        self.events.push_back(HostEvent::Left(client, why));
        if self.phase != Phase::Playing || side.is_none() {
            return Some(visit.connection);
        }
        if visit.presence == Presence::Playing {
            let champion = self.champion(client).unwrap_or_default();
            for to_enemies in [false, true] {
                let notice = PlayerDisconnected {
                    client_id: client,
                    champion,
                    to_enemies,
                    ..<_>::default()
                };
                let hears = |seat: &Seat| (seat.plays() && seat.side != side) == to_enemies;
                self.say_to_all(Presence::Playing, hears, &notice);
            }
        }
        let is_in_match = |seat: &Seat| seat.plays() && seat.presence() >= Presence::Spawned;
        if self.settings.pauses_when_empty
            && visit.presence >= Presence::Spawned
            && !self.seats.iter().any(is_in_match)
        {
            self.hold(Cause::Emptiness);
        }
        Some(visit.connection)
    }

    /// Corrects the world of a client that says it is still in play, if it can be.
    pub(super) fn take_back(&mut self, client: ClientId) {
        let seat = self.seat(client);
        if self.phase != Phase::Playing
            || !seat.has_played
            || seat.presence() != Presence::Registered
        {
            return;
        }
        let Ok(corrections) = self.server.resume(client) else { return };
        self.reach(client, Presence::Playing);
        self.deliver(corrections);
        // The corrections of a resynchronisation already begin with the client's own `Reconnected`.
        self.announce_return(client, self.conduct.comeback != Comeback::Resync);
        // It may have missed the end of a pause.
        if self.clock.has_ever_paused && !self.is_paused() {
            self.say(client, &Resumed::default());
        }
        self.state_time(client);
        self.end_emptiness(client);
        self.note_entry(client, false);
    }

    /// For a client that has loaded into a running match.
    pub(super) fn announce_arrival(&mut self, client: ClientId) {
        if self.seat(client).has_played {
            self.announce_return(client, true);
        }
        self.end_emptiness(client);
    }

    fn announce_return(&mut self, client_id: ClientId, to_itself: bool) {
        let plays = self.seat(client_id).plays();
        let hears = |seat: &Seat| {
            if seat.client == client_id {
                to_itself
            } else {
                plays && seat.presence() == Presence::Playing
            }
        };
        self.say_to_all(Presence::Spawned, hears, &Reconnected { client_id, ..<_>::default() });
    }

    /// Ends the catching up that its own `Reconnected` starts in an early client.
    pub(super) fn end_resync(&mut self, client: ClientId) {
        if self.seat(client).has_played {
            self.say(client, &ResyncEnded::default());
        }
    }

    fn end_emptiness(&mut self, client: ClientId) {
        let is_held = self.clock.pause.is_some_and(|pause| pause.cause == Cause::Emptiness);
        if is_held && self.seat(client).plays() {
            self.release(client);
        }
    }

    pub(super) fn note_entry(&mut self, client: ClientId, restarted: bool) {
        let has_played = std::mem::replace(&mut self.seat_mut(client).has_played, true);
        self.events.push_back(if has_played {
            HostEvent::Returned { client, restarted }
        } else {
            HostEvent::Entered(client)
        });
    }
}
