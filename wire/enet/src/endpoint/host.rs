//! The endpoint: which connection a datagram or a call is for, and who gets one.

use std::{
    collections::{BTreeMap, VecDeque},
    net::SocketAddr,
    time::Duration,
};

use rift_wire::{Build, Channel, Delivery, Packet, Sender};
use rustc_hash::FxHashMap;

use super::{
    config::Config,
    connection::{Connection, Shared},
    datagrams::Datagrams,
    event::{ConnectionId, Event, Info, SendError},
    habits::{GREATEST_UNIT, Habits},
    handshakes::Handshakes,
    terms::{self, OWN_PEER},
};
use crate::datagram::{Action, Command, Header, Terms};

/// The session id of every recorded client. Ours count up from it, so that a server can tell a
/// second connection from the remains of the first.
const FIRST_SESSION: u8 = 41;

/// A server, or a client, with all its connections. The [module](super) has an example.
///
/// Each turn of a loop does four things:
///
/// 1. [`receive`](Self::receive) each datagram that has come;
/// 2. [`poll_event`](Self::poll_event) until there is none, and [`send`](Self::send) what the game has to say;
/// 3. [`flush`](Self::flush), even if nothing has happened;
/// 4. [`poll_datagram`](Self::poll_datagram) until there is none, and send each.
///
/// Resends are only as prompt as the loop, so turn it at least 20 times a second. The time is a
/// [`Duration`] from any origin; if it goes back, it counts as standing still. Events and datagrams
/// are kept until they are polled.
#[derive(Debug)]
pub struct Endpoint {
    shared: Shared,
    connections: BTreeMap<ConnectionId, Box<Connection>>,
    /// By address and session id, which a datagram has to match.
    ids: FxHashMap<(SocketAddr, u32), ConnectionId>,
    /// The connections that a server's user has not been told of.
    handshakes: Handshakes,
    last_id: u64,
    next_session: u8,
    encoded: Vec<u8>,
}

impl Endpoint {
    /// An endpoint that accepts connections, and sends what a server sends.
    #[must_use]
    pub fn server(config: Config) -> Self {
        Self::new(Sender::Server, config)
    }

    /// An endpoint that [connects](Self::connect), and sends what a client sends.
    #[must_use]
    pub fn client(config: Config) -> Self {
        Self::new(Sender::Client, config)
    }

    fn new(side: Sender, config: Config) -> Self {
        let build = config.target.build();
        let shared = Shared {
            config,
            side,
            build,
            habits: Habits::of(build),
            now: Duration::ZERO,
            events: VecDeque::new(),
            datagrams: Datagrams::default(),
        };
        Self {
            shared,
            connections: BTreeMap::new(),
            ids: FxHashMap::default(),
            handshakes: Handshakes::default(),
            last_id: 0,
            next_session: FIRST_SESSION,
            encoded: Vec::new(),
        }
    }

    /// The build that it speaks.
    #[must_use]
    pub fn build(&self) -> Build {
        self.shared.build
    }

    /// Starts to connect to a server. Payloads can be queued at once, and leave after
    /// [`Event::Connected`].
    ///
    /// # Panics
    /// If this is a [server](Self::server), or has 256 connections to that address already.
    pub fn connect(&mut self, now: Duration, server: SocketAddr) -> ConnectionId {
        assert!(self.shared.side == Sender::Client, "a server's endpoint does not connect");
        self.set_time(now);
        let mut sessions = (0..=u8::MAX).map(|step| self.next_session.wrapping_add(step));
        let session = sessions.find(|it| !self.ids.contains_key(&(server, u32::from(*it))));
        let session = session.expect("a client has at most 256 connections to one server");
        self.next_session = session.wrapping_add(1);
        self.insert((server, session.into()), None)
    }

    /// Takes a datagram. One that belongs to no connection and opens none is ignored.
    pub fn receive(&mut self, now: Duration, from: SocketAddr, datagram: &[u8]) {
        self.set_time(now);
        let Shared { side, habits, .. } = self.shared;
        let mut commands = datagram;
        let Ok(header) = Header::read(habits.form, &mut commands) else { return };
        let longest = if side == Sender::Client { habits.longest_datagram } else { GREATEST_UNIT };
        let fits = (habits.header_len.into()..=longest.into()).contains(&datagram.len());
        if header.peer.is_none() && side == Sender::Server && fits {
            return self.accept(from, commands);
        }
        let Some(&id) = self.ids.get(&(from, header.session)) else { return };
        let is_new = self.handshakes.contains(id);
        let is_unwelcome = is_new && !self.has_room();
        let Some(connection) = self.connections.get_mut(&id) else { return };
        if header.peer != Some(OWN_PEER) || !fits || is_unwelcome {
            return connection.refuse();
        }
        let told = self.shared.events.len();
        connection.receive(header.sent_time, commands, &mut self.shared);
        let has_ended = connection.end().is_some();
        // The first event of a new connection is `Connected`, so its handshake is done.
        if is_new && self.shared.events.len() > told {
            self.handshakes.remove(id);
            self.make_room();
        }
        if has_ended {
            self.remove(id);
        }
    }

    fn accept(&mut self, from: SocketAddr, mut commands: &[u8]) {
        let habits = &self.shared.habits;
        let action = Command::read(habits.form, &mut commands).map(|command| command.action);
        let Ok(Action::Connect { terms, session }) = action else { return };
        let (key, granted) = ((from, session), terms::granted(&terms, habits));
        if granted.is_none() || self.ids.contains_key(&key) || !self.has_room() {
            return;
        }
        if self.handshakes.len() >= self.shared.config.max_handshakes {
            let Some(expendable) = self.handshakes.most_expendable() else { return };
            self.remove(expendable);
        }
        let id = self.insert(key, granted);
        self.handshakes.push(id, from);
    }

    fn insert(&mut self, key: (SocketAddr, u32), granted: Option<Terms>) -> ConnectionId {
        self.last_id += 1;
        let id = ConnectionId(self.last_id);
        let mut connection = Box::new(Connection::new(id, key, granted, &self.shared));
        connection.flush(&mut self.shared);
        self.connections.insert(id, connection);
        self.ids.insert(key, id);
        id
    }

    /// Whether one more connection can open, if need be in the place of one that is closing.
    fn has_room(&self) -> bool {
        self.established() < self.shared.config.max_connections
            || self.connections.values().any(|it| it.is_closing())
    }

    fn make_room(&mut self) {
        if self.established() > self.shared.config.max_connections
            && let Some((&id, closing)) =
                self.connections.iter_mut().find(|(_, it)| it.is_closing())
        {
            closing.give_up();
            self.remove(id);
        }
    }

    fn established(&self) -> usize {
        self.connections.len() - self.handshakes.len()
    }

    fn remove(&mut self, id: ConnectionId) {
        let Some(mut connection) = self.connections.remove(&id) else { return };
        connection.settle(&mut self.shared);
        self.ids.remove(&(connection.address, connection.header.session));
        if !self.handshakes.remove(id)
            && let Some(cause) = connection.end()
        {
            self.shared.events.push_back(Event::Closed { connection: id, cause });
        }
    }

    /// The next thing that has happened.
    #[inline]
    pub fn poll_event(&mut self) -> Option<Event> {
        self.shared.events.pop_front()
    }

    /// Queues a message, on the channel and with the delivery that its declaration gives.
    ///
    /// # Errors
    /// If the message is unknown, is the other end's, or cannot be encoded; and as
    /// [`send_bytes`](Self::send_bytes).
    pub fn send(&mut self, to: ConnectionId, message: &impl Packet) -> Result<(), SendError> {
        let (schema, sender) = (message.schema().ok_or(SendError::NoRoute)?, self.shared.side);
        match schema.sent(self.shared.build) {
            Some(sent) if sent.is_by(sender) => {
                self.send_on(to, sent.channel, sent.delivery, message)
            }
            Some(_) => Err(SendError::WrongSender { message: schema.name(), sender }),
            // The build lacks it. Encoding says so, unless the target allows that loss.
            None => self.send_on(to, schema.channel, Delivery::Reliable, message),
        }
    }

    /// Queues a message, such as an [`Unknown`](rift_wire::Unknown), in a way that the caller picks.
    ///
    /// # Errors
    /// If it cannot be encoded, and as [`send_bytes`](Self::send_bytes).
    pub fn send_on(
        &mut self,
        to: ConnectionId,
        channel: Channel,
        delivery: Delivery,
        message: &impl Packet,
    ) -> Result<(), SendError> {
        let mut bytes = std::mem::take(&mut self.encoded);
        bytes.clear();
        let sent = match message.encode_with(self.shared.config.target, &mut bytes) {
            Ok(dropped) if bytes.is_empty() && !dropped.is_empty() => Ok(()),
            Ok(_) => self.send_bytes(to, channel, delivery, &bytes),
            Err(error) => Err(error.into()),
        };
        self.encoded = bytes;
        sent
    }

    /// Queues an encoded message or batch, which is not yet enciphered. One that does not fit in a
    /// datagram goes reliably, whatever was asked for.
    ///
    /// # Errors
    /// If the connection is closing or gone, lacks the channel or has too much queued, or if the
    /// payload is too long.
    pub fn send_bytes(
        &mut self,
        to: ConnectionId,
        channel: Channel,
        delivery: Delivery,
        bytes: &[u8],
    ) -> Result<(), SendError> {
        let connection = self.connections.get_mut(&to).ok_or(SendError::NotOpen(to))?;
        connection.send(channel, delivery, bytes, &self.shared)
    }

    /// Drops what is queued for a connection, and tells its peer `reason`. Nothing more is taken from
    /// it. [`Event::Closed`] follows once the peer has heard, or after five seconds.
    pub fn close(&mut self, connection: ConnectionId, reason: u32) {
        let now = self.shared.now;
        self.change(connection, |it| it.close(reason, false, now));
    }

    /// As [`close`](Self::close), once all that is queued has been acknowledged. If none of it is
    /// for as long as the connection's timeout, it ends as [timed out](super::Cause::TimedOut).
    pub fn close_after_sending(&mut self, connection: ConnectionId, reason: u32) {
        let now = self.shared.now;
        self.change(connection, |it| it.close(reason, true, now));
    }

    /// Sets how long a connection lasts without an acknowledgement.
    pub fn set_timeout(&mut self, connection: ConnectionId, timeout: Duration) {
        self.change(connection, |it| it.set_timeout(timeout));
    }

    /// Gives a client's connection the timeout that its build has in play, which may be shorter than
    /// while loading. It does nothing on a server, or where [`Config::timeout`] is set.
    pub fn finish_loading(&mut self, connection: ConnectionId) {
        if self.shared.side == Sender::Client && self.shared.config.timeout.is_none() {
            self.set_timeout(connection, self.shared.habits.patience_playing);
        }
    }

    fn change(&mut self, id: ConnectionId, change: impl FnOnce(&mut Connection)) {
        if let Some(connection) = self.connections.get_mut(&id) {
            change(connection);
        }
    }

    /// Turns what is queued into datagrams, along with resends and pings, and ends the connections
    /// whose time is up.
    pub fn flush(&mut self, now: Duration) {
        self.set_time(now);
        let mut ended = Vec::new();
        for (id, connection) in &mut self.connections {
            connection.flush(&mut self.shared);
            ended.extend(connection.end().map(|_| *id));
        }
        ended.into_iter().for_each(|id| self.remove(id));
    }

    /// The next datagram to send, and where to.
    #[inline]
    pub fn poll_datagram(&mut self) -> Option<(SocketAddr, &[u8])> {
        self.shared.datagrams.pop().map(|(to, datagram)| (to, &*datagram))
    }

    /// The connections that the user has been given and that have not ended, oldest first.
    pub fn connections(&self) -> impl Iterator<Item = ConnectionId> {
        self.connections.keys().copied().filter(|id| !self.handshakes.contains(*id))
    }

    /// The state of a connection, unless it has ended.
    #[must_use]
    pub fn info(&self, connection: ConnectionId) -> Option<Info> {
        let known =
            self.connections.get(&connection).filter(|_| !self.handshakes.contains(connection));
        known.map(|it| it.info())
    }

    fn set_time(&mut self, now: Duration) {
        self.shared.now = self.shared.now.max(now);
    }
}
