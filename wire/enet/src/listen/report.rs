//! What a listener takes and gives.

use std::net::SocketAddr;

use rift_builds::Sender;

use crate::datagram::HeaderForm;

/// The longest payload that is put together from fragments, in bytes.
pub const MAX_PAYLOAD: usize = 256 << 10;

/// Where and when a datagram was captured.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stamp {
    /// Its number in the capture.
    pub frame: u64,
    /// Its time, in milliseconds.
    pub time: f64,
}

/// A captured UDP datagram.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Datagram<'a> {
    /// Where and when it was captured.
    pub stamp: Stamp,
    /// Its source.
    pub from: SocketAddr,
    /// Its destination.
    pub to: SocketAddr,
    /// What follows its UDP header.
    pub bytes: &'a [u8],
    /// Any number that tells apart the places where the capture listened. With it, a connection that
    /// is seen on both sides of a router that rewrites addresses is known to be one.
    pub interface: u64,
    /// Whether the capture kept only the start of it.
    pub is_cut: bool,
}

impl<'a> Datagram<'a> {
    /// A whole datagram, on interface 0.
    #[must_use]
    pub const fn new(stamp: Stamp, from: SocketAddr, to: SocketAddr, bytes: &'a [u8]) -> Self {
        Self { stamp, from, to, bytes, interface: 0, is_cut: false }
    }
}

/// One deciphered payload of a channel.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Payload {
    /// Of the datagram that completed it, or that it had to wait for.
    pub stamp: Stamp,
    /// Which of the connections that fit a key it is from, counted from 1.
    pub connection: u32,
    /// The header of its connection, which narrows down the build.
    pub header: HeaderForm,
    /// Who sent it.
    pub sender: Sender,
    /// Its channel; see [`Channel::from_number`](rift_builds::Channel::from_number).
    pub channel: u8,
    /// Its bytes.
    pub bytes: Vec<u8>,
}

/// Part of the traffic that cannot be recovered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Trouble {
    #[error(
        "{count} reliable packet(s) or fragment(s) before this one on channel {channel} are not in the capture"
    )]
    Missing { channel: u8, count: u16 },
    #[error(
        "the last {count} reliable packet(s) or fragment(s) on channel {channel}, acknowledged by here, are not in the capture"
    )]
    MissingLast { channel: u8, count: u16 },
    #[error("a payload on channel {0} lacks some of its fragments")]
    Incomplete(u8),
    #[error("a fragment on channel {0} does not fit its payload")]
    BadFragment(u8),
    #[error("a payload of {0} bytes is over the limit of {MAX_PAYLOAD}")]
    TooLong(usize),
    #[error("a datagram of the match is damaged or cut short")]
    BadDatagram,
    #[error(
        "the capture kept only the start of this datagram; capture with a larger snapshot length"
    )]
    Snapped,
    #[error(
        "the capture lacks a connection's start, and nothing in it shows which end is the server"
    )]
    NoDirection,
    #[error("the connection between {} and {} that starts here has another key; give that key too", .0[0], .0[1])]
    OtherKey(Box<[SocketAddr; 2]>),
    #[error("the connection between {} and {} that starts here is too short to show which key fits", .0[0], .0[1])]
    Unproven(Box<[SocketAddr; 2]>),
    #[error("a connection that starts here has the ENet header of another build: {}", .0.builds())]
    OtherHeader(HeaderForm),
    #[error(
        "too many connections are open at once, so the one last heard here is followed no further"
    )]
    Crowded,
}

/// Why a capture gave nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Silence {
    #[error("the key is wrong: it deciphers none of the capture's ENet connections")]
    WrongKey,
    #[error("the key is wrong, or the capture is too short to show that it fits")]
    Unproven,
    #[error("the capture has no ENet payloads with this build's header; it has the header of {}", .0.builds())]
    OtherHeader(HeaderForm),
    #[error(
        "the capture kept only the start of its datagrams; capture with a larger snapshot length"
    )]
    Snapped,
    #[error("the capture has no ENet payloads")]
    NoTraffic,
}

/// What the listener has made out.
pub type Heard = Result<Payload, (Stamp, Trouble)>;
