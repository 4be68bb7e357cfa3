//! The host's [`Server`], which keeps the field and says what each client is due.

use rift_wire::{ClientId, NetId};

use super::{Host, Phase};
use crate::{
    SpawnEnd,
    server::{Deliveries, Server, ServerError},
};

impl Host {
    /// Changes the field, and sends each client what it is due. Clients that are loading or away
    /// are told the field as it stands once they can hear.
    ///
    /// Leave it to the host to seat clients, to pass on their receipts, and to call
    /// [`tick`](Server::tick), which it does with the match's [`clock`](Self::clock).
    ///
    /// # Errors
    /// That of `change`. Nothing is sent then.
    pub fn field(
        &mut self,
        change: impl FnOnce(&mut Server) -> Result<Deliveries, ServerError>,
    ) -> Result<(), ServerError> {
        change(&mut self.server).map(|deliveries| self.deliver(deliveries))
    }

    /// The field, for questions.
    #[must_use]
    pub fn server(&self) -> &Server {
        &self.server
    }

    /// The field, for changes such as [`walk`](Server::walk). Give any deliveries that they return
    /// to [`deliver`](Self::deliver).
    pub fn server_mut(&mut self) -> &mut Server {
        &mut self.server
    }

    /// The champion of a player's client, once the game has spawned it.
    #[must_use]
    pub fn champion(&self, client: ClientId) -> Option<NetId> {
        self.server.champion_of(client)
    }

    /// Puts each player on the side of their champion, which the game may have changed.
    pub(super) fn follow_sides(&mut self) {
        for seat in self.seats.iter_mut().filter(|seat| seat.plays()) {
            let champion = self.server.champion_of(seat.client);
            seat.side = champion.and_then(|champion| self.server.side(champion)).or(seat.side);
        }
    }

    pub(super) fn tick_field(&mut self) {
        if matches!(self.phase, Phase::Playing | Phase::Closing) {
            let due = self.server.tick(self.clock());
            self.deliver(due);
        }
    }

    pub(super) fn stop_telling(&mut self, client: ClientId) {
        // It fails only for a client that was not being told anything.
        _ = self.server.leave(client);
    }

    pub(super) fn spawn_run(&mut self, client: ClientId) {
        self.say(client, &self.lineup.spawn_start());
        let run = match self.champion(client).and_then(|champion| self.server.side(champion)) {
            Some(side) => self.server.load(client, side),
            None => self.server.spectate(client),
        };
        self.deliver(run.expect("a client is seated as its champion, or the lack of one, demands"));
        if self.phase == Phase::Playing && self.conduct.late_run_has_sight {
            self.show_field(client);
        }
        self.say(client, &SpawnEnd::default());
    }

    /// Brings into sight what the spawn run only created.
    pub(super) fn show_field(&mut self, client: ClientId) {
        // It fails only if the game has taken the client off the field itself.
        let sights = self.server.start(client).unwrap_or_default();
        self.deliver(sights);
    }
}
