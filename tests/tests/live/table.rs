//! A host and its guests, joined with no transport between them.

use std::time::Duration;

use rift_messages::{
    Build, Channel, ClientId, Message, NetId, Packet, PlayerId, Route, Sender, Side, SpawnUnit,
    Target,
    client::Finding,
    live::{
        Cipher, ConnectionId, Guest, GuestEvent, GuestOutput, Host, HostEvent, HostOutput, Lineup,
        Player,
    },
    map,
    server::{Server, Unit},
};

pub const TICK: Duration = Duration::from_millis(50);
pub const SPECTATOR: PlayerId = PlayerId(99);

pub fn key() -> Cipher {
    Cipher::new(b"sixteen byte key").unwrap()
}

/// The champion of the player whose index and client id are `seat`.
pub fn champion(seat: u32) -> NetId {
    NetId(0x4000_0001 + seat)
}

/// Players 1 to `players` on alternate sides, a bot and a spectator.
pub fn lineup(players: u32) -> Lineup {
    let person = |id: u32| {
        let side = [Side::Chaos, Side::Order][id as usize % 2];
        Player::new(PlayerId(id.into()), side, &format!("Player {id}"), "Annie")
    };
    let all = (1..=players).map(person).chain([Player::bot(Side::Chaos, "Bot", "Ashe")]);
    let mut lineup = Lineup::new(1, all.map(Result::unwrap));
    lineup.spectators.push(SPECTATOR);
    lineup
}

pub fn bare_host(build: Build, cipher: Cipher, lineup: Lineup) -> Host {
    let target = Target::new(build).lossy().with_origin(map::origin(1).unwrap());
    Host::new(Server::new(target), cipher, lineup).unwrap()
}

pub fn spawn_champions(host: &mut Host, first: NetId) {
    for creation in host.lineup().champions(first) {
        let side = creation.side;
        host.field(|field| field.spawn(Unit::new(creation, side)?.known_to_all())).unwrap();
    }
}

pub fn host(build: Build, players: u32) -> Host {
    let mut host = bare_host(build, key(), lineup(players));
    spawn_champions(&mut host, champion(0));
    host
}

/// A guest, and all that has happened to it.
pub struct Chair {
    pub guest: Guest,
    pub connection: ConnectionId,
    /// Whether all payloads are lost, both ways.
    pub is_cut: bool,
    pub events: Vec<GuestEvent>,
    pub sent: Vec<Message>,
}

impl Chair {
    pub fn heard(&self) -> impl Iterator<Item = &Message> {
        self.events
            .iter()
            .filter_map(|it| if let GuestEvent::Heard(it) = it { Some(it) } else { None })
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.heard().map(Packet::name).collect()
    }

    pub fn count(&self, name: &str) -> usize {
        self.heard().filter(|message| message.name() == name).count()
    }

    pub fn findings(&self) -> Vec<Finding> {
        let finding = |it: &GuestEvent| match it {
            GuestEvent::Finding(finding) => Some(finding.clone()),
            GuestEvent::Unreadable { error, .. } => panic!("{error}"),
            _ => None,
        };
        self.events.iter().filter_map(finding).chain(self.guest.finish()).collect()
    }

    pub fn sees(&self, unit: NetId) -> bool {
        self.guest.client().object(unit).is_some_and(|it| it.sight.side)
    }
}

pub struct Table {
    pub host: Host,
    pub chairs: Vec<Chair>,
    pub now: Duration,
    pub events: Vec<HostEvent>,
    pub closed: Vec<ConnectionId>,
    /// What the host sent on connections that have no guest.
    pub stray: Vec<(ConnectionId, Channel, Vec<u8>)>,
    /// A channel on which the host hears nothing.
    pub muted: Option<Channel>,
    connections: u64,
}

impl Table {
    pub fn new(host: Host) -> Self {
        let (chairs, now, events, closed, stray, muted, connections) = <_>::default();
        Self { host, chairs, now, events, closed, stray, muted, connections }
    }

    /// A match that all its players are in.
    pub fn playing(build: Build, players: u32) -> Self {
        let mut table = Self::new(host(build, players));
        (1..=players).for_each(|player| _ = table.seat(player.into()));
        table.run(2.0);
        assert!(table.chairs.iter().all(|chair| chair.guest.is_playing()), "{build}");
        table
    }

    pub fn open(&mut self) -> ConnectionId {
        self.connections += 1;
        self.host.connected(self.now, ConnectionId(self.connections));
        ConnectionId(self.connections)
    }

    /// Connects a new guest, and gives the index of its chair.
    pub fn seat(&mut self, player: i64) -> usize {
        self.seat_guest(Guest::new(self.host.build(), key(), PlayerId(player)))
    }

    pub fn seat_guest(&mut self, mut guest: Guest) -> usize {
        let connection = self.open();
        guest.connected(self.now);
        let (is_cut, events, sent) = <_>::default();
        self.chairs.push(Chair { guest, connection, is_cut, events, sent });
        self.chairs.len() - 1
    }

    /// Both ends notice that a guest's connection is gone.
    pub fn drop_chair(&mut self, chair: usize) {
        self.host.disconnected(self.now, self.chairs[chair].connection);
        self.chairs[chair].guest.disconnected(self.now);
    }

    pub fn reconnect(&mut self, chair: usize) {
        let connection = self.open();
        let chair = &mut self.chairs[chair];
        (chair.connection, chair.is_cut) = (connection, false);
        chair.guest.connected(self.now);
    }

    /// Sends a message on a connection, whatever its guest is doing.
    pub fn forge(&mut self, connection: ConnectionId, message: &impl Packet) {
        let (build, mut bytes) = (self.host.build(), Vec::new());
        message.encode_with(Target::new(build).lossy(), &mut bytes).unwrap();
        let channel = message.schema().unwrap().sent(build).unwrap().channel;
        self.host.receive(self.now, connection, channel, &bytes);
    }

    pub fn spawn_ward(&mut self, unit: NetId, side: Side) {
        let (name, asset) = ("Ward".parse().unwrap(), "SightWard".parse().unwrap());
        let creation = SpawnUnit { unit, name, asset, ..SpawnUnit::default() };
        self.host.field(|field| field.spawn(Unit::new(creation, side)?)).unwrap();
    }

    pub fn forget(&mut self) {
        self.settle();
        self.events.clear();
        for chair in &mut self.chairs {
            chair.events.retain(|it| matches!(it, GuestEvent::Finding(_)));
            chair.sent.clear();
        }
    }

    pub fn run(&mut self, seconds: f32) {
        let end = self.now + Duration::from_secs_f32(seconds);
        self.settle();
        while self.now < end {
            self.now += TICK;
            self.host.advance(self.now);
            self.chairs.iter_mut().for_each(|chair| chair.guest.advance(self.now));
            self.settle();
        }
    }

    /// Passes payloads until there are none.
    pub fn settle(&mut self) {
        while self.pass_to_host() | self.pass_to_guests() {}
        self.events.extend(std::iter::from_fn(|| self.host.poll_event()));
        for chair in &mut self.chairs {
            chair.events.extend(std::iter::from_fn(|| chair.guest.poll_event()));
        }
    }

    fn pass_to_host(&mut self) -> bool {
        let mut any = false;
        for Chair { guest, connection, is_cut, sent, .. } in &mut self.chairs {
            let build = guest.build();
            while let Some(output) = guest.poll_output() {
                any = true;
                match output {
                    _ if *is_cut => {}
                    GuestOutput::Send(it) if self.muted == Some(it.channel) => {}
                    GuestOutput::Send(it) => {
                        let route = Route::new(Sender::Client, it.channel);
                        sent.push(Message::decode_on(it.payload, build, route).unwrap());
                        self.host.receive(self.now, *connection, it.channel, it.payload);
                    }
                    GuestOutput::Close => self.host.disconnected(self.now, *connection),
                }
            }
        }
        any
    }

    fn pass_to_guests(&mut self) -> bool {
        let mut any = false;
        while let Some(output) = self.host.poll_output() {
            any = true;
            let (HostOutput::Send(to, _) | HostOutput::Close(to)) = output;
            self.closed.extend(matches!(output, HostOutput::Close(_)).then_some(to));
            match (self.chairs.iter_mut().find(|chair| chair.connection == to), output) {
                (Some(chair), _) if chair.is_cut => {}
                (Some(chair), HostOutput::Send(_, it)) => {
                    chair.guest.receive(self.now, it.channel, it.payload);
                }
                (Some(chair), HostOutput::Close(_)) => chair.guest.disconnected(self.now),
                (None, HostOutput::Send(_, it)) => {
                    self.stray.push((to, it.channel, it.payload.into()));
                }
                (None, HostOutput::Close(_)) => {}
            }
        }
        any
    }

    pub fn requests(&self) -> Vec<(ClientId, &Message)> {
        let request = |event| match event {
            &HostEvent::Request { client, ref message, .. } => Some((client, message)),
            _ => None,
        };
        self.events.iter().filter_map(request).collect()
    }

    #[track_caller]
    pub fn assert_event(&self, event: &HostEvent) {
        assert!(
            self.events.contains(event),
            "{}: {event:?} in {:#?}",
            self.host.build(),
            self.events
        );
    }

    /// No guest has a finding or waits for anything, and the host has dropped nothing.
    #[track_caller]
    pub fn assert_clean(&self) {
        let build = self.host.build();
        for chair in &self.chairs {
            assert_eq!(chair.findings(), [], "{build}");
            assert_eq!(chair.guest.unanswered(), None, "{build}");
        }
        let dropped = self.events.iter().find(|event| matches!(event, HostEvent::Dropped(..)));
        assert_eq!(dropped, None, "{build}");
    }
}
