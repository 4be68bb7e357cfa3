//! The arena and its players on a simulated wire.

use std::{net::SocketAddr, time::Duration};

use rift_messages::{
    Build, ClientId, Message, NetId, PlayerId, Vec2,
    client::Object,
    live::{
        Cipher, Guest, GuestEvent, GuestLink, Host, HostEvent, Key,
        sim::{Conditions, Wire},
    },
};

use crate::game::Arena;

pub const KEY: &str = "AAECAwQFBgcICQoLDA0ODw==";
pub const TICK: Duration = Duration::from_millis(40);
pub const SERVER: SocketAddr = address(0);
/// Where players 1 and 2 start, and the point between them.
pub const HOMES: [Vec2; 2] = [Vec2::new(6200.0, 6400.0), Vec2::new(7800.0, 8000.0)];
pub const MIDDLE: Vec2 = Vec2::new(7000.0, 7200.0);

pub fn cipher() -> Cipher {
    KEY.parse::<Key>().unwrap().cipher()
}

pub const fn address(player: u8) -> SocketAddr {
    SocketAddr::new(std::net::IpAddr::V4(std::net::Ipv4Addr::new(192, 0, 2, 1 + player)), 5119)
}

pub fn is_near(at: Option<Vec2>, point: Vec2) -> bool {
    at.is_some_and(|at| at.distance(point) < 5.0)
}

pub struct Stage {
    pub wire: Wire,
    pub arena: Arena,
    /// By client id, which is one less than the player's.
    pub probes: Vec<GuestLink>,
    /// What the arena has reported, and what each probe has heard. A test may clear them.
    pub news: Vec<HostEvent>,
    pub heard: Vec<Vec<Message>>,
}

impl Stage {
    /// A match on a bad wire, which all its players have joined.
    pub fn playing(build: Build, players: u8, seed: u64) -> Self {
        let probe =
            |id: u8| GuestLink::new(Guest::new(build, cipher(), PlayerId(id.into())), SERVER);
        let mut stage = Self {
            wire: Wire::new(seed, Conditions::LOSSY),
            arena: Arena::new(build, cipher(), players).unwrap(),
            probes: (1..=players).map(probe).collect(),
            news: Vec::new(),
            heard: vec![Vec::new(); players.into()],
        };
        stage.until("all play", Self::all_play);
        stage
    }

    /// Lets a moment pass. It fails on any finding, advice included.
    pub fn tick(&mut self) {
        self.wire.advance(TICK);
        self.news.extend(self.arena.poll(&mut (&mut self.wire, SERVER), Duration::ZERO).unwrap());
        for ((probe, heard), player) in self.probes.iter_mut().zip(&mut self.heard).zip(1..) {
            probe.poll(&mut (&mut self.wire, address(player)), Duration::ZERO).unwrap();
            while let Some(event) = probe.guest.poll_event() {
                match event {
                    GuestEvent::Heard(message) => heard.push(message),
                    GuestEvent::Finding(_) | GuestEvent::Unreadable { .. } => {
                        let (build, now) = (probe.guest.build(), self.wire.now());
                        panic!("{build}, player {player}, at {now:?}: {event:?}");
                    }
                    _ => {}
                }
            }
        }
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        let end = self.wire.now() + Duration::from_secs(120);
        while !is_so(self) {
            assert!(self.wire.now() < end, "not so that {what}: {}", self.describe());
            self.tick();
        }
    }

    fn describe(&self) -> String {
        let links: Vec<_> =
            self.probes.iter().map(|it| (it.guest.unanswered(), it.cause())).collect();
        let is_notable = |it: &&HostEvent| !matches!(it, HostEvent::Request { .. });
        let news: Vec<_> = self.news.iter().filter(is_notable).collect();
        format!("{}, {links:?}, {news:?}", self.host().build())
    }

    pub fn host(&self) -> &Host {
        &self.arena.link.host
    }

    pub fn guest(&mut self, probe: usize) -> &mut Guest {
        &mut self.probes[probe].guest
    }

    pub fn all_play(&self) -> bool {
        self.probes.iter().all(|it| it.guest.is_playing() && it.guest.unanswered().is_none())
    }

    pub fn champion(&self, probe: usize) -> NetId {
        self.host().champion(ClientId(probe.try_into().unwrap())).unwrap()
    }

    /// Where the arena has a probe's champion.
    pub fn position(&self, probe: usize) -> Option<Vec2> {
        self.host().server().position(self.champion(probe))
    }

    /// What one probe holds of another's champion, if it has that in sight.
    pub fn sight(&self, probe: usize, of: usize) -> Option<&Object> {
        self.probes[probe].guest.client().object(self.champion(of)).filter(|it| it.sight.side)
    }

    pub fn has_read(&self, probe: usize, line: &str) -> bool {
        self.heard[probe].iter().any(|it| matches!(it, Message::Chat(it) if it.text == line))
    }

    /// Has every probe quit, with nothing owed to it and nothing left wrong.
    pub fn finish(mut self) {
        self.until("all play", Self::all_play);
        for guest in self.probes.iter_mut().map(|probe| &mut probe.guest) {
            assert_eq!(guest.finish(), [], "{}", guest.build());
            guest.leave();
        }
        self.until("all have left", |stage| {
            let host = stage.host();
            stage.probes.iter().all(GuestLink::is_closed)
                && host.clients().all(|client| host.connection(client).is_none())
        });
    }
}
