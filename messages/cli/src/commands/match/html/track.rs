//! One unit's life, sampled for the map.

use rift_messages::{
    Side,
    history::{Match, Moment, Unit, UnitState},
    value,
};
use serde::Serialize;

use super::{
    super::words,
    marks::{Mark, Team},
    series::{self, Rows, Steps, Switches, Tenth},
};

/// World units in one step of a place.
pub const GRAIN: f32 = 10.0;

#[derive(Serialize)]
pub struct Track {
    kind: Mark,
    side: Team,
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<String>,
    /// When it comes onto the field.
    from: Tenth,
    /// When it is gone, if it ever is.
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<Tenth>,
    /// Time, x and z. It walks evenly from each row to the next.
    path: Rows<3>,
    /// On while the file does not say where it is, or whether it lives.
    #[serde(skip_serializing_if = "Switches::is_empty")]
    lost: Switches,
    /// On while it is dead or destroyed.
    #[serde(skip_serializing_if = "Switches::is_empty")]
    down: Switches,
    #[serde(skip_serializing_if = "Switches::is_empty")]
    hidden_from_order: Switches,
    #[serde(skip_serializing_if = "Switches::is_empty")]
    hidden_from_chaos: Switches,
    /// A champion's, as a percentage.
    #[serde(skip_serializing_if = "Steps::is_empty")]
    health: Steps,
    #[serde(skip_serializing_if = "Steps::is_empty")]
    level: Steps,
}

impl Track {
    /// Looks at `unit` at some moments, whose times rise. `None` if there is nothing to show of it.
    pub fn new<'a>(
        game: &Match,
        unit: &'a Unit,
        kind: Mark,
        looks: impl ExactSizeIterator<Item = (Tenth, Moment<'a>)>,
    ) -> Option<Self> {
        let mut looks = looks.peekable();
        let mut track = Self {
            kind,
            side: Team::of(unit.side),
            name: if kind.is_structure() {
                words::structure(game, unit.id)
            } else {
                words::inert(&unit.character)
            },
            player: (kind == Mark::Champion).then(|| words::inert(&unit.name)),
            from: looks.peek()?.0,
            until: None,
            path: Rows::default(),
            lost: Switches::default(),
            down: Switches::default(),
            hidden_from_order: Switches::default(),
            hidden_from_chaos: Switches::default(),
            health: Steps::default(),
            level: Steps::default(),
        };
        let mut places = Vec::with_capacity(looks.len());
        for (time, moment) in looks {
            match moment.state(unit).filter(|state| state.is_alive() == Some(true) || kind.lasts())
            {
                Some(state) => places.extend(track.note(game, time, state)),
                // A client drops a fallen turret, and has no nexus until a message names it.
                None if kind.is_structure() => {}
                None => track.lose(time),
            }
        }
        let slack = if kind == Mark::Champion { 3.0 } else { 6.0 };
        track.path = series::corners(&places, slack);
        (kind.lasts() || !places.is_empty()).then_some(track)
    }

    /// Records a state, and gives the row for its place.
    fn note(&mut self, game: &Match, time: Tenth, state: UnitState<'_>) -> Option<[i32; 3]> {
        self.until = None;
        self.down.set(time, state.is_alive() == Some(false));
        // A side's view has only what that side is known to see.
        let is_hidden = |side| game.tells_sight_of(side) && state.is_seen_by(side) != Some(true);
        self.hidden_from_order.set(time, is_hidden(Side::Order));
        self.hidden_from_chaos.set(time, is_hidden(Side::Chaos));
        if self.kind == Mark::Champion {
            if let Some((now, most)) =
                state.value(value::HEALTH).zip(state.value(value::MAX_HEALTH))
            {
                // Twentieths are as fine as the bar shows.
                self.health.set(time, 5 * series::whole((20.0 * now / most).ceil()).clamp(0, 20));
            }
            if let Some(level) = state.value(value::LEVEL).and_then(|it| it.try_into().ok()) {
                self.level.set(time, level);
            }
        }
        let place = state.position().filter(|_| state.is_alive().is_some());
        self.lost.set(time, place.is_none());
        place.map(|at| [time, series::whole(at.x / GRAIN), series::whole(at.z / GRAIN)])
    }

    /// It is off the field, for good unless a later state says otherwise.
    fn lose(&mut self, time: Tenth) {
        self.lost.set(time, true);
        self.until.get_or_insert(time);
    }
}
