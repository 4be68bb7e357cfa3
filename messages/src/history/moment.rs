//! A match at one time.

use std::fmt;

use rift_wire::{NetId, Vec2};

use super::{
    Match, Timing, Unit, Viewpoint,
    log::{Known, Tick},
    route::Terms,
    unit::Status,
};
use crate::{ItemId, Side, UnitValues, ValueKey, ValueNames, ValueType, client::Kind, map, value};

/// A match at one time, from [`Match::at`]. It costs a search to make, and nothing to copy.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    game: &'a Match,
    time: f64,
    known: Known,
}

impl Match {
    /// The match at `seconds`, after every message of that time. A later time than its last is
    /// taken for the [`end`](Self::end).
    #[must_use]
    pub fn at(&self, seconds: f64) -> Moment<'_> {
        Moment::new(self, seconds)
    }

    /// The match after its last message.
    #[must_use]
    pub fn end(&self) -> Moment<'_> {
        self.at(f64::INFINITY)
    }
}

impl<'a> Moment<'a> {
    fn new(game: &'a Match, seconds: f64) -> Self {
        let time = seconds.min(game.times.last().copied().unwrap_or_default());
        let until = game.times.partition_point(|at| *at <= time);
        let until = Tick::try_from(until).unwrap_or(Tick::MAX);
        let gaps = &game.gaps[..game.gaps.partition_point(|gap| *gap < until)];
        // Between the last message before a gap and the first after it, nothing is known.
        let is_in_gap = game.gaps.get(gaps.len()) == Some(&until)
            && until.checked_sub(1).is_some_and(|last| game.times[last as usize] < time);
        let since = if is_in_gap { until } else { gaps.last().copied().unwrap_or_default() };
        Self { game, time, known: Known { since, until } }
    }

    /// The unit that has this id, if there is one by now. It may be dead.
    #[must_use]
    pub fn unit(self, id: NetId) -> Option<UnitState<'a>> {
        self.state(self.game.unit_before(id, self.known.until)?)
    }

    /// The state of one of the match's [units](Match::units), if it exists by now. It may be dead.
    #[must_use]
    pub fn state(self, unit: &'a Unit) -> Option<UnitState<'a>> {
        let status = (*unit.status.at(Known { since: 0, ..self.known })?)?;
        Some(UnitState { moment: self, unit, status })
    }

    /// The units on the field: the living, and the champions and structures whether alive or not.
    pub fn units(self) -> impl Iterator<Item = UnitState<'a>> {
        let born = self.game.units.iter().take_while(move |unit| unit.born < self.known.until);
        born.filter_map(move |unit| self.state(unit)).filter(|state| {
            state.is_alive() || state.unit.is_champion() || !state.unit.kind.walks()
        })
    }

    /// All the gold that a side's champions have earned, if that of each is known.
    #[must_use]
    pub fn gold_earned(self, side: Side) -> Option<f32> {
        let players = self.game.players.iter().filter(|player| player.side == side);
        let earned = players.map(|player| self.unit(player.unit)?.value(value::GOLD_EARNED));
        earned.reduce(|sum, more| Some(sum? + more?))?
    }
}

impl fmt::Debug for Moment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Moment").field("time", &self.time).finish_non_exhaustive()
    }
}

/// One unit at one [`Moment`].
///
/// From a player's [`Viewpoint`], an enemy or a monster that is out of sight has no position,
/// values or items.
#[derive(Clone, Copy)]
pub struct UnitState<'a> {
    moment: Moment<'a>,
    unit: &'a Unit,
    status: Status,
}

impl<'a> UnitState<'a> {
    /// The unit.
    #[must_use]
    pub fn unit(self) -> &'a Unit {
        self.unit
    }

    /// The side that it is on now.
    #[must_use]
    pub fn side(self) -> Option<Side> {
        self.status.side
    }

    /// Whether it lives, or stands. A champion that acts on after its death does not.
    #[must_use]
    pub fn is_alive(self) -> bool {
        !self.status.dead
    }

    /// Whether `side` sees it. A side always sees its own units; a player's messages do not say
    /// what else the other side sees.
    #[must_use]
    pub fn is_seen_by(self, side: Side) -> Option<bool> {
        let game = self.moment.game;
        match game.viewpoint {
            _ if self.status.side == Some(side) => Some(true),
            _ if game.has_team_sight => Some(self.status.sight.team(side.index()?)),
            Viewpoint::Player { side: own, .. } if own == Some(side) => {
                Some(self.status.sight.side)
            }
            _ => None,
        }
    }

    /// The ticks that tell of it now, if the server is keeping the viewer up to date.
    fn known(self) -> Option<Known> {
        let is_told = match self.moment.game.viewpoint {
            Viewpoint::Spectator => true,
            Viewpoint::Player { side, .. } => {
                !self.unit.kind.walks()
                    || self.status.sight.side
                    || (side.is_some() && side == self.status.side)
            }
        };
        is_told.then_some(self.moment.known)
    }

    /// Where it is, in world units. The dead lie where they fell.
    ///
    /// It is `None` for an inhibitor or a nexus, whose places only the map has, and on a path if
    /// the map, the unit's speed or the time is unknown.
    #[must_use]
    pub fn position(self) -> Option<Vec2> {
        let (game, mut known) = (self.moment.game, self.known()?);
        if self.unit.kind == Kind::Turret {
            // It has always stood wherever it is first found.
            known = Known { since: 0, until: Tick::try_from(game.times.len()).ok()? };
        }
        let terms = Terms {
            origin: game.map.and_then(map::origin),
            times: &game.times,
            speeds: self.unit.values.series(value::MOVE_SPEED.name()),
        };
        let time = (game.timing != Timing::Untimed).then_some(self.moment.time);
        self.unit.route.at(time, known, terms)
    }

    /// One of its replicated values, as it was last sent.
    #[must_use]
    pub fn value<T: ValueType>(self, key: ValueKey<T>) -> Option<T> {
        self.unit.values.at(key.name(), self.known()?).map(T::from_word)
    }

    /// All of its values that are known.
    #[must_use]
    pub fn values(self) -> UnitValues {
        let mut values = UnitValues::new();
        for name in ValueNames::ALL {
            if let Some(word) = self.known().and_then(|known| self.unit.values.at(name, known)) {
                values.set_word(name, word);
            }
        }
        values
    }

    /// What a champion has in each slot that the shop fills: six, and from 3.14 a seventh for the
    /// trinket. An empty slot has item 0.
    #[must_use]
    pub fn items(self) -> Option<&'a [ItemId]> {
        let (game, known) = (self.moment.game, self.known()?);
        let is_past_gap = known.since > 0 || game.gaps.first() == Some(&0);
        if is_past_gap {
            self.unit.tally.restocked.at(known)?;
        }
        Some(&self.unit.items.at(Known { since: 0, ..known })?[..game.slots])
    }
}

impl fmt::Debug for UnitState<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UnitState")
            .field("id", &self.unit.id)
            .field("alive", &self.is_alive())
            .field("position", &self.position())
            .finish_non_exhaustive()
    }
}
