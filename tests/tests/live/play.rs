//! A match from the first connection to the end.

use std::time::Duration;

use rift_messages::{
    Build, ChatAudience, ClientId, Message, MoveOrder, NetId, OrderKind, Packet, Pause, PlayerId,
    Resume, Side, SystemMessage, UnitKind, ValueTable, Vec2, Winner, build, builds,
    live::{Guest, GuestEvent, HostEvent, Misstep, Parting, Phase, Presence, Step},
};

use crate::table::{SPECTATOR, Table, bare_host, champion, host, key, lineup, spawn_champions};

const WARD: NetId = NetId(0x4000_0100);

#[test]
fn a_match_runs_to_its_end_on_every_build() {
    for build in Build::all() {
        let mut table = Table::playing(build, 2);
        let watcher = table.seat(SPECTATOR.0);
        table.spawn_ward(WARD, Side::Chaos);
        table.run(11.0);
        assert_eq!([0, 1, watcher].map(|it| table.chairs[it].sees(WARD)), [false, true, true]);
        table.host.field(|field| field.set_side_sight(Side::Order, WARD, true)).unwrap();

        let order = MoveOrder { kind: OrderKind::Stop, ..MoveOrder::default() };
        table.chairs[1].guest.send(&order).unwrap();
        table.chairs[0].guest.chat(ChatAudience::Everyone, "gl".parse().unwrap()).unwrap();
        table.run(0.1);
        assert!(table.chairs[0].sees(WARD), "{build}");
        let is_order =
            |it: &Message| matches!(it, Message::MoveOrder(it) if it.unit == champion(1));
        assert!(table.requests().iter().any(|it| it.0 == ClientId(1) && is_order(it.1)), "{build}");
        for (chair, own) in table.chairs.iter().zip([Some(champion(0)), Some(champion(1)), None]) {
            assert_eq!(chair.guest.client().own_champion().map(|it| it.id), own, "{build}");
            assert_eq!(chair.count("Chat"), 1, "{build}");
            assert_eq!(chair.count("ClockConvergence"), chair.count("ClockSync"), "{build}");
            assert!(chair.guest.clock().unwrap().abs_diff(table.host.clock()).as_millis() < 5);
        }
        table.assert_clean();

        table.host.end(Winner::Chaos);
        table.run(5.0);
        assert_eq!(table.host.phase(), Phase::Closing);
        table.run(1.0);
        for chair in &table.chairs {
            assert!(chair.events.contains(&GuestEvent::Left(Parting::Ended(Winner::Chaos))));
        }
        table.assert_event(&HostEvent::Finished(ClientId(1)));
        assert_eq!(table.events.last(), Some(&HostEvent::Over), "{build}");
        table.assert_clean();
    }
}

#[test]
fn a_path_comes_again_until_its_receipt_does() {
    for build in builds!("0.9.22.14..").iter() {
        let mut table = Table::playing(build, 1);
        table.forget();
        let path = [Vec2::new(1000.0, 1000.0), Vec2::new(9000.0, 1000.0)];
        table.host.server_mut().walk(champion(0), &path, 300.0).unwrap();
        table.chairs[0].is_cut = true;
        table.run(0.6);
        table.chairs[0].is_cut = false;
        table.run(3.0);
        assert_eq!(table.chairs[0].count("WaypointGroup"), 1, "{build}");
        let has_speed = ValueTable::new(UnitKind::Champion, build).is_ok();
        assert_eq!(table.chairs[0].count("Replication"), usize::from(has_speed), "{build}");
        table.assert_clean();
    }
}

#[test]
fn a_player_who_changes_sides_talks_to_the_new_one() {
    let mut table = Table::playing(build!("4.20"), 3);
    table.host.field(|field| field.change_side(champion(0), Side::Chaos)).unwrap();
    table.chairs[0].guest.chat(ChatAudience::Team, "hi".parse().unwrap()).unwrap();
    table.settle();
    assert_eq!([0, 1, 2].map(|it| table.chairs[it].count("Chat")), [1, 1, 0]);
}

#[test]
fn the_game_hears_of_each_step() {
    let table = Table::playing(build!("1.0.0.126"), 1);
    let steps: Vec<_> = table
        .events
        .iter()
        .filter(|it| !matches!(it, HostEvent::Request { .. }))
        .cloned()
        .collect();
    let ann = ClientId(0);
    let expected = [
        HostEvent::Connected(ann),
        HostEvent::Loaded(ann),
        HostEvent::Spawned(ann),
        HostEvent::Began,
        HostEvent::Entered(ann),
    ];
    assert_eq!(steps, expected);
}

#[test]
fn the_spawn_run_waits_for_the_last_to_load_and_shares_their_progress() {
    let build = build!("4.20");
    let mut table = Table::new(host(build, 2));
    let mut slow = Guest::new(build, key(), PlayerId(2));
    slow.settings_mut().load_time = Duration::from_secs(20);
    table.seat(1);
    table.seat_guest(slow);
    table.spawn_ward(WARD, Side::Order);
    table.run(10.0);
    assert_eq!(table.chairs[0].guest.unanswered().map(|it| it.step), Some(Step::Spawn));
    assert!(table.chairs[0].heard().any(|it| matches!(it, Message::SeatLoadProgress(it)
        if it.player == PlayerId(2) && it.client_id == ClientId(1) && it.percent >= 45.0)));
    table.run(11.0);
    assert!(table.chairs[0].sees(WARD) && table.chairs[1].guest.is_playing());
    table.assert_clean();
}

#[test]
fn a_player_who_never_loads_holds_the_rest_for_a_while_and_can_come_late() {
    for build in [build!("0.8.13.26"), build!("1.0.0.136"), build!("4.20")] {
        let mut table = Table::new(host(build, 2));
        table.seat(1);
        table.run(120.0);
        assert_eq!(table.host.phase(), Phase::Loading);
        table.run(2.0);
        assert!(table.chairs[0].guest.is_playing());

        table.spawn_ward(WARD, Side::Chaos);
        let late = table.seat(2);
        table.run(2.0);
        assert!(table.chairs[late].guest.is_playing() && table.chairs[late].sees(WARD));
        table.assert_event(&HostEvent::Entered(ClientId(1)));
        assert_eq!(table.chairs[0].count("Reconnected"), 0);
        table.assert_clean();
    }
}

#[test]
fn a_player_who_never_gets_ready_holds_the_rest_for_a_while_and_misses_nothing() {
    let build = build!("4.20");
    let mut table = Table::new(host(build, 2));
    let mut slow = Guest::new(build, key(), PlayerId(1));
    slow.settings_mut().load_time = Duration::from_secs(3);
    table.seat_guest(slow);
    table.seat(2);
    table.run(2.0);
    // The second is deaf from here, and what it is sent is kept for it.
    let connection = std::mem::replace(&mut table.chairs[1].connection.0, u64::MAX);
    table.run(2.0);
    table.spawn_ward(WARD, Side::Chaos);
    assert_eq!(table.host.presence(ClientId(0)), Presence::Ready);
    table.run(30.0);
    assert!(table.chairs[0].guest.is_playing());

    table.chairs[1].connection.0 = connection;
    for (_, channel, payload) in std::mem::take(&mut table.stray) {
        table.chairs[1].guest.receive(table.now, channel, &payload);
    }
    table.run(1.0);
    assert!(table.chairs[1].guest.is_playing() && table.chairs[1].sees(WARD));
    table.assert_clean();
}

#[test]
fn a_spawn_run_waits_for_its_champion() {
    let mut table = Table::new(bare_host(build!("4.20"), key(), lineup(1)));
    table.seat(1);
    table.run(3.0);
    assert_eq!(table.events.last(), Some(&HostEvent::NeedsChampion(ClientId(0))));
    spawn_champions(&mut table.host, champion(0));
    table.run(0.2);
    assert!(table.chairs[0].guest.is_playing());
    table.assert_clean();
}

#[test]
fn the_games_own_messages_wait_for_nobody_and_reach_only_those_who_listen() {
    let mut table = Table::new(host(build!("4.20"), 1));
    let notice = SystemMessage { text: "Welcome".parse().unwrap(), ..SystemMessage::default() };
    table.seat(1);
    table.run(0.5);
    assert_eq!(table.host.send(ClientId(0), &notice), Ok(false));
    table.run(1.0);
    assert_eq!(table.host.send(ClientId(0), &notice), Ok(true));
    assert_eq!(table.host.send(ClientId(7), &notice), Ok(false));
    table.settle();
    assert_eq!(table.chairs[0].count("SystemMessage"), 1);
    table.assert_clean();
}

#[test]
fn chat_reaches_its_audience() {
    for build in builds!("0.9.22.14..").edges().iter().chain([build!("1.0.0.152")]) {
        let mut table = Table::playing(build, 3);
        table.seat(SPECTATOR.0);
        table.run(2.0);
        let mut hearers = |speaker: usize, audience| {
            table.forget();
            table.chairs[speaker].guest.chat(audience, "hi".parse().unwrap()).unwrap();
            table.settle();
            table.chairs.iter().map(|chair| chair.count("Chat")).collect::<Vec<_>>()
        };
        assert_eq!(hearers(0, ChatAudience::Team), [1, 0, 1, 0]);
        assert_eq!(hearers(1, ChatAudience::Everyone), [1, 1, 1, 1]);
        assert_eq!(hearers(1, ChatAudience::Other(9)), [1, 1, 1, 1]);
        assert_eq!(hearers(3, ChatAudience::Everyone), [0, 0, 0, 1]);
    }
}

#[test]
fn a_pause_stops_the_clock_on_every_build_that_lets_players_ask() {
    for build in builds!("1.0.0.124..").iter() {
        let mut table = Table::playing(build, 2);
        table.chairs[0].guest.send(&Pause::default()).unwrap();
        table.settle();
        let stopped = table.host.clock();
        table.run(1.0);
        table.assert_event(&HostEvent::Paused(Some(ClientId(0))));
        assert!(table.chairs[1].guest.is_paused() && table.host.clock() == stopped);

        table.chairs[1].guest.send(&Resume::default()).unwrap();
        table.run(5.0);
        let countdown = if builds!("1.0.0.126..").contains(build) { 4 } else { 0 };
        assert_eq!(table.host.clock(), stopped + Duration::from_secs(5 - countdown), "{build}");
        assert!(!table.chairs[0].guest.is_paused() && !table.host.is_paused());
        table.assert_clean();
    }
}

#[test]
fn pauses_are_limited_in_number_and_length() {
    let mut table = Table::playing(build!("4.20"), 2);
    table.host.settings_mut().longest_pause = Duration::from_secs(2);
    for _ in 0..5 {
        table.chairs[0].guest.send(&Pause::default()).unwrap();
        table.run(3.0);
        assert!(!table.host.is_paused());
    }
    assert_eq!(table.chairs[1].count("Paused"), 3);
    table.assert_event(&HostEvent::Dropped(ClientId(0), Misstep::NotAllowed));
}

#[test]
fn only_the_game_ends_its_own_pause() {
    let mut table = Table::playing(build!("4.20"), 1);
    assert!(!table.host.resume() && table.host.pause() && !table.host.pause());
    table.chairs[0].guest.send(&Resume::default()).unwrap();
    table.run(5.0);
    assert!(table.host.is_paused() && table.host.resume());
    table.run(5.0);
    assert!(!table.chairs[0].guest.is_paused());
    assert!(!Table::playing(Build::OLDEST, 1).host.pause());
}

#[test]
fn a_match_can_end_while_it_loads() {
    for build in [Build::OLDEST, Build::NEWEST] {
        let mut table = Table::new(host(build, 2));
        table.seat(1);
        table.run(2.0);
        table.host.end(Winner::Order);
        table.run(0.2);
        assert_eq!(table.host.phase(), Phase::Over);
        assert_eq!(table.chairs[0].count("GameEnded"), usize::from(build == Build::NEWEST));
        assert!(table.chairs[0].sent.iter().all(|it| it.name() != "ClientFinished"));
    }
}

#[test]
fn a_client_that_stays_after_the_end_is_closed() {
    let mut table = Table::playing(build!("4.20"), 1);
    table.chairs[0].is_cut = true;
    table.host.end(Winner::Order);
    table.run(35.0);
    assert_eq!((table.host.phase(), table.closed.len()), (Phase::Ended, 0));
    table.run(1.0);
    assert_eq!((table.host.phase(), table.closed.len()), (Phase::Over, 1));
}

#[test]
fn a_second_end_changes_neither_the_winner_nor_the_closing_scene() {
    let mut table = Table::playing(build!("4.20"), 1);
    table.host.end(Winner::Order);
    table.run(1.0);
    table.host.end(Winner::Chaos);
    assert_eq!(table.host.phase(), Phase::Closing);
    table.run(5.0);
    assert!(table.chairs[0].events.contains(&GuestEvent::Left(Parting::Ended(Winner::Order))));
}
