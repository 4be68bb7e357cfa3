//! Works out each player's figures.

use rift_wire::NetId;

use super::{
    game::{Match, Viewpoint},
    gaps::Topic,
    moment::UnitState,
    player::Player,
    timeline::Happening,
    unit::Unit,
};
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

/// Which counts the timeline has every entry for.
struct Complete {
    kills: bool,
    assists: bool,
    structures: bool,
}

impl Complete {
    /// `kills` and `structures` are how many deaths of each sort the timeline has.
    fn of(game: &Match, kills: u32, structures: u32, lists_helpers: bool) -> Self {
        let died = |kind| -> u32 {
            game.units.iter().filter(|unit| unit.kind == kind).map(Unit::times_died).sum()
        };
        let (champions, turrets) = (died(Kind::Champion), died(Kind::Turret));
        let has_all = |topic| game.gaps.has_all(topic);
        // A spectator also sees each unit die. If every such death has its entry, then no lost
        // event told of one.
        let sees_deaths = game.viewpoint == Viewpoint::Spectator
            && has_all(Topic::Life)
            && has_all(Topic::Creations);
        let lacks_none = |listed, seen| has_all(Topic::Events) || sees_deaths && listed == seen;
        // Some servers kill champions or turrets and never announce it.
        let has_kills = (kills > 0 || champions == 0) && lacks_none(kills, champions);
        Self {
            kills: has_kills,
            assists: has_kills && (lists_helpers || has_all(Topic::Events)),
            structures: (structures > 0 || turrets == 0)
                && lacks_none(structures, turrets + died(Kind::Inhibitor)),
        }
    }
}

/// `lists_helpers` says that each champion's death came with a list of those who helped.
pub(super) fn scoreboard(game: &Match, lists_helpers: bool) -> Vec<Player> {
    let champions = || game.units.iter().filter(|unit| unit.is_champion());
    let mut credits = vec![Credit::default(); champions().count()];
    let mut credit = |id: Option<NetId>, count: fn(&mut Credit) -> &mut u32| {
        if let Some(seat) = id.and_then(|id| game.seat(id)) {
            *count(&mut credits[seat]) += 1;
        }
    };
    let (mut kills, mut structures) = (0, 0);
    for entry in &game.timeline {
        match &entry.what {
            Happening::Kill { victim, killer, assists } => {
                kills += 1;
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
                structures += 1;
            }
            _ => {}
        }
    }
    let complete = Complete::of(game, kills, structures, lists_helpers);
    champions().zip(credits).map(|(unit, credit)| player(game, unit, credit, &complete)).collect()
}

fn player(game: &Match, unit: &Unit, credit: Credit, complete: &Complete) -> Player {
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
        kills: complete.kills.then_some(credit.kills),
        deaths: complete.kills.then_some(credit.deaths),
        assists: complete.assists.then_some(credit.assists),
        minions: count(Topic::MinionKills, sees_minions && knows_victims, tally.minions),
        turrets: complete.structures.then_some(credit.turrets),
        inhibitors: complete.structures.then_some(credit.inhibitors),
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
