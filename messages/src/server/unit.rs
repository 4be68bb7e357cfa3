//! A unit as the server keeps it, and the messages that introduce it.

use rift_wire::{ClientId, NetId, Packet, Text, Vec2};
use rustc_hash::FxHashMap;

use super::{
    ServerError,
    life::Fate,
    secrecy::{scrub, scrubbed},
};
use crate::{
    EnterSight, HeldItem, Message, Motion, Side, SpawnPet, SpawnUnit, TeamChanged, View, Vitals,
    behaviour::Behaviour,
};

/// A unit to put on the field.
#[derive(Clone, Debug)]
pub struct Unit {
    pub(super) id: NetId,
    pub(super) side: Side,
    /// `None` for a building, which the client has from its map.
    pub(super) creation: Option<Message>,
    /// What a client is told when it comes into sight.
    pub state: UnitState,
}

/// What a client is told of a unit that comes into sight.
#[derive(Clone, Debug, Default)]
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
    /// # Errors
    /// Unless the message creates a champion, minion, monster, pet, turret, prop or marker.
    pub fn new(creation: impl Into<Message>, side: Side) -> Result<Self, ServerError> {
        let creation = creation.into();
        let (id, standing) = match &creation {
            Message::CreateChampion(message) => (message.champion, Some(Vec2::default())),
            Message::SpawnFromBarracks(message) => (message.unit, Some(Vec2::default())),
            Message::SpawnBot(message) => (message.unit, Some(message.at.ground())),
            Message::SpawnUnit(message) => (message.unit, Some(message.at.ground())),
            Message::CreateNeutral(message) => (message.unit, Some(message.at.ground())),
            Message::SpawnPet(message) => (message.pet, Some(message.at.ground())),
            Message::CreateTurret(message) => (message.turret, None),
            Message::SpawnTurret(message) => (message.unit, None),
            Message::MapProp(message) => (message.prop, None),
            Message::SpawnMarker(message) => (message.unit, None),
            other => return Err(ServerError::NotCreation(other.name())),
        };
        let view = standing.map(|at| Motion::standing(at).into()).unwrap_or_default();
        Ok(Self {
            id,
            side,
            creation: Some(creation),
            state: UnitState { view, ..UnitState::default() },
        })
    }

    /// A building that the map places under `name`, such as `HQ_T1`.
    #[must_use]
    pub fn building(name: &str, side: Side) -> Self {
        Self { id: crate::map::object_id(name), side, creation: None, state: UnitState::default() }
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

    /// Whether it stands on the map for all to see, dead or alive.
    pub(super) fn is_landmark(&self) -> bool {
        matches!(self.creation, None | Some(Message::CreateTurret(_)))
    }

    pub(super) fn is_champion(&self) -> bool {
        matches!(self.creation, Some(Message::CreateChampion(_) | Message::SpawnBot(_)))
    }

    pub(super) fn walks(&self) -> bool {
        self.has_sight()
            && !matches!(
                self.creation,
                None | Some(Message::CreateTurret(_) | Message::SpawnTurret(_))
            )
    }

    /// Whether it takes sight messages. Real servers send none for props.
    pub(super) fn has_sight(&self) -> bool {
        !matches!(self.creation, Some(Message::MapProp(_) | Message::SpawnMarker(_)))
    }

    /// Whether its creation rides in its first `EnterSight`. A champion's goes alone, as it must
    /// in the spawn run.
    pub(super) fn is_carried(&self, rules: &Behaviour) -> bool {
        rules.carries_creation == Some(true) && !self.is_champion()
    }

    pub(super) fn write_side(&mut self, rules: &Behaviour) {
        match &mut self.creation {
            Some(Message::CreateChampion(message)) => message.side = self.side,
            Some(Message::SpawnBot(message)) => message.side = self.side,
            Some(Message::SpawnUnit(message)) => message.side = self.side,
            Some(Message::CreateNeutral(message)) => message.side = self.side,
            Some(Message::SpawnTurret(message)) => message.side = self.side,
            Some(Message::MapProp(message)) => message.side = self.side,
            Some(Message::SpawnPet(message)) => {
                message.side =
                    if rules.pet_takes_side == Some(true) { Side::None } else { self.side };
            }
            _ => {}
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tracked {
    pub unit: Unit,
    /// Its place in the order of spawning.
    pub age: usize,
    /// The sides that the game says can see it.
    pub seen_by: Vec<Side>,
    /// It is no longer on the side that its creation gives it.
    pub defected: bool,
    pub pet: Option<NetId>,
    /// Its latest death or return, with the message that says so.
    pub fate: Option<(Fate, Message)>,
    /// It is being taken off the field.
    pub gone: bool,
}

impl Tracked {
    pub(super) fn new(unit: Unit, age: usize) -> Self {
        Self { unit, age, seen_by: Vec::new(), defected: false, pet: None, fate: None, gone: false }
    }

    pub(super) fn is_seen_by(&self, side: Side) -> bool {
        let can_hide =
            self.unit.walks() || matches!(self.unit.creation, Some(Message::SpawnMarker(_)));
        !self.gone && (self.unit.side == side || !can_hide || self.seen_by.contains(&side))
    }

    pub(super) fn vitals(&self) -> Vitals {
        let vitals = self.unit.state.vitals.clone();
        let is_dead = matches!(self.fate, Some((Fate::Dies, _)));
        if is_dead { Vitals { health: 0.0, ..vitals } } else { vitals }
    }

    /// What makes a client hold it, given which other units that client `holds`.
    pub(super) fn introduction(
        &self,
        holds: impl Fn(NetId) -> bool,
        units: &FxHashMap<NetId, Self>,
        rules: &Behaviour,
    ) -> Vec<Message> {
        let Unit { id: unit, side, .. } = self.unit;
        let would_go_wrong = |owner: NetId| {
            let is_other_side = units.get(&owner).is_none_or(|owner| owner.unit.side != side);
            !holds(owner) || is_other_side && rules.pet_takes_side == Some(true)
        };
        let creation = self.unit.creation.as_ref().map(|creation| match creation {
            // A client makes no pet without its owner, and to send the owner would give it away.
            Message::SpawnPet(pet) if would_go_wrong(pet.owner) => stand_in(pet, side).into(),
            creation => scrubbed(creation.clone(), &holds),
        });
        let defection =
            self.defected.then(|| TeamChanged { unit, side, ..TeamChanged::default() }.into());
        creation.into_iter().chain(defection).collect()
    }

    pub(super) fn enter_sight(
        &self,
        messages: Vec<Message>,
        holds: impl Fn(NetId) -> bool,
    ) -> EnterSight {
        let mut message = EnterSight { messages, ..self.unit.state.enter_sight(self.unit.id) };
        message.view = message.view.filter(|_| self.unit.creation.is_some());
        if let Some(view) = &mut message.view {
            scrub(&mut view.looking_at, &holds);
            if let Some(Motion::MovingAtSpeed(dash)) =
                view.movement.as_mut().map(|movement| &mut movement.motion)
            {
                scrub(&mut dash.terms.follows, &holds);
            }
        }
        message
    }
}

/// An ordinary unit that looks like `pet`.
fn stand_in(pet: &SpawnPet, side: Side) -> SpawnUnit {
    let SpawnPet { pet: unit, node, at, skin, .. } = *pet;
    // A name too long for the narrower field gives way to the character's.
    let asset = Text::from_bytes(pet.asset.as_bytes()).unwrap_or_default();
    let name = Text::from_bytes(pet.name.as_bytes()).unwrap_or(asset);
    SpawnUnit { unit, node, at, skin, side, name, asset, ..SpawnUnit::default() }
}
