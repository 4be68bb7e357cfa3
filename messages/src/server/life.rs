//! The messages that end a unit's life or give it back.

use rift_wire::NetId;

use crate::{InhibitorStatus, Message, UnitDied};

/// What a message does to its unit's life.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fate {
    Dies,
    Returns,
}

impl Fate {
    pub(super) fn of(message: &Message) -> Option<Self> {
        match message {
            Message::UnitDied(_)
            | Message::UnitDiedOnMap(_)
            | Message::ChampionDied(_)
            | Message::ForceDeath(_)
            | Message::BuildingDied(_) => Some(Self::Dies),
            Message::Respawned(_) | Message::Revived(_) => Some(Self::Returns),
            Message::InhibitorState(it) => match it.state {
                InhibitorStatus::Down => Some(Self::Dies),
                InhibitorStatus::Restored => Some(Self::Returns),
                InhibitorStatus::Other(_) => None,
            },
            _ => None,
        }
    }
}

/// The killer in a death that clients apply only if it has one.
pub(super) fn killer(message: &Message) -> Option<NetId> {
    match message {
        Message::UnitDied(it) => Some(it.death.killer),
        Message::UnitDiedOnMap(it) => Some(it.death.killer),
        Message::ChampionDied(it) => Some(it.killer),
        _ => None,
    }
}

/// The form in which a client that missed `message` hears of it later.
pub(super) fn as_news(message: Message) -> Message {
    match message {
        Message::UnitDiedOnMap(it) => {
            UnitDied { unit: it.unit, death: it.death, ..UnitDied::default() }.into()
        }
        other => other,
    }
}
