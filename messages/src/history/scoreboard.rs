//! Works out each player's figures.

use rift_wire::NetId;

use super::{Happening, Match, Player, Unit, UnitState, Viewpoint, gaps::Topic};
use crate::{ItemId, client::Kind, value};

/// What the timeline credits one player with.
#[derive(Clone, Copy, Default)]
struct Credit {
    kills: u32,
    deaths: u32,
    assists: u32,
    turrets: u32,
    inhibitors: u32,
}

/// Which sorts of death the server announces. One that kills a champion or a turret and never
/// says so leaves nothing to count from.
struct Announced {
    champions: bool,
    structures: bool,
}

pub(super) fn scoreboard(game: &Match) -> Vec<Player> {
    let champions = || game.units.iter().filter(|unit| unit.is_champion());
    let mut credits = vec![Credit::default(); champions().count()];
    let mut credit = |id: Option<NetId>, count: fn(&mut Credit) -> &mut u32| {
        if let Some(seat) = id.and_then(|id| game.seat(id)) {
            *count(&mut credits[seat]) += 1;
        }
    };
    let none_died = |kind| !game.units.iter().any(|unit| unit.kind == kind && unit.has_died());
    let mut announced =
        Announced { champions: none_died(Kind::Champion), structures: none_died(Kind::Turret) };
    for entry in &game.timeline {
        match &entry.what {
            Happening::Kill { victim, killer, assists } => {
                announced.champions = true;
                credit(Some(*victim), |it| &mut it.deaths);
                credit(killer.filter(|killer| killer != victim), |it| &mut it.kills);
                assists.iter().for_each(|id| credit(Some(*id), |it| &mut it.assists));
            }
            Happening::Structure { structure, killer, .. } => {
                match game.unit(*structure).map(|unit| unit.kind) {
                    Some(Kind::Nexus) => continue,
                    Some(Kind::Inhibitor) => credit(*killer, |it| &mut it.inhibitors),
                    _ => credit(*killer, |it| &mut it.turrets),
                }
                announced.structures = true;
            }
            _ => {}
        }
    }
    champions().zip(credits).map(|(unit, credit)| player(game, unit, credit, &announced)).collect()
}

fn player(game: &Match, unit: &Unit, credit: Credit, announced: &Announced) -> Player {
    let (side, tally) = (unit.side.unwrap_or_default(), &unit.tally);
    let (sees_minions, sees_damage) = match game.viewpoint {
        Viewpoint::Spectator => (true, true),
        Viewpoint::Player { champion, side: own } => {
            (own == Some(side) && !tally.has_unknown_kill, champion == Some(unit.id))
        }
    };
    let count =
        |topic, is_told: bool, count| (is_told && game.gaps.has_all(topic)).then_some(count);
    let knows_victims = !tally.has_unknown_kill || game.gaps.has_all(Topic::Creations);
    let state = game.end().state(unit);
    let amount = |key| state?.value::<f32>(key).and_then(|amount| round_down(amount.into()));
    Player {
        unit: unit.id,
        name: unit.name.clone(),
        champion: unit.character.clone(),
        side,
        won: game.winner.map(|winner| winner == side),
        kills: count(Topic::Events, announced.champions, credit.kills),
        deaths: count(Topic::Events, announced.champions, credit.deaths),
        assists: count(Topic::Events, announced.champions, credit.assists),
        minions: count(Topic::MinionKills, sees_minions && knows_victims, tally.minions),
        turrets: count(Topic::Events, announced.structures, credit.turrets),
        inhibitors: count(Topic::Events, announced.structures, credit.inhibitors),
        damage_to_champions: round_down(tally.damage_to_champions)
            .and_then(|damage| count(Topic::Damage, sees_damage, damage)),
        level: state.and_then(|state| state.value(value::LEVEL)),
        experience: amount(value::EXPERIENCE),
        gold_earned: amount(value::GOLD_EARNED),
        monsters: state.and_then(|state| state.value(value::NEUTRAL_KILLS)),
        items: state.and_then(UnitState::items).map(<[ItemId]>::to_vec),
    }
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is in range")]
fn round_down(amount: f64) -> Option<u32> {
    (0.0..=u32::MAX.into()).contains(&amount).then_some(amount as u32)
}
