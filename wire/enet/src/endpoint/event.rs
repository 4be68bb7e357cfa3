//! What an endpoint tells its user.

use std::{fmt, net::SocketAddr, time::Duration};

use rift_wire::{
    Build, Channel, DecodeError, Delivery, EncodeError, Frames, Packet, Route, Sender,
};

/// Names a connection. An endpoint never gives the same id twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ConnectionId(pub u64);

impl fmt::Display for ConnectionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "connection {}", self.0)
    }
}

/// Something that happened to a connection.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// ENet's handshake is done.
    Connected {
        /// The new connection.
        connection: ConnectionId,
        /// Its other end.
        address: SocketAddr,
    },
    /// A payload has come, and its turn too.
    Received(Received),
    /// The connection is gone. This comes once, and last, for each id that the user has seen.
    Closed {
        /// Which one.
        connection: ConnectionId,
        /// Why.
        cause: Cause,
    },
}

/// A deciphered payload: one message, or a batch.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Received {
    /// Where it came from.
    pub connection: ConnectionId,
    /// The endpoint's build.
    pub build: Build,
    /// Its sender and channel.
    pub route: Route,
    /// How it travelled.
    pub delivery: Delivery,
    /// Its bytes.
    pub bytes: Vec<u8>,
}

impl Received {
    /// Its messages with their bodies unread, as a [`Decoder`](rift_wire::Decoder) takes them.
    #[must_use]
    pub fn frames(&self) -> Frames<'_> {
        Frames::new(&self.bytes, self.build, self.route)
    }

    /// Its messages, each read as a `P`.
    pub fn messages<P: Packet>(&self) -> impl Iterator<Item = Result<P, DecodeError>> {
        self.frames().map(|frame| P::decode_frame(&frame?))
    }
}

/// Why a connection ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Cause {
    #[error("the other end closed it, with reason {0}")]
    Remote(u32),
    #[error("this end closed it, with reason {0}")]
    Local(u32),
    #[error("the other end stopped acknowledging")]
    TimedOut,
    #[error("no server answered: check the address, and the build, which decides ENet's header")]
    Unanswered,
    #[error(
        "the server's verify did not repeat the connect's throttle, or had an impossible value"
    )]
    BadVerify,
    #[error("the other end sent fragments that do not make up a payload")]
    BadFragments,
    #[error("the other end fell too far behind what was sent to it")]
    Backlog,
}

/// Why a payload was not queued.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum SendError {
    #[error("{0} is closing or gone")]
    NotOpen(ConnectionId),
    #[error("{0} has fallen too far behind, and is now closed")]
    Backlog(ConnectionId),
    #[error(transparent)]
    Encode(#[from] EncodeError),
    #[error("an unknown message has no channel of its own; name one with `send_on`")]
    NoRoute,
    #[error("a {} does not send {message}", sender.name())]
    WrongSender { message: &'static str, sender: Sender },
    #[error("the connection has no {} channel", .0.name())]
    NoChannel(Channel),
    #[error("a payload of {len} bytes is over the limit of {limit}")]
    TooLong { len: usize, limit: usize },
}

/// The present state of a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Info {
    /// Its other end.
    pub address: SocketAddr,
    /// The mean time until an acknowledgement; half a second before the first.
    pub round_trip: Duration,
    /// The longest datagram that the two ends agreed on. Ours may reach 580 bytes even if it is less.
    pub unit: u16,
    /// How many channels they agreed on.
    pub channels: u8,
    /// What is unsent or unacknowledged, as [`max_queued`](super::Config::max_queued) counts it.
    pub queued: usize,
    /// How many of its datagrams were dropped in whole or in part, for being malformed, early or
    /// over a limit, or for using a channel that the build lacks.
    pub refused: u64,
}
