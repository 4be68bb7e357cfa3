//! What a host puts up with.

use std::time::Duration;

/// How often something may happen: `burst` times at once, and in the long run once in `every`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rate {
    /// How many times at once.
    pub burst: u32,
    /// The time in which one more is earned.
    pub every: Duration,
}

impl Rate {
    const fn new(burst: u32, milliseconds: u64) -> Self {
        Self { burst, every: Duration::from_millis(milliseconds) }
    }
}

/// What is left of a [`Rate`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    full_at: Duration,
}

impl Budget {
    /// Takes one, if there is one.
    pub fn spend(&mut self, rate: Rate, now: Duration) -> bool {
        let owed = self.full_at.saturating_sub(now).saturating_add(rate.every);
        let is_allowed = rate.burst > 0 && owed <= rate.every.saturating_mul(rate.burst);
        if is_allowed {
            self.full_at = now.saturating_add(owed);
        }
        is_allowed
    }
}

/// The waits and limits of a [`Host`](super::Host). Each field's description ends with its default.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HostSettings {
    /// How many connections may be without a seat. One more closes the oldest. 64.
    pub max_strangers: usize,
    /// How long each of those is kept. ENet's fifth try at a `Register` comes after about 12
    /// seconds. 15 seconds.
    pub register_wait: Duration,
    /// How long a player who has loaded waits for the others. Two minutes.
    pub load_wait: Duration,
    /// How long the start then waits for those who got the spawn run. 30 seconds.
    pub ready_wait: Duration,
    /// The time between hiding the interface and naming the winner. 5.5 seconds.
    pub closing_scene: Duration,
    /// How long clients may stay after that. 30 seconds.
    pub linger: Duration,
    /// How many times each player may pause the match. 3.
    pub pauses: u32,
    /// How long a pause lasts if nobody ends it. 30 minutes.
    pub longest_pause: Duration,
    /// Whether the match pauses while nobody is in it. True.
    pub pauses_when_empty: bool,
    /// Whether chat is passed on. If not, the game has the event and can do so. True.
    pub relays_chat: bool,
    /// The most bytes in a client's payload. 4096.
    pub longest_payload: usize,
    /// One seat's payloads, receipts aside. 1000, and then 250 a second.
    pub payloads: Rate,
    /// Its lines of chat. 8, and then one a second.
    pub chat: Rate,
    /// Its reports on loading. 20, and then 10 a second.
    pub progress: Rate,
    /// Its connections. 8, and then one in 5 seconds.
    pub connections: Rate,
}

impl Default for HostSettings {
    fn default() -> Self {
        Self {
            max_strangers: 64,
            register_wait: Duration::from_secs(15),
            load_wait: Duration::from_secs(120),
            ready_wait: Duration::from_secs(30),
            closing_scene: Duration::from_millis(5500),
            linger: Duration::from_secs(30),
            pauses: 3,
            longest_pause: Duration::from_secs(1800),
            pauses_when_empty: true,
            relays_chat: true,
            longest_payload: 4096,
            payloads: Rate::new(1000, 4),
            chat: Rate::new(8, 1000),
            progress: Rate::new(20, 100),
            connections: Rate::new(8, 5000),
        }
    }
}
