//! What the server can say of the match and its clients.

use std::time::Duration;

use rift_wire::{ClientId, NetId, Vec2};

use super::{Life, Recipients, Server, UnitState};
use crate::{Message, Side, UnitValues, audience::Hearers};

fn in_order(ids: impl Iterator<Item = NetId>) -> Vec<NetId> {
    let mut sorted: Vec<_> = ids.collect();
    sorted.sort_unstable();
    sorted
}

impl Server {
    /// The time of the latest [`tick`](Self::tick).
    #[must_use]
    pub fn now(&self) -> Duration {
        Duration::try_from_secs_f64(self.field.now).unwrap_or(Duration::MAX)
    }

    /// The ids of all objects, in order.
    #[must_use]
    pub fn units(&self) -> Vec<NetId> {
        in_order(self.field.units.values().filter(|it| !it.gone).map(|it| it.unit.id))
    }

    /// The side of a client, here or away. `None` for a spectator, and for one that is unknown.
    #[must_use]
    pub fn side_of(&self, client: ClientId) -> Option<Side> {
        self.seat(client)?.side
    }

    /// A client's champion.
    #[must_use]
    pub fn champion_of(&self, client: ClientId) -> Option<NetId> {
        self.champions.iter().find(|it| it.0 == client).map(|it| it.1)
    }

    /// The objects that a client holds, whether or not it now sees them, in order.
    #[must_use]
    pub fn held_by(&self, client: ClientId) -> Vec<NetId> {
        let seat = self.seat(client).filter(|seat| seat.is_present());
        seat.map(|seat| in_order(seat.held.keys().copied())).unwrap_or_default()
    }

    /// The clients whose side sees an object, and the spectators. [`recipients`](Self::recipients)
    /// answers for the other audiences.
    #[must_use]
    pub fn seers(&self, unit: NetId) -> Vec<ClientId> {
        self.recipients(Recipients::Of(unit, Hearers::Seers)).unwrap_or_default()
    }

    /// Whether `side` sees an object, whether or not it has a client.
    #[must_use]
    pub fn side_sees(&self, side: Side, unit: NetId) -> bool {
        self.field.get(unit).is_ok_and(|tracked| self.field.side_sees(side, tracked))
    }

    /// An object's side.
    #[must_use]
    pub fn side(&self, unit: NetId) -> Option<Side> {
        Some(self.field.get(unit).ok()?.unit.side)
    }

    /// Whether a unit lives. `None` once the server has forgotten it.
    #[must_use]
    pub fn life(&self, unit: NetId) -> Option<Life> {
        Some(self.field.get(unit).ok()?.life)
    }

    /// A unit's looks, items and health.
    #[must_use]
    pub fn state(&self, unit: NetId) -> Option<&UnitState> {
        Some(&self.field.get(unit).ok()?.unit.state)
    }

    /// Where a unit that walks has got to. `None` also if its path is on a grid whose origin the
    /// server was not given.
    #[must_use]
    pub fn position(&self, unit: NetId) -> Option<Vec2> {
        self.field.get(unit).ok()?.position()
    }

    /// Whether a unit has some of its path left.
    #[must_use]
    pub fn is_moving(&self, unit: NetId) -> bool {
        let route = self.field.get(unit).ok().and_then(|tracked| tracked.route.as_ref());
        route.is_some_and(|route| !route.has_ended())
    }

    /// A unit's replicated values, once it has any.
    #[must_use]
    pub fn values(&self, unit: NetId) -> Option<&UnitValues> {
        Some(&self.field.get(unit).ok()?.values.as_ref()?.now)
    }

    /// The other messages about a unit that still hold, such as its level, effects and cooldowns,
    /// as they would be sent now.
    #[must_use]
    pub fn lasting(&self, unit: NetId) -> Vec<Message> {
        self.field.get(unit).map(|it| it.record.messages(self.field.now)).unwrap_or_default()
    }
}
