//! What the page's script is given: all that changes with the slider. `js/match.js` reads it.

use std::{collections::HashMap, ops::RangeInclusive};

use rift_messages::{
    Side,
    history::{Match, Timing, Unit, Viewpoint},
};
use serde::Serialize;

use super::{
    marks::{Mark, Team},
    series::{self, Steps, Tenth},
    timeline::Deed,
    track::{GRAIN, Track},
};

/// The time between two looks at a champion. Other units get half as many.
const STEP: Tenth = 5;
/// About how many looks all units get together. A very long match has them further apart.
const MOST_LOOKS: i64 = 1_000_000;
/// About how many points the gold lead has.
const LEAD_POINTS: Tenth = 400;

#[derive(Serialize)]
pub struct Field {
    /// Both are 0 if the match has no times.
    start: Tenth,
    end: Tenth,
    is_estimated: bool,
    /// Whether the events hold all kills and assists, so that counting them gives true figures.
    has_tallies: bool,
    grain: f32,
    /// Whose sight the file holds. The page opens on the first.
    views: Vec<&'static str>,
    /// Order's gold less Chaos's.
    lead: Steps,
    units: Vec<Track>,
    /// One for each row of the timeline.
    events: Vec<Event>,
}

/// Units are named by their place in [`Field::units`].
#[derive(Serialize)]
struct Event {
    at: Tenth,
    kind: Mark,
    side: Team,
    victim: Option<usize>,
    killer: Option<usize>,
    helpers: Vec<usize>,
}

fn tenths(span: &RangeInclusive<f64>) -> RangeInclusive<Tenth> {
    series::tenth(*span.start())..=series::tenth(*span.end())
}

/// Both ends of a span, and times `step` apart between them.
fn across(span: &RangeInclusive<Tenth>, step: Tenth) -> impl Iterator<Item = Tenth> + use<> {
    let step = step.max(1).unsigned_abs() as usize;
    (*span.start()..*span.end()).step_by(step).chain([*span.end()])
}

impl Field {
    pub fn new(game: &Match, deeds: &[Deed<'_>]) -> Self {
        let span = game.span().map_or(0..=0, |span| tenths(&span));
        let (ids, units): (Vec<_>, _) =
            tracks(game, &span, deeds).map(|(unit, track)| (unit.id, track)).unzip();
        let places: HashMap<_, _> = ids.into_iter().zip(0..).collect();
        let place = |id| places.get(&id).copied();
        let event = |deed: &Deed<'_>| Event {
            at: deed.time.map_or(0, series::tenth),
            kind: deed.mark,
            side: deed.team,
            victim: deed.victim.and_then(place),
            killer: deed.killer.and_then(place),
            helpers: deed.assists.iter().copied().filter_map(place).collect(),
        };
        Self {
            start: *span.start(),
            end: *span.end(),
            is_estimated: game.timing() == Timing::Estimated,
            has_tallies: game.players().iter().all(|player| player.assists.is_some()),
            grain: GRAIN,
            views: views(game),
            lead: lead(game, &span),
            units,
            events: deeds.iter().map(event).collect(),
        }
    }
}

fn views(game: &Match) -> Vec<&'static str> {
    let sides = [Side::Order, Side::Chaos].into_iter();
    let class = |side| Team::of(Some(side)).class();
    match game.viewpoint() {
        Viewpoint::Player { side: Some(side @ (Side::Order | Side::Chaos)), .. } => {
            vec![class(side)]
        }
        Viewpoint::Player { .. } => vec!["all"],
        Viewpoint::Spectator => ["all"]
            .into_iter()
            .chain(sides.filter(|side| game.tells_sight_of(*side)).map(class))
            .collect(),
    }
}

fn lead(game: &Match, span: &RangeInclusive<Tenth>) -> Steps {
    let at = |time| {
        let moment = game.at(series::seconds(time));
        let lead = moment.gold_earned(Side::Order)? - moment.gold_earned(Side::Chaos)?;
        Some([time, series::whole(lead)])
    };
    across(span, (span.end() - span.start()) / LEAD_POINTS).filter_map(at).collect()
}

fn tracks<'a>(
    game: &'a Match,
    span: &RangeInclusive<Tenth>,
    deeds: &[Deed<'_>],
) -> impl Iterator<Item = (&'a Unit, Track)> {
    let life = |unit: &'a Unit| {
        let mark = Mark::of(unit)?;
        let own = game.lifetime(unit).filter(|_| !mark.lasts());
        Some((unit, mark, own.map_or(span.clone(), |life| tenths(&life))))
    };
    let lives: Vec<_> = game.units().iter().filter_map(life).collect();
    let total: i64 = lives.iter().map(|(.., life)| i64::from(life.end() - life.start())).sum();
    let step = Tenth::try_from(total / MOST_LOOKS).unwrap_or(Tenth::MAX / 2).max(STEP);

    // A jump to a death must find the victim dead.
    let mut deaths = HashMap::<_, Vec<_>>::new();
    for (victim, time) in deeds.iter().filter_map(|deed| deed.victim.zip(deed.time)) {
        deaths.entry(victim).or_default().push(series::tenth(time));
    }
    // Many units are looked at in each tenth, and finding its moment takes a search.
    let start = *span.start();
    let moments: Vec<_> = span.clone().map(|time| game.at(series::seconds(time))).collect();
    lives.into_iter().filter_map(move |(unit, mark, life)| {
        let step = if mark == Mark::Champion { step } else { step.saturating_mul(2) };
        let deaths = deaths.remove(&unit.id).unwrap_or_default();
        let mut times: Vec<_> = across(&life, step).chain(deaths).collect();
        times.sort_unstable();
        times.dedup();
        let looks = times.into_iter().map(|time| (time, moments[time.abs_diff(start) as usize]));
        Some((unit, Track::new(game, unit, mark, looks)?))
    })
}
