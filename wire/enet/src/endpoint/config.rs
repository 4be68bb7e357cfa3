//! An endpoint's build, key and limits.

use std::time::Duration;

use rift_wire::Target;

use crate::{Cipher, MAX_PAYLOAD};

/// What a payload is counted as beyond its length, so that tiny ones cannot slip under a limit.
pub(super) const OVERHEAD: usize = 64;

/// How an [`Endpoint`](super::Endpoint) speaks, and how much it lets a peer make it keep.
///
/// ```
/// use rift_enet::{Cipher, endpoint::Config};
/// use rift_wire::build;
///
/// let mut config = Config::new(build!("1.0.0.126"), Cipher::new(b"sixteen byte key")?);
/// config.max_connections = 20;
/// # Ok::<(), rift_enet::KeyLengthError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The clients' build, and how messages are encoded for it.
    pub target: Target,
    /// The cipher with the match's key.
    pub cipher: Cipher,
    /// Whether a server packs its reliable events into batches, on the builds that take them. On by
    /// default.
    pub batches: bool,
    /// How long a connection lasts without an acknowledgement. By default a server waits 16 seconds
    /// and a client as long as its build does.
    pub timeout: Option<Duration>,
    /// How many connections a server holds, 128 by default. When it is full, a connect is ignored.
    pub max_connections: usize,
    /// How many handshakes a server has under way, 256 by default. One more takes the place of the
    /// oldest from the address that has the most, so a flood from a few addresses keeps nobody out.
    /// One from ever new addresses has to fill the table within a player's round trip.
    pub max_handshakes: usize,
    /// The longest payload in either direction, [`MAX_PAYLOAD`] by default. Each channel may hold
    /// the fragments of one.
    pub max_payload: usize,
    /// The bytes that a connection keeps of payloads that came ahead of their turn, 2 MiB by default.
    /// More go unacknowledged, so the peer sends them again.
    pub max_waiting: usize,
    /// The bytes that a connection keeps to send or to send again, 4 MiB by default. A peer that falls
    /// further behind is dropped.
    pub max_queued: usize,
}

impl Config {
    /// The defaults, for a [`Build`](rift_wire::Build) or a [`Target`].
    #[must_use]
    pub fn new(target: impl Into<Target>, cipher: Cipher) -> Self {
        Self {
            target: target.into(),
            cipher,
            batches: true,
            timeout: None,
            max_connections: 128,
            max_handshakes: 256,
            max_payload: MAX_PAYLOAD,
            max_waiting: 2 << 20,
            max_queued: 4 << 20,
        }
    }
}
