//! From overheard UDP datagrams to deciphered packets: ENet 1.2.5 and Blowfish.
//!
//! This only listens. It acknowledges nothing, so it reads captures and cannot hold a connection.

mod blowfish;
mod cipher;
mod connection;
mod enet;
mod stream;

use std::{collections::HashMap, net::SocketAddr};

pub use self::blowfish::{Cipher, KeyLengthError};
pub use cipher::{BadKey, Key};
use connection::Connection;

use rift_builds::{Build, Sender};

/// The longest payload that is put together from fragments.
pub const MAX_PAYLOAD: usize = 256 << 10;

/// How many connections are followed at once. Beyond that, the one silent longest is closed.
const MAX_CONNECTIONS: usize = 32;

/// Where and when a datagram was captured.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stamp {
    /// Its number in the capture.
    pub frame: u64,
    /// Its time, in milliseconds.
    pub time: f64,
}

/// One deciphered payload of a channel.
#[derive(Clone, Debug, PartialEq)]
pub struct Payload {
    /// Of the datagram that completed it, or that it had to wait for.
    pub stamp: Stamp,
    /// Which of the connections that fit the key it is from, counted from 1.
    pub connection: u32,
    /// Who sent it.
    pub sender: Sender,
    /// Its channel; see [`Channel::from_number`](rift_builds::Channel::from_number).
    pub channel: u8,
    /// Its bytes.
    pub bytes: Vec<u8>,
}

/// Part of a connection that cannot be recovered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Trouble {
    #[error(
        "{count} reliable packet(s) or fragment(s) before this one on channel {channel} are not in the capture"
    )]
    Missing { channel: u8, count: u16 },
    #[error("a payload on channel {0} lacks some of its fragments")]
    Incomplete(u8),
    #[error("a fragment on channel {0} does not fit its payload")]
    BadFragment(u8),
    #[error("a payload of {0} bytes is over the limit of {MAX_PAYLOAD}")]
    TooLong(usize),
    #[error("a datagram of the match is damaged or cut short")]
    BadDatagram,
    #[error(
        "the capture lacks a connection's start, and nothing in it shows which end is the server"
    )]
    NoDirection,
}

/// Why a capture gave nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Silence {
    #[error("the key is wrong: it deciphers none of the capture's ENet connections")]
    WrongKey,
    #[error(
        "the capture has no ENet payloads with this build's header, which changes at 3.03 and 4.20"
    )]
    NoTraffic,
}

/// What the listener has made out.
pub type Heard = Result<Payload, (Stamp, Trouble)>;

/// Follows the ENet connections in a stream of datagrams, and ignores the rest.
///
/// It drops retransmissions, restores the order of reliable packets, joins fragments, and works
/// out which end is the server and whether the key fits. Payloads wait until those two are known.
/// Its memory is bounded, whatever it hears.
pub struct Listener {
    key: Key,
    headers: Vec<enet::HeaderForm>,
    connections: HashMap<[SocketAddr; 2], Connection>,
    tally: connection::Tally,
}

impl Listener {
    /// Without a `build`, it tries each of the three ENet headers.
    #[must_use]
    pub fn new(key: Key, build: Option<Build>) -> Self {
        let headers = enet::HeaderForm::candidates(build);
        Self { key, headers, connections: HashMap::new(), tally: connection::Tally::default() }
    }

    /// Takes the next datagram, and appends to `heard` whatever that completes.
    pub fn hear(
        &mut self,
        stamp: Stamp,
        from: SocketAddr,
        to: SocketAddr,
        bytes: &[u8],
        heard: &mut Vec<Heard>,
    ) {
        let (ends, end) = ([from.min(to), from.max(to)], usize::from(from > to));
        let parsed = self.headers.iter().filter_map(|header| enet::parse(bytes, *header));
        let Some(commands) = parsed.max_by_key(Vec::len) else {
            if self.connections.get(&ends).is_some_and(Connection::is_ours) {
                heard.push(Err((stamp, Trouble::BadDatagram)));
            }
            return;
        };
        for command in commands {
            if matches!(command, enet::Command::Connect) {
                self.close(ends, heard);
            }
            if self.connections.len() == MAX_CONNECTIONS && !self.connections.contains_key(&ends) {
                let age = |(_, it): &(_, &Connection)| (it.is_ours(), it.last.frame);
                let stalest = self.connections.iter().min_by_key(age).map(|(ends, _)| *ends);
                self.close(stalest.unwrap_or(ends), heard);
            }
            let connection = self.connections.entry(ends).or_default();
            connection.hear(stamp, end, command, &self.key, &mut self.tally, heard);
        }
    }

    fn close(&mut self, ends: [SocketAddr; 2], heard: &mut Vec<Heard>) {
        if let Some(connection) = self.connections.remove(&ends) {
            connection.finish(&self.key, &mut self.tally, heard);
        }
    }

    /// Appends all that is still waiting.
    ///
    /// # Errors
    /// If no connection was deciphered.
    pub fn finish(mut self, heard: &mut Vec<Heard>) -> Result<(), Silence> {
        let mut open: Vec<_> =
            self.connections.iter().map(|(ends, it)| (it.last.frame, *ends)).collect();
        open.sort_unstable();
        open.into_iter().for_each(|(_, ends)| self.close(ends, heard));
        match (self.tally.deciphered, self.tally.refused) {
            (0, 0) => Err(Silence::NoTraffic),
            (0, _) => Err(Silence::WrongKey),
            _ => Ok(()),
        }
    }
}
