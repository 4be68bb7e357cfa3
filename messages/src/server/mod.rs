//! The server's side: the game says who can see what, and this says who gets which messages.
//!
//! ```
//! use std::time::Duration;
//!
//! use rift_messages::server::{Deliveries, Server, Unit};
//! use rift_messages::{ClientId, NetId, Packet, Side, SpawnUnit, UnitValues, Vec2, build, value};
//!
//! let names = |sent: Deliveries| sent.iter().map(|it| it.message.name()).collect::<Vec<_>>();
//! let mut server = Server::new(build!("1.0.0.126"));
//! server.join(ClientId(0), Side::Order)?;
//!
//! let wolf = NetId(0x4000_0100);
//! let creation = SpawnUnit { unit: wolf, ..Default::default() };
//! assert_eq!(server.spawn(Unit::new(creation, Side::Chaos)?)?, []);
//!
//! let sent = server.set_side_sight(Side::Order, wolf, true)?;
//! assert_eq!(names(sent), ["SpawnUnit", "EnterSight", "EnterLocalSight"]);
//!
//! server.set_values(wolf, &UnitValues::new().with(value::HEALTH, 400.0))?;
//! server.walk(wolf, &[Vec2::new(0.0, 0.0), Vec2::new(900.0, 0.0)], 300.0)?;
//! assert_eq!(names(server.tick(Duration::from_secs(1))), ["Path", "Replication"]);
//! assert_eq!(server.position(wolf), Some(Vec2::new(300.0, 0.0)));
//! # Ok::<(), rift_messages::server::ServerError>(())
//! ```
//!
//! | To | Call |
//! |---|---|
//! | Seat a client | [`join`](Server::join), [`spectate`](Server::spectate), or [`load`](Server::load) and [`start`](Server::start) |
//! | Lose it, and get it back | [`leave`](Server::leave), and `join` or [`resume`](Server::resume) |
//! | Add and remove objects | [`spawn`](Server::spawn), [`remove`](Server::remove) |
//! | Say who sees what | [`set_side_sight`](Server::set_side_sight), [`set_client_sight`](Server::set_client_sight), [`change_side`](Server::change_side) |
//! | Move a unit | [`walk`](Server::walk), [`stop`](Server::stop), [`dash`](Server::dash), [`place`](Server::place) |
//! | Change it | [`set_values`](Server::set_values), [`kill`](Server::kill), [`respawn`](Server::respawn), [`tell`](Server::tell) |
//! | Send anything else | [`announce`](Server::announce), [`send`](Server::send) |
//! | Let time pass | [`tick`](Server::tick), [`acknowledge`](Server::acknowledge), [`clock_sync`](Server::clock_sync) |
//!
//! A side always sees its own units, and every side sees turrets, props and buildings. A client
//! hears of any other object only once its side has seen it, and no message names one that the
//! client does not hold. A client that joins late, or sees a unit again, is told all that still
//! holds.
//!
//! A call about one unit costs in proportion to the number of clients. Seating a client, and
//! `tick`, go through the units.

mod attached;
mod catch_up;
mod checkpoint;
mod error;
mod field;
mod groups;
mod ids;
mod life;
mod objects;
mod questions;
mod region;
mod regions;
mod rehearsal;
mod restate;
mod route;
mod seat;
mod seating;
mod secrecy;
mod send;
mod tell;
mod tick;
mod tracked;
mod unit;
mod values;
mod walk;

use rift_wire::{Build, ClientId, EncodeError, NetId, Target, Text};

pub use self::{
    error::ServerError,
    life::Life,
    send::Recipients,
    unit::{Unit, UnitState},
};
use self::{field::Field, seat::Seat};
pub use crate::audience::Hearers;
use crate::{Message, ValueError, behaviour::Behaviour, lasting::Record};

/// The most entries of [`Server::dropped`], and of [`Server::dropped_values`].
const MAX_DROPPED: usize = 1024;

/// A message for one client.
#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    /// The client.
    pub to: ClientId,
    /// The message. It encodes on the server's build.
    pub message: Message,
}

/// What to send, in order.
pub type Deliveries = Vec<Delivery>;

/// Keeps track of what each client of one match has been told.
#[derive(Clone, Debug)]
pub struct Server {
    field: Field,
    /// In the order of their clients' ids.
    seats: Vec<Seat>,
    /// The lasting state of the match that a new seat starts with. There is one for each of
    /// [`BOARD_SIDES`](seating::BOARD_SIDES).
    boards: [Record; 4],
    /// The map's turrets that have been given an id.
    turrets: Vec<Text<64>>,
    champions: Vec<(ClientId, NetId)>,
    /// The [fleeting](tracked::Tracked::fleeting) particles that no unit carries, oldest first.
    loose_particles: Vec<NetId>,
    /// The latest sync ids that the server has given to paths, and to values.
    path_sync: u32,
    value_sync: u32,
    dropped: Vec<EncodeError>,
    dropped_values: Vec<ValueError>,
}

impl Server {
    /// A server for a [`Build`], or for a [`Target`]. With a lossy target one game can serve any
    /// build: what that build lacks is left out and listed in [`dropped`](Self::dropped).
    ///
    /// Give the target its map's [`origin`](crate::map::origin), or from 1.0.0.81 each path goes
    /// out as a message of its own.
    pub fn new(target: impl Into<Target>) -> Self {
        let target = target.into();
        Self {
            field: Field::new(target, &Behaviour::of(target.build())),
            seats: Vec::new(),
            boards: Default::default(),
            turrets: Vec::new(),
            champions: Vec::new(),
            loose_particles: Vec::new(),
            path_sync: 0,
            value_sync: 0,
            dropped: Vec::new(),
            dropped_values: Vec::new(),
        }
    }

    /// The build that its messages are for.
    #[must_use]
    pub fn build(&self) -> Build {
        self.field.target.build()
    }

    /// What it was made for.
    pub fn target(&self) -> Target {
        self.field.target
    }

    /// Each kind of thing that a lossy target has left out so far.
    #[must_use]
    pub fn dropped(&self) -> &[EncodeError] {
        &self.dropped
    }

    /// Each kind of replicated value that a lossy target has left out so far.
    #[must_use]
    pub fn dropped_values(&self) -> &[ValueError] {
        &self.dropped_values
    }

    fn seat(&self, client: ClientId) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.client == client)
    }

    fn seat_place(&self, client: ClientId) -> Result<usize, ServerError> {
        let place = self.seats.iter().position(|seat| seat.client == client);
        place.ok_or(ServerError::NoClient(client))
    }

    /// Tells each client what it lacks of an object.
    fn catch_up(&mut self, unit: NetId, sent: &mut Deliveries) {
        for seat in &mut self.seats {
            seat.catch_up(&self.field.units[&unit], &self.field, sent);
        }
    }

    /// The same, as a list of its own.
    fn caught_up(&mut self, unit: NetId) -> Deliveries {
        let mut sent = self.deliveries();
        self.catch_up(unit, &mut sent);
        sent
    }

    /// An empty list with room for what a call about one unit usually sends.
    fn deliveries(&self) -> Deliveries {
        Vec::with_capacity(self.seats.len())
    }
}
