//! The server's end.

mod claims;
mod clock;
mod door;
mod event;
mod field;
mod hearing;
mod leaving;
mod loading;
mod seat;
mod sending;
mod settings;

use std::{collections::VecDeque, time::Duration};

use clock::Clock;
use door::Stranger;
pub use event::{Departure, HostEvent, HostOutput, Misstep, Phase, Presence, Refusal};
use rift_enet::{Cipher, endpoint::ConnectionId};
use rift_wire::{Build, Channel, ClientId, Sender};
use rustc_hash::FxHashMap;
use seat::Seat;
pub use settings::{HostSettings, Rate};

use super::{
    Lineup, LineupError,
    conduct::Conduct,
    outbox::{Outbox, Written},
};
use crate::{Winner, server::Server};

/// The server's end of one match: it takes each connection from `Register` into play and out again.
///
/// The transport calls [`connected`](Self::connected), [`receive`](Self::receive) and
/// [`disconnected`](Self::disconnected), and carries out [`poll_output`](Self::poll_output);
/// [`HostLink`](super::HostLink) does all that. The game reads [`poll_event`](Self::poll_event) and
/// changes the [`field`](Self::field). Times count from any origin. See the [module](super) for an
/// example.
#[derive(Debug)]
pub struct Host {
    build: Build,
    conduct: Conduct,
    cipher: Cipher,
    lineup: Lineup,
    settings: HostSettings,
    server: Server,

    now: Duration,
    phase: Phase,
    /// When the phase stops waiting.
    deadline: Option<Duration>,
    clock: Clock,
    winner: Winner,

    /// By client id.
    seats: Vec<Seat>,
    seated: FxHashMap<ConnectionId, ClientId>,
    /// The oldest first.
    strangers: VecDeque<Stranger>,

    /// An entry without a payload closes its connection.
    outbox: Outbox<(ConnectionId, Option<Written>)>,
    events: VecDeque<HostEvent>,
}

impl Host {
    /// What a real server gives as its reason for closing a connection. Old clients offer to
    /// connect again only if it is zero.
    pub const CLOSE_REASON: u32 = 4;

    /// A host for `lineup`, on the build of `server`, which may hold the field already.
    ///
    /// # Errors
    /// If the lineup contradicts itself, or does not fit the build.
    pub fn new(server: Server, cipher: Cipher, lineup: Lineup) -> Result<Self, LineupError> {
        let build = server.build();
        lineup.check(build)?;
        let seat = |(client, player)| {
            let side = lineup.player(ClientId(client)).map(|player| player.seat.side);
            Seat::new(ClientId(client), player, side)
        };
        Ok(Self {
            build,
            conduct: Conduct::of(build),
            cipher,
            seats: (0..).zip(lineup.accounts()).map(seat).collect(),
            lineup,
            settings: HostSettings::default(),
            server,
            now: Duration::ZERO,
            phase: Phase::Loading,
            deadline: None,
            clock: Clock::default(),
            winner: Winner::default(),
            seated: FxHashMap::default(),
            strangers: VecDeque::new(),
            outbox: Outbox::new(Sender::Server),
            events: VecDeque::new(),
        })
    }

    /// Its waits and limits. A change holds for the waits that begin after it.
    pub fn settings_mut(&mut self) -> &mut HostSettings {
        &mut self.settings
    }

    /// The clients' build.
    #[must_use]
    pub fn build(&self) -> Build {
        self.build
    }

    /// The seats.
    #[must_use]
    pub fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    /// How far the match has got.
    #[must_use]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Every seat's client id, spectators' included.
    pub fn clients(&self) -> impl Iterator<Item = ClientId> + use<> {
        (0..).take(self.seats.len()).map(ClientId)
    }

    /// How far a client has got.
    #[must_use]
    pub fn presence(&self, client: ClientId) -> Presence {
        self.seats.get(client.0 as usize).map_or(Presence::Away, Seat::presence)
    }

    /// The connection that has a client's seat.
    #[must_use]
    pub fn connection(&self, client: ClientId) -> Option<ConnectionId> {
        Some(self.seats.get(client.0 as usize)?.visit.as_ref()?.connection)
    }

    /// Notes a new connection. If the id is in use, the earlier connection counts as lost.
    pub fn connected(&mut self, now: Duration, connection: ConnectionId) {
        self.disconnected(now, connection);
        self.open_door(connection);
    }

    /// Takes a deciphered payload. One from a connection that is not open is ignored.
    pub fn receive(
        &mut self,
        now: Duration,
        connection: ConnectionId,
        channel: Channel,
        payload: &[u8],
    ) {
        self.pass_time(now);
        if let Some(&client) = self.seated.get(&connection) {
            self.hear(client, channel, payload);
        } else if let Some(at) = self.strangers.iter().position(|it| it.connection == connection) {
            self.hear_stranger(at, channel, payload);
        }
    }

    /// Notes that a connection is gone.
    pub fn disconnected(&mut self, now: Duration, connection: ConnectionId) {
        self.pass_time(now);
        self.strangers.retain(|stranger| stranger.connection != connection);
        if let Some(&client) = self.seated.get(&connection) {
            self.unseat(client, Departure::Lost);
        }
    }

    /// Does what has come due. Call it at least ten times a second.
    pub fn advance(&mut self, now: Duration) {
        self.pass_time(now);
        self.drop_late_strangers();
        self.move_joins_on();
        self.sync_clocks();
        self.tick_field();
        self.move_ending_on();
    }

    /// The next thing that the game should know.
    pub fn poll_event(&mut self) -> Option<HostEvent> {
        self.events.pop_front()
    }

    /// The next thing that the transport should do.
    pub fn poll_output(&mut self) -> Option<HostOutput<'_>> {
        Some(match self.outbox.pop()? {
            (connection, Some(written)) => HostOutput::Send(connection, self.outbox.read(&written)),
            (connection, None) => HostOutput::Close(connection),
        })
    }

    pub(super) fn cipher(&self) -> &Cipher {
        &self.cipher
    }

    fn seat(&self, client: ClientId) -> &Seat {
        &self.seats[client.0 as usize]
    }

    fn seat_mut(&mut self, client: ClientId) -> &mut Seat {
        &mut self.seats[client.0 as usize]
    }

    fn reach(&mut self, client: ClientId, presence: Presence) {
        self.seats[client.0 as usize].reach(presence, self.now);
    }

    fn for_each_at(&mut self, presence: Presence, act: impl Fn(&mut Self, ClientId)) {
        for client in self.clients() {
            if self.presence(client) == presence {
                act(self, client);
            }
        }
    }

    fn enter_phase(&mut self, phase: Phase, wait: Option<Duration>) {
        (self.phase, self.deadline) = (phase, wait.map(|wait| self.now.saturating_add(wait)));
    }

    fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| deadline <= self.now)
    }
}
