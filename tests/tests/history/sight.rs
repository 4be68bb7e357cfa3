//! Who sees what.

use rift_messages::history::Viewpoint;

use super::*;

fn seers(game: &Match, unit: NetId, seconds: f64) -> [Option<bool>; 2] {
    [Side::Order, Side::Chaos].map(|side| game.at(seconds).unit(unit).unwrap().is_seen_by(side))
}

#[test]
fn a_spectator_knows_what_each_side_sees() {
    let (unit, side) = (CORKI, SideIndex::ORDER);
    let mut script = Script::empty(BUILD);
    script.join().clock(0.0).walk(CORKI, &[(5.0, 5.0)]);
    script.at(1.0).send(EnterTeamSight { unit, side, ..Default::default() });
    let game = script.at(2.0).send(LeaveTeamSight { unit, side, ..Default::default() }).finish();
    assert_eq!(game.viewpoint(), Viewpoint::Spectator);
    let seen = [0.5, 1.5, 2.5].map(|at| seers(&game, CORKI, at));
    assert_eq!(seen, [false, true, false].map(|by_order| [Some(by_order), Some(true)]));
    assert_eq!(place(&game, CORKI, 2.5), Some((5.0, 5.0)));
}

#[test]
fn a_player_knows_an_enemy_only_while_it_is_in_sight() {
    let view = Some(Motion::standing(Vec2::new(5.0, 5.0)).into());
    let mut script = Script::played();
    script.at(1.0).send(EnterSight { unit: CORKI, view, ..Default::default() });
    script.values(CORKI, &UnitValues::new().with(value::LEVEL, 3));
    assert_eq!(script.finish().players()[2].level, Some(3));

    let game = script.at(2.0).send(LeaveSight { unit: CORKI, ..Default::default() }).finish();
    let viewpoint = Viewpoint::Player { champion: Some(ANNIE), side: Some(Side::Order) };
    assert_eq!(game.viewpoint(), viewpoint);
    assert_eq!([0.5, 1.5, 2.0].map(|at| place(&game, CORKI, at)), [None, Some((5.0, 5.0)), None]);
    assert_eq!(seers(&game, CORKI, 2.0), [Some(false), Some(true)]);
    assert_eq!(seers(&game, ANNIE, 2.0), [Some(true), None]);
    assert_eq!((game.players()[2].level, items(&game, CORKI)), (None, None));
}

#[test]
fn a_unit_may_be_created_inside_the_message_that_shows_it() {
    let messages = vec![SpawnUnit { unit: THING, side: Side::Chaos, ..Default::default() }.into()];
    let view = Some(Motion::standing(Vec2::new(5.0, 6.0)).into());
    let sight = EnterSight { unit: THING, messages, view, ..Default::default() };
    assert_eq!(place(&Script::played().send(sight).finish(), THING, 0.0), Some((5.0, 6.0)));
}
