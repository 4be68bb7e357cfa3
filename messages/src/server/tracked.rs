//! An object as the server keeps it.

use rift_wire::{NetId, Vec2};

use super::{
    life::Life,
    route::Route,
    unit::{Sort, Unit},
};
use crate::{
    Down, Message, Motion, Side, UnitValues, ValueName, ValueTable, Vitals, lasting::Record,
};

#[derive(Clone, Debug)]
pub(super) struct Tracked {
    pub unit: Unit,
    /// Its place in the order of spawning.
    pub age: u64,
    /// The time at which its creation was exact.
    pub since: f64,
    /// The time at which clients remove it by themselves.
    pub ends_at: f64,
    /// The sides that the game says can see it.
    pub seen_by: Vec<Side>,
    /// It is no longer on the side that its creation gives it.
    pub defected: bool,
    pub pet: Option<NetId>,
    /// The objects whose anchor it is, oldest first.
    pub attached: Vec<NetId>,
    /// It is a particle that may well have ended by itself, and so can be forgotten.
    pub fleeting: bool,
    /// It has been taken off the field.
    pub gone: bool,

    pub life: Life,
    /// Its latest death, with the time of it.
    pub death: Option<Box<(Message, f64)>>,
    /// Its latest return.
    pub revival: Option<Box<Message>>,

    /// What is left of its path, where that is known in world units.
    pub route: Option<Route>,
    /// World units a second, when it walks.
    pub speed: f32,
    /// The [count of changes](super::field::Field::changes) at which it last got a path.
    pub path_changed: u64,

    pub record: Record,
    pub values: Option<Box<Values>>,
}

/// A unit's replicated values.
#[derive(Clone, Debug)]
pub(super) struct Values {
    pub table: ValueTable,
    pub now: UnitValues,
    /// The [count of changes](super::field::Field::changes) at which each last changed.
    pub changed: Vec<(ValueName, u64)>,
}

impl Tracked {
    pub(super) fn new(unit: Unit, age: u64, now: f64) -> Self {
        let mut tracked = Self {
            unit,
            age,
            since: now,
            ends_at: f64::INFINITY,
            seen_by: Vec::new(),
            defected: false,
            pet: None,
            attached: Vec::new(),
            fleeting: false,
            gone: false,
            life: Life::Alive,
            death: None,
            revival: None,
            route: None,
            speed: 0.0,
            path_changed: 0,
            record: Record::default(),
            values: None,
        };
        tracked.life = tracked.first_life();
        tracked
    }

    /// What its creation tells a client of its life.
    pub(super) fn first_life(&self) -> Life {
        match &self.unit.creation {
            Some(Message::CreateChampion(it)) if it.down == Down::DEAD => Life::Dead,
            Some(Message::CreateChampion(it)) if it.down == Down::ZOMBIE => Life::Zombie,
            _ => Life::Alive,
        }
    }

    /// Whether it is on the field for someone to see. No message takes a prop or a follower away.
    pub(super) fn is_there(&self) -> bool {
        !self.gone || matches!(self.unit.sort, Sort::Prop | Sort::Follower)
    }

    pub(super) fn vitals(&self) -> Vitals {
        let vitals = self.unit.state.vitals.clone();
        if self.life == Life::Dead { Vitals { health: 0.0, ..vitals } } else { vitals }
    }

    pub(super) fn sync_id(&self) -> Option<u32> {
        self.unit.state.view.movement.as_ref().map(|movement| movement.sync_id)
    }

    pub(super) fn motion(&self) -> Option<&Motion> {
        self.unit.state.view.movement.as_ref().map(|movement| &movement.motion)
    }

    pub(super) fn position(&self) -> Option<Vec2> {
        match (&self.route, self.motion()) {
            (Some(route), _) => Some(route.at()),
            (None, Some(Motion::Standing(stance))) => Some(stance.at),
            _ => None,
        }
    }
}
