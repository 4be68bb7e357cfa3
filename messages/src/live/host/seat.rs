//! What a host knows of each seat.

use std::time::Duration;

use rift_wire::ClientId;

use super::{ConnectionId, Misstep, Presence, settings::Budget};
use crate::{PlayerId, Side};

/// A player's place in the match. Its limits outlast a connection, so connecting again does not
/// reset them.
#[derive(Debug, Default)]
pub(super) struct Seat {
    pub client: ClientId,
    pub player: PlayerId,
    /// `None` for a spectator.
    pub side: Option<Side>,
    pub visit: Option<Visit>,
    pub has_played: bool,
    pub is_barred: bool,
    pub pauses: u32,
    pub payloads: Budget,
    pub chat: Budget,
    pub progress: Budget,
    pub connections: Budget,
}

/// The connection that has a seat.
#[derive(Debug)]
pub(super) struct Visit {
    pub connection: ConnectionId,
    pub presence: Presence,
    /// When it got that far.
    pub since: Duration,
    /// The steps that are allowed only once on a connection, and have been taken.
    done: Vec<Once>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Once {
    Version,
    Roster,
    AskForChampion,
    Finish,
    Report(Misstep),
}

impl Seat {
    pub fn new(client: ClientId, player: PlayerId, side: Option<Side>) -> Self {
        Self { client, player, side, ..Self::default() }
    }

    pub fn presence(&self) -> Presence {
        self.visit.as_ref().map_or(Presence::Away, |visit| visit.presence)
    }

    pub fn plays(&self) -> bool {
        self.side.is_some()
    }

    pub fn reach(&mut self, presence: Presence, now: Duration) {
        if let Some(visit) = &mut self.visit {
            (visit.presence, visit.since) = (presence, now);
        }
    }

    /// Whether this is the first time on its connection.
    pub fn is_first(&mut self, what: Once) -> bool {
        let visit = self.visit.as_mut().filter(|visit| !visit.done.contains(&what));
        visit.map(|visit| visit.done.push(what)).is_some()
    }
}

impl Visit {
    pub fn new(connection: ConnectionId, now: Duration) -> Self {
        let presence = Presence::Registered;
        Self { connection, presence, since: now, done: Vec::new() }
    }
}
