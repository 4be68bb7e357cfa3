//! One connection, from its handshake to its end.

use std::{
    collections::VecDeque,
    net::{IpAddr, SocketAddr, SocketAddrV4},
    time::Duration,
};

use rift_wire::{Batch, Build, Channel, Delivery, Route, Sender};

use super::{
    config::{Config, OVERHEAD},
    datagrams::Datagrams,
    engine::{CHANNEL_LIMIT, Engine, Written},
    event::{Cause, ConnectionId, Event, Info, Received, SendError},
    habits::{CONNECT_PATIENCE, Habits, SERVER_PATIENCE},
    inbox::{Inbox, Kind, Verdict},
    outbox::Outbox,
    terms,
};
use crate::datagram::{Action, Command, Header, Terms};

/// ENet doubles its wait before each resend, so a few losses in a row could outlast the timeout.
/// After this long without an acknowledgement, a ping gives the peer another chance to answer.
const PROBE_AFTER: Duration = Duration::from_secs(1);
/// How long a disconnect waits to be acknowledged. It is short because a peer acknowledges only
/// once, and then forgets the connection.
const DISCONNECT_PATIENCE: Duration = Duration::from_secs(5);
/// One command that stays unacknowledged for this many timeouts ends the connection, even if others
/// are acknowledged meanwhile.
const TIMEOUTS_PER_COMMAND: u32 = 4;

/// What an endpoint's connections share.
#[derive(Debug)]
pub(super) struct Shared {
    pub config: Config,
    /// Which end this is.
    pub side: Sender,
    pub build: Build,
    pub habits: Habits,
    pub now: Duration,
    pub events: VecDeque<Event>,
    pub datagrams: Datagrams<SocketAddr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// A client waits for the verify.
    Connecting,
    /// A server waits for the verify's acknowledgement. Its user does not know of the connection.
    Verifying,
    Open,
    /// The user has closed it with this reason, and what is queued goes first.
    Draining(u32),
    /// The disconnect is out.
    Disconnecting(u32),
    Over(Cause),
}

/// The command is malformed or out of place, so the rest of its datagram is dropped.
struct Refused;

#[derive(Debug)]
pub(super) struct Connection {
    id: ConnectionId,
    pub address: SocketAddr,
    /// The header of each datagram to the peer. The time is filled in as it is sent.
    pub header: Header,
    /// What a client asks for, and then what the two ends have agreed on.
    terms: Terms,
    state: State,
    engine: Engine,
    inbox: Inbox,
    outbox: Outbox,
    /// Whether the next payload on the registration channel comes in the clear.
    awaits_register: bool,
    timeout: Duration,
    /// When the peer last acknowledged something; the timeout counts from here. While the
    /// connection drains, an acknowledged ping does not count.
    silent_since: Duration,
    /// When the peer was last pinged for its silence.
    probed: Duration,
    refused: u64,
}

impl Connection {
    /// A client's connection, or a server's if it has `granted` a client these terms.
    pub(super) fn new(
        id: ConnectionId,
        (address, session): (SocketAddr, u32),
        granted: Option<Terms>,
        shared: &Shared,
    ) -> Self {
        let Shared { config, habits, build, now, .. } = shared;
        let (state, engine, outbox, patience) = match &granted {
            None => {
                let engine = Engine::connect(*now);
                (State::Connecting, engine, Outbox::for_client(), habits.patience_loading)
            }
            Some(terms) => {
                let limit = terms::longest_whole(terms, habits).min(config.max_payload);
                let batch = Batch::new(*build).ok().filter(|_| config.batches);
                let outbox = Outbox::for_server(batch.map(|batch| batch.with_limit(limit)));
                (State::Verifying, Engine::accept(*now), outbox, SERVER_PATIENCE)
            }
        };
        let address_check = match address.ip().to_canonical() {
            IpAddr::V4(ip) => Header::address_check(SocketAddrV4::new(ip, address.port())),
            IpAddr::V6(_) => 0,
        };
        let peer = granted.map(|terms| terms.peer);
        let mut connection = Self {
            id,
            address,
            header: Header { address_check, session, peer, sent_time: None },
            terms: granted.unwrap_or_else(|| terms::asked(habits)),
            state,
            engine,
            inbox: Inbox::new(habits.channels, config),
            outbox,
            awaits_register: granted.is_some(),
            timeout: Duration::ZERO,
            silent_since: *now,
            probed: *now,
            refused: 0,
        };
        connection.set_timeout(config.timeout.unwrap_or(patience));
        connection
    }

    pub(super) fn set_timeout(&mut self, timeout: Duration) {
        self.timeout = timeout;
        self.engine.set_patience(timeout.saturating_mul(TIMEOUTS_PER_COMMAND));
    }

    /// Acts on the commands of a datagram, up to the first that is bad.
    pub(super) fn receive(&mut self, time: Option<u16>, mut rest: &[u8], shared: &mut Shared) {
        self.engine.set_time(shared.now);
        self.engine.set_sent_time(time.unwrap_or(0));
        while !rest.is_empty() && self.end().is_none() {
            let command = Command::read(shared.habits.form, &mut rest).or(Err(Refused));
            if command.and_then(|it| self.obey(&it, time.is_some(), shared)).is_err() {
                self.refuse();
                break;
            }
        }
        let queued = self.outbox.cost();
        self.engine.run();
        if self.outbox.cost() < queued {
            self.silent_since = shared.now;
        }
        self.settle(shared);
    }

    pub(super) fn refuse(&mut self) {
        self.refused += 1;
    }

    fn obey(
        &mut self,
        command: &Command<'_>,
        timed: bool,
        shared: &mut Shared,
    ) -> Result<(), Refused> {
        let Command { channel, sequence, action, .. } = *command;
        if (CHANNEL_LIMIT..Command::CONTROL).contains(&channel) {
            return Err(Refused);
        }
        let mut data = None;
        match (self.state, action) {
            (State::Connecting, Action::Verify(offered)) => self.verified(&offered, shared)?,
            (State::Disconnecting(reason), Action::Disconnect(_)) => {
                self.state = State::Over(Cause::Local(reason));
            }
            (_, Action::Disconnect(reason)) => self.state = State::Over(Cause::Remote(reason)),
            (State::Connecting, _) | (_, Action::Connect { .. }) => return Err(Refused),
            (_, Action::Acknowledge { sequence, sent_time }) => {
                self.acknowledged(channel, sequence, sent_time, shared);
            }
            (State::Verifying, _) => return Err(Refused),
            (State::Disconnecting(_), _) => return Ok(()),
            (_, Action::Reliable(bytes)) => data = Some((Kind::Reliable, bytes)),
            (_, Action::Fragment(place, bytes)) => data = Some((Kind::Fragment(place), bytes)),
            (_, Action::Unreliable { count, bytes }) => {
                data = Some((Kind::Unreliable(count), bytes));
            }
            (_, Action::Unsequenced { group, bytes }) => {
                data = Some((Kind::Unsequenced(group), bytes));
            }
            (_, Action::Bandwidth(bandwidth)) => {
                self.terms.bandwidth = bandwidth;
                self.engine.set_window(terms::window(&self.terms));
            }
            (_, Action::Verify(_) | Action::Ping | Action::Throttle(_)) => {}
        }
        match data.map(|(kind, bytes)| self.take(channel, sequence, kind, bytes, shared)) {
            None | Some(Verdict::Settled) if command.is_reliable => {
                timed.then(|| self.engine.acknowledge(channel, sequence)).ok_or(Refused)
            }
            None | Some(Verdict::Settled | Verdict::Deferred) => Ok(()),
            Some(Verdict::Bad) => Err(Refused),
            Some(Verdict::Broken) => {
                self.abort(Cause::BadFragments);
                Err(Refused)
            }
        }
    }

    fn verified(&mut self, offered: &Terms, shared: &mut Shared) -> Result<(), Refused> {
        let Some(terms) = terms::accepted(offered, &shared.habits) else {
            self.state = State::Over(Cause::BadVerify);
            return Err(Refused);
        };
        self.engine.verified();
        // A connect that the engine has just resent must leave with the old header and terms.
        self.write(shared);
        (self.terms, self.header.peer) = (terms, Some(terms.peer));
        self.open(shared);
        Ok(())
    }

    fn acknowledged(&mut self, channel: u8, sequence: u16, time: u16, shared: &mut Shared) {
        // A client that is played back from a capture echoes the recorded server's time. The engine
        // would ignore the acknowledgement if that lay in its future.
        let time =
            if self.state == State::Verifying { time.min(self.engine.greeted) } else { time };
        self.engine.acknowledged(channel, sequence, time);
        match self.state {
            State::Open => self.silent_since = shared.now,
            // One acknowledgement ends either state, and the datagram's next command needs to know
            // whether this was the one.
            State::Verifying | State::Disconnecting(_) => {
                self.engine.run();
                self.open(shared);
            }
            _ => {}
        }
    }

    /// Ends the handshake, if the engine has.
    fn open(&mut self, shared: &mut Shared) {
        if self.engine.is_open() {
            (self.state, self.silent_since) = (State::Open, shared.now);
            self.engine.set_unit(self.terms.mtu, shared.habits.header_len);
            self.engine.set_window(terms::window(&self.terms));
            shared
                .events
                .push_back(Event::Connected { connection: self.id, address: self.address });
        }
    }

    fn take(
        &mut self,
        number: u8,
        sequence: u16,
        kind: Kind,
        bytes: &[u8],
        shared: &mut Shared,
    ) -> Verdict {
        if u32::from(number) >= self.terms.channels {
            return Verdict::Bad;
        }
        let Some(channel) = Channel::from_number(number, shared.build) else {
            self.refuse();
            return Verdict::Settled;
        };
        if self.state != State::Open {
            return Verdict::Settled;
        }
        let sender = match shared.side {
            Sender::Server => Sender::Client,
            Sender::Client => Sender::Server,
        };
        let (connection, build, route) = (self.id, shared.build, Route::new(sender, channel));
        let verdict = self.inbox.take((number, sequence), kind, bytes, |delivery, mut bytes| {
            if !(channel == Channel::Registration && std::mem::take(&mut self.awaits_register)) {
                shared.config.cipher.decipher(&mut bytes);
            }
            let payload = Received { connection, build, route, delivery, bytes };
            shared.events.push_back(Event::Received(payload));
        });
        self.refused += u64::from(verdict == Verdict::Deferred);
        verdict
    }

    pub(super) fn send(
        &mut self,
        channel: Channel,
        delivery: Delivery,
        bytes: &[u8],
        shared: &Shared,
    ) -> Result<(), SendError> {
        let Shared { config, build, .. } = shared;
        let (number, len) = (channel.number(*build), bytes.len());
        if !matches!(self.state, State::Connecting | State::Open) {
            return Err(SendError::NotOpen(self.id));
        }
        if u32::from(number) >= self.terms.channels
            || Channel::from_number(number, *build) != Some(channel)
        {
            return Err(SendError::NoChannel(channel));
        }
        if len > config.max_payload {
            return Err(SendError::TooLong { len, limit: config.max_payload });
        }
        if self.outbox.cost() + len + OVERHEAD > config.max_queued {
            self.abort(Cause::Backlog);
            return Err(SendError::Backlog(self.id));
        }
        self.outbox.push(number, delivery, bytes, &config.cipher);
        Ok(())
    }

    /// Starts to close it, after what is queued if it is to `drain`.
    pub(super) fn close(&mut self, reason: u32, drain: bool, now: Duration) {
        match self.state {
            State::Connecting => {
                self.engine.abort(reason);
                self.state = State::Over(Cause::Local(reason));
            }
            State::Open if drain => {
                (self.state, self.silent_since) = (State::Draining(reason), now);
            }
            State::Open | State::Draining(_) if !drain => self.disconnect(reason, now),
            _ => {}
        }
    }

    fn disconnect(&mut self, reason: u32, now: Duration) {
        self.engine.disconnect(reason);
        self.outbox = Outbox::default();
        (self.state, self.silent_since) = (State::Disconnecting(reason), now);
    }

    /// Ends it now, with one disconnect that may be lost.
    fn abort(&mut self, cause: Cause) {
        self.engine.abort(0);
        self.state = State::Over(cause);
    }

    /// Ends a connection that is closing, without waiting for its peer.
    pub(super) fn give_up(&mut self) {
        if let State::Draining(reason) | State::Disconnecting(reason) = self.state {
            self.engine.abort(reason);
            self.state = State::Over(Cause::Local(reason));
        }
    }

    /// Checks the timers, and turns what is queued into datagrams.
    pub(super) fn flush(&mut self, shared: &mut Shared) {
        let now = shared.now;
        self.engine.set_time(now);
        let patience = match self.state {
            State::Connecting => shared.config.timeout.unwrap_or(CONNECT_PATIENCE),
            State::Disconnecting(_) => self.timeout.min(DISCONNECT_PATIENCE),
            _ => self.timeout,
        };
        if now.saturating_sub(self.silent_since) >= patience {
            self.expire();
        }
        if matches!(self.state, State::Open | State::Draining(_)) {
            self.outbox.hand_over(
                &mut self.engine,
                &self.terms,
                &shared.habits,
                &shared.config.cipher,
            );
        }
        if self.state == State::Open
            && now.saturating_sub(self.silent_since.max(self.probed)) >= PROBE_AFTER
        {
            self.probed = now;
            self.engine.ping();
        }
        if self.end().is_none() {
            self.engine.run();
        }
        if let State::Draining(reason) = self.state
            && self.outbox.cost() == 0
            && self.engine.is_open()
        {
            self.disconnect(reason, now);
            self.engine.run();
        }
        self.settle(shared);
    }

    /// The wait for the peer is over.
    fn expire(&mut self) {
        self.state = State::Over(match self.state {
            State::Connecting => Cause::Unanswered,
            State::Verifying | State::Open | State::Draining(_) => Cause::TimedOut,
            State::Disconnecting(reason) => Cause::Local(reason),
            State::Over(cause) => cause,
        });
    }

    /// Ends the connection if the engine has given up, and queues the datagrams that it has
    /// written.
    #[inline]
    pub(super) fn settle(&mut self, shared: &mut Shared) {
        if self.engine.is_over() {
            self.expire();
        }
        self.write(shared);
    }

    fn write(&mut self, shared: &mut Shared) {
        let form = shared.habits.form;
        while let Some((sent_time, written)) = self.engine.take_written() {
            shared.datagrams.push(self.address, |out| {
                let header = Header { sent_time, ..self.header };
                let wrote = header.write(form, out).and_then(|()| match written {
                    Written::Commands(commands) => {
                        out.extend_from_slice(commands);
                        Ok(())
                    }
                    Written::Greeting => {
                        greeting(shared.side, &self.terms, &header).write(form, out)
                    }
                });
                wrote.expect("the handshake has checked that the ids fit");
            });
        }
    }

    /// Why it ended, if it has.
    pub(super) fn end(&self) -> Option<Cause> {
        match self.state {
            State::Over(cause) => Some(cause),
            _ => None,
        }
    }

    pub(super) fn is_closing(&self) -> bool {
        matches!(self.state, State::Draining(_) | State::Disconnecting(_))
    }

    pub(super) fn info(&self) -> Info {
        Info {
            address: self.address,
            round_trip: self.engine.round_trip(),
            unit: self.terms.mtu,
            channels: self.terms.channels.try_into().unwrap_or(u8::MAX),
            queued: self.outbox.cost(),
            refused: self.refused,
        }
    }
}

/// A client's connect or a server's verify.
fn greeting(side: Sender, terms: &Terms, header: &Header) -> Command<'static> {
    let terms = terms::stated(terms);
    let action = match side {
        Sender::Client => Action::Connect { terms, session: header.session },
        Sender::Server => Action::Verify(terms),
    };
    Command {
        channel: Command::CONTROL,
        sequence: 1,
        is_reliable: true,
        is_unsequenced: false,
        action,
    }
}
