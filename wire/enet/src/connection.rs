//! One connection: which end is the server, and whether the key fits.

use std::collections::BTreeMap;

use super::{
    Heard, MAX_PAYLOAD, Payload, Stamp, Trouble,
    cipher::{Evidence, Key, Verdict},
    enet::{Command, Delivery},
    stream::{Arrival, Stream},
};
use rift_builds::{Build, Channel, Sender};

/// No build asks for more channels than this.
const CHANNELS: u8 = 8;
/// The channel on which a client's first payload is sent in the clear.
const REGISTRATION: u8 = 0;
/// How many bytes may wait for a missing packet, and as many again for a verdict.
const PATIENCE: usize = 2 * MAX_PAYLOAD;
/// A packet that has not been resent after this many milliseconds got through, uncaptured.
const RESENT_WITHIN: f64 = 5000.0;

/// How many connections the key has fitted, and how many it has not.
#[derive(Default)]
pub(super) struct Tally {
    pub deciphered: u32,
    pub refused: u32,
}

/// Its two ends are 0 and 1.
#[derive(Default)]
pub(super) struct Connection {
    pub last: Stamp,
    server: Option<usize>,
    saw_start: bool,
    streams: BTreeMap<(usize, u8), Stream>,
    state: State,
    waiting: Vec<(usize, u8, Arrival)>,
    waiting_bytes: usize,
}

enum State {
    Doubtful(Evidence),
    Ours { reading: usize, number: u32 },
    Foreign,
}

impl Default for State {
    fn default() -> Self {
        Self::Doubtful(Evidence::default())
    }
}

impl Connection {
    pub(super) fn is_ours(&self) -> bool {
        matches!(self.state, State::Ours { .. })
    }

    pub(super) fn hear(
        &mut self,
        stamp: Stamp,
        end: usize,
        command: Command<'_>,
        key: &Key,
        tally: &mut Tally,
        heard: &mut Vec<Heard>,
    ) {
        self.last = stamp;
        match command {
            Command::Connect => (self.server, self.saw_start) = (Some(1 - end), true),
            Command::Verify => (self.server, self.saw_start) = (Some(end), true),
            Command::Data { channel, .. }
                if channel >= CHANNELS || matches!(self.state, State::Foreign) => {}
            Command::Data { channel, sequence, delivery, bytes } => {
                self.server = self.server.or(match Channel::from_number(channel, Build::NEWEST) {
                    Some(Channel::Requests) => Some(1 - end),
                    Some(Channel::Events) => Some(end),
                    _ => None,
                });
                // An unreliable packet repeats the number of the last reliable one.
                let joined_at =
                    sequence.wrapping_add(matches!(delivery, Delivery::Unreliable(_)).into());
                let first = if self.saw_start { 1 } else { joined_at };
                let mut arrivals = Vec::new();
                let stream = self
                    .streams
                    .entry((end, channel))
                    .or_insert_with(|| Stream::new(channel, first));
                stream.hear(stamp, sequence, delivery, bytes, &mut arrivals);
                self.queue(end, channel, arrivals, key);

                // While one channel waits for a packet the others wait too, to keep their order.
                let held: usize = self.streams.values().map(|stream| stream.held).sum();
                let is_full = held.max(self.waiting_bytes) > PATIENCE;
                let gap = self.streams.values().filter_map(Stream::waiting_since).reduce(f64::min);
                if is_full || gap.is_some_and(|since| stamp.time - since > RESENT_WITHIN) {
                    self.give_up(held > PATIENCE, key);
                } else if gap.is_some() {
                    return;
                }
                self.deliver(is_full, key, tally, heard);
            }
        }
    }

    pub(super) fn finish(mut self, key: &Key, tally: &mut Tally, heard: &mut Vec<Heard>) {
        self.give_up(true, key);
        self.deliver(true, key, tally, heard);
    }

    fn give_up(&mut self, for_good: bool, key: &Key) {
        for ((end, channel), mut stream) in std::mem::take(&mut self.streams) {
            let mut arrivals = Vec::new();
            stream.give_up(for_good, &mut arrivals);
            self.queue(end, channel, arrivals, key);
            self.streams.insert((end, channel), stream);
        }
    }

    fn queue(&mut self, end: usize, channel: u8, arrivals: Vec<Arrival>, key: &Key) {
        for arrival in arrivals {
            let bytes = arrival.1.as_deref().unwrap_or_default();
            if let (State::Doubtful(evidence), true) = (&mut self.state, channel != REGISTRATION) {
                evidence.add(key, bytes);
            }
            self.waiting_bytes += bytes.len() + size_of::<Arrival>();
            self.waiting.push((end, channel, arrival));
        }
    }

    /// Passes on what is waiting if the doubts are settled, or must be because `no_more` may wait.
    fn deliver(&mut self, no_more: bool, key: &Key, tally: &mut Tally, heard: &mut Vec<Heard>) {
        let has_game = || {
            self.waiting
                .iter()
                .any(|(_, channel, (_, bytes))| *channel != REGISTRATION && bytes.is_ok())
        };
        if let State::Doubtful(evidence) = &self.state {
            self.state = match evidence.verdict(key, no_more) {
                Verdict::Open => return,
                _ if !has_game() => State::Foreign,
                Verdict::Fits(reading) => {
                    tally.deciphered += 1;
                    State::Ours { reading, number: tally.deciphered }
                }
                Verdict::Wrong => {
                    tally.refused += 1;
                    State::Foreign
                }
            };
        }
        match (&self.state, self.server) {
            (&State::Ours { reading, number }, Some(server)) => {
                self.waiting.sort_by_key(|(.., (stamp, _))| stamp.frame);
                for (end, channel, (stamp, arrived)) in self.waiting.drain(..) {
                    let sender = if end == server { Sender::Server } else { Sender::Client };
                    heard.push(arrived.map_err(|trouble| (stamp, trouble)).map(|mut bytes| {
                        if (channel, sender) != (REGISTRATION, Sender::Client) {
                            key.decipher(reading, &mut bytes);
                        }
                        Payload { stamp, connection: number, sender, channel, bytes }
                    }));
                }
            }
            (State::Ours { .. }, None) if !no_more => return,
            (State::Ours { .. }, None) => heard.push(Err((self.last, Trouble::NoDirection))),
            _ => self.streams.clear(),
        }
        self.waiting.clear();
        self.waiting_bytes = 0;
    }
}
