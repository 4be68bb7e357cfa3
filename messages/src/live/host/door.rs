//! Connections without a seat: letting them in, or turning them away.

use std::time::Duration;

use rift_wire::{Build, Channel, ClientId, Packet, Route, Sender};

use super::{
    ConnectionId, Departure, Host, HostEvent, Phase, Presence, Refusal,
    seat::{Seat, Visit},
};
use crate::{
    MatchIdentity, Message, PlayerId, QueryStatusAnswer, Register, Registered, Verdict,
    VersionSync, live::identity,
};

/// How many payloads may overtake a `Register` that had to be sent again.
const MAX_EARLY: u8 = 16;

#[derive(Debug)]
pub(super) struct Stranger {
    pub connection: ConnectionId,
    since: Duration,
    state: State,
}

#[derive(Clone, Copy, Debug)]
enum State {
    Unregistered {
        early: u8,
        was_in_play: bool,
    },
    /// It has the key, but runs another `build`. Its join goes on until `VersionSync`, the only
    /// refusal that a client understands.
    Misfit {
        build: Build,
        is_answered: bool,
    },
    /// It has been told, and is expected to leave.
    Refused,
}

impl Host {
    pub(super) fn open_door(&mut self, connection: ConnectionId) {
        if self.phase >= Phase::Closing {
            return self.turn_away(connection, Refusal::MatchOver);
        }
        self.keep_waiting(connection, State::Unregistered { early: 0, was_in_play: false });
    }

    /// The oldest goes first, since a real client registers within a round trip of connecting.
    fn keep_waiting(&mut self, connection: ConnectionId, state: State) {
        self.strangers.push_back(Stranger { connection, since: self.now, state });
        while self.strangers.len() > self.settings.max_strangers.max(1) {
            self.drop_oldest_stranger(Refusal::Crowded);
        }
    }

    pub(super) fn drop_late_strangers(&mut self) {
        let (now, wait) = (self.now, self.settings.register_wait);
        while self.strangers.front().is_some_and(|it| now.saturating_sub(it.since) >= wait) {
            self.drop_oldest_stranger(Refusal::TooSlow);
        }
    }

    pub(super) fn drop_oldest_stranger(&mut self, why: Refusal) {
        match self.strangers.pop_front() {
            Some(Stranger { connection, state: State::Unregistered { .. }, .. }) => {
                self.turn_away(connection, why);
            }
            Some(Stranger { connection, .. }) => self.close(connection),
            None => {}
        }
    }

    fn turn_away(&mut self, connection: ConnectionId, why: Refusal) {
        self.strangers.retain(|stranger| stranger.connection != connection);
        self.close(connection);
        self.events.push_back(HostEvent::Refused(connection, why));
    }

    pub(super) fn hear_stranger(&mut self, index: usize, channel: Channel, payload: &[u8]) {
        let Stranger { connection, state, .. } = self.strangers[index];
        let is_short = payload.len() <= self.settings.longest_payload;
        let decode = |build| {
            let route = Route::new(Sender::Client, channel);
            is_short.then(|| Message::decode_on(payload, build, route).ok()).flatten()
        };
        self.strangers[index].state = match state {
            State::Unregistered { was_in_play, .. }
                if is_short && channel == Channel::Registration =>
            {
                if let Err(why) = self.register(connection, payload, was_in_play) {
                    self.turn_away(connection, why);
                }
                return;
            }
            State::Unregistered { early, was_in_play } if is_short && early < MAX_EARLY => {
                let says_so = matches!(decode(self.build), Some(Message::ReconnectedInMatch(it)) if !it.loading);
                State::Unregistered { early: early + 1, was_in_play: was_in_play || says_so }
            }
            State::Unregistered { .. } => return self.turn_away(connection, Refusal::Junk),
            State::Misfit { build, is_answered } => match decode(build) {
                Some(Message::QueryStatus(_)) if !is_answered => {
                    let answer = QueryStatusAnswer { ready: true, ..<_>::default() };
                    self.say_on(connection, build, &answer);
                    State::Misfit { build, is_answered: true }
                }
                Some(Message::ClientVersion(_)) => {
                    self.say_refusal(connection, build);
                    State::Refused
                }
                _ => state,
            },
            State::Refused => state,
        };
    }

    fn register(
        &mut self,
        connection: ConnectionId,
        payload: &[u8],
        was_in_play: bool,
    ) -> Result<(), Refusal> {
        // `Register` has two layouts, and a client of the wrong build may use the other.
        let (layout, register) = [self.build, Build::NEWEST, Build::OLDEST]
            .into_iter()
            .filter_map(|layout| Some((layout, Register::decode(payload, layout).ok()?)))
            .find(|(_, it)| it.proof == identity::proof(&self.cipher, it.player))
            .ok_or(Refusal::WrongKey)?;
        let player = register.player;
        let seat = self.seats.iter_mut().find(|seat| seat.player == player && !seat.is_barred);
        let seat = seat.ok_or(Refusal::NoSeat(player))?;
        let client = seat.client;
        let other = identity::numbered(register.version);
        let other = other.filter(|other| !identity::agree(self.build, *other));
        if other.is_none() && layout != self.build {
            return Err(Refusal::WrongBuild(None));
        } else if !seat.connections.spend(self.settings.connections, self.now) {
            return Err(Refusal::TooOften(player));
        }

        self.strangers.retain(|stranger| stranger.connection != connection);
        if let Some(build) = other {
            self.say_on(connection, build, &registered(client, player, build));
            self.keep_waiting(connection, State::Misfit { build, is_answered: false });
            self.events.push_back(HostEvent::Refused(connection, Refusal::WrongBuild(other)));
        } else {
            self.admit(client, connection);
            if was_in_play {
                self.take_back(client);
            }
        }
        Ok(())
    }

    /// The newer connection wins: after a crash, the older one looks alive for many seconds.
    fn admit(&mut self, client: ClientId, connection: ConnectionId) {
        self.send_away(client, Departure::Replaced);
        let players = self.seats.iter().filter(|seat| seat.plays() && seat.visit.is_some());
        let earlier: Vec<_> = players.map(|seat| (seat.client, seat.player)).collect();
        let now = self.now;
        let seat = self.seat_mut(client);
        seat.visit = Some(Visit::new(connection, now));
        let (player, plays) = (seat.player, seat.plays());
        self.seated.insert(connection, client);

        for (other, player) in earlier {
            self.say(client, &registered(other, player, self.build));
        }
        let hears = |seat: &Seat| plays || seat.client == client;
        self.say_to_all(Presence::Registered, hears, &registered(client, player, self.build));
        let name = self.lineup.player(client).map(|player| player.name).unwrap_or_default();
        self.say(client, &MatchIdentity { game: self.lineup.game, name, ..<_>::default() });
        self.events.push_back(HostEvent::Connected(client));
    }

    /// Takes the seat from a client whose `ClientVersion` names another build, or none.
    pub(super) fn refuse_build(&mut self, client: ClientId, build: Option<Build>) {
        let Some(connection) = self.unseat(client, Departure::WrongBuild) else { return };
        self.say_refusal(connection, build.unwrap_or(self.build));
        self.keep_waiting(connection, State::Refused);
        self.events.push_back(HostEvent::Refused(connection, Refusal::WrongBuild(build)));
    }

    fn say_refusal(&mut self, connection: ConnectionId, build: Build) {
        let server_build = identity::text(self.build);
        let refusal = VersionSync { verdict: Verdict::Refused, server_build, ..<_>::default() };
        self.say_on(connection, build, &refusal);
    }
}

fn registered(client_id: ClientId, player: PlayerId, build: Build) -> Registered {
    let (version, filler) = (identity::number(build), Some(vec![0; 8].into()));
    Registered { client_id, player, version, filler, ..Registered::default() }
}
