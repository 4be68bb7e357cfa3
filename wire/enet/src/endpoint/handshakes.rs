//! The connections that a server has offered and not yet heard back from, and which to give up.

use std::{cmp::Reverse, net::SocketAddr};

use super::event::ConnectionId;

#[derive(Debug, Default)]
pub(super) struct Handshakes {
    /// Oldest first, which is also the order of their ids.
    entries: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    id: ConnectionId,
    address: SocketAddr,
    /// How many others have its IP address, and how many of those its port too.
    crowd: [usize; 2],
}

impl Handshakes {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn contains(&self, id: ConnectionId) -> bool {
        self.find(id).is_some()
    }

    pub(super) fn push(&mut self, id: ConnectionId, address: SocketAddr) {
        let mut crowd = [0; 2];
        for (kind, count) in self.counts_of_neighbours(address) {
            *count += 1;
            crowd[kind] += 1;
        }
        self.entries.push(Entry { id, address, crowd });
    }

    /// Says whether it was there.
    pub(super) fn remove(&mut self, id: ConnectionId) -> bool {
        let Some(entry) = self.find(id).map(|at| self.entries.remove(at)) else { return false };
        self.counts_of_neighbours(entry.address).for_each(|(_, count)| *count -= 1);
        true
    }

    /// The oldest from the source that has the most, so that a flood pushes out its own.
    pub(super) fn most_expendable(&self) -> Option<ConnectionId> {
        self.entries.iter().max_by_key(|it| (it.crowd, Reverse(it.id))).map(|it| it.id)
    }

    fn find(&self, id: ConnectionId) -> Option<usize> {
        self.entries.binary_search_by_key(&id, |it| it.id).ok()
    }

    /// Each count that a handshake from `address` is part of, with its place in `crowd`.
    fn counts_of_neighbours(
        &mut self,
        address: SocketAddr,
    ) -> impl Iterator<Item = (usize, &mut usize)> {
        let neighbours = self.entries.iter_mut().filter(move |it| it.address.ip() == address.ip());
        neighbours.flat_map(move |it| {
            let shared = if it.address == address { 2 } else { 1 };
            it.crowd[..shared].iter_mut().enumerate()
        })
    }
}
