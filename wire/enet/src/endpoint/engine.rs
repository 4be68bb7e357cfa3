//! One connection's `rusty_enet` host, which does all the sending: numbers, fragments, windows,
//! acknowledgements, resends and pings.
//!
//! It is ENet 1.3, transpiled from C, and it never sees a peer's bytes: each command that it reads
//! is written here. Payloads that come in go to the inbox instead, and the host is only asked to
//! acknowledge them. Its own receiving would hand out uninitialised memory for fragments that
//! overlap, and keeps any number of empty payloads.

use std::{
    convert::Infallible,
    fmt,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use rusty_enet::{Host, HostSettings, MTU_MAX, Packet, PacketReceived, Peer, PeerID, PeerState};

use super::{
    datagrams::Datagrams,
    habits::{GREATEST_UNIT, LEAST_UNIT},
    terms::{THROTTLE, bandwidth_for},
};
use crate::datagram::{Action, Command, HeaderForm, Throttle};

/// The first word of a 1.3 header: the flag for a time, and the peer id of one who connects.
const TIMED: u16 = 0x8000;
const UNASSIGNED: u16 = 0x0fff;
/// The length of that header with its time.
const HEADER_LEN: u16 = 4;
/// The codes of the commands that are picked out of what the host writes, or that only 1.3 has in
/// this form.
const ACKNOWLEDGE: u8 = 1;
const CONNECT: u8 = 0x82;
const VERIFY: u8 = 0x83;
const ACKNOWLEDGE_LEN: usize = 8;

/// The host always has the most channels of any build. If a verify lowered the count, it would free
/// them with the wrong size.
const CHANNELS: u8 = 8;
/// The host never sees incoming payloads, so it would refuse to acknowledge their numbers on a real
/// channel. It is therefore pinged on the channel with this bit added, which it does not check, and
/// the bit is cleared in the acknowledgement that it writes.
const ALIAS: u8 = 0x80;
/// No command from this channel up can be acknowledged, except on the control channel.
pub(super) const CHANNEL_LIMIT: u8 = Command::CONTROL - ALIAS;

/// What the host has for a socket.
#[derive(Default)]
struct Pipe {
    /// The datagram that it reads next, if this is not empty.
    unread: Vec<u8>,
    written: Datagrams<()>,
}

impl rusty_enet::Socket for Pipe {
    type Address = ();
    type Error = Infallible;

    fn send(&mut self, (): (), datagram: &[u8]) -> Result<usize, Infallible> {
        self.written.push((), |out| out.extend_from_slice(datagram));
        Ok(datagram.len())
    }

    fn receive(
        &mut self,
        buffer: &mut [u8; MTU_MAX],
    ) -> Result<Option<((), PacketReceived)>, Infallible> {
        let len @ 1.. = self.unread.len() else { return Ok(None) };
        buffer[..len].copy_from_slice(&self.unread);
        self.unread.clear();
        Ok(Some(((), PacketReceived::Complete(len))))
    }
}

/// What the host wants in a datagram.
pub(super) enum Written<'a> {
    /// Its connect or verify, which 1.2.5 spells otherwise.
    Greeting,
    /// Commands that the two versions share.
    Commands(&'a [u8]),
}

pub(super) struct Engine {
    host: Host<Pipe>,
    /// The time for the host's next call. It reads as zero from the second reading on. The host
    /// takes a second reading only to share out bandwidth, so that never happens, as in the game.
    clock: Arc<AtomicU64>,
    /// When the engine was made, and the milliseconds since. Those start at 1, as 0 means "never".
    born: Duration,
    age: u64,
    /// The age at which the host last ran, or `None` if it has been given work since. Running it
    /// again at the same age would do nothing.
    rested: Option<u64>,
    /// The first word of each header that the host is given, without the flag for a time.
    address: u16,
    /// The time of the peer's datagram that is being passed on.
    sent_time: u16,
    /// The host's own token for its connect, which the verify has to repeat.
    connect_id: [u8; 4],
    /// The time of its latest connect or verify.
    pub greeted: u16,
}

impl Engine {
    fn new(now: Duration) -> Self {
        let clock = Arc::new(AtomicU64::new(0));
        let reading = Arc::clone(&clock);
        let settings = HostSettings {
            peer_limit: 1,
            time: Box::new(move || {
                // The engine is borrowed while its host runs, so this needs no atomic swap.
                let millis = reading.load(Relaxed);
                reading.store(0, Relaxed);
                Duration::from_millis(millis)
            }),
            seed: Some(0),
            ..HostSettings::default()
        };
        let mut host = Host::new(Pipe::default(), settings).expect("the settings are valid");
        host.set_mtu(GREATEST_UNIT).expect("the unit is valid");
        // A payload's length is checked before it gets here.
        host.set_maximum_packet_size(usize::MAX).expect("the size is not zero");
        Self {
            host,
            clock,
            born: now,
            age: 1,
            rested: None,
            address: 0,
            sent_time: 0,
            connect_id: [0; 4],
            greeted: 0,
        }
    }

    /// A client's, which sends a connect until it is [verified](Self::verified).
    pub(super) fn connect(now: Duration) -> Self {
        let mut engine = Self::new(now);
        engine.host.connect((), CHANNELS.into(), 0).expect("the host's one peer is free");
        engine
    }

    /// A server's, which sends a verify until that is acknowledged.
    pub(super) fn accept(now: Duration) -> Self {
        let mut engine = Self::new(now);
        engine.address = UNASSIGNED;
        // ENet 1.3 has two session bits in each header, and a host picks the number after the one
        // in the connect. After 3 comes 0, so the headers that it is given need no such bits.
        engine.greet(CONNECT, 3, &[0; 8]);
        engine.address = 0;
        engine
    }

    /// Tells a client's host that the server has agreed.
    pub(super) fn verified(&mut self) {
        let connect_id = self.connect_id;
        self.greet(VERIFY, 0, &connect_id);
    }

    /// Gives the host a made-up connect or verify with the widest terms, which it is sure to
    /// accept. The agreed terms are set afterwards.
    fn greet(&mut self, code: u8, session: u8, end: &[u8]) {
        let Throttle { interval, rise, fall } = THROTTLE;
        let terms = [GREATEST_UNIT.into(), u32::MAX, CHANNELS.into(), 0, 0, interval, rise, fall];
        let out = self.unread();
        // Without its flag, so that the host does not acknowledge it.
        out.extend([code & 0x0f, Command::CONTROL, 0, 1, 0, 0, session, session]);
        out.extend(terms.map(u32::to_be_bytes).as_flattened());
        out.extend(end);
        self.run();
    }

    /// Keeps datagrams within `unit` once they have a header of `header_len` bytes.
    pub(super) fn set_unit(&mut self, unit: u16, header_len: u16) {
        let unit = (unit + HEADER_LEN - header_len).clamp(LEAST_UNIT, GREATEST_UNIT);
        self.peer().set_mtu(unit).expect("the unit is valid");
    }

    /// Sets the window of an open connection. Its throttle is kept from falling, which would throw
    /// away unreliable payloads whenever a round trip took longer than the last.
    pub(super) fn set_window(&mut self, window: u32) {
        self.tell(Command::CONTROL, None, Action::Bandwidth(bandwidth_for(window)));
        self.tell(Command::CONTROL, None, Action::Throttle(Throttle { fall: 0, ..THROTTLE }));
    }

    /// Has the host give up on a command once it has waited `patience` for it.
    pub(super) fn set_patience(&mut self, patience: Duration) {
        // The host takes a span of a day for a negative one.
        const LONGEST: u32 = 6 * 60 * 60 * 1000;
        let millis = u32::try_from(patience.as_millis()).unwrap_or(LONGEST).clamp(1, LONGEST);
        self.peer().set_timeout(u32::MAX, millis, millis);
    }

    #[inline]
    pub(super) fn set_time(&mut self, now: Duration) {
        let age = now.saturating_sub(self.born).as_millis();
        self.age = u64::try_from(age + 1).unwrap_or(u64::MAX);
    }

    /// Starts on a datagram of the peer's, whose acknowledgements will repeat `sent_time`.
    pub(super) fn set_sent_time(&mut self, sent_time: u16) {
        self.sent_time = sent_time;
    }

    /// Passes on the peer's acknowledgement, for the next [`run`](Self::run).
    #[inline]
    pub(super) fn acknowledged(&mut self, channel: u8, sequence: u16, sent_time: u16) {
        self.tell(channel, None, Action::Acknowledge { sequence, sent_time });
    }

    /// Has the next [`run`](Self::run) acknowledge a command of the peer's.
    #[inline]
    pub(super) fn acknowledge(&mut self, channel: u8, sequence: u16) {
        self.tell(channel | ALIAS, Some(sequence), Action::Ping);
    }

    /// Gives the host a command that the two versions share. With a number, it is reliable.
    #[inline(always)]
    fn tell(&mut self, channel: u8, sequence: Option<u16>, action: Action<'_>) {
        let (is_reliable, sequence) = (sequence.is_some(), sequence.unwrap_or(0));
        let command = Command { channel, sequence, is_reliable, is_unsequenced: false, action };
        command.write(HeaderForm::Stock, self.unread()).expect("it has no id or payload");
    }

    /// The datagram that the host reads next, with a header and with room for one more command.
    #[inline]
    fn unread(&mut self) -> &mut Vec<u8> {
        const LONGEST_COMMAND: usize = 48;
        if self.host.socket().unread.len() + LONGEST_COMMAND > MTU_MAX {
            self.run();
        }
        self.rested = None;
        let out = &mut self.host.socket_mut().unread;
        if out.is_empty() {
            out.extend([self.address | TIMED, self.sent_time].map(u16::to_be_bytes).as_flattened());
        }
        out
    }

    /// Lets the host read, check its timers and write. Its events are dropped, since the state of
    /// its one peer tells the same.
    #[inline]
    pub(super) fn run(&mut self) {
        if self.rested.replace(self.age) == Some(self.age) {
            return;
        }
        loop {
            self.clock.store(self.age, Relaxed);
            if let Ok(None) = self.host.service() {
                break;
            }
        }
    }

    pub(super) fn send(&mut self, channel: u8, packet: &Packet) {
        let sent = self.peer().send(channel, packet);
        debug_assert!(sent.is_ok(), "an open connection takes any payload: {sent:?}");
    }

    pub(super) fn ping(&mut self) {
        self.peer().ping();
    }

    /// Drops all that is queued, and sends a disconnect until it is acknowledged.
    pub(super) fn disconnect(&mut self, reason: u32) {
        self.clock.store(self.age, Relaxed);
        self.peer().disconnect(reason);
    }

    /// Drops all that is queued, and sends one disconnect.
    pub(super) fn abort(&mut self, reason: u32) {
        self.clock.store(self.age, Relaxed);
        self.peer().disconnect_now(reason);
    }

    /// The next datagram that the host has written, and its time if it has one.
    #[inline]
    pub(super) fn take_written(&mut self) -> Option<(Option<u16>, Written<'_>)> {
        let ((), mut rest) = self.host.socket_mut().written.pop()?;
        let mut word = || {
            Some(u16::from_be_bytes([*rest.split_off_first_mut()?, *rest.split_off_first_mut()?]))
        };
        let time = if word()? & TIMED == 0 { None } else { word() };
        match *rest.first()? {
            CONNECT => self.connect_id = *rest[..rest.len() - 4].last_chunk()?,
            VERIFY => {}
            _ => {
                // Acknowledgements come before any other command.
                let commands = rest.chunks_exact_mut(ACKNOWLEDGE_LEN);
                commands
                    .take_while(|command| command[0] == ACKNOWLEDGE)
                    .filter(|command| command[1] != Command::CONTROL)
                    .for_each(|command| command[1] &= !ALIAS);
                return Some((time, Written::Commands(rest)));
            }
        }
        self.greeted = time?;
        Some((time, Written::Greeting))
    }

    pub(super) fn is_open(&self) -> bool {
        self.host.peer(PeerID(0)).state() == PeerState::Connected
    }

    /// Whether the host has given up, or its disconnect has been acknowledged.
    #[inline]
    pub(super) fn is_over(&self) -> bool {
        self.host.peer(PeerID(0)).state() == PeerState::Disconnected
    }

    pub(super) fn round_trip(&self) -> Duration {
        self.host.peer(PeerID(0)).round_trip_time()
    }

    fn peer(&mut self) -> &mut Peer<Pipe> {
        self.rested = None;
        self.host.peer_mut(PeerID(0))
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("age", &self.age).finish_non_exhaustive()
    }
}
