//! Real matches, against what their servers said of them.

use rift_capture::{Capture, Keyframes, Options};
use rift_messages::{
    history::{Match, Recorder, Timing, Viewpoint},
    *,
};
use rift_tests::{capture, json, messages, sample_path};

const REPLAY: &str = "captured/match-3.8.0.154.rofl";

/// The replay with its final figures blanked out, and those figures.
fn replay_and_figures() -> (Vec<u8>, serde_json::Value) {
    let mut bytes = std::fs::read(sample_path(REPLAY)).unwrap();
    let word = |at: usize| u32::from_le_bytes(bytes[at..][..4].try_into().unwrap()) as usize;
    let (offset, size) = (word(268), word(272));
    let field = &mut bytes[offset..][..size];
    let mut metadata: serde_json::Value = serde_json::from_slice(field).unwrap();
    let figures = metadata.as_object_mut().unwrap().remove("statsJSON").unwrap();
    let rest = metadata.to_string();
    field.fill(b' ');
    field[..rest.len()].copy_from_slice(rest.as_bytes());
    (bytes, json(figures.as_str().unwrap()))
}

fn follow(replay: &[u8]) -> Match {
    let messages = Capture::read(replay).unwrap().messages::<Message>().unwrap();
    let mut recorder = Recorder::new(messages.build());
    for heard in messages.map(Result::unwrap) {
        recorder.receive(&heard.message, heard.time.map(|time| time.as_secs_f64()));
    }
    recorder.finish()
}

fn follow_hex(name: &str) -> Match {
    let (build, packets) = capture(name);
    let mut recorder = Recorder::new(build);
    messages(&packets, build).iter().for_each(|message| recorder.receive(message, None));
    recorder.finish()
}

/// The messages of each keyframe, and the time that it states. Its packets are stamped up to 0.4
/// seconds later than that, since the match stands still while the server writes them.
fn keyframes() -> Vec<(f64, Vec<Message>)> {
    let capture = Options::new().keyframes(Keyframes::Only).open(sample_path(REPLAY)).unwrap();
    let heard: Vec<_> = capture.messages::<Message>().unwrap().map(Result::unwrap).collect();
    let keyframes = heard.chunk_by(|a, b| a.place.keyframe() == b.place.keyframe()).map(|heard| {
        let messages: Vec<_> = heard.iter().map(|heard| heard.message.clone()).collect();
        let clock = messages.iter().find_map(|message| match message {
            Message::ClockSync(clock) => Some(clock.elapsed.into()),
            _ => None,
        });
        (clock.unwrap(), messages)
    });
    keyframes.collect()
}

#[test]
#[ignore = "reads ../shared"]
fn the_replay_gives_its_servers_final_figures() {
    let (replay, figures) = replay_and_figures();
    let game = follow(&replay);
    assert_eq!((game.viewpoint(), game.timing()), (Viewpoint::Spectator, Timing::Clock));
    assert_eq!((game.map(), game.unread_updates(), game.players().len()), (Some(1), 0, 10));

    for stated in figures.as_array().unwrap() {
        let player = game.players().iter().find(|player| stated["NAME"] == player.name).unwrap();
        let number = |key: &str| stated[key].as_str().unwrap().parse::<u32>().unwrap();
        assert_eq!(stated["SKIN"], player.champion);
        assert_eq!(player.side == Side::Order, number("TEAM") == 100);
        assert_eq!(player.won, Some(stated["WIN"].as_str().unwrap().ends_with("Win")));
        for (key, figure, slack) in [
            ("CHAMPIONS_KILLED", player.kills, 0),
            ("NUM_DEATHS", player.deaths, 0),
            ("ASSISTS", player.assists, 0),
            ("TURRETS_KILLED", player.turrets, 0),
            ("BARRACKS_KILLED", player.inhibitors, 0),
            ("LEVEL", player.level, 0),
            ("NEUTRAL_MINIONS_KILLED", player.monsters, 0),
            ("MINIONS_KILLED", player.minions, 0),
            ("TOTAL_DAMAGE_DEALT_TO_CHAMPIONS", player.damage_to_champions, 0),
            ("GOLD_EARNED", player.gold_earned, 1),
            ("EXP", player.experience, 1),
        ] {
            let (ours, theirs) = (figure.unwrap(), number(key));
            assert!(
                ours.abs_diff(theirs) <= slack,
                "{key} of {}: {ours}, not {theirs}",
                player.name
            );
        }
        let items: Vec<_> = (0..6).map(|slot| ItemId(number(&format!("ITEM{slot}")))).collect();
        assert_eq!(player.items, Some(items), "{}", player.name);

        let bought = game.timeline().iter().filter(|entry| {
            matches!(entry.what, history::Happening::Purchase { champion, .. } if champion == player.unit)
        });
        assert_eq!(bought.count(), number("ITEMS_PURCHASED") as usize, "{}", player.name);
    }
}

/// With `--nocapture` it prints the distances, and the worst of them.
#[test]
#[ignore = "reads ../shared"]
fn positions_from_the_chunks_agree_with_the_keyframes() {
    let game = follow(&replay_and_figures().0);
    let origin = map::origin(1).unwrap();
    let mut distances = Vec::new();
    let keyframes = keyframes().into_iter();
    for (time, message) in
        keyframes.flat_map(|(time, all)| all.into_iter().map(move |it| (time, it)))
    {
        let Message::EnterSight(sight) = message else { continue };
        let stated = match sight.view.and_then(|view| view.movement).map(|state| state.motion) {
            Some(Motion::Standing(stance)) => stance.at,
            Some(Motion::Moving(movement)) => movement.path.to_world(origin)[0],
            Some(Motion::MovingAtSpeed(movement)) => movement.path.to_world(origin)[0],
            _ => continue,
        };
        let state = game.at(time).unit(sight.unit);
        let Some(at) = state.and_then(history::UnitState::position) else {
            // A unit may be made between the keyframe's moment and the chunk's word of it.
            assert!(game.at(time + 0.1).unit(sight.unit).is_some(), "{} at {time}", sight.unit);
            continue;
        };
        distances.push(((at.x - stated.x).hypot(at.z - stated.z), time, state.unwrap(), stated));
    }
    distances.sort_by(|a, b| a.0.total_cmp(&b.0));

    for (only_champions, least) in [(true, 200), (false, 1500)] {
        let picked =
            distances.iter().filter(|it| !only_champions || game.seat(it.2.unit().id).is_some());
        let picked: Vec<_> = picked.collect();
        let [median, high, worst] =
            [50, 95, 100].map(|rank| picked[(picked.len() - 1) * rank / 100].0);
        println!("{} places: median {median:.1}, 95% {high:.1}, worst {worst:.1}", picked.len());
        for (distance, time, state, stated) in picked.iter().rev().take(8) {
            let unit = state.unit();
            println!(
                "  {distance:.0} at {time:.3}: {:?} {} {state:?}, stated {stated:?}",
                unit.kind, unit.character
            );
        }
        assert!(picked.len() >= least && median < 10.0 && high < 50.0);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn items_and_sight_agree_with_the_keyframes() {
    let game = follow(&replay_and_figures().0);
    let keyframes = keyframes();
    assert_eq!(keyframes.len(), 21);
    for (time, messages) in keyframes {
        let mut recorder = Recorder::new(game.build());
        messages.iter().for_each(|message| recorder.receive(message, None));
        let keyframe = recorder.finish();
        for player in game.players() {
            let stated = keyframe.end().unit(player.unit).unwrap();
            // The chunks are stamped up to a step of the server after the clock.
            let ours = game.at(time + 0.035).unit(player.unit).unwrap();
            assert_eq!(ours.items(), stated.items(), "{} at {time}", player.name);
            for side in [Side::Order, Side::Chaos] {
                assert_eq!(
                    ours.is_seen_by(side),
                    stated.is_seen_by(side),
                    "{} at {time}",
                    player.name
                );
            }
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn a_players_capture_gives_only_what_that_player_was_told() {
    let game = follow_hex("match-1.0.0.136.hex");
    let [foe, own] = game.players() else { panic!("{game:?}") };
    let viewpoint = Viewpoint::Player { champion: Some(own.unit), side: Some(Side::Chaos) };
    assert_eq!((game.viewpoint(), game.timing()), (viewpoint, Timing::Estimated));
    for player in [own, foe] {
        assert_eq!((player.kills, player.deaths, player.assists), (Some(1), Some(1), Some(0)));
        assert_eq!((player.won, player.gold_earned, player.level), (None, None, Some(1)));
    }
    assert_eq!((own.damage_to_champions, own.minions), (Some(440), Some(0)));
    assert_eq!((foe.damage_to_champions, foe.minions), (None, None));
}

#[test]
#[ignore = "reads ../shared"]
fn a_client_that_restarts_has_values_and_items_but_no_counts() {
    let game = follow_hex("match-4.12.hex");
    let [own, bot] = game.players() else { panic!("{game:?}") };
    assert!(!game.is_whole());
    assert_eq!((own.kills, own.minions, own.gold_earned), (None, None, Some(613)));
    assert_eq!((bot.name.as_str(), bot.level, bot.gold_earned), ("MissFortune bot", Some(2), None));
    assert_eq!(super::items(&game, bot.unit).unwrap(), [1055, 2003, 0, 0, 0, 0, 3340]);
}
