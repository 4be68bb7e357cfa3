//! Telling a build from its packets.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::{
    base::{Build, Builds, Channel, EXTENDED, Family, Route, Sender},
    codec::header::BATCHING,
    packet::{Frame, Frames, Packet},
};

/// Of one command and length, the first `ALIKE` different packets are kept. After those, up to
/// `PER_LENGTH`, a packet is kept only if its body starts with a new byte, as another event's does.
const ALIKE: usize = 3;
const PER_LENGTH: usize = 16;
/// Where a body's first byte is: after the short header, and after the long ones.
const OPENINGS: [usize; 2] = [5, 8];
/// How many packets of one command are kept, of all lengths.
const PER_COMMAND: usize = 64;
/// How many bytes are kept in all.
const MAX_KEPT: usize = 1 << 20;

/// So many bytes of bodies that fit exactly are more than chance, and so are so many packets if they
/// are of several messages.
const TELLING_BYTES: usize = 64;
const TELLING_PACKETS: usize = 3;

/// Real servers add a few bytes to some messages. More than this speaks against a layout.
const USUAL_TRAILING: usize = 8;

/// What a packet adds to a build's score.
const EXACT: i64 = 2;
const OVERLONG: i64 = -2;
const FAILED: i64 = -6;

/// What packets of one command have in common, whatever the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Kind {
    sender: Sender,
    /// The channel's number. One stands for all the game channels, which read alike.
    channel: u8,
    is_batched: bool,
    first_byte: u8,
    extended_command: [u8; 2],
}

/// Keeps a bounded, varied sample of a match's packets, and ranks the builds by it.
///
/// A packet counts for a build where it fits a layout exactly, and against it where it does not
/// fit the layout of its command. A command without a layout says nothing, so a set that has only
/// some of the messages serves too. Nor does a value without a name, which real traffic has on its
/// own build.
#[derive(Clone, Debug, Default)]
pub struct Detector {
    samples: FxHashMap<Kind, Vec<Vec<u8>>>,
    kept: usize,
    /// Room to write a batch's entry as it would be sent alone.
    entry: Vec<u8>,
}

/// How well some builds fit, all equally.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Fit {
    /// The builds.
    pub builds: Builds,
    /// Higher is better.
    pub score: i64,
    /// How many sampled packets fit a layout exactly.
    pub exact: usize,
    /// How many fit with bytes left over.
    pub trailing: usize,
    /// How many do not fit.
    pub failed: usize,
    /// How many have no layout.
    pub unknown: usize,
    /// The messages that fit exactly.
    pub messages: BTreeSet<&'static str>,
    /// How many packets fit exactly a layout that would not take a byte more, and the bytes of their
    /// bodies. Counting stops at `TELLING_BYTES`.
    #[cfg_attr(feature = "serde", serde(skip))]
    tight: (usize, usize),
}

impl Fit {
    /// Whether this is more than chance would give: several messages or a long one, and few
    /// packets that do not fit.
    #[must_use]
    pub fn is_telling(&self) -> bool {
        let (packets, bytes) = self.tight;
        let is_enough =
            bytes >= TELLING_BYTES || (self.messages.len() >= 2 && packets >= TELLING_PACKETS);
        is_enough && self.score > 0 && self.failed * 4 <= self.exact
    }
}

impl Detector {
    /// Takes a packet that the server sent on a game channel.
    pub fn add(&mut self, packet: &[u8]) {
        self.add_from(packet, Sender::Server, Channel::Events.number(Build::NEWEST));
    }

    /// Takes a packet from either end. `channel` is the transport's number, since what that stands
    /// for depends on the build.
    pub fn add_from(&mut self, packet: &[u8], sender: Sender, channel: u8) {
        let is_game = Channel::from_number(channel, Build::NEWEST)
            .is_some_and(|channel| channel.family(Build::NEWEST) == Family::Game);
        let channel = if is_game { Channel::Events.number(Build::NEWEST) } else { channel };
        let frames = || Frames::new(packet, Build::NEWEST, sender);
        let is_batch = is_game && Frames::is_batch(packet, Build::NEWEST);
        if !is_batch || frames().any(|frame| frame.is_err()) {
            return self.keep(packet, sender, channel, false);
        }
        // Batches are the same on every build that has them, and so is their entries' header.
        let mut entry = std::mem::take(&mut self.entry);
        for Frame { header, body, .. } in frames().flatten() {
            let (command, id) = (header.command.to_le_bytes(), header.subject.0.to_le_bytes());
            let (first, extended) =
                if header.is_extended() { (EXTENDED, &command[..]) } else { (command[0], &[][..]) };
            entry.clear();
            [&[first], &id[..], extended, body].iter().for_each(|it| entry.extend_from_slice(it));
            self.keep(&entry, sender, channel, true);
        }
        self.entry = entry;
    }

    fn keep(&mut self, packet: &[u8], sender: Sender, channel: u8, is_batched: bool) {
        let (Some(&first_byte), true) = (packet.first(), self.kept < MAX_KEPT) else { return };
        let extended_command = match packet {
            [EXTENDED, _, _, _, _, low, high, ..] => [*low, *high],
            _ => [0; 2],
        };
        let kind = Kind { sender, channel, is_batched, first_byte, extended_command };
        let kept = self.samples.entry(kind).or_default();
        let as_long = || kept.iter().filter(|other| other.len() == packet.len());
        let opening = |packet: &[u8]| OPENINGS.map(|at| packet.get(at).copied());
        let is_new = || match as_long().count() {
            ..ALIKE => as_long().all(|other| other != packet),
            ALIKE..PER_LENGTH => as_long().all(|other| opening(other) != opening(packet)),
            _ => false,
        };
        if kept.len() < PER_COMMAND && is_new() {
            kept.push(packet.to_vec());
            self.kept += packet.len() + size_of::<Vec<u8>>();
        }
    }

    /// Every known build, in groups that fit equally well, best first. A group's counts are those
    /// of its oldest build.
    #[must_use]
    pub fn rank<P: Packet>(&self) -> Vec<Fit> {
        let mut by_score = BTreeMap::<i64, Fit>::new();
        for build in Build::all() {
            let fit = self.fit::<P>(build);
            let group = by_score.entry(fit.score).or_insert(fit);
            group.builds = group.builds.union(Builds::only(build));
        }
        by_score.into_values().rev().collect()
    }

    fn fit<P: Packet>(&self, build: Build) -> Fit {
        let mut fit = Fit::default();
        for (kind, packets) in &self.samples {
            let channel = Channel::from_number(kind.channel, build);
            let route = channel.map(|channel| Route::new(kind.sender, channel));
            let route = route.filter(|_| !kind.is_batched || BATCHING.contains(build));
            // Each packet of a command is read into the memory of the one before.
            let (mut message, mut last_named) = (P::default(), "");
            for packet in packets {
                let frame = route.and_then(|route| Frame::alone(packet, build, route).ok());
                let Some(frame) = &frame else {
                    (fit.failed, fit.score) = (fit.failed + 1, fit.score + FAILED);
                    continue;
                };
                let Some(schema) = P::CATALOG.under(build, kind.sender, frame.header.key()) else {
                    fit.unknown += 1;
                    continue;
                };
                match left_over(&mut message, frame) {
                    None => (fit.failed, fit.score) = (fit.failed + 1, fit.score + FAILED),
                    Some(0) => {
                        (fit.exact, fit.score) = (fit.exact + 1, fit.score + EXACT);
                        if std::mem::replace(&mut last_named, schema.name()) != schema.name() {
                            fit.messages.insert(schema.name());
                        }
                        if fit.tight.1 < TELLING_BYTES && !takes_more(&mut message, frame) {
                            fit.tight = (fit.tight.0 + 1, fit.tight.1 + frame.body.len());
                        }
                    }
                    Some(len) => {
                        fit.trailing += 1;
                        fit.score += if len > USUAL_TRAILING { OVERLONG } else { 0 };
                    }
                }
            }
        }
        fit
    }
}

/// Reads `frame` into `message`, and says how many bytes followed its last field, if it fits.
fn left_over<P: Packet>(message: &mut P, frame: &Frame<'_>) -> Option<usize> {
    // At a depth above 0, no time is spent on finding the place of an error.
    message.reread(frame, 1).ok().map(|()| message.trailing().len())
}

/// Whether the layout would also take one more byte, as one does that ends in open text or bytes.
fn takes_more<P: Packet>(message: &mut P, frame: &Frame<'_>) -> bool {
    let body = &[frame.body, &[1]].concat();
    left_over(message, &Frame { body, ..*frame }) == Some(0)
}
