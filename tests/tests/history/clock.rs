//! From a file's times to the match's clock.

use rift_messages::history::Timing;

use super::*;

#[test]
fn loading_takes_no_time_whatever_the_files_zero() {
    let mut script = Script::empty(BUILD);
    script.at(5000.0).join().at(5090.0).clock(0.0).at(5097.5).buy(ANNIE, 0, 1001);
    let game = script.finish();
    assert_eq!((game.timing(), game.span()), (Timing::Clock, Some(0.0..=7.5)));
    assert_eq!((times(&game), game.seconds()), (vec![Some(7.5)], 0..8));
}

#[test]
fn nothing_walks_during_a_pause() {
    let mut script = Script::watched();
    script.speed(ANNIE, 100.0).walk(ANNIE, &[(0.0, 0.0), (5000.0, 0.0)]);
    script.at(2.0).send(Paused::default()).at(62.0).send(Resumed::default());
    let game = script.at(65.0).buy(ANNIE, 0, 1001).finish();
    assert_eq!(times(&game), [Some(5.0)]);
    assert_eq!(place(&game, ANNIE, 5.0), Some((500.0, 0.0)));
}

#[test]
fn the_clock_corrects_a_pause_whose_end_was_not_heard() {
    let mut script = Script::watched();
    script.at(2.0).send(Paused::default()).at(70.0).clock(10.0).at(73.0).buy(ANNIE, 0, 1001);
    assert_eq!(times(&script.finish()), [Some(13.0)]);
}

#[test]
fn a_faster_game_runs_ahead_of_the_file() {
    let mut script = Script::watched();
    script.send(GameSpeed { speed: 2.0, ..Default::default() }).at(3.0).buy(ANNIE, 0, 1001);
    assert_eq!(times(&script.finish()), [Some(6.0)]);
}

#[test]
fn without_times_each_entry_falls_between_the_clocks_readings() {
    let mut script = Script::empty(BUILD);
    script.now = None;
    script.join().clock(0.0).clock(10.0).buy(ANNIE, 0, 1001).clock(20.0);
    let game = script.finish();
    assert_eq!((game.timing(), times(&game)), (Timing::Estimated, vec![Some(15.0)]));
}

#[test]
fn without_a_clock_times_count_from_the_first_message() {
    let game = Script::empty(BUILD).at(100.0).join().at(104.0).buy(ANNIE, 0, 1001).finish();
    assert_eq!((game.timing(), times(&game)), (Timing::Relative, vec![Some(4.0)]));
}

#[test]
fn with_neither_there_are_no_times_and_no_place_on_a_path() {
    let mut script = Script::empty(BUILD);
    script.now = None;
    script.recorder.set_spectator();
    script.join().buy(ANNIE, 0, 1001).speed(ANNIE, 300.0).walk(ANNIE, &[(0.0, 0.0), (9.0, 0.0)]);
    let game = script.walk(BRAND, &[(7.0, 8.0)]).finish();
    assert_eq!((game.timing(), game.span(), times(&game)), (Timing::Untimed, None, vec![None]));
    assert_eq!((place(&game, ANNIE, 0.0), place(&game, BRAND, 0.0)), (None, Some((7.0, 8.0))));
}

#[test]
fn damaged_times_neither_run_back_nor_make_a_match_endless() {
    let mut script = Script::watched();
    for time in [3.0, f64::NAN, -8.0, f64::INFINITY, 1e300] {
        script.at(time).clock(f32::NAN).clock(1e30).buy(ANNIE, 0, 1001);
    }
    let game = script.finish();
    assert!(times(&game).is_sorted() && times(&game).len() == 5, "{:?}", times(&game));
    assert!(game.seconds().end <= 24 * 3600 + 1);
    assert!(game.at(f64::NAN).unit(ANNIE).is_some() && game.at(-1.0).unit(ANNIE).is_none());
}

#[test]
fn one_stray_time_or_reading_spoils_nothing() {
    let strays = [(9000.0, None), (140.0, None), (105.0, Some(0.0)), (105.0, Some(5000.0))];
    for (time, reading) in strays {
        let mut script = Script::watched();
        for beat in 1..=10_u8 {
            script.at(f64::from(beat) * 10.0).clock(f32::from(beat) * 10.0);
        }
        match reading {
            Some(reading) => script.at(time).clock(reading),
            None => script.at(time).speed(ANNIE, 1.0),
        };
        script.at(106.0).buy(ANNIE, 0, 1001).at(110.0).clock(110.0);
        let game = script.at(113.0).buy(ANNIE, 1, 1001).finish();
        assert_eq!((times(&game), game.stray_times()), (vec![Some(106.0), Some(113.0)], 1));
        assert!(game.is_whole() && !game.is_followed_by_another());
    }
}

#[test]
fn the_first_time_or_reading_may_be_the_stray() {
    for (time, reading) in [(9000.0, 0.0), (0.0, 5000.0)] {
        let mut script = Script::empty(BUILD);
        script.at(time).join().at(0.0).clock(reading).at(10.0).clock(10.0).at(20.0).clock(20.0);
        let game = script.at(23.0).buy(ANNIE, 0, 1001).finish();
        assert_eq!((times(&game), game.is_whole()), (vec![Some(23.0)], true));
    }
}

#[test]
fn a_clock_that_keeps_to_an_earlier_reading_is_another_match() {
    let mut script = Script::watched();
    script.at(100.0).clock(100.0).at(101.0).clock(0.0).at(111.0).clock(10.0);
    let game = script.finish();
    assert_eq!((game.is_followed_by_another(), game.span()), (true, Some(0.0..=100.0)));
}

#[test]
fn a_time_that_is_no_number_is_passed_over() {
    let mut script = Script::watched();
    for time in [3.0, f64::NAN, f64::INFINITY] {
        script.at(time).buy(ANNIE, 0, 1001);
    }
    assert_eq!(times(&script.finish()), [Some(3.0); 3]);
}

#[test]
fn times_count_from_the_reading_at_which_the_match_started() {
    let mut script = Script::empty(BUILD);
    script.join().clock(100.0).send(MatchStarted { started_at: 100.0, ..Default::default() });
    let game = script.at(7.0).buy(ANNIE, 0, 1001).finish();
    assert_eq!((times(&game), game.is_whole()), (vec![Some(7.0)], true));
}
