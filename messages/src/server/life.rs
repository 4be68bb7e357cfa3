//! The messages that end a unit's life or give it back.

use rift_wire::NetId;

use crate::{
    Death, ForceDeath, InhibitorStatus, Message, Revived, Side, UnitDied, UnitDiedOnMap,
    behaviour::Behaviour, map,
};

/// Whether a unit lives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Life {
    /// It lives.
    #[default]
    Alive,
    /// It has died but still acts, until a second death.
    Zombie,
    /// It is dead.
    Dead,
}

impl Life {
    /// What `message` makes of its unit, if it is about that.
    pub(super) fn told_by(message: &Message) -> Option<Self> {
        let died = |zombie| if zombie { Self::Zombie } else { Self::Dead };
        Some(match message {
            Message::UnitDied(it) => died(it.death.zombie),
            Message::UnitDiedOnMap(it) => died(it.death.zombie),
            Message::ChampionDied(it) => died(it.zombie),
            Message::ForceDeath(_) | Message::BuildingDied(_) => Self::Dead,
            Message::Respawned(_) | Message::Revived(_) => Self::Alive,
            Message::InhibitorState(it) => match it.state {
                InhibitorStatus::Down => Self::Dead,
                InhibitorStatus::Restored => Self::Alive,
                InhibitorStatus::Other(_) => return None,
            },
            _ => return None,
        })
    }

    /// What a client makes of `news`. The dead do not die again.
    pub(super) fn after(self, news: Self) -> Self {
        if (self, news) == (Self::Dead, Self::Zombie) { self } else { news }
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
        // `Respawned` works only on a unit that the client takes for dead, and `Revived` on any.
        Message::Respawned(it) => {
            Revived { champion: it.champion, at: it.at, resource: it.resource, ..<_>::default() }
                .into()
        }
        other => other,
    }
}

/// The death of a unit of `side`, for a client that does not hold its killer.
///
/// With no killer the unit would live on, and with itself as the killer it would seem to have run
/// out. `ForceDeath` credits nobody. Where that will not do, the other side's nexus stands in:
/// every client has it, and it is no player's.
pub(super) fn without_killer(mut message: Message, side: Side, rules: &Behaviour) -> Message {
    let (unit, killer, stay_down, zombie) = match &mut message {
        Message::UnitDied(UnitDied { unit, death, .. })
        | Message::UnitDiedOnMap(UnitDiedOnMap { unit, death, .. }) => {
            let Death { killer, stay_down, zombie, .. } = death;
            (*unit, killer, *stay_down, *zombie)
        }
        Message::ChampionDied(it) => (it.champion, &mut it.killer, it.stay_down, it.zombie),
        _ => return message,
    };
    if rules.life.has_forced_death == Some(true) && !zombie {
        return ForceDeath { unit, stay_down, ..ForceDeath::default() }.into();
    }
    *killer = map::object_id(if side == Side::Chaos { "HQ_T1" } else { "HQ_T2" });
    message
}
