//! The server's side: the game says who can see what, and this says who gets which messages.
//!
//! ```
//! use rift_messages::server::{Server, Unit};
//! use rift_messages::{ClientId, NetId, Packet, Side, SpawnUnit, build};
//!
//! let mut server = Server::new(build!("1.0.0.126"));
//! server.join(ClientId(0), Side::Order)?;
//!
//! let ward = NetId(0x4000_0100);
//! let creation = SpawnUnit { unit: ward, ward: true, ..Default::default() };
//! assert_eq!(server.spawn(Unit::new(creation, Side::Chaos)?)?, []);
//!
//! let sent = server.set_side_sight(Side::Order, ward, true)?;
//! let names: Vec<_> = sent.iter().map(|delivery| delivery.message.name()).collect();
//! assert_eq!(names, ["SpawnUnit", "EnterSight", "EnterLocalSight"]);
//! # Ok::<(), rift_messages::server::ServerError>(())
//! ```
//!
//! A side always sees its own units, and every side sees turrets, props and buildings. A client
//! hears of any other unit only once its side has seen it, and no message names a unit that the
//! client does not hold. Each call costs in proportion to the number of clients, except
//! [`join`](Server::join), which goes through the units.

mod life;
mod rehearsal;
mod seat;
mod secrecy;
mod tell;
mod unit;

use std::collections::BTreeMap;

use rift_wire::{Build, ClientId, DecodeError, EncodeError, NetId, Packet, Target, Text};
use rustc_hash::{FxHashMap, FxHashSet};
use seat::Seat;
use unit::Tracked;
pub use unit::{Unit, UnitState};

pub use crate::audience::Hearers;
use crate::{
    ChampionRemoved, Death, Message, Side, TeamChanged, UnitDied, behaviour::Behaviour,
    client::Finding,
};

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

/// A call that would have broken a client. No unit or client has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum ServerError {
    #[error("there is no unit {0}")]
    NoUnit(NetId),
    #[error("client {0} has not joined")]
    NoClient(ClientId),
    #[error("the id {0} is zero or has been used in this match")]
    IdUsed(NetId),
    #[error("client {0} already has a champion")]
    SeatTaken(ClientId),
    #[error("client {0} and its champion must be on one side")]
    WrongSide(ClientId),
    #[error("{0} does not create a unit that the server can keep")]
    NotCreation(&'static str),
    #[error("{0} is not about a unit's state; the server has a method for it, or leaves it to you")]
    NotState(&'static str),
    #[error("unit {0} walks, so its view needs a movement")]
    NoMovement(NetId),
    #[error("the sync id of unit {0} would go backwards")]
    StaleMovement(NetId),
    #[error(
        "the death of unit {0} needs a killer, or clients ignore it; name the unit itself if there is none"
    )]
    NoKiller(NetId),
    #[error("the turret of {0} has been spawned under another id")]
    TurretTaken(NetId),
    #[error("clients would put minion {0} on the side of its spawn point, which is another")]
    WrongSpawnPoint(NetId),
    #[error("{0}")]
    Finding(Box<Finding>),
    #[error(transparent)]
    Encode(#[from] EncodeError),
    #[error("a client could not read it: {0}")]
    Decode(#[from] DecodeError),
}

/// Keeps track of what each client of one match has been told.
#[derive(Clone, Debug)]
pub struct Server {
    target: Target,
    rules: Behaviour,
    seats: BTreeMap<ClientId, Seat>,
    units: FxHashMap<NetId, Tracked>,
    used_ids: FxHashSet<NetId>,
    /// The map's turrets that have been given an id.
    turrets: FxHashSet<Text<64>>,
    /// Each client's champion, which outlasts a connection.
    champions: FxHashMap<ClientId, NetId>,
    dropped: Vec<EncodeError>,
}

#[expect(clippy::missing_errors_doc, reason = "`ServerError` lists them")]
impl Server {
    /// A server for a [`Build`], or for a [`Target`]. With a lossy target one game can serve any
    /// build: what that build lacks is left out and listed in [`dropped`](Self::dropped).
    pub fn new(target: impl Into<Target>) -> Self {
        let (target, (seats, units, used_ids, turrets, champions, dropped)) =
            (target.into(), <_>::default());
        Self {
            target,
            rules: Behaviour::of(target.build()),
            seats,
            units,
            used_ids,
            turrets,
            champions,
            dropped,
        }
    }

    /// The build that its messages are for.
    #[must_use]
    pub fn build(&self) -> Build {
        self.target.build()
    }

    /// Each kind of thing that a lossy target has left out so far.
    #[must_use]
    pub fn dropped(&self) -> &[EncodeError] {
        &self.dropped
    }

    /// Adds a client that holds nothing, and tells it all that its side sees, its own champion
    /// first. A client that was restarted joins again.
    pub fn join(&mut self, client: ClientId, side: Side) -> Result<Deliveries, ServerError> {
        let own = self.champions.get(&client).and_then(|id| self.units.get(id));
        if own.is_some_and(|champion| champion.unit.side != side) {
            return Err(ServerError::WrongSide(client));
        }
        let mut seat = Seat::new(side);
        let mut visible: Vec<_> =
            self.units.values().filter(|unit| unit.is_seen_by(side)).collect();
        // An owner is older than its pet.
        visible
            .sort_unstable_by_key(|tracked| (tracked.unit.client() != Some(client), tracked.age));
        let mut sent = Vec::new();
        for tracked in visible {
            seat.catch_up(client, tracked, &self.units, &self.rules, &mut sent);
        }
        self.seats.insert(client, seat);
        Ok(sent)
    }

    /// Forgets a client. Its champion stays.
    pub fn leave(&mut self, client: ClientId) -> Result<(), ServerError> {
        self.seats.remove(&client).map(drop).ok_or(ServerError::NoClient(client))
    }

    /// Puts a unit on the field. A pet kills its owner's earlier one.
    pub fn spawn(&mut self, mut unit: Unit) -> Result<Deliveries, ServerError> {
        let id = unit.id;
        if id == NetId::NONE || self.used_ids.contains(&id) {
            return Err(ServerError::IdUsed(id));
        }
        if let Some(client) = unit.client() {
            if self.champions.contains_key(&client) {
                return Err(ServerError::SeatTaken(client));
            } else if self.seats.get(&client).is_some_and(|seat| seat.side != unit.side) {
                return Err(ServerError::WrongSide(client));
            }
        }
        let turret = unit.map_turret().filter(|_| self.rules.builds_turrets != Some(true));
        if turret.is_some_and(|name| self.turrets.contains(&name)) {
            return Err(ServerError::TurretTaken(id));
        }
        let owner = unit.pet_owner();
        let earlier =
            owner.map(|owner| self.tracked(owner).map(|owner| owner.pet)).transpose()?.flatten();
        unit.write_side(&self.rules);
        unit.creation = unit.creation.map(|creation| self.fit_whole(&creation)).transpose()?;
        unit.state = self.fit_state(&unit)?;

        let mut sent = Vec::new();
        if let Some(earlier) = earlier.filter(|earlier| self.units.contains_key(earlier)) {
            let death = Death { killer: earlier, ..Death::default() };
            sent = self.tell(UnitDied { unit: earlier, death, ..UnitDied::default() })?;
        }
        if let Some(owner) = owner.and_then(|owner| self.units.get_mut(&owner)) {
            owner.pet = Some(id);
        }
        self.champions.extend(unit.client().map(|client| (client, id)));
        self.used_ids.insert(id);
        self.turrets.extend(turret);
        self.units.insert(id, Tracked::new(unit, self.used_ids.len()));
        self.catch_up(id, &mut sent);
        Ok(sent)
    }

    /// Changes what the next client to see the unit will be told of it. Those who see it now hear
    /// of movement and health through other systems, so nothing is sent.
    pub fn update(
        &mut self,
        unit: NetId,
        change: impl FnOnce(&mut UnitState),
    ) -> Result<(), ServerError> {
        let mut new = self.tracked(unit)?.unit.clone();
        let last = new.state.view.movement.as_ref().map(|movement| movement.sync_id);
        change(&mut new.state);
        if last.zip(new.state.view.movement.as_ref()).is_some_and(|(last, new)| new.is_behind(last))
        {
            return Err(ServerError::StaleMovement(unit));
        }
        let state = self.fit_state(&new)?;
        self.tracked(unit)?.unit.state = state;
        Ok(())
    }

    /// Says whether `side` can now see a unit.
    pub fn set_side_sight(
        &mut self,
        side: Side,
        unit: NetId,
        sees: bool,
    ) -> Result<Deliveries, ServerError> {
        let seen_by = &mut self.tracked(unit)?.seen_by;
        seen_by.retain(|other| *other != side);
        seen_by.extend(sees.then_some(side));
        Ok(self.caught_up(unit))
    }

    /// Says whether one client has a unit in its own view. That is all that its side sees, until
    /// you say otherwise, and never more.
    pub fn set_client_sight(
        &mut self,
        client: ClientId,
        unit: NetId,
        sees: bool,
    ) -> Result<Deliveries, ServerError> {
        self.tracked(unit)?;
        let overlooked =
            &mut self.seats.get_mut(&client).ok_or(ServerError::NoClient(client))?.overlooked;
        if sees {
            overlooked.remove(&unit)
        } else {
            overlooked.insert(unit)
        };
        Ok(self.caught_up(unit))
    }

    /// Moves a unit to another side. Its old side stops seeing it, unless you have said that it
    /// does.
    pub fn change_side(&mut self, unit: NetId, side: Side) -> Result<Deliveries, ServerError> {
        if let Some(client) = self.tracked(unit)?.unit.client() {
            return Err(ServerError::WrongSide(client));
        }
        let message =
            self.fit_whole(&TeamChanged { unit, side, ..TeamChanged::default() }.into())?;
        let tracked = self.tracked(unit)?;
        (tracked.unit.side, tracked.defected) = (side, true);
        let mut sent = self.to_holders(unit, &message);
        self.catch_up(unit, &mut sent);
        Ok(sent)
    }

    /// Notes that a dead champion lives again, if you tell the clients so yourself. Otherwise give
    /// [`tell`](Self::tell) a [`Respawned`](crate::Respawned).
    pub fn revive(&mut self, champion: NetId) -> Result<(), ServerError> {
        self.tracked(champion)?.fate = None;
        self.seats
            .values_mut()
            .filter_map(|seat| seat.held.get_mut(&champion))
            .for_each(|told| told.dead = false);
        Ok(())
    }

    /// Takes a unit off the field without a death. A champion is removed where the build can do
    /// that; anything else leaves sight for good. No message takes away a prop or a marker.
    pub fn remove(&mut self, unit: NetId) -> Result<Deliveries, ServerError> {
        let removal =
            Message::from(ChampionRemoved { champion: unit, ..ChampionRemoved::default() });
        let (can_remove, tracked) = (removal.header(self.build()).is_ok(), self.tracked(unit)?);
        let sent = if can_remove && tracked.unit.is_champion() {
            if let Some(client) = tracked.unit.client() {
                self.champions.remove(&client);
            }
            self.to_holders(unit, &removal)
        } else {
            tracked.gone = true;
            self.caught_up(unit)
        };
        self.forget(unit);
        Ok(sent)
    }

    fn tracked(&mut self, unit: NetId) -> Result<&mut Tracked, ServerError> {
        self.units.get_mut(&unit).ok_or(ServerError::NoUnit(unit))
    }

    fn forget(&mut self, unit: NetId) {
        self.units.remove(&unit);
        for seat in self.seats.values_mut() {
            seat.held.remove(&unit);
            seat.overlooked.remove(&unit);
        }
    }

    fn to_holders(&self, unit: NetId, message: &Message) -> Deliveries {
        let holders = self.seats.iter().filter(|(_, seat)| seat.held.contains_key(&unit));
        holders.map(|(client, _)| Delivery { to: *client, message: message.clone() }).collect()
    }

    fn caught_up(&mut self, unit: NetId) -> Deliveries {
        let mut sent = Vec::new();
        self.catch_up(unit, &mut sent);
        sent
    }

    fn catch_up(&mut self, unit: NetId, sent: &mut Deliveries) {
        for (client, seat) in &mut self.seats {
            seat.catch_up(*client, &self.units[&unit], &self.units, &self.rules, sent);
        }
    }

    /// `message` as the build has it; `None` if a lossy target drops all of it.
    fn fit(&mut self, message: &Message) -> Result<Option<Message>, ServerError> {
        let mut bytes = Vec::new();
        for loss in message.encode_with(self.target, &mut bytes)? {
            if !self.dropped.contains(&loss) {
                self.dropped.push(loss);
            }
        }
        Ok((!bytes.is_empty()).then(|| Message::decode(&bytes, self.build())).transpose()?)
    }

    /// Likewise, for a message that there is no doing without.
    fn fit_whole(&mut self, message: &Message) -> Result<Message, ServerError> {
        if message.header(self.build()).is_err() {
            message.encode(self.build())?;
        }
        self.fit(message)?.ok_or(ServerError::NotCreation(message.name()))
    }

    /// The state of `unit` as the build has it, if a client would take it.
    fn fit_state(&mut self, unit: &Unit) -> Result<UnitState, ServerError> {
        if unit.walks() && unit.state.view.movement.is_none() {
            return Err(ServerError::NoMovement(unit.id));
        }
        let mut unit = unit.clone();
        if let Message::EnterSight(fitted) =
            self.fit_whole(&unit.state.enter_sight(unit.id).into())?
        {
            (unit.state.view, unit.state.items) = (fitted.view.unwrap_or_default(), fitted.items);
        }
        self.rehearse(&unit, None)?;
        Ok(unit.state)
    }
}
