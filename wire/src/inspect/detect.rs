//! Telling a build from its packets.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::{
    base::{Build, Builds, EXTENDED, Sender},
    codec::{header::BATCHING, input::Scope},
    packet::{Frame, Frames, Packet},
};

/// How many packets are kept of each first byte and length, and how many bytes in all.
const PER_KIND: usize = 3;
const MAX_KEPT: usize = 1 << 20;

/// Real servers add a few bytes to some messages. More than this speaks against a layout.
const USUAL_TRAILING: usize = 8;

/// Whether a packet was batched, its first byte, its extended command and its length.
type Likeness = (bool, u8, [u8; 2], usize);

/// Keeps a bounded, varied sample of a server's packets, and ranks the builds by it.
///
/// A packet counts for a build where it fits a layout exactly, and against it where it does not
/// fit the layout of its command. A command without a layout says nothing.
#[derive(Clone, Debug, Default)]
pub struct Detector {
    samples: HashMap<Likeness, Vec<Vec<u8>>>,
    kept: usize,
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
    /// The body bytes of the packets that fit exactly.
    #[cfg_attr(feature = "serde", serde(skip))]
    matched: usize,
}

impl Fit {
    /// Whether this is more than chance would give: several messages or a long one, and few
    /// packets that do not fit.
    #[must_use]
    pub fn is_telling(&self) -> bool {
        let is_enough = self.matched >= 64 || (self.messages.len() >= 2 && self.exact >= 3);
        is_enough && self.score > 0 && self.failed * 4 <= self.exact
    }
}

impl Detector {
    /// Takes a packet that the server sent on a game channel.
    pub fn add(&mut self, packet: &[u8]) {
        let frames = || Frames::new(packet, Build::NEWEST, Sender::Server);
        if !Frames::is_batch(packet, Build::NEWEST) || frames().any(|frame| frame.is_err()) {
            return self.keep(false, packet);
        }
        // Batches are the same on every build that has them, and so is their entries' header.
        for frame in frames().flatten() {
            let (command, id) =
                (frame.header.command.to_le_bytes(), frame.header.subject.0.to_le_bytes());
            let (first, extended) = if frame.header.is_extended() {
                (EXTENDED, &command[..])
            } else {
                (command[0], &[][..])
            };
            self.keep(true, &[&[first], &id[..], extended, frame.body].concat());
        }
    }

    fn keep(&mut self, batched: bool, packet: &[u8]) {
        let (Some(&first), true) = (packet.first(), self.kept < MAX_KEPT) else { return };
        let extended = match packet {
            [EXTENDED, _, _, _, _, low, high, ..] => [*low, *high],
            _ => [0; 2],
        };
        let kind = self.samples.entry((batched, first, extended, packet.len())).or_default();
        if kind.len() < PER_KIND && !kind.iter().any(|kept| kept == packet) {
            kind.push(packet.to_vec());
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
        for (&(batched, ..), packets) in &self.samples {
            for packet in packets {
                let frame = Frame::alone(packet, build, Sender::Server.into()).ok();
                let frame = frame.filter(|_| !batched || BATCHING.contains(build));
                if frame.is_some_and(|frame| {
                    P::CATALOG.find(build, Sender::Server, frame.header.command).is_none()
                }) {
                    fit.unknown += 1;
                    continue;
                }
                match frame.and_then(|frame| {
                    Some((P::read_frame(&frame, Scope::QUIET).ok()?, frame.body.len()))
                }) {
                    Some((message, len)) if message.trailing().is_empty() => {
                        (fit.exact, fit.score, fit.matched) =
                            (fit.exact + 1, fit.score + 2, fit.matched + len);
                        fit.messages.insert(message.name());
                    }
                    Some((message, _)) => {
                        fit.trailing += 1;
                        fit.score -= i64::from(message.trailing().len() > USUAL_TRAILING) * 2;
                    }
                    None => (fit.failed, fit.score) = (fit.failed + 1, fit.score - 6),
                }
            }
        }
        fit
    }
}
