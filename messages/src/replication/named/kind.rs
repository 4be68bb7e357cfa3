//! The kinds of unit that have a table.

use std::fmt;

use rift_wire::NetId;

use crate::{Message, map};

/// What a unit is, as far as its replicated values go. With the build, it picks a
/// [`ValueTable`](crate::ValueTable).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum UnitKind {
    /// A player's champion, or a bot's.
    Champion,
    /// A lane minion, a monster, a ward or a pet.
    Minion,
    /// A turret, whether the map's or one spawned later.
    Turret,
    /// An inhibitor, a nexus, or a point where minions spawn.
    Building,
    /// A prop of the map.
    Prop,
}

impl UnitKind {
    /// Every kind.
    pub const ALL: [Self; 5] =
        [Self::Champion, Self::Minion, Self::Turret, Self::Building, Self::Prop];

    /// The id and the kind of the unit that `message` creates, if it creates one with replicated
    /// values. Ask it of each [carried](Message::carried) message too.
    #[must_use]
    pub fn created_by(message: &Message) -> Option<(NetId, Self)> {
        Some(match message {
            Message::CreateChampion(it) => (it.champion, Self::Champion),
            Message::SpawnBot(it) => (it.unit, Self::Champion),
            Message::SpawnFromBarracks(it) => (it.unit, Self::Minion),
            Message::CreateNeutral(it) => (it.unit, Self::Minion),
            Message::SpawnUnit(it) => (it.unit, Self::Minion),
            Message::SpawnPet(it) => (it.pet, Self::Minion),
            Message::CreateTurret(it) => (it.turret, Self::Turret),
            Message::SpawnTurret(it) => (it.unit, Self::Turret),
            Message::MapProp(it) => (it.prop, Self::Prop),
            _ => return None,
        })
    }

    /// The kind of a unit that no message has created: a building, if `id` is
    /// [one of the map's](map::is_object_id).
    ///
    /// Up to 3.10 the map's turrets and props answer to such an id as well as to the one in their
    /// create message. If a server replicates them under it, this cannot tell them from buildings.
    #[must_use]
    pub fn of_id(id: NetId) -> Option<Self> {
        map::is_object_id(id).then_some(Self::Building)
    }
}

impl fmt::Display for UnitKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Champion => "champion",
            Self::Minion => "minion",
            Self::Turret => "turret",
            Self::Building => "building",
            Self::Prop => "prop",
        })
    }
}
