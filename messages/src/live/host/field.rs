//! Getting what the [`Server`] says to each client, at a time when the client can take it.

use rift_wire::{ClientId, Delivery, EncodeError, Family, NetId, Packet};

use super::{Host, Phase, Presence};
use crate::{
    Message, SpawnEnd,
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

    /// Sends what the [`server`](Self::server_mut) has returned. Call it before the host next gets a
    /// payload or the time.
    pub fn deliver(&mut self, deliveries: Deliveries) {
        for it in deliveries {
            let sent = it.message.schema().and_then(|schema| schema.sent(self.build));
            // What could overtake the spawn run is left out, and comes again for want of a receipt.
            let is_reliable = sent.is_none_or(|sent| sent.delivery == Delivery::Reliable);
            let from = if is_reliable { Presence::Spawned } else { Presence::Playing };
            if self.presence(it.to) >= from {
                self.say(it.to, &it.message);
            }
        }
    }

    /// Sends any message straight to one client, and says whether the client was there to hear it.
    /// A message of the game's channels needs a client that has had its spawn run, unless it is part
    /// of a spectator's stream. It is not kept, so a client that comes later misses it.
    ///
    /// # Errors
    /// If the server's [`target`](Server::target) cannot carry the message.
    pub fn send(&mut self, client: ClientId, message: &impl Packet) -> Result<bool, EncodeError> {
        let Some(written) = self.outbox.write(message, self.server.target())? else {
            return Ok(false);
        };
        let is_stream = message.schema().is_some_and(|it| it.system() == "spectating");
        let needs_field = written.channel.family(self.build) == Family::Game && !is_stream;
        let hears = !needs_field || self.presence(client) >= Presence::Spawned;
        let connection = self.connection(client).filter(|_| hears);
        Ok(connection.map(|connection| self.post(connection, message.name(), written)).is_some())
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

    pub(super) fn pass_receipt(&mut self, client: ClientId, receipt: &Message) {
        self.server.acknowledge(client, receipt);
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
