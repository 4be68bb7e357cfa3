//! Where a unit is.

use super::*;

const ROAD: [(f32, f32); 3] = [(0.0, 0.0), (400.0, 0.0), (400.0, 800.0)];

fn on_the_road() -> Script {
    let mut script = Script::watched();
    script.speed(ANNIE, 100.0).walk(ANNIE, &ROAD);
    script
}

fn ended(script: &mut Script) -> Match {
    script.at(60.0).send(GameEnded::default()).finish()
}

#[test]
fn it_walks_round_corners_and_stops_at_the_end() {
    let game = ended(&mut on_the_road());
    let places = [0.0, 1.0, 6.0, 50.0].map(|at| place(&game, ANNIE, at).unwrap());
    assert_eq!(places, [(0.0, 0.0), (100.0, 0.0), (400.0, 200.0), (400.0, 800.0)]);
}

#[test]
fn a_new_speed_counts_from_its_own_time() {
    let game = ended(on_the_road().at(1.0).speed(ANNIE, 0.0).at(3.0).speed(ANNIE, 200.0));
    let places = [2.0, 4.0].map(|at| place(&game, ANNIE, at).unwrap());
    assert_eq!(places, [(100.0, 0.0), (300.0, 0.0)]);
}

#[test]
fn a_new_unit_may_get_its_speed_before_it_exists_or_after_its_path() {
    let mut script = Script::watched();
    script.speed(THING, 100.0).minion(THING).minion(OTHER).walk(THING, &ROAD).walk(OTHER, &ROAD);
    let game = ended(script.at(0.5).speed(OTHER, 100.0));
    assert_eq!([THING, OTHER].map(|unit| place(&game, unit, 1.0)), [Some((100.0, 0.0)); 2]);
}

#[test]
fn a_dash_has_its_own_speed() {
    let terms = SpeedParams { speed: 1000.0, ..Default::default() };
    let points = vec![Vec2::new(100.0, 0.0), Vec2::new(100.0, 1000.0)];
    let dash = PathWithSpeed { unit: ANNIE, sync_id: 9, terms, points, ..Default::default() };
    let game = ended(on_the_road().at(1.0).send(dash));
    assert_eq!(place(&game, ANNIE, 1.25), Some((100.0, 250.0)));
}

#[test]
fn a_stop_or_a_teleport_ends_the_path() {
    let at = Vec3::new(110.0, 50.0, 5.0);
    let stop = UnitStopped { unit: ANNIE, at, sync_id: 2, ..Default::default() };
    let game = ended(on_the_road().at(1.0).send(stop).at(5.0).walk(ANNIE, &[(9000.0, 9000.0)]));
    let places = [4.9, 5.0].map(|at| place(&game, ANNIE, at).unwrap());
    assert_eq!(places, [(110.0, 5.0), (9000.0, 9000.0)]);
}

#[test]
fn a_path_or_a_value_that_was_overtaken_is_dropped() {
    let mut script = on_the_road();
    script.sync_id = 100;
    script.speed(ANNIE, 100.0).walk(ANNIE, &ROAD).sync_id = 50;
    let game = ended(script.at(1.0).walk(ANNIE, &[(7.0, 7.0)]).speed(ANNIE, 1.0));
    assert_eq!(place(&game, ANNIE, 2.0), Some((200.0, 0.0)));
}

#[test]
fn the_dead_lie_where_they_fell_until_they_return() {
    let game = ended(on_the_road().at(2.0).kill(CORKI, ANNIE, &[]).at(12.0).revive(ANNIE));
    let state = |at| {
        (game.at(at).unit(ANNIE).unwrap().is_alive().unwrap(), place(&game, ANNIE, at).unwrap())
    };
    let states = [1.0, 11.0, 13.0].map(state);
    assert_eq!(states, [(true, (100.0, 0.0)), (false, (200.0, 0.0)), (true, (25.0, 260.0))]);
}

#[test]
fn of_the_dead_only_a_zombie_walks() {
    let death = ChampionDied { champion: ANNIE, killer: CORKI, zombie: true, ..Default::default() };
    let mut script = on_the_road();
    script.at(1.0).send(death).at(2.0).send(ForceDeath { unit: ANNIE, ..Default::default() });
    let game = ended(script.at(3.0).walk(ANNIE, &[(205.0, 0.0), (900.0, 0.0)]));
    assert_eq!([2.5, 9.0].map(|at| place(&game, ANNIE, at).unwrap()), [(200.0, 0.0), (205.0, 0.0)]);
}

#[test]
fn a_minion_is_on_the_field_from_its_creation_to_its_death() {
    let game = ended(Script::watched().at(1.0).minion(THING).at(3.0).dies(THING, ANNIE));
    let is_there = |at| game.at(at).units().any(|state| state.unit().id == THING);
    assert_eq!([0.5, 2.0, 4.0].map(is_there), [false, true, false]);
}

#[test]
fn an_id_that_is_used_again_names_the_unit_of_its_time() {
    let ward = SpawnUnit { unit: THING, asset: "SightWard".parse().unwrap(), ..Default::default() };
    let game = ended(Script::watched().minion(THING).at(5.0).send(ward));
    assert_eq!([1.0, 6.0].map(|at| game.at(at).unit(THING).unwrap().unit().ward), [false, true]);
    assert_eq!(game.at(6.0).units().filter(|state| state.unit().id == THING).count(), 1);
}

#[test]
fn a_grid_path_needs_the_map_however_late_that_is_named() {
    let path = vec![GridPoint::new(10, -10)].into();
    let movements = vec![Movement { unit: ANNIE, path, ..Default::default() }];
    let mut script = Script::watched();
    script.send(WaypointGroup { movements, ..Default::default() });
    assert_eq!(place(&script.finish(), ANNIE, 0.0), None);

    let event = Event::Welcome(StartNotice { map: Some(12), ..Default::default() });
    script.at(30.0).send(WorldEvent { event, ..Default::default() });
    assert_eq!(place(&script.finish(), ANNIE, 0.0), Some((6580.0, 6289.0)));
}

#[test]
fn skipped_minions_have_no_state_and_still_count_as_kills() {
    let follow = |skips: bool| {
        let mut script = Script::watched();
        if skips {
            script.recorder.skip_minions();
        }
        script.minion(THING);
        for unit in [THING, ANNIE] {
            script.speed(unit, 100.0).walk(unit, &[(0.0, 0.0), (900.0, 0.0)]);
            script.send(EnterTeamSight { unit, side: SideIndex::ORDER, ..Default::default() });
        }
        script.at(3.0).dies(THING, ANNIE).finish()
    };
    let state = |game: &Match, unit| {
        let state = game.at(2.0).unit(unit).unwrap();
        (place(game, unit, 2.0), state.value(value::MOVE_SPEED), state.is_seen_by(Side::Order))
    };
    let (whole, skipped) = (follow(false), follow(true));
    let known = (Some((200.0, 0.0)), Some(100.0), Some(true));
    assert_eq!([state(&whole, THING), state(&skipped, ANNIE)], [known, known]);
    assert_eq!(state(&skipped, THING), (None, None, None));
    assert_eq!((skipped.players(), skipped.players()[0].minions), (whole.players(), Some(1)));
}
