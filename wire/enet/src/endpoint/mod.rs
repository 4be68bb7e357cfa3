//! Either end of live connections: ENet 1.2.5 with a build's header, limits and cipher.
//!
//! An [`Endpoint`] has no socket and no clock. Give it datagrams and the time, and take events and
//! datagrams from it. [`Udp`] does that with a socket, and [`Wire`](crate::sim::Wire) in a test.
//!
//! ```
//! use std::time::Duration;
//!
//! use rift_enet::{
//!     Cipher,
//!     endpoint::{Config, Endpoint, Event},
//!     sim::{Conditions, Wire},
//! };
//! use rift_wire::{build, layout};
//!
//! #[layout(command = 7)]
//! struct Welcome {
//!     seat: u8,
//! }
//!
//! let config = Config::new(build!("4.20"), Cipher::new(b"sixteen byte key")?);
//! let (mut server, mut client) = (Endpoint::server(config.clone()), Endpoint::client(config));
//! let (server_at, client_at) = ("192.0.2.1:5119".parse()?, "192.0.2.2:50000".parse()?);
//!
//! let mut wire = Wire::new(1, Conditions::LOSSY);
//! client.connect(wire.now(), server_at);
//! let welcome = loop {
//!     wire.advance(Duration::from_millis(10));
//!     wire.exchange(server_at, &mut server);
//!     wire.exchange(client_at, &mut client);
//!
//!     if let Some(Event::Connected { connection, .. }) = server.poll_event() {
//!         server.send(connection, &Welcome { seat: 3, ..Default::default() })?;
//!     }
//!     if let Some(Event::Received(payload)) = client.poll_event() {
//!         break payload.messages::<Welcome>().next().unwrap()?;
//!     }
//! };
//! assert_eq!(welcome.seat, 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Order
//!
//! A connection's payloads first leave in the order in which they were sent, over all channels. So
//! an unreliable one waits behind reliable ones that the window holds back, and none is thrown away
//! by the sender. After a loss, only each channel's own order holds.
//!
//! # Strangers
//!
//! [`Config`] bounds what any peer can make an endpoint keep. A connection says nothing of who is
//! at its other end, since ENet's handshake needs no key: close those that do not register soon.

// Each file imports only from those after it.
mod udp;

mod host;

mod connection;

mod handshakes;
mod inbox;
mod outbox;

mod engine;

mod terms;

mod config;
mod datagrams;
mod event;
mod habits;

pub use self::{
    config::Config,
    event::{Cause, ConnectionId, Event, Info, Received, SendError},
    host::Endpoint,
    udp::Udp,
};
