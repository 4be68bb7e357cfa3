//! A live match: a server's end that clients can join, and a client's end that joins any server.
//!
//! [`Host`] and [`Guest`] are state machines with no I/O and no clock of their own. [`HostLink`]
//! and [`GuestLink`] put each on an ENet endpoint, over a UDP socket or a simulated wire. No game
//! client has been run against the host: it is built from a specification and from recorded
//! traffic.
//!
//! A whole server, and a guest that joins it and says hello:
//!
//! ```
//! use std::time::Duration;
//!
//! use rift_messages::live::{
//!     Cipher, Guest, GuestEvent, GuestLink, Host, HostEvent, HostLink, Lineup, Player,
//!     sim::{Conditions, Wire},
//! };
//! use rift_messages::server::{Server, Unit};
//! use rift_messages::{ChatAudience, NetId, PlayerId, Side, build};
//!
//! let (build, key) = (build!("4.20"), Cipher::new(b"sixteen byte key")?);
//! let lineup = Lineup::new(1, [Player::new(PlayerId(1), Side::Order, "Ann", "Annie")?]);
//! let mut host = Host::new(Server::new(build), key.clone(), lineup)?;
//! for champion in host.lineup().champions(NetId(0x4000_0001)) {
//!     let side = champion.side;
//!     host.field(|field| field.spawn(Unit::new(champion, side)?.known_to_all()))?;
//! }
//!
//! // With a socket, this is `Udp::new(UdpSocket::bind(address)?)`.
//! let mut wire = Wire::new(1, Conditions::LOSSY);
//! let (server_at, client_at) = ("192.0.2.1:5119".parse()?, "192.0.2.2:50000".parse()?);
//! let mut server = HostLink::new(host);
//! let mut client = GuestLink::new(Guest::new(build, key, PlayerId(1)), server_at);
//!
//! let said = 'play: loop {
//!     wire.advance(Duration::from_millis(10));
//!
//!     server.poll(&mut (&mut wire, server_at), Duration::ZERO)?;
//!     while let Some(event) = server.host.poll_event() {
//!         if let HostEvent::Chat { text, .. } = event {
//!             break 'play text;
//!         }
//!     }
//!
//!     client.poll(&mut (&mut wire, client_at), Duration::ZERO)?;
//!     while let Some(event) = client.guest.poll_event() {
//!         match event {
//!             GuestEvent::Playing => client.guest.chat(ChatAudience::Everyone, "hello".parse()?)?,
//!             GuestEvent::Finding(finding) => panic!("{finding}"),
//!             _ => {}
//!         }
//!     }
//! };
//! assert_eq!(said, "hello");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Who does what
//!
//! | The host | The game |
//! |---|---|
//! | checks each connection's key, seat and build | names the seats, in a [`Lineup`] |
//! | sends the spawn run, and restates the world to a client that comes back | keeps the [`field`](Host::field) up to date, whoever is connected |
//! | keeps the [clock](Host::clock), and answers what needs no game | acts on each [`HostEvent::Request`] |
//! | passes on chat and loading progress, and grants pauses | sets the limits, in [`HostSettings`] |
//! | plays the closing scene and closes the connections | says who won, with [`Host::end`] |

mod conduct;
mod guest;
mod host;
mod identity;
mod lineup;
mod link;
mod outbox;

#[doc(no_inline)]
pub use rift_enet::{
    Cipher, Key,
    endpoint::{Cause, ConnectionId, Udp},
    sim,
};

pub use self::{
    conduct::Comeback,
    guest::{Guest, GuestError, GuestEvent, GuestOutput, GuestSettings, Parting, Step, Unanswered},
    host::{
        Departure, Host, HostEvent, HostOutput, HostSettings, Misstep, Phase, Presence, Rate,
        Refusal,
    },
    lineup::{Lineup, LineupError, Player},
    link::{GuestLink, HostLink, Network},
    outbox::Transmit,
};
