//! Recordings that start late, stop early, lose a stretch or run on.

use super::*;

fn level(level: u32) -> UnitValues {
    UnitValues::new().with(value::LEVEL, level)
}

#[test]
fn one_that_stops_early_has_its_figures_so_far_and_no_winner() {
    let mut script = Script::watched();
    script.at(5.0).kill(ANNIE, CORKI, &[]).recorder.note_gap();
    let game = script.finish();
    assert_eq!((game.is_whole(), game.winner()), (true, None));
    assert_eq!((game.players()[0].kills, game.players()[0].won), (Some(1), None));
}

#[test]
fn one_that_starts_late_has_no_counts() {
    let mut script = Script::empty(BUILD);
    script.recorder.set_spectator();
    script.join().at(1.0).clock(600.0).values(ANNIE, &level(9)).buy(ANNIE, 0, 1001);
    let game = script.at(3.0).kill(ANNIE, CORKI, &[]).finish();
    let annie = &game.players()[0];
    assert_eq!((annie.kills, annie.minions, annie.damage_to_champions), (None, None, None));
    assert_eq!((annie.level, items(&game, ANNIE)), (Some(9), None));
    assert_eq!(times(&game), [Some(600.0), Some(602.0)]);
}

#[test]
fn what_came_before_a_gap_is_unknown_until_it_is_sent_again() {
    let mut script = Script::watched();
    script.values(ANNIE, &level(1)).values(BRAND, &level(1)).walk(ANNIE, &[(1.0, 2.0)]);
    script.buy(ANNIE, 0, 1001).buy(BRAND, 0, 1001).recorder.note_gap();
    script.at(8.0).values(BRAND, &level(2));
    let game = script.send(InventorySnapshot { unit: BRAND, ..Default::default() }).finish();

    assert_eq!([0.0, 4.0, 8.0].map(|at| place(&game, ANNIE, at)), [Some((1.0, 2.0)), None, None]);
    let [annie, brand, _] = game.players() else { panic!("{game:?}") };
    assert_eq!((annie.level, brand.level, annie.kills), (None, Some(2), None));
    assert!(annie.items.is_none() && brand.items.is_some());
}

#[test]
fn a_silence_over_a_beat_of_the_clock_is_a_gap() {
    let mut script = Script::watched();
    assert!(script.at(10.0).clock(10.0).at(20.0).clock(20.0).finish().is_whole());
    for second in 21..=40 {
        script.at(second.into()).speed(ANNIE, 300.0);
    }
    assert!(script.clock(40.0).finish().is_whole());

    let game = script.at(75.0).values(ANNIE, &level(4)).at(80.0).clock(80.0).finish();
    assert_eq!((game.is_whole(), game.players()[0].level), (false, Some(4)));
}

#[test]
fn a_client_that_starts_again_keeps_its_players_and_loses_the_rest() {
    let mut script = Script::played();
    let game = script.minion(THING).at(5.0).join().at(6.0).buy(ANNIE, 0, 1001).finish();
    assert_eq!((game.players().len(), game.players()[0].kills), (3, None));
    assert!(game.at(4.0).unit(THING).is_some() && game.at(6.0).unit(THING).is_none());
}

#[test]
fn starting_again_before_play_loses_nothing() {
    let game = Script::empty(BUILD).join().at(30.0).join().clock(0.0).finish();
    assert_eq!((game.is_whole(), game.players().len()), (true, 3));
}

#[test]
fn a_second_match_is_left_out() {
    for is_ended in [true, false] {
        let mut script = Script::watched();
        script.at(100.0).clock(100.0).kill(ANNIE, CORKI, &[]);
        if is_ended {
            script.send(GameEnded::default());
        }
        script.at(200.0).join().send(CreateChampion { champion: OTHER, ..Default::default() });
        let game = script.clock(0.0).at(210.0).kill(ANNIE, BRAND, &[]).finish();
        assert!(game.is_followed_by_another() && game.is_whole());
        assert_eq!((game.players().len(), game.players()[0].kills), (3, Some(1)));
        assert_eq!((game.span(), items(&game, ANNIE)), (Some(0.0..=100.0), Some(vec![0; 7])));
    }
}

#[test]
fn a_build_without_a_table_has_counts_and_items_but_no_values() {
    let mut script = Script::empty(build!("3.13"));
    script.recorder.set_spectator();
    script.join().clock(0.0).buy(ANNIE, 1, 1001).kill(ANNIE, CORKI, &[]);
    script.send(LevelUp { unit: ANNIE, level: 2, ..Default::default() });
    let game = script.walk(ANNIE, &[(0.0, 0.0), (900.0, 0.0)]).at(2.0).clock(2.0).finish();
    let annie = &game.players()[0];
    assert_eq!((annie.kills, items(&game, ANNIE)), (Some(1), Some(vec![0, 1001, 0, 0, 0, 0])));
    assert_eq!([annie.level, annie.experience, annie.gold_earned, annie.monsters], [None; 4]);
    assert_eq!((place(&game, ANNIE, 1.0), game.end().gold_earned(Side::Order)), (None, None));
}
