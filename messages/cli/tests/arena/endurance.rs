//! Long matches, with junk from a stranger and from one of the players.

use std::{net::SocketAddr, time::Duration};

use allocation_counter::measure;
use fastrand::Rng;
use rift_messages::{
    Build, Channel, ChatAudience, Message, Packet, PlayerId, Route, Sender, Vec2, build,
    live::{Guest, GuestLink, HostEvent},
    wire::Delivery,
};

use crate::stage::{MIDDLE, SERVER, Stage, TICK, address, cipher};

const PLAYERS: u8 = 10;
/// The probe that sends junk as well.
const VANDAL: usize = 9;
const STRANGER: u8 = 100;

#[derive(Debug, Default)]
struct Counts {
    sightings: u64,
    paths: u64,
    lines: u64,
    refusals: u64,
    drops: u64,
}

struct Brawl {
    stage: Stage,
    /// It completes ENet's handshake again and again, and has no seat.
    stranger: GuestLink,
    random: Rng,
    counts: Counts,
}

impl Brawl {
    fn new(build: Build) -> Self {
        Self {
            stage: Stage::playing(build, PLAYERS, 7),
            stranger: GuestLink::new(Guest::new(build, cipher(), PlayerId(99)), SERVER),
            random: Rng::with_seed(7),
            counts: Counts::default(),
        }
    }

    fn play(&mut self, time: Duration) {
        for _ in 0..time.as_millis() / TICK.as_millis() {
            self.act();
            self.send_junk();
            self.stage.tick();
            self.count();
        }
    }

    /// Each player clicks about every three seconds, and speaks about once a minute.
    fn act(&mut self) {
        for guest in self.stage.probes.iter_mut().map(|probe| &mut probe.guest) {
            let mut near = |middle| middle + (self.random.f32() - 0.5) * 12_000.0;
            let point = Vec2::new(near(MIDDLE.x), near(MIDDLE.z));
            match self.random.u32(..1500) {
                0 => guest.chat(ChatAudience::Everyone, "hello".parse().unwrap()).unwrap(),
                1..=20 => guest.walk_to(point).unwrap(),
                _ => {}
            }
        }
    }

    fn junk(&mut self, longest: usize) -> Vec<u8> {
        let mut bytes = vec![0; self.random.usize(1..=longest)];
        self.random.fill(&mut bytes);
        bytes
    }

    fn send_junk(&mut self) {
        let from = SocketAddr::new(address(STRANGER + 1).ip(), self.random.u16(1..));
        let datagram = self.junk(1400);
        self.stage.wire.inject(from, SERVER, &datagram);

        let network = &mut (&mut self.stage.wire, address(STRANGER));
        self.stranger.poll(network, Duration::ZERO).unwrap();
        while self.stranger.guest.poll_event().is_some() {}
        if self.stranger.is_closed() {
            self.stranger.reconnect();
        }

        if self.random.u8(..5) == 0 {
            let longest = if self.random.u8(..50) == 0 { 6000 } else { 60 };
            let payload = self.junk(longest);
            let channels =
                [Channel::Registration, Channel::Requests, Channel::Transient, Channel::Chat];
            let channel = self.random.choice(channels).unwrap();
            // Chance would soon have it quit, or pause the match.
            let route = Route::new(Sender::Client, channel);
            let meaning = Message::decode_on(&payload, self.stage.host().build(), route);
            if !matches!(meaning, Ok(Message::Exit(_) | Message::Pause(_))) {
                let endpoint = &mut self.stage.probes[VANDAL].endpoint;
                let connection = endpoint.connections().next().unwrap();
                endpoint.send_bytes(connection, channel, Delivery::Reliable, &payload).unwrap();
            }
        }
    }

    fn count(&mut self) {
        for event in self.stage.news.drain(..) {
            match event {
                HostEvent::Refused(..) => self.counts.refusals += 1,
                HostEvent::Dropped(..) => self.counts.drops += 1,
                HostEvent::Left(..) => panic!("{event:?}"),
                _ => {}
            }
        }
        for message in self.stage.heard.iter_mut().flat_map(std::mem::take) {
            match message {
                Message::EnterSight(_) => self.counts.sightings += 1,
                Message::WaypointGroup(_) | Message::Path(_) => self.counts.paths += 1,
                Message::Chat(_) => self.counts.lines += 1,
                _ => {}
            }
        }
    }
}

/// The arena and its probes must hold about as much after the hour as after its first ten minutes,
/// by when their buffers have grown.
fn play_an_hour(build: Build) {
    let (mut brawl, minute) = (Brawl::new(build), Duration::from_secs(60));
    brawl.play(10 * minute);
    let growth = measure(|| brawl.play(50 * minute));
    // What is in flight differs from one moment to the next, and a burst can double a queue. A
    // leak of four bytes in each tick would be over the bound.
    assert!(growth.count_current < 200 && growth.bytes_current < 192 << 10, "{build}: {growth:?}");

    let Counts { sightings, paths, lines, refusals, drops } = brawl.counts;
    let was_lively = sightings > 5000 && paths > 30_000 && lines > 3000;
    assert!(was_lively && refusals > 1000 && drops > 0, "{build}: {:?}", brawl.counts);
    assert!(brawl.stage.host().clock() >= 60 * minute, "{build}");
    brawl.stage.finish();
}

#[test]
fn ten_probes_play_an_hour_amid_junk_in_flat_memory() {
    play_an_hour(Build::NEWEST);
}

#[test]
#[ignore = "it is slow"]
fn so_do_those_of_older_builds() {
    [Build::OLDEST, build!("1.0.0.126"), build!("3.13")].into_iter().for_each(play_an_hour);
}
