//! A match at one time.

use std::fmt;

use rift_wire::{NetId, Vec2};

use super::{
    clock::Timing,
    game::{Match, Viewpoint},
    gaps::Topic,
    log::{Known, Tick},
    route::Terms,
    unit::{Status, Unit},
};
use crate::{ItemId, Side, UnitValues, ValueKey, ValueNames, ValueType, client::Kind, map, value};

/// A match at one time, from [`Match::at`]. It costs a search to make, and nothing to copy.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    game: &'a Match,
    time: f64,
    /// The first tick that is still to come.
    until: Tick,
    /// Whether it lies between the last message before a gap and the first after it.
    is_in_gap: bool,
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
        let is_in_gap = game.gaps.stretches.binary_search(&until).is_ok()
            && until.checked_sub(1).is_some_and(|last| game.times[last as usize] < time);
        Self { game, time, until, is_in_gap }
    }

    /// The tick after which nothing of `topic` has been missed, if anything has been.
    fn doubt(self, topic: Topic) -> Option<Tick> {
        if self.is_in_gap { Some(self.until) } else { self.game.gaps.latest(topic, self.until) }
    }

    fn since(self, tick: Option<Tick>) -> Known {
        Known { since: tick.unwrap_or_default(), until: self.until }
    }

    /// The ticks whose messages about `topic` can still be relied on.
    fn known(self, topic: Topic) -> Known {
        self.since(self.doubt(topic))
    }

    /// The unit that has this id, if there is one by now. It may be dead.
    #[must_use]
    pub fn unit(self, id: NetId) -> Option<UnitState<'a>> {
        self.state(self.game.unit_before(id, self.until)?)
    }

    /// The state of one of the match's [units](Match::units), if it exists by now. It may be dead.
    #[must_use]
    pub fn state(self, unit: &'a Unit) -> Option<UnitState<'a>> {
        let status = (*unit.status.at(self.since(None))?)?;
        Some(UnitState { moment: self, unit, status })
    }

    /// The units on the field: those known to live, and all champions and structures.
    pub fn units(self) -> impl Iterator<Item = UnitState<'a>> {
        let born = self.game.units.iter().take_while(move |unit| unit.born < self.until);
        born.filter_map(move |unit| self.state(unit)).filter(|state| {
            state.is_alive() == Some(true) || state.unit.is_champion() || !state.unit.kind.walks()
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
    ///
    /// After a gap it is `None` until a death, a return, the unit's health or a deed shows it.
    #[must_use]
    pub fn is_alive(self) -> Option<bool> {
        let (unit, known) = (self.unit, self.moment.known(Topic::Life));
        let is_gone_for_good =
            self.status.dead && !matches!(unit.kind, Kind::Champion | Kind::Inhibitor);
        if is_gone_for_good || unit.born >= known.since || unit.signs.life.at(known).is_some() {
            return Some(!self.status.dead);
        }
        if let Some(health) = unit.values.at(value::HEALTH.name(), known) {
            return Some(f32::from_bits(health) > 0.0);
        }
        // A dead champion is still sent the paths that its player clicks.
        let walks = unit.kind.walks() && !unit.is_champion() && unit.route.is_steered(known);
        (walks || unit.signs.deeds.at(known).is_some()).then_some(true)
    }

    /// Whether `side` sees it. A side always sees its own units; a player's messages do not say
    /// what else the other side sees. After a gap it is `None` until the unit next enters or leaves
    /// that side's sight.
    #[must_use]
    pub fn is_seen_by(self, side: Side) -> Option<bool> {
        let (game, signs, sight) = (self.moment.game, &self.unit.signs, self.status.sight);
        let (topic, signs, is_seen) = match side.index() {
            _ if self.status.side == Some(side) => return Some(true),
            _ if !game.tells_sight_of(side) || !self.unit.is_tracked => return None,
            Some(index) if game.has_team_sight => {
                (Topic::TeamSight, signs.team_sight.get(usize::from(index.0))?, sight.team(index))
            }
            _ => (Topic::OwnSight, &signs.own_sight, sight.side),
        };
        let known = self.moment.known(topic);
        (self.unit.born >= known.since || signs.at(known).is_some()).then_some(is_seen)
    }

    /// The tick from which all of `topic` has been heard of it, which is `Some(None)` if nothing
    /// was ever missed; `None` if the server is not keeping the viewer up to date.
    #[expect(clippy::option_option, reason = "the two are told apart above")]
    fn doubt(self, topic: Topic) -> Option<Option<Tick>> {
        let doubt = self.moment.doubt(topic);
        match self.moment.game.viewpoint {
            Viewpoint::Player { side, .. }
                if self.unit.kind.walks() && (side.is_none() || side != self.status.side) =>
            {
                self.status.sight.side.then(|| doubt.max(self.moment.doubt(Topic::OwnSight)))
            }
            _ => Some(doubt),
        }
    }

    /// The ticks that tell of its `topic` now.
    fn known(self, topic: Topic) -> Option<Known> {
        Some(self.moment.since(self.doubt(topic)?))
    }

    /// Where it is, in world units. The dead lie where they fell.
    ///
    /// It is `None` for an inhibitor or a nexus, whose places only the map has, and on a path if
    /// the map, the unit's speed or the time is unknown.
    #[must_use]
    pub fn position(self) -> Option<Vec2> {
        let (game, mut known) = (self.moment.game, self.known(Topic::Paths)?);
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
        self.unit.values.at(key.name(), self.known(Topic::Values)?).map(T::from_word)
    }

    /// All of its values that are known.
    #[must_use]
    pub fn values(self) -> UnitValues {
        let (mut values, known) = (UnitValues::new(), self.known(Topic::Values));
        for name in ValueNames::ALL {
            if let Some(word) = known.and_then(|known| self.unit.values.at(name, known)) {
                values.set_word(name, word);
            }
        }
        values
    }

    /// What a champion has in each slot that the shop fills: six, and from 3.14 a seventh for the
    /// trinket. An empty slot has item 0.
    #[must_use]
    pub fn items(self) -> Option<&'a [ItemId]> {
        let (moment, tally) = (self.moment, &self.unit.tally);
        let doubt = self.doubt(Topic::Items)?.max(tally.stripped.latest(moment.until));
        if doubt.is_some() {
            tally.restocked.at(moment.since(doubt))?;
        }
        Some(&self.unit.items.at(moment.since(None))?[..moment.game.slots])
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
