//! An object as the game describes it.

use rift_wire::{ClientId, NetId, Packet, Text, Vec2};

use super::ServerError;
use crate::{
    EnterSight, HeldItem, Message, Motion, ParticlesCreated, Side, TurretSide, View, Vitals,
    behaviour::Behaviour,
};

/// The kinds of object that the server treats differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Champion,
    /// Anything else that walks.
    Minion,
    /// A turret or building of the map, which stands there dead or alive.
    Landmark,
    /// A turret that the map does not have.
    Turret,
    Prop,
    Marker,
    Follower,
    Missile,
    Particle,
}

/// A unit, or another object, to put on the field.
#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    pub(super) id: NetId,
    pub(super) side: Side,
    pub(super) sort: Sort,
    /// The object whose sight it shares: a follower's master, or the unit that carries a particle.
    pub(super) anchor: NetId,
    pub(super) known_to_all: bool,
    /// `None` for a building, which the client has from its map.
    pub(super) creation: Option<Message>,
    /// What a client is told when it comes into sight.
    pub state: UnitState,
}

/// What a client is told of a unit that comes into sight.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UnitState {
    /// Its looks, place and motion.
    pub view: View,
    /// Its items.
    pub items: Vec<HeldItem>,
    /// Its health.
    pub vitals: Vitals,
}

impl UnitState {
    /// Sets its motion, under the next sync id. If other systems have used later ones, set
    /// `view.movement` yourself.
    pub fn set_motion(&mut self, motion: Motion) {
        let movement = self.view.movement.get_or_insert_default();
        (movement.sync_id, movement.motion) = (movement.sync_id.wrapping_add(1), motion);
    }

    pub(super) fn enter_sight(&self, unit: NetId) -> EnterSight {
        let mut view = self.view.clone();
        match view.movement.as_mut().map(|movement| &mut movement.motion) {
            Some(Motion::Moving(movement)) => movement.unit = unit,
            Some(Motion::MovingAtSpeed(movement)) => movement.unit = unit,
            _ => {}
        }
        EnterSight { unit, items: self.items.clone(), view: Some(view), ..EnterSight::default() }
    }
}

impl Unit {
    /// The unit that `creation` makes, on `side`, which overrides any side in the message. One
    /// that walks starts out standing where the message puts it, or else at (0, 0).
    ///
    /// A follower, and a particle that is bound to a unit, are seen whenever that unit is. A
    /// particle that is spawned lasts until it is removed or its unit dies.
    ///
    /// # Errors
    /// Unless the message creates a champion, minion, monster, pet, turret, prop, marker, follower,
    /// missile or one particle.
    pub fn new(creation: impl Into<Message>, side: Side) -> Result<Self, ServerError> {
        Self::made_by(creation.into(), side)
    }

    pub(super) fn made_by(creation: Message, side: Side) -> Result<Self, ServerError> {
        let mut anchor = NetId::NONE;
        let (id, sort, standing) = match &creation {
            Message::CreateChampion(it) => (it.champion, Sort::Champion, Some(Vec2::default())),
            Message::SpawnBot(it) => (it.unit, Sort::Champion, Some(it.at.ground())),
            Message::SpawnFromBarracks(it) => (it.unit, Sort::Minion, Some(Vec2::default())),
            Message::SpawnUnit(it) => (it.unit, Sort::Minion, Some(it.at.ground())),
            Message::CreateNeutral(it) => (it.unit, Sort::Minion, Some(it.at.ground())),
            Message::SpawnPet(it) => (it.pet, Sort::Minion, Some(it.at.ground())),
            Message::CreateTurret(it) => (it.turret, Sort::Landmark, None),
            Message::PlaceTurret(it) => (it.turret, Sort::Landmark, None),
            Message::SpawnTurret(it) => (it.unit, Sort::Turret, None),
            Message::MapProp(it) => (it.prop, Sort::Prop, None),
            Message::SpawnMarker(it) => (it.unit, Sort::Marker, None),
            Message::MissileState(it) => (it.missile, Sort::Missile, None),
            Message::CreateFollower(it) => {
                anchor = it.master;
                (it.follower, Sort::Follower, None)
            }
            Message::ParticlesCreated(it) => {
                let id;
                (id, anchor) = only_particle(it).ok_or(ServerError::NotCreation(it.name()))?;
                (id, Sort::Particle, None)
            }
            other => return Err(ServerError::NotCreation(other.name())),
        };
        let view = standing.map(|at| Motion::standing(at).into()).unwrap_or_default();
        let state = UnitState { view, ..UnitState::default() };
        Ok(Self { id, side, sort, anchor, known_to_all: false, creation: Some(creation), state })
    }

    /// A building that the map places under `name`, such as `HQ_T1`.
    #[must_use]
    pub fn building(name: &str, side: Side) -> Self {
        Self {
            id: crate::map::object_id(name),
            side,
            sort: Sort::Landmark,
            anchor: NetId::NONE,
            known_to_all: false,
            creation: None,
            state: UnitState::default(),
        }
    }

    /// Has it stand at `at` to begin with, if it is a unit that walks.
    #[must_use]
    pub fn at(mut self, at: Vec2) -> Self {
        if self.walks() {
            self.state.view.movement.get_or_insert_default().motion = Motion::standing(at);
        }
        self
    }

    /// Lets every client know who a champion is before its side has seen it, though not where it
    /// is. Real servers do this, and a client's scoreboard needs it. Other units stay secret.
    #[must_use]
    pub fn known_to_all(self) -> Self {
        Self { known_to_all: self.is_champion(), ..self }
    }

    /// Its id.
    #[must_use]
    pub fn id(&self) -> NetId {
        self.id
    }

    pub(super) fn client(&self) -> Option<ClientId> {
        let Some(Message::CreateChampion(champion)) = &self.creation else { return None };
        Some(champion.client_id).filter(|client| *client != ClientId::NONE)
    }

    pub(super) fn pet_owner(&self) -> Option<NetId> {
        if let Some(Message::SpawnPet(pet)) = &self.creation { Some(pet.owner) } else { None }
    }

    /// The name of the map's turret that it stands for.
    pub(super) fn map_turret(&self) -> Option<Text<64>> {
        if let Some(Message::CreateTurret(turret)) = &self.creation {
            Some(turret.name)
        } else {
            None
        }
    }

    /// The champion whose client alone may see it.
    pub(super) fn only_viewer(&self) -> Option<NetId> {
        let Some(Message::SpawnUnit(unit)) = &self.creation else { return None };
        Some(unit.only_visible_to).filter(|viewer| *viewer != NetId::NONE)
    }

    pub(super) fn is_champion(&self) -> bool {
        self.sort == Sort::Champion
    }

    pub(super) fn walks(&self) -> bool {
        matches!(self.sort, Sort::Champion | Sort::Minion)
    }

    /// Whether it takes sight messages. Real servers send none for props.
    pub(super) fn has_sight(&self) -> bool {
        self.walks() || matches!(self.sort, Sort::Landmark | Sort::Turret)
    }

    /// Whether every side always sees it.
    pub(super) fn is_fixture(&self) -> bool {
        matches!(self.sort, Sort::Landmark | Sort::Turret | Sort::Prop)
    }

    /// Whether its `EnterSight` gives a client its items.
    pub(super) fn sight_states_items(&self, rules: &Behaviour) -> bool {
        self.walks() && rules.sight.states_items == Some(true)
    }

    /// Whether its creation rides in its first `EnterSight`. A champion's goes alone, as it must
    /// in the spawn run.
    pub(super) fn is_carried(&self, rules: &Behaviour) -> bool {
        rules.sight.carries_creation == Some(true) && !self.is_champion()
    }

    pub(super) fn write_side(&mut self, rules: &Behaviour) {
        match &mut self.creation {
            Some(Message::CreateChampion(message)) => message.side = self.side,
            Some(Message::SpawnBot(message)) => message.side = self.side,
            Some(Message::SpawnUnit(message)) => message.side = self.side,
            Some(Message::CreateNeutral(message)) => message.side = self.side,
            Some(Message::SpawnTurret(message)) => message.side = self.side,
            Some(Message::MapProp(message)) => message.side = self.side,
            Some(Message::PlaceTurret(message)) => {
                message.side =
                    if self.side == Side::Order { TurretSide::Order } else { TurretSide::Chaos };
            }
            Some(Message::SpawnPet(message)) => {
                message.side =
                    if rules.pets.takes_side == Some(true) { Side::None } else { self.side };
            }
            _ => {}
        }
    }
}

/// The id of the one particle that `message` makes, and the unit that carries it.
fn only_particle(message: &ParticlesCreated) -> Option<(NetId, NetId)> {
    match (&message.groups[..], &message.named[..]) {
        ([], [only]) => Some((only.id, only.bound_to)),
        ([group], []) if group.particles.len() == 1 => {
            Some((group.particles[0].id, group.particles[0].bound_to))
        }
        _ => None,
    }
}
