//! The way out. Every message, the game's or the host's own, is encoded into the outbox here and
//! queued by `post`. [`Host::poll_output`] hands it to the transport.

use rift_enet::endpoint::ConnectionId;
use rift_wire::{Build, ClientId, Delivery, EncodeError, Family, Packet};

use super::{Host, Presence, seat::Seat};
use crate::{CameraAck, Replication, live::outbox::Written, server::Deliveries};

impl Host {
    /// Sends what the [`server`](Self::server_mut) has returned. Call it before the host next gets
    /// a payload or the time.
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
    /// A message of the game's channels needs a client that has had its spawn run, unless it is
    /// part of a spectator's stream. It is not kept, so a client that comes later misses it.
    ///
    /// # Errors
    /// If the server's [`target`](crate::server::Server::target) cannot carry the message.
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

    pub(super) fn close(&mut self, connection: ConnectionId) {
        self.outbox.push((connection, None));
    }

    /// Sends as much of `message` as the build has, if the client is connected.
    pub(super) fn say(&mut self, client: ClientId, message: &impl Packet) {
        if let Some(connection) = self.connection(client) {
            self.say_on(connection, self.build, message);
        }
    }

    /// The same on any connection, whose client may be of another build.
    pub(super) fn say_on(&mut self, connection: ConnectionId, build: Build, message: &impl Packet) {
        if let Some(written) = self.outbox.write_own(message, build) {
            self.post(connection, message.name(), written);
        }
    }

    /// The same for each seat that has got as far as `from`, and `hears`.
    pub(super) fn say_to_all(
        &mut self,
        from: Presence,
        hears: impl Fn(&Seat) -> bool,
        message: &impl Packet,
    ) {
        let Some(written) = self.outbox.write_own(message, self.build) else { return };
        for client in self.clients() {
            if let Some(connection) = self.connection(client)
                && self.presence(client) >= from
                && hears(self.seat(client))
            {
                self.post(connection, message.name(), written.clone());
            }
        }
    }

    /// Queues a payload, with the delivery that real servers of the build gave its message.
    fn post(&mut self, connection: ConnectionId, name: &str, mut written: Written) {
        let habits = [
            (CameraAck::CATALOG, self.conduct.camera_ack),
            (Replication::CATALOG, self.conduct.replication),
        ];
        let habit =
            habits.into_iter().find_map(|(it, habit)| habit.filter(|_| it.named(name).is_some()));
        written.delivery = habit.unwrap_or(written.delivery);
        self.outbox.push((connection, Some(written)));
    }
}
