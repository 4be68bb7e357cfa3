//! Joining each machine to an endpoint, and that to a socket or a simulated wire.

use std::{io, net::SocketAddr, time::Duration};

use rift_enet::{
    endpoint::{Cause, Config, ConnectionId, Endpoint, Event, SendError, Udp},
    sim::Wire,
};

use super::{Guest, GuestOutput, Host, HostOutput, Step, Transmit};

/// How long a guest waits for a handshake before it begins another. ENet doubles its wait after
/// each loss, and a server soon forgets a handshake, so a fresh one gets through sooner.
const HANDSHAKE_WAIT: Duration = Duration::from_secs(4);
/// How often it does that. The last handshake is left to the transport's own timeout.
const HANDSHAKE_RETRIES: u8 = 3;

/// What moves an endpoint's datagrams, and tells the time: [`Udp`], or a [`Wire`] together with the
/// endpoint's address on it.
pub trait Network {
    /// The time, from any origin.
    fn now(&self) -> Duration;

    /// Gives `endpoint` what has arrived. A socket waits up to `wait` for the first datagram.
    ///
    /// # Errors
    /// If the socket fails.
    fn receive(&mut self, endpoint: &mut Endpoint, wait: Duration) -> io::Result<()>;

    /// Sends what `endpoint` has to send.
    fn send(&mut self, endpoint: &mut Endpoint);
}

impl Network for Udp {
    fn now(&self) -> Duration {
        self.now()
    }

    fn receive(&mut self, endpoint: &mut Endpoint, wait: Duration) -> io::Result<()> {
        self.receive(endpoint, wait)
    }

    fn send(&mut self, endpoint: &mut Endpoint) {
        self.send(endpoint);
    }
}

/// It never waits: the wire's time moves only by [`Wire::advance`].
impl Network for (&mut Wire, SocketAddr) {
    fn now(&self) -> Duration {
        self.0.now()
    }

    fn receive(&mut self, endpoint: &mut Endpoint, _: Duration) -> io::Result<()> {
        self.0.deliver(self.1, endpoint);
        Ok(())
    }

    fn send(&mut self, endpoint: &mut Endpoint) {
        self.0.collect(self.1, endpoint);
    }
}

/// Queues a payload. A connection that cannot take one is closed, since its peer would go wrong
/// without it.
fn send(endpoint: &mut Endpoint, to: ConnectionId, it: Transmit<'_>) {
    match endpoint.send_bytes(to, it.channel, it.delivery, it.payload) {
        Ok(()) | Err(SendError::NotOpen(_)) => {}
        Err(_) => endpoint.close(to, Host::CLOSE_REASON),
    }
}

/// A [`Host`] on an ENet endpoint: a whole server, but for the game.
#[derive(Debug)]
#[non_exhaustive]
pub struct HostLink {
    /// The match.
    pub host: Host,
    /// The transport. To change its limits, replace it before the first poll.
    pub endpoint: Endpoint,
}

impl HostLink {
    /// With an endpoint for the host's build and key.
    #[must_use]
    pub fn new(host: Host) -> Self {
        Self { endpoint: Endpoint::server(Config::new(host.build(), host.cipher().clone())), host }
    }

    /// Sends what the game has changed, waits up to `wait` for datagrams, and lets the host answer
    /// them. Call it at least twenty times a second, and read the host's events after each call.
    ///
    /// # Errors
    /// If the socket fails.
    pub fn poll(&mut self, network: &mut impl Network, wait: Duration) -> io::Result<()> {
        self.host.advance(network.now());
        self.flush(network);
        network.receive(&mut self.endpoint, wait)?;
        let now = network.now();
        while let Some(event) = self.endpoint.poll_event() {
            match event {
                Event::Connected { connection, .. } => self.host.connected(now, connection),
                Event::Received(it) => {
                    self.host.receive(now, it.connection, it.route.channel, &it.bytes);
                }
                Event::Closed { connection, .. } => self.host.disconnected(now, connection),
            }
        }
        self.host.advance(now);
        self.flush(network);
        Ok(())
    }

    fn flush(&mut self, network: &mut impl Network) {
        while let Some(output) = self.host.poll_output() {
            match output {
                HostOutput::Send(to, transmit) => send(&mut self.endpoint, to, transmit),
                HostOutput::Close(it) => self.endpoint.close_after_sending(it, Host::CLOSE_REASON),
            }
        }
        network.send(&mut self.endpoint);
    }
}

/// A [`Guest`] on an ENet endpoint: a whole client without a screen.
#[derive(Debug)]
#[non_exhaustive]
pub struct GuestLink {
    /// The player.
    pub guest: Guest,
    /// The transport. To change its limits, replace it before the first poll.
    pub endpoint: Endpoint,
    server: SocketAddr,
    state: State,
    /// When the latest handshake began, and how many more may follow it.
    connected_at: Duration,
    retries_left: u8,
}

#[derive(Clone, Copy, Debug)]
enum State {
    /// The next poll connects, since only that knows the time.
    Due,
    Open(ConnectionId),
    Closed(Cause),
}

impl GuestLink {
    /// A link that connects to `server` at its first poll. While the server has not acknowledged
    /// its `Register`, it connects anew every four seconds, up to three times.
    #[must_use]
    pub fn new(guest: Guest, server: SocketAddr) -> Self {
        let endpoint = Endpoint::client(Config::new(guest.build(), guest.cipher().clone()));
        Self {
            guest,
            endpoint,
            server,
            state: State::Due,
            connected_at: Duration::ZERO,
            retries_left: 0,
        }
    }

    /// Gives up the connection, if there is one, and makes another at the next poll. The guest
    /// keeps its world where its build can; call [`Guest::restart`] as well for one that crashed.
    pub fn reconnect(&mut self) {
        if let State::Open(connection) = self.state {
            self.endpoint.close(connection, 0);
        }
        self.state = State::Due;
    }

    /// Whether the connection has ended, so that polling has nothing more to send.
    #[must_use]
    pub fn is_closed(&self) -> bool {
        matches!(self.state, State::Closed(_))
    }

    /// Why it ended, as the transport saw it.
    #[must_use]
    pub fn cause(&self) -> Option<Cause> {
        if let State::Closed(cause) = self.state { Some(cause) } else { None }
    }

    /// As [`HostLink::poll`], for the guest.
    ///
    /// # Errors
    /// If the socket fails.
    pub fn poll(&mut self, network: &mut impl Network, wait: Duration) -> io::Result<()> {
        if matches!(self.state, State::Due) {
            self.connect(network.now(), HANDSHAKE_RETRIES);
            self.guest.connecting(network.now());
        }
        self.flush(network);
        network.receive(&mut self.endpoint, wait)?;
        let (now, was_playing) = (network.now(), self.guest.is_playing());
        while let Some(event) = self.endpoint.poll_event() {
            let State::Open(own) = self.state else { continue };
            match event {
                Event::Connected { connection, .. } if connection == own => {
                    self.guest.connected(now);
                }
                Event::Received(it) if it.connection == own => {
                    self.guest.receive(now, it.route.channel, &it.bytes);
                }
                Event::Closed { connection, cause } if connection == own => {
                    self.state = State::Closed(cause);
                    self.guest.disconnected(now);
                }
                _ => {}
            }
        }
        self.guest.advance(now);
        self.retry_stuck_handshake(now);
        if let State::Open(connection) = self.state
            && self.guest.is_playing()
            && !was_playing
        {
            self.endpoint.finish_loading(connection);
        }
        self.flush(network);
        Ok(())
    }

    fn connect(&mut self, now: Duration, retries_left: u8) {
        self.state = State::Open(self.endpoint.connect(now, self.server));
        (self.connected_at, self.retries_left) = (now, retries_left);
    }

    fn retry_stuck_handshake(&mut self, now: Duration) {
        let State::Open(connection) = self.state else { return };
        if self.retries_left == 0 || now.saturating_sub(self.connected_at) < HANDSHAKE_WAIT {
            return;
        }
        let is_unacknowledged = || self.endpoint.info(connection).is_some_and(|it| it.queued > 0);
        match self.guest.unanswered().map(|it| it.step) {
            Some(Step::Connect) => {}
            Some(Step::Register) if is_unacknowledged() => self.guest.connecting(now),
            _ => return,
        }
        self.endpoint.close(connection, 0);
        self.connect(now, self.retries_left - 1);
    }

    fn flush(&mut self, network: &mut impl Network) {
        while let (State::Open(to), Some(output)) = (self.state, self.guest.poll_output()) {
            match output {
                GuestOutput::Send(transmit) => send(&mut self.endpoint, to, transmit),
                GuestOutput::Close => self.endpoint.close_after_sending(to, 0),
            }
        }
        network.send(&mut self.endpoint);
    }
}
