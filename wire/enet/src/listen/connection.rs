//! One connection: which end is the server, and which key fits. Payloads wait until both are known.

use std::{collections::BTreeMap, mem, net::SocketAddr};

use rift_builds::{Channel, Sender};

use super::{
    evidence::{Evidence, Verdict},
    ledger::{Ledger, Opening},
    piece::{Kind, Piece},
    report::{Payload, Stamp, Trouble},
    sighting::{Arrival, Moment, OVERHEAD, Sighting, Whole},
    stream::Stream,
    unsequenced::Groups,
};
use crate::datagram::{Action, Command, HeaderForm};

/// Once this many bytes of payloads wait, the key and the server are decided on the evidence so
/// far.
const PATIENCE: usize = 1 << 20;

// These have the same number on every build.
const REGISTRATION: u8 = Channel::Registration as u8;
const REQUESTS: u8 = Channel::Requests as u8;
const EVENTS: u8 = Channel::Events as u8;
const TRANSIENT: u8 = Channel::Transient as u8;

/// The end that sends, and the channel.
type Lane = (usize, u8);

pub struct Connection {
    form: HeaderForm,
    opening: Opening,
    now: Moment,
    server: Option<usize>,
    saw_start: bool,
    /// Whether each end has sent anything. If a capture has only one direction, the other's packets
    /// are not reported as missing.
    was_heard: [bool; 2],
    /// How many of its datagrams are ENet, and how many are not.
    fitting: u64,
    unfitting: u64,
    streams: BTreeMap<Lane, Stream>,
    groups: [Option<Groups>; 2],
    key: KeyState,
    number: Option<u32>,
    queue: Vec<(Lane, Arrival)>,
    queued_bytes: usize,
    /// Kept empty between uses, for its memory.
    arrivals: Vec<Arrival>,
}

enum KeyState {
    Sought(Evidence),
    /// With the index of the cipher.
    Found(usize),
    /// The connection is passed over.
    Dismissed,
}

impl Connection {
    pub fn new(ends: [SocketAddr; 2], form: HeaderForm, stamp: Stamp) -> Self {
        Self {
            form,
            opening: Opening::new(ends, stamp),
            now: Moment::default(),
            server: None,
            saw_start: false,
            was_heard: [false; 2],
            fitting: 0,
            unfitting: 0,
            streams: BTreeMap::new(),
            groups: [None, None],
            key: KeyState::Sought(Evidence::default()),
            number: None,
            queue: Vec::new(),
            queued_bytes: 0,
            arrivals: Vec::new(),
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.number.is_some()
    }

    /// About how many bytes it holds.
    pub fn held(&self) -> usize {
        self.queued_bytes + self.streams.values().map(Stream::held).sum::<usize>()
    }

    pub fn hear(&mut self, sighting: &Sighting<'_>, ledger: &mut Ledger) {
        if matches!(self.key, KeyState::Dismissed) {
            return;
        }
        self.opening.add(sighting);
        self.was_heard[sighting.end] = true;
        self.now.stamp = sighting.stamp;
        let mut is_damaged = false;
        for command in sighting.commands(self.form) {
            self.now.order += 1;
            match command {
                Ok(command) => self.obey(sighting.end, command, ledger),
                Err(_) => is_damaged = true,
            }
        }
        *if is_damaged { &mut self.unfitting } else { &mut self.fitting } += 1;
        if is_damaged || sighting.is_cut {
            let trouble = if sighting.is_cut { Trouble::Snapped } else { Trouble::BadDatagram };
            self.arrivals.push((self.now, Err(trouble)));
            self.enqueue((sighting.end, Command::CONTROL), ledger);
        }

        let is_full = self.queued_bytes > PATIENCE;
        if is_full {
            self.each_stream(Stream::begin, ledger);
        }
        self.deliver(is_full, ledger);
    }

    /// Stops waiting for what would have come by `now`.
    pub fn expire(&mut self, now: f64, ledger: &mut Ledger) {
        if self.streams.values().any(Stream::is_waiting) {
            self.each_stream(|stream, out| stream.expire(now, out), ledger);
            self.deliver(false, ledger);
        }
    }

    /// Stops waiting for anything, and so holds nothing.
    pub fn give_up(&mut self, ledger: &mut Ledger) {
        self.each_stream(Stream::end, ledger);
        self.deliver(true, ledger);
    }

    fn obey(&mut self, end: usize, command: Command<'_>, ledger: &Ledger) {
        let Command { channel, sequence, action, .. } = command;
        let speaker = match (action, channel) {
            (Action::Acknowledge { .. }, _) => None,
            (Action::Connect { .. }, _) | (_, REQUESTS) => Some(Sender::Client),
            (Action::Verify(_), _) | (_, EVENTS) => Some(Sender::Server),
            _ => None,
        };
        self.server =
            self.server.or(speaker.map(|it| if it == Sender::Server { end } else { 1 - end }));

        let (kind, bytes) = match action {
            Action::Reliable(bytes) => (Kind::Reliable, bytes),
            Action::Fragment(fragment, bytes) => (Kind::Fragment(fragment), bytes),
            Action::Unreliable { count, bytes } => (Kind::Unreliable(count), bytes),
            Action::Unsequenced { group, bytes } => {
                let time = self.now.stamp.time;
                let groups =
                    self.groups[end].get_or_insert_with(|| Groups::starting_with(group, time));
                if groups.admit(group, time) {
                    self.arrivals
                        .push((self.now, Ok(Whole { bytes: bytes.into(), is_first: false })));
                }
                return self.enqueue((end, channel), ledger);
            }
            Action::Acknowledge { sequence, .. } => {
                let lane = (1 - end, channel);
                if self.saw_start && self.was_heard[1 - end] && channel != Command::CONTROL {
                    self.streams.entry(lane).or_insert_with(|| Stream::from_start(channel));
                }
                if let Some(stream) = self.streams.get_mut(&lane) {
                    stream.acknowledge(sequence, self.now);
                }
                return;
            }
            // A handshake that comes after payloads is a late copy, and not the start.
            Action::Connect { .. } | Action::Verify(_) => {
                return self.saw_start |= self.streams.is_empty();
            }
            _ => return,
        };
        let new = if self.saw_start { Stream::from_start } else { Stream::joined_late };
        let stream = self.streams.entry((end, channel)).or_insert_with(|| new(channel));
        stream.hear(
            Piece { moment: self.now, sequence, kind, bytes: bytes.into() },
            &mut self.arrivals,
        );
        self.enqueue((end, channel), ledger);
    }

    fn each_stream(&mut self, act: impl Fn(&mut Stream, &mut Vec<Arrival>), ledger: &Ledger) {
        let mut streams = mem::take(&mut self.streams);
        for (lane, stream) in &mut streams {
            act(stream, &mut self.arrivals);
            self.enqueue(*lane, ledger);
        }
        self.streams = streams;
    }

    /// Moves the latest arrivals to the queue, and weighs the keys against them.
    fn enqueue(&mut self, lane @ (end, channel): Lane, ledger: &Ledger) {
        for arrival in self.arrivals.drain(..) {
            if let (KeyState::Sought(evidence), Ok(whole)) = (&mut self.key, &arrival.1) {
                if !(whole.is_first && channel == REGISTRATION && self.server != Some(end)) {
                    evidence.add(&ledger.ciphers, &whole.bytes);
                } else if evidence.add_registration(&ledger.ciphers, &whole.bytes) {
                    self.server = Some(1 - end);
                }
            }
            self.queued_bytes += OVERHEAD + arrival.1.as_ref().map_or(0, |whole| whole.bytes.len());
            self.queue.push((lane, arrival));
        }
    }

    /// Passes on the queue if nothing is in doubt, or if it `must`.
    fn deliver(&mut self, must: bool, ledger: &mut Ledger) {
        // While one channel waits the others do too. If the capture turns out to have missed a
        // packet, those behind it then still take their true places.
        let is_settled = self.server.is_some() && !self.streams.values().any(Stream::is_waiting);
        if self.queue.is_empty() || !(must || is_settled) {
            return;
        }
        if let KeyState::Sought(evidence) = &self.key {
            match evidence.sure() {
                Some(index) => self.judge(&Verdict::Fits(index), ledger),
                None if must => self.judge(&evidence.verdict(&ledger.has_fitted), ledger),
                None => return,
            }
        }
        if self.is_accepted() && !matches!(self.key, KeyState::Dismissed) {
            self.pass_on(ledger);
        }
        if matches!(self.key, KeyState::Dismissed) {
            self.streams.clear();
        }
        self.queue.clear();
        self.queue.shrink_to(64);
        self.arrivals.shrink_to(64);
        self.queued_bytes = 0;
    }

    fn judge(&mut self, verdict: &Verdict, ledger: &mut Ledger) {
        // Now and then a datagram of some other protocol reads as ENet.
        let is_enet = self.saw_start || (self.fitting > 1 && self.fitting > 2 * self.unfitting);
        let has_payloads = self.queue.iter().any(|(_, (_, whole))| whole.is_ok());
        let ends = || Box::new(self.opening.ends);
        let refusal = match *verdict {
            Verdict::Needless if !has_payloads => return,
            _ if ledger.form.is_some_and(|form| form != self.form) => {
                Trouble::OtherHeader(self.form)
            }
            Verdict::Fits(index) => {
                (self.key, ledger.has_fitted[index]) = (KeyState::Found(index), true);
                return self.accept(ledger);
            }
            Verdict::Needless if is_enet => return self.accept(ledger),
            Verdict::Wrong => Trouble::OtherKey(ends()),
            Verdict::Needless | Verdict::Unproven => Trouble::Unproven(ends()),
        };
        if is_enet || matches!(verdict, Verdict::Fits(_)) {
            ledger.refuse(self.opening.stamp, refusal);
        }
        self.key = KeyState::Dismissed;
    }

    fn accept(&mut self, ledger: &mut Ledger) {
        self.number = self.number.or_else(|| ledger.accept(&self.opening));
        if self.number.is_none() {
            self.key = KeyState::Dismissed;
        }
    }

    fn pass_on(&mut self, ledger: &mut Ledger) {
        // If nothing else has shown the server, it is the end that uses the transient channel,
        // which clients hardly do.
        let transient = self.queue.iter().find(|((_, channel), _)| *channel == TRANSIENT);
        self.server = self.server.or(transient.map(|((end, _), _)| *end));
        let (Some(server), Some(connection)) = (self.server, self.number) else {
            return ledger.heard.push(Err((self.now.stamp, Trouble::NoDirection)));
        };
        self.queue.sort_by_key(|(_, (moment, _))| moment.order);
        for ((end, channel), (Moment { stamp, .. }, whole)) in self.queue.drain(..) {
            let sender = if end == server { Sender::Server } else { Sender::Client };
            let payload = whole.map(|Whole { mut bytes, is_first }| {
                let is_clear = is_first && (channel, sender) == (REGISTRATION, Sender::Client);
                if let (KeyState::Found(index), false) = (&self.key, is_clear) {
                    ledger.ciphers[*index].decipher(&mut bytes);
                }
                Payload { stamp, connection, header: self.form, sender, channel, bytes }
            });
            ledger.heard.push(payload.map_err(|trouble| (stamp, trouble)));
        }
    }
}
