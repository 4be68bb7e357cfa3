//! A simulated network with a clock of its own, for tests that take no real time and repeat exactly.
//!
//! The [`endpoint`](crate::endpoint) module has an example with a server and a client.

use std::{
    collections::{BTreeMap, BTreeSet},
    net::SocketAddr,
    time::Duration,
};

use crate::endpoint::Endpoint;

/// How long a datagram waits at an address that nobody reads.
const SHELF_LIFE: Duration = Duration::from_secs(60);

/// What a [`Wire`] does to each datagram.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conditions {
    /// The least time that it takes.
    pub delay: Duration,
    /// The most that is added to that at random, which puts datagrams out of order.
    pub jitter: Duration,
    /// The chance that it is lost, from 0 to 1.
    pub loss: f64,
    /// The chance that it comes twice, if it is not lost.
    pub duplication: f64,
}

impl Conditions {
    /// Everything comes at once, once, and in order.
    pub const PERFECT: Self =
        Self { delay: Duration::ZERO, jitter: Duration::ZERO, loss: 0.0, duplication: 0.0 };

    /// One in ten is lost, one in twenty comes twice, and each takes 20 to 50 ms.
    pub const LOSSY: Self = Self {
        delay: Duration::from_millis(20),
        jitter: Duration::from_millis(30),
        loss: 0.1,
        duplication: 0.05,
    };
}

impl Default for Conditions {
    fn default() -> Self {
        Self::PERFECT
    }
}

/// Carries datagrams between any addresses. The same seed and calls give the same result.
///
/// A datagram that has lain unread for a minute is thrown away.
///
/// ```
/// use std::time::Duration;
///
/// use rift_enet::sim::{Conditions, Wire};
///
/// let (here, there) = ("192.0.2.1:1".parse()?, "192.0.2.2:2".parse()?);
/// let delay = Duration::from_millis(40);
/// let mut wire = Wire::new(7, Conditions { delay, ..Conditions::PERFECT });
///
/// wire.send(here, there, b"hello");
/// assert_eq!(wire.receive(there), None);
/// wire.advance(delay);
/// assert_eq!(wire.receive(there), Some((here, b"hello".to_vec())));
/// # Ok::<(), std::net::AddrParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Wire {
    /// What happens to the datagrams that are sent from now on.
    pub conditions: Conditions,
    random: fastrand::Rng,
    now: Duration,
    /// Each datagram and its source, by destination, time of arrival and order of sending.
    flying: BTreeMap<(SocketAddr, Duration, u64), (SocketAddr, Vec<u8>)>,
    sent: u64,
    cut: BTreeSet<SocketAddr>,
}

impl Wire {
    /// An empty wire, at time zero.
    #[must_use]
    pub fn new(seed: u64, conditions: Conditions) -> Self {
        Self {
            conditions,
            random: fastrand::Rng::with_seed(seed),
            now: Duration::ZERO,
            flying: BTreeMap::new(),
            sent: 0,
            cut: BTreeSet::new(),
        }
    }

    /// The time on its clock.
    #[must_use]
    pub fn now(&self) -> Duration {
        self.now
    }

    /// Moves its clock on.
    pub fn advance(&mut self, by: Duration) {
        let second = self.now.as_secs();
        self.now += by;
        if self.now.as_secs() != second {
            self.flying.retain(|(_, arrival, _), _| *arrival + SHELF_LIFE > self.now);
        }
    }

    /// Sends a datagram, at the mercy of the conditions and of any cut.
    pub fn send(&mut self, from: SocketAddr, to: SocketAddr, datagram: &[u8]) {
        let Conditions { delay, jitter, loss, duplication } = self.conditions;
        if self.cut.contains(&from) || self.cut.contains(&to) || self.random.f64() < loss {
            return;
        }
        for _ in 0..=u8::from(self.random.f64() < duplication) {
            let delay = delay + jitter.mul_f64(self.random.f64());
            self.launch(from, to, delay, datagram);
        }
    }

    /// Makes a datagram arrive now, whatever the conditions and cuts, and from any address.
    pub fn inject(&mut self, from: SocketAddr, to: SocketAddr, datagram: &[u8]) {
        self.launch(from, to, Duration::ZERO, datagram);
    }

    fn launch(&mut self, from: SocketAddr, to: SocketAddr, delay: Duration, datagram: &[u8]) {
        self.sent += 1;
        self.flying.insert((to, self.now + delay, self.sent), (from, datagram.to_vec()));
    }

    /// The next datagram that has arrived at an address, and its source.
    pub fn receive(&mut self, at: SocketAddr) -> Option<(SocketAddr, Vec<u8>)> {
        let arrived = (at, Duration::ZERO, 0)..=(at, self.now, u64::MAX);
        let first = *self.flying.range(arrived).next()?.0;
        self.flying.remove(&first)
    }

    /// Loses all that is sent from or to `address`, until that is [mended](Self::mend).
    pub fn cut(&mut self, address: SocketAddr) {
        self.cut.insert(address);
    }

    /// Undoes a [`cut`](Self::cut).
    pub fn mend(&mut self, address: SocketAddr) {
        self.cut.remove(&address);
    }

    /// Gives `endpoint` all that has arrived at its address.
    pub fn deliver(&mut self, at: SocketAddr, endpoint: &mut Endpoint) {
        while let Some((from, datagram)) = self.receive(at) {
            endpoint.receive(self.now, from, &datagram);
        }
    }

    /// [Flushes](Endpoint::flush) `endpoint`, and sends its datagrams from its address.
    pub fn collect(&mut self, at: SocketAddr, endpoint: &mut Endpoint) {
        endpoint.flush(self.now);
        while let Some((to, datagram)) = endpoint.poll_datagram() {
            self.send(at, to, datagram);
        }
    }

    /// [`deliver`](Self::deliver), then [`collect`](Self::collect).
    pub fn exchange(&mut self, at: SocketAddr, endpoint: &mut Endpoint) {
        self.deliver(at, endpoint);
        self.collect(at, endpoint);
    }
}
