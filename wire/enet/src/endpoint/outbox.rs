//! A connection's outgoing payloads: batched, enciphered, counted, and kept in one order.

use std::{
    collections::VecDeque,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use rift_wire::{Batch, Channel, Delivery};
use rusty_enet::Packet;

use super::{config::OVERHEAD, engine::Engine, habits::Habits, terms};
use crate::{Cipher, datagram::Terms};

/// The channel and delivery of batches. No other pair works on every build that has them.
const BATCHED: (u8, Delivery) = (Channel::Events as u8, Delivery::Reliable);

#[derive(Debug, Default)]
pub(super) struct Outbox {
    /// The latest messages, if this end sends batches. Any other payload goes behind them.
    batch: Option<Batch>,
    /// Whether the next payload on the registration channel stays in the clear.
    registers: bool,
    /// What the engine has not been given yet, and its cost.
    queue: VecDeque<(u8, Delivery, Vec<u8>)>,
    queued: usize,
    /// The cost of the reliable payloads that the engine holds.
    lent: Lent,
}

/// A count that an outbox shares with its loans. It changes only while their connection is borrowed
/// mutably, so a change need not be one atomic step.
#[derive(Clone, Debug, Default)]
struct Lent(Arc<AtomicUsize>);

impl Lent {
    fn get(&self) -> usize {
        self.0.load(Relaxed)
    }

    fn set(&self, cost: usize) {
        self.0.store(cost, Relaxed);
    }
}

/// A reliable payload in the engine's hands, which drops it once all of it is acknowledged.
struct Loan {
    bytes: Vec<u8>,
    lent: Lent,
}

impl AsRef<[u8]> for Loan {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.lent.set(self.lent.get() - self.bytes.len() - OVERHEAD);
    }
}

impl Outbox {
    pub(super) fn for_client() -> Self {
        Self { registers: true, ..Self::default() }
    }

    pub(super) fn for_server(batch: Option<Batch>) -> Self {
        Self { batch, ..Self::default() }
    }

    /// The cost of all that is unsent or unacknowledged.
    #[inline]
    pub(super) fn cost(&self) -> usize {
        let batched = self.batch.as_ref().map_or(0, |batch| batch.as_bytes().len());
        batched + self.queued + self.lent.get()
    }

    pub(super) fn push(&mut self, channel: u8, delivery: Delivery, bytes: &[u8], cipher: &Cipher) {
        let is_batched = (channel, delivery) == BATCHED;
        if is_batched && self.add_to_batch(bytes) {
            return;
        }
        if self.end_batch(cipher) && is_batched && self.add_to_batch(bytes) {
            return;
        }
        self.enqueue(channel, delivery, bytes.to_vec(), cipher);
    }

    fn add_to_batch(&mut self, bytes: &[u8]) -> bool {
        self.batch.as_mut().is_some_and(|batch| batch.push_encoded(bytes))
    }

    /// Queues the batch, and says whether there was one.
    #[inline]
    fn end_batch(&mut self, cipher: &Cipher) -> bool {
        let Some(batch) = self.batch.as_mut().filter(|batch| !batch.is_empty()) else {
            return false;
        };
        let bytes = batch.only_message().unwrap_or(batch.as_bytes()).to_vec();
        batch.clear();
        self.enqueue(BATCHED.0, BATCHED.1, bytes, cipher);
        true
    }

    fn enqueue(&mut self, channel: u8, delivery: Delivery, mut bytes: Vec<u8>, cipher: &Cipher) {
        if !(channel == Channel::Registration as u8 && std::mem::take(&mut self.registers)) {
            cipher.encipher(&mut bytes);
        }
        self.queued += bytes.len() + OVERHEAD;
        self.queue.push_back((channel, delivery, bytes));
    }

    /// Gives the engine payloads until it has a window's worth unacknowledged. With more it would
    /// hold reliable ones back, and let unreliable ones overtake them.
    pub(super) fn hand_over(
        &mut self,
        engine: &mut Engine,
        terms: &Terms,
        habits: &Habits,
        cipher: &Cipher,
    ) {
        self.end_batch(cipher);
        let (window, whole) = (terms::window(terms) as usize, terms::longest_whole(terms, habits));
        while self.lent.get() <= window
            && let Some((channel, delivery, bytes)) = self.queue.pop_front()
        {
            let cost = bytes.len() + OVERHEAD;
            self.queued -= cost;
            // Fragments are always reliable.
            let delivery = if bytes.len() > whole { Delivery::Reliable } else { delivery };
            let packet = match delivery {
                Delivery::Reliable => {
                    self.lent.set(self.lent.get() + cost);
                    Packet::reliable(Box::new(Loan { bytes, lent: self.lent.clone() }))
                }
                Delivery::Unreliable => Packet::unreliable(bytes),
                Delivery::Unsequenced => Packet::unreliable_unsequenced(bytes),
            };
            engine.send(channel, &packet);
        }
    }
}
