//! A host and a guest take any payloads and mishaps without a panic. Whatever the first player
//! does, the second hears nothing that is wrong and keeps its seat.
//!
//! After a byte for the build, each step is a byte that says what to do, a `u16` size, and bytes.
#![no_main]

use std::time::Duration;

use rift_messages::{
    Build, Channel, ClientId, NetId, PlayerId, Side, Target,
    live::{
        Cipher, ConnectionId, Guest, GuestEvent, GuestOutput, Host, HostOutput, Lineup, Player,
    },
    server::{Server, Unit},
};

const ROGUE: usize = 0;
const BYSTANDER: usize = 1;

struct Match {
    host: Host,
    guests: [(Guest, ConnectionId); 2],
    now: Duration,
    opened: u64,
}

impl Match {
    fn new(build: Build) -> Self {
        let key = Cipher::new(b"sixteen byte key").unwrap();
        let player = |(id, side)| Player::new(PlayerId(id), side, "Ann", "Annie").unwrap();
        let lineup = Lineup::new(1, [(1, Side::Order), (2, Side::Chaos)].map(player));
        let server = Server::new(Target::new(build).lossy());
        let mut host = Host::new(server, key.clone(), lineup).unwrap();
        for champion in host.lineup().champions(NetId(0x4000_0001)) {
            let side = champion.side;
            host.field(|field| field.spawn(Unit::new(champion, side)?)).unwrap();
        }
        let guests =
            [1, 2].map(|id| (Guest::new(build, key.clone(), PlayerId(id)), ConnectionId(0)));
        Self { host, guests, now: Duration::ZERO, opened: 0 }
    }

    fn open(&mut self) -> ConnectionId {
        self.opened += 1;
        self.host.connected(self.now, ConnectionId(self.opened));
        ConnectionId(self.opened)
    }

    fn connect(&mut self, guest: usize) {
        self.guests[guest].1 = self.open();
        self.guests[guest].0.connected(self.now);
    }

    /// Passes payloads until there are none, which must be soon.
    fn settle(&mut self) {
        self.host.advance(self.now);
        for round in 0.. {
            assert!(round < 32, "the two ends keep answering each other");
            for (guest, connection) in &mut self.guests {
                guest.advance(self.now);
                while let Some(output) = guest.poll_output() {
                    match output {
                        GuestOutput::Send(it) => {
                            self.host.receive(self.now, *connection, it.channel, it.payload);
                        }
                        GuestOutput::Close => self.host.disconnected(self.now, *connection),
                    }
                }
            }
            let mut is_quiet = true;
            while let Some(output) = self.host.poll_output() {
                is_quiet = false;
                let HostOutput::Send(to, it) = output else { continue };
                if let Some((guest, _)) = self.guests.iter_mut().find(|guest| guest.1 == to) {
                    guest.receive(self.now, it.channel, it.payload);
                }
            }
            if is_quiet {
                break;
            }
        }
        while self.host.poll_event().is_some() {}
        while self.guests[ROGUE].0.poll_event().is_some() {}
        while let Some(event) = self.guests[BYSTANDER].0.poll_event() {
            use GuestEvent::{Finding, Left, Unreadable};
            assert!(!matches!(event, Finding(_) | Unreadable { .. } | Left(_)), "{event:?}");
        }
        assert_eq!(self.host.connection(ClientId(1)), Some(self.guests[BYSTANDER].1));
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((build, mut steps)) = input.split_first() else { return };
    let mut it = Match::new(Build::all().cycle().nth((*build).into()).unwrap());
    it.connect(ROGUE);
    it.connect(BYSTANDER);
    it.settle();
    while let Some((&[what, low, high], rest)) = steps.split_first_chunk()
        && let Some((bytes, rest)) = rest.split_at_checked(u16::from_le_bytes([low, high]).into())
    {
        let (channel, rogue) = (Channel::ALL[usize::from(what >> 4) % 8], it.guests[ROGUE].1);
        match what & 15 {
            0 => it.host.receive(it.now, rogue, channel, bytes),
            1 => it.guests[ROGUE].0.receive(it.now, channel, bytes),
            2 => it.now += Duration::from_millis(4 << (what >> 4)),
            3 => it.connect(ROGUE),
            4 => it.guests[ROGUE].0.restart(),
            5 => it.host.disconnected(it.now, rogue),
            6 => it.guests[ROGUE].0.leave(),
            7 => _ = it.host.pause(),
            8 => _ = it.host.resume(),
            _ => {
                let stranger = it.open();
                it.host.receive(it.now, stranger, channel, bytes);
            }
        }
        it.settle();
        steps = rest;
    }
    drop(it.guests[ROGUE].0.finish());
});
