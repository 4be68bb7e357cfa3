//! The two halves of an ENet host, as plain as they can be. They share no logic with the listener.

use std::collections::{BTreeMap, HashMap, HashSet};

use rift_builds::Delivery;
use rift_enet::datagram::{Action, Command, Fragment};

use crate::traffic::command;

/// The longest payload that is sent whole.
const PIECE: usize = 40;

/// A command that owns its bytes.
#[derive(Clone)]
pub struct Outgoing {
    pub channel: u8,
    pub sequence: u16,
    kind: Kind,
    bytes: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Kind {
    Reliable,
    Fragment(Fragment),
    Unreliable(u16),
    Unsequenced(u16),
    Acknowledge,
}

impl Outgoing {
    pub fn command(&self) -> Command<'_> {
        let Self { channel, sequence, ref bytes, .. } = *self;
        let action = match self.kind {
            Kind::Reliable => Action::Reliable(bytes),
            Kind::Fragment(fragment) => Action::Fragment(fragment, bytes),
            Kind::Unreliable(count) => Action::Unreliable { count, bytes },
            Kind::Unsequenced(group) => Action::Unsequenced { group, bytes },
            Kind::Acknowledge => Action::Acknowledge { sequence, sent_time: 0 },
        };
        command(channel, sequence, action)
    }
}

#[derive(Default)]
pub struct Host {
    /// For each channel, its latest reliable number and unreliable count.
    numbers: [(u16, u16); 8],
    group: u16,
    /// What awaits an acknowledgement, and when to send it again.
    unacknowledged: BTreeMap<(u8, u16), (Outgoing, u32)>,
    once: Vec<Outgoing>,
    inboxes: [Inbox; 8],
    run: u16,
    groups: HashSet<u16>,
    /// What the application was given on each channel.
    pub delivered: [Vec<Vec<u8>>; 8],
}

#[derive(Default)]
struct Inbox {
    last: u16,
    last_count: u16,
    reliable: HashMap<u16, Outgoing>,
    /// A queue of sequence number, count and bytes. `None` is a stale entry, which ENet leaves in.
    unreliable: Vec<Option<(u16, u16, Vec<u8>)>>,
}

impl Host {
    pub fn send(&mut self, channel: u8, delivery: Delivery, bytes: Vec<u8>) {
        let (sequence, count) = &mut self.numbers[usize::from(channel)];
        if delivery == Delivery::Reliable || bytes.len() > PIECE {
            let (first, total) = (sequence.wrapping_add(1), bytes.len() as u32);
            let pieces = bytes.len().div_ceil(PIECE) as u32;
            for (number, piece) in (0..).zip(bytes.chunks(PIECE)) {
                (*sequence, *count) = (sequence.wrapping_add(1), 0);
                let fragment =
                    Fragment { first, count: pieces, number, total, offset: number * PIECE as u32 };
                let kind = if pieces == 1 { Kind::Reliable } else { Kind::Fragment(fragment) };
                let outgoing = Outgoing { channel, sequence: *sequence, kind, bytes: piece.into() };
                self.unacknowledged.insert((channel, *sequence), (outgoing, 0));
            }
        } else if delivery == Delivery::Unreliable {
            *count += 1;
            self.once.push(Outgoing {
                channel,
                sequence: *sequence,
                kind: Kind::Unreliable(*count),
                bytes,
            });
        } else {
            self.group = self.group.wrapping_add(1);
            self.once.push(Outgoing {
                channel,
                sequence: 0,
                kind: Kind::Unsequenced(self.group),
                bytes,
            });
        }
    }

    pub fn is_idle(&self) -> bool {
        self.unacknowledged.is_empty()
    }

    /// What goes out at `now`.
    pub fn due(&mut self, now: u32) -> Vec<Outgoing> {
        let resent = self.unacknowledged.values_mut().filter(|(_, due)| *due <= now);
        let resent = resent.map(|(outgoing, due)| {
            *due = now + 150;
            outgoing.clone()
        });
        resent.chain(self.once.drain(..)).collect()
    }

    pub fn receive(&mut self, incoming: Outgoing) {
        let Outgoing { channel, sequence, .. } = incoming;
        let (inbox, delivered) =
            (&mut self.inboxes[usize::from(channel)], &mut self.delivered[usize::from(channel)]);
        let blocks_ahead =
            (sequence / 4096 + if sequence < inbox.last { 16 } else { 0 }) - inbox.last / 4096;
        match incoming.kind {
            Kind::Acknowledge => drop(self.unacknowledged.remove(&(channel, sequence))),
            Kind::Unsequenced(group) if group.wrapping_sub(self.run) < 32768 => {
                if group - group % 1024 != self.run {
                    (self.run, self.groups) = (group - group % 1024, HashSet::new());
                }
                delivered.extend(self.groups.insert(group).then_some(incoming.bytes));
            }
            Kind::Unreliable(count) if blocks_ahead < 7 => {
                inbox.queue(sequence, count, incoming.bytes);
            }
            Kind::Unsequenced(_) | Kind::Unreliable(_) => {}
            Kind::Reliable | Kind::Fragment(_) => {
                self.once.push(Outgoing {
                    channel,
                    sequence,
                    kind: Kind::Acknowledge,
                    bytes: Vec::new(),
                });
                if blocks_ahead < 7 && sequence != inbox.last {
                    inbox.reliable.insert(sequence, incoming);
                }
            }
        }
        inbox.dispatch(delivered);
    }
}

impl Inbox {
    fn queue(&mut self, sequence: u16, count: u16, bytes: Vec<u8>) {
        let place = |sequence: u16, count| (sequence.wrapping_sub(self.last), count);
        let places: Vec<_> =
            self.unreliable.iter().map(|it| it.as_ref().map(|it| place(it.0, it.1))).collect();
        let own = place(sequence, count);
        if own > (0, self.last_count) && !places.contains(&Some(own)) {
            let before = places.iter().rposition(|other| other.is_some_and(|other| other < own));
            self.unreliable
                .insert(before.map_or(0, |index| index + 1), Some((sequence, count, bytes)));
        }
    }

    fn dispatch(&mut self, delivered: &mut Vec<Vec<u8>>) {
        while let Some(next) = self.reliable.get(&self.last.wrapping_add(1)) {
            let count =
                if let Kind::Fragment(fragment) = next.kind { fragment.count as u16 } else { 1 };
            let sequences: Vec<_> = (1..=count).map(|step| self.last.wrapping_add(step)).collect();
            if !sequences.iter().all(|sequence| self.reliable.contains_key(sequence)) {
                break;
            }
            delivered.push(
                sequences.iter().flat_map(|it| self.reliable.remove(it).unwrap().bytes).collect(),
            );
            (self.last, self.last_count) = (self.last.wrapping_add(count), 0);
        }
        for entry in &mut self.unreliable {
            entry.take_if(|(sequence, ..)| sequence.wrapping_sub(self.last).cast_signed() < 0);
        }
        self.unreliable.dedup();
        while matches!(self.unreliable.first(), Some(Some((sequence, ..))) if *sequence == self.last)
        {
            let (_, count, bytes) = self.unreliable.remove(0).unwrap();
            self.last_count = count;
            delivered.push(bytes);
        }
    }
}
