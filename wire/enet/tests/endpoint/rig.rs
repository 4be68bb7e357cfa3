//! What the tests share: endpoints on a wire, and a client that is worked by hand.

use std::{net::SocketAddr, time::Duration};

use rift_enet::{
    Cipher,
    datagram::{Action, Bandwidth, Command, Header, HeaderForm, Terms, Throttle},
    endpoint::{Cause, Config, ConnectionId, Endpoint, Event, Received},
    sim::{Conditions, Wire},
};
use rift_wire::{Build, build};

/// A build with each form of header, and one more from before the limit of 996 bytes.
pub const BUILDS: [Build; 4] =
    [build!("1.0.0.126"), build!("1.0.0.136"), build!("4.12"), build!("4.20")];
pub const TICK: Duration = Duration::from_millis(10);
pub const SERVER: SocketAddr = address(1);

pub const fn address(host: u16) -> SocketAddr {
    let [high, low] = host.to_be_bytes();
    SocketAddr::new(std::net::IpAddr::V4(std::net::Ipv4Addr::new(10, 0, high, low)), 5119)
}

pub fn cipher() -> Cipher {
    Cipher::new(&(0..16).collect::<Vec<_>>()).unwrap()
}

pub fn config(build: Build) -> Config {
    Config::new(build, cipher())
}

/// An endpoint, and all that it has told of.
pub struct End {
    pub at: SocketAddr,
    pub endpoint: Endpoint,
    pub opened: Vec<ConnectionId>,
    pub received: Vec<Received>,
    pub closed: Vec<(ConnectionId, Cause)>,
}

impl End {
    pub fn new(at: SocketAddr, endpoint: Endpoint) -> Self {
        Self { at, endpoint, opened: Vec::new(), received: Vec::new(), closed: Vec::new() }
    }

    pub fn listen(&mut self) {
        while let Some(event) = self.endpoint.poll_event() {
            match event {
                Event::Connected { connection, .. } => self.opened.push(connection),
                Event::Received(payload) => self.received.push(payload),
                Event::Closed { connection, cause } => self.closed.push((connection, cause)),
            }
        }
    }

    pub fn payloads(&self) -> Vec<&[u8]> {
        self.received.iter().map(|payload| &payload.bytes[..]).collect()
    }

    pub fn causes(&self) -> Vec<Cause> {
        self.closed.iter().map(|(_, cause)| *cause).collect()
    }
}

/// A server and its clients.
pub struct Net {
    pub wire: Wire,
    pub server: End,
    pub clients: Vec<End>,
    /// Each datagram that was sent, with its source and destination.
    pub log: Vec<(SocketAddr, SocketAddr, Vec<u8>)>,
}

impl Net {
    /// With one client, connected. Returns the server's id for that connection, and the client's.
    pub fn pair(config: Config, conditions: Conditions) -> (Self, ConnectionId, ConnectionId) {
        let mut net = Self::new(config, conditions);
        let up = net.add_client();
        net.until(|net| !net.server.opened.is_empty());
        let down = net.server.opened[0];
        (net, down, up)
    }

    pub fn new(config: Config, conditions: Conditions) -> Self {
        let server = End::new(SERVER, Endpoint::server(config));
        Self { wire: Wire::new(7, conditions), server, clients: Vec::new(), log: Vec::new() }
    }

    pub fn add_client(&mut self) -> ConnectionId {
        let mut client = Endpoint::client(config(self.server.endpoint.build()));
        let id = client.connect(self.wire.now(), SERVER);
        self.clients
            .push(End::new(address(2 + u16::try_from(self.clients.len()).unwrap()), client));
        id
    }

    pub fn tick(&mut self) {
        self.wire.advance(TICK);
        for end in self.clients.iter_mut().chain([&mut self.server]) {
            self.wire.deliver(end.at, &mut end.endpoint);
            end.endpoint.flush(self.wire.now());
            while let Some((to, datagram)) = end.endpoint.poll_datagram() {
                self.wire.send(end.at, to, datagram);
                self.log.push((end.at, to, datagram.to_vec()));
            }
            end.listen();
        }
    }

    /// Runs until `done`, and says how long that took.
    pub fn until(&mut self, done: impl Fn(&Self) -> bool) -> Duration {
        let start = self.wire.now();
        while !done(self) {
            assert!(self.wire.now() < start + Duration::from_secs(600), "it never happened");
            self.tick();
        }
        self.wire.now().saturating_sub(start)
    }

    pub fn run(&mut self, seconds: u64) {
        let end = self.wire.now() + Duration::from_secs(seconds);
        self.until(|net| net.wire.now() >= end);
    }
}

pub const TERMS: Terms = Terms {
    peer: 5,
    mtu: 1400,
    window: 32768,
    channels: 8,
    bandwidth: Bandwidth { incoming: 0, outgoing: 0 },
    throttle: Throttle { interval: 5000, rise: 2, fall: 2 },
};

pub fn reliable(channel: u8, sequence: u16, action: Action<'_>) -> Command<'_> {
    Command { channel, sequence, is_reliable: true, is_unsequenced: false, action }
}

pub fn unreliable(channel: u8, sequence: u16, action: Action<'_>) -> Command<'_> {
    Command { is_reliable: false, ..reliable(channel, sequence, action) }
}

pub fn write(form: HeaderForm, header: Header, commands: &[Command<'_>]) -> Vec<u8> {
    let mut datagram = Vec::new();
    header.write(form, &mut datagram).unwrap();
    commands.iter().for_each(|command| command.write(form, &mut datagram).unwrap());
    datagram
}

pub fn read(form: HeaderForm, mut datagram: &[u8]) -> (Header, Vec<Command<'_>>) {
    let header = Header::read(form, &mut datagram).unwrap();
    let next = || (!datagram.is_empty()).then(|| Command::read(form, &mut datagram).unwrap());
    (header, std::iter::from_fn(next).collect())
}

pub fn connect(form: HeaderForm, terms: Terms, session: u32) -> Vec<u8> {
    let header = Header { session, sent_time: Some(0), ..Header::default() };
    write(form, header, &[reliable(255, 1, Action::Connect { terms, session })])
}

/// A server, and one client of it whose every datagram the test writes.
pub struct Manual {
    pub server: End,
    pub form: HeaderForm,
    pub now: Duration,
    pub from: SocketAddr,
    pub header: Header,
}

impl Manual {
    pub fn new(config: Config) -> Self {
        Self {
            form: HeaderForm::of(config.target.build()),
            server: End::new(SERVER, Endpoint::server(config)),
            now: Duration::ZERO,
            from: address(2),
            header: Header { address_check: 0, session: 41, peer: Some(0), sent_time: Some(77) },
        }
    }

    pub fn connected(config: Config) -> (Self, ConnectionId) {
        let mut it = Self::new(config);
        let id = it.handshake(TERMS);
        (it, id)
    }

    pub fn handshake(&mut self, terms: Terms) -> ConnectionId {
        let verify = self.raw(&connect(self.form, terms, self.header.session));
        self.acknowledge(&verify);
        *self.server.opened.last().unwrap()
    }

    /// Acknowledges each reliable command in `datagrams`.
    pub fn acknowledge(&mut self, datagrams: &[Vec<u8>]) {
        for datagram in datagrams {
            let (header, commands) = read(self.form, datagram);
            for Command { channel, sequence, .. } in
                commands.into_iter().filter(|it| it.is_reliable)
            {
                let action = Action::Acknowledge { sequence, sent_time: header.sent_time.unwrap() };
                self.say(&[unreliable(channel, 0, action)]);
            }
        }
    }

    /// Sends a datagram, and returns the answers.
    pub fn raw(&mut self, datagram: &[u8]) -> Vec<Vec<u8>> {
        self.server.endpoint.receive(self.now, self.from, datagram);
        self.answers()
    }

    /// Sends commands in one datagram, and returns the channel and number of those acknowledged.
    pub fn say(&mut self, commands: &[Command<'_>]) -> Vec<(u8, u16)> {
        let answers = self.raw(&write(self.form, self.header, commands));
        let commands = answers.iter().flat_map(|datagram| read(self.form, datagram).1);
        let acknowledged = |command: Command<'_>| match command.action {
            Action::Acknowledge { sequence, sent_time } => {
                assert_eq!(Some(sent_time), self.header.sent_time);
                Some((command.channel, sequence))
            }
            _ => None,
        };
        commands.filter_map(acknowledged).collect()
    }

    /// Lets time pass, and returns what the server then sends.
    pub fn wait(&mut self, time: Duration) -> Vec<Vec<u8>> {
        self.now += time;
        self.server.endpoint.flush(self.now);
        self.answers()
    }

    fn answers(&mut self) -> Vec<Vec<u8>> {
        self.server.listen();
        std::iter::from_fn(|| Some(self.server.endpoint.poll_datagram()?.1.to_vec())).collect()
    }
}
