//! What the connections of one capture share: the keys, and which connections they have fitted.

use std::{collections::VecDeque, net::SocketAddr};

use super::{
    report::{Heard, Silence, Stamp, Trouble},
    sighting::{Sighting, fingerprint},
};
use crate::{cipher::Cipher, datagram::HeaderForm, key::Key};

/// How many refusals are kept while no connection fits, and how many openings of those that do.
const REMEMBERED: usize = 256;
/// How many datagrams make an opening.
const OPENING: usize = 16;
/// The milliseconds within which a datagram has passed every interface of a machine.
const FORWARDED_WITHIN: f64 = 1000.0;

pub struct Ledger {
    /// Every reading of every key.
    pub ciphers: Vec<Cipher>,
    /// For each of those, whether it has fitted a connection.
    pub has_fitted: Vec<bool>,
    /// The header of the build that the caller named.
    pub form: Option<HeaderForm>,
    /// Whether a datagram that may be ENet was captured only in part.
    pub saw_cut: bool,
    /// What is ready for the caller.
    pub heard: Vec<Heard>,
    accepted: u32,
    openings: VecDeque<Opening>,
    /// If no connection fits, one [`Silence`] is said in place of these.
    refusals: Vec<(Stamp, Trouble)>,
}

impl Ledger {
    pub fn new(keys: impl IntoIterator<Item = Key>, form: Option<HeaderForm>) -> Self {
        let ciphers: Vec<_> = keys.into_iter().flat_map(|key| key.readings().to_vec()).collect();
        let (heard, openings, refusals) = <_>::default();
        let has_fitted = vec![false; ciphers.len()];
        Self { ciphers, has_fitted, form, saw_cut: false, heard, accepted: 0, openings, refusals }
    }

    /// Gives a connection its number, unless it is an accepted one under other addresses.
    pub fn accept(&mut self, opening: &Opening) -> Option<u32> {
        if self.openings.iter().any(|other| opening.is_copy_of(other)) {
            return None;
        }
        self.openings.truncate(REMEMBERED);
        self.openings.push_front(opening.clone());
        self.heard.extend(self.refusals.drain(..).map(Err));
        self.accepted = self.accepted.saturating_add(1);
        Some(self.accepted)
    }

    pub fn refuse(&mut self, stamp: Stamp, why: Trouble) {
        if self.accepted > 0 {
            self.heard.push(Err((stamp, why)));
        } else if self.refusals.len() < REMEMBERED {
            self.refusals.push((stamp, why));
        }
    }

    /// Why no connection was accepted, if none was.
    pub fn silence(&self) -> Option<Silence> {
        let refusals = || self.refusals.iter().map(|(_, why)| why);
        let other_header = refusals().find_map(|why| match why {
            Trouble::OtherHeader(form) => Some(Silence::OtherHeader(*form)),
            _ => None,
        });
        (self.accepted == 0).then(|| match other_header {
            _ if refusals().any(|why| matches!(why, Trouble::OtherKey(_))) => Silence::WrongKey,
            Some(other_header) => other_header,
            None if self.saw_cut => Silence::Snapped,
            None if self.refusals.is_empty() => Silence::NoTraffic,
            None => Silence::Unproven,
        })
    }
}

/// The first datagrams of a connection, by which it is known again on another interface.
#[derive(Clone)]
pub struct Opening {
    pub ends: [SocketAddr; 2],
    pub stamp: Stamp,
    datagrams: Vec<Print>,
}

#[derive(Clone, Copy)]
struct Print {
    end: usize,
    interface: u64,
    bytes: u64,
}

impl Opening {
    pub fn new(ends: [SocketAddr; 2], stamp: Stamp) -> Self {
        Self { ends, stamp, datagrams: Vec::new() }
    }

    pub fn add(&mut self, sighting: &Sighting<'_>) {
        if self.datagrams.len() < OPENING {
            let Sighting { end, interface, .. } = *sighting;
            self.datagrams.push(Print { end, interface, bytes: fingerprint(&sighting.bytes) });
        }
    }

    /// A server may send two clients the same bytes, but they answer with their own peer ids. So a
    /// copy has to agree in both directions.
    fn is_copy_of(&self, other: &Self) -> bool {
        if self.ends == other.ends || (self.stamp.time - other.stamp.time).abs() > FORWARDED_WITHIN
        {
            return false;
        }
        let is_copy = |own: &&Print| {
            other.datagrams.iter().any(|it| it.bytes == own.bytes && it.interface != own.interface)
        };
        let copies: Vec<_> = self.datagrams.iter().filter(is_copy).map(|copy| copy.end).collect();
        let compared = self.datagrams.len().min(other.datagrams.len());
        copies.contains(&0) && copies.contains(&1) && 4 * copies.len() >= 3 * compared
    }
}
