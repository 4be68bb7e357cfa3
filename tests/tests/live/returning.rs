//! Each way of leaving, and of coming back.

use rift_messages::{
    Build, Channel, ClientId, Message, NetId, PlayerId, Side, UnitValues, build, builds,
    live::{Comeback, Departure, GuestEvent, GuestOutput, HostEvent, Parting, Refusal},
    value,
};

use crate::table::{Table, champion, host};

const ANN: ClientId = ClientId(0);
const KEPT: NetId = NetId(0x4000_0100);
const REMOVED: NetId = NetId(0x4000_0101);
const HIDDEN: NetId = NetId(0x4000_0102);
const NEW: NetId = NetId(0x4000_0103);

/// Changes the field while the first player hears nothing, lets `come_back` bring them back, and
/// checks what they then see.
fn away_and_back(build: Build, come_back: impl Fn(&mut Table)) -> Table {
    let mut table = Table::playing(build, 2);
    table.spawn_ward(KEPT, Side::Order);
    table.spawn_ward(REMOVED, Side::Order);
    table.spawn_ward(HIDDEN, Side::Chaos);
    for unit in [HIDDEN, champion(1)] {
        table.host.field(|field| field.set_side_sight(Side::Order, unit, true)).unwrap();
    }
    table.run(1.5);
    table.forget();

    table.chairs[0].is_cut = true;
    table.spawn_ward(NEW, Side::Order);
    table.host.field(|field| field.remove(REMOVED)).unwrap();
    table.host.field(|field| field.set_side_sight(Side::Order, HIDDEN, false)).unwrap();
    table.run(3.0);
    come_back(&mut table);
    table.run(2.0);

    let ann = &table.chairs[0];
    assert!(ann.guest.is_playing(), "{build}");
    let seen = [champion(0), champion(1), KEPT, NEW, REMOVED, HIDDEN].map(|unit| ann.sees(unit));
    assert_eq!(seen, [true, true, true, true, false, false], "{build}");
    assert!(ann.guest.clock().unwrap().abs_diff(table.host.clock()).as_millis() < 5, "{build}");

    // A unit that it has met before comes into sight again.
    table.host.field(|field| field.set_side_sight(Side::Order, HIDDEN, true)).unwrap();
    table.settle();
    assert!(table.chairs[0].sees(HIDDEN), "{build}");
    table.assert_clean();
    table
}

#[test]
fn a_restarted_client_returns_on_every_build() {
    for build in Build::all() {
        let table = away_and_back(build, |table| {
            table.drop_chair(0);
            table.chairs[0].guest.restart();
            table.reconnect(0);
        });
        table.assert_event(&HostEvent::Left(ANN, Departure::Lost));
        table.assert_event(&HostEvent::Returned { client: ANN, restarted: true });
        let notices = ["PlayerDisconnected", "Reconnected"].map(|it| table.chairs[1].count(it));
        assert_eq!(notices, [usize::from(build != Build::OLDEST); 2], "{build}");
    }
}

#[test]
fn a_client_reconnects_by_itself_on_every_build_that_can() {
    for build in Build::all() {
        // The host has not noticed that the old connection is dead.
        let table = away_and_back(build, |table| table.reconnect(0));
        let comeback = Comeback::of(build);
        let restarted = comeback == Comeback::Restart;
        table.assert_event(&HostEvent::Left(ANN, Departure::Replaced));
        table.assert_event(&HostEvent::Returned { client: ANN, restarted });
        let counts =
            ["SpawnStart", "ResyncEnded", "SoftReconnect"].map(|it| table.chairs[0].count(it));
        let expected = match comeback {
            Comeback::Restart => [1, 0, 0],
            Comeback::Resync => [0, 1, 0],
            Comeback::SoftReconnect => [0, 0, 2],
        };
        assert_eq!(counts, expected, "{build}");
    }
}

#[test]
fn a_resynchronising_client_is_not_given_its_champions_twice() {
    for build in builds!("0.9.25.24, 1.0.0.61, 1.0.0.132").iter() {
        let table = away_and_back(build, |table| table.reconnect(0));
        assert_eq!(table.chairs[0].count("CreateChampion"), 0, "{build}");
    }
}

#[test]
fn a_greeting_may_overtake_its_register() {
    let mut table = Table::playing(build!("4.17"), 2);
    table.drop_chair(0);
    table.forget();
    table.reconnect(0);
    let mut payloads = Vec::new();
    while let Some(GuestOutput::Send(it)) = table.chairs[0].guest.poll_output() {
        payloads.push((it.channel, it.payload.to_vec()));
    }
    assert_eq!(payloads.len(), 2);
    for (channel, payload) in payloads.iter().rev() {
        table.host.receive(table.now, table.chairs[0].connection, *channel, payload);
    }
    table.settle();
    table.assert_event(&HostEvent::Returned { client: ANN, restarted: false });
    table.assert_clean();
}

#[test]
fn a_second_connection_takes_the_seat_and_the_first_is_told_to_quit() {
    let mut table = Table::playing(build!("4.20"), 2);
    let second = table.seat(1);
    table.run(2.0);
    assert!(table.chairs[0].events.contains(&GuestEvent::Left(Parting::Dismissed)));
    assert_eq!(table.host.connection(ANN), Some(table.chairs[second].connection));
    assert_eq!(table.chairs[second].guest.client().own_champion().unwrap().id, champion(0));

    // The end of the old connection is no longer the player's leaving.
    table.forget();
    table.drop_chair(0);
    table.run(0.2);
    assert_eq!(table.events, []);
    assert!(table.chairs[second].guest.is_playing());
    table.assert_clean();
}

#[test]
fn a_connection_that_is_replaced_while_it_loads_is_only_closed() {
    let mut table = Table::new(host(build!("4.20"), 1));
    table.seat(1);
    table.run(0.5);
    let second = table.seat(1);
    table.run(2.0);
    assert_eq!(table.closed, [table.chairs[0].connection]);
    assert!(table.chairs[second].guest.is_playing());
    table.assert_clean();
}

#[test]
fn each_side_gets_its_own_notice_of_a_player_who_quits() {
    let mut table = Table::playing(build!("4.20"), 3);
    table.forget();
    table.chairs[0].guest.leave();
    table.settle();
    assert_eq!(table.events, [HostEvent::Left(ANN, Departure::Quit)]);
    assert_eq!(table.closed, [table.chairs[0].connection]);
    for (chair, to_enemies) in [(1, true), (2, false)] {
        let heard: Vec<_> = table.chairs[chair].heard().collect();
        assert!(matches!(heard[..], [Message::PlayerDisconnected(it)]
            if it.champion == champion(0) && it.to_enemies == to_enemies));
    }
    table.reconnect(0);
    table.run(2.0);
    table.assert_event(&HostEvent::Returned { client: ANN, restarted: true });
    table.assert_clean();
}

#[test]
fn a_dismissed_player_stays_out() {
    let mut table = Table::playing(build!("4.20"), 2);
    table.host.dismiss(ANN);
    table.settle();
    table.assert_event(&HostEvent::Left(ANN, Departure::Dismissed));
    table.reconnect(0);
    table.settle();
    let refusal = Refusal::NoSeat(PlayerId(1));
    table.assert_event(&HostEvent::Refused(table.chairs[0].connection, refusal));
}

#[test]
fn an_empty_match_waits_for_a_player() {
    for build in [build!("1.0.0.96"), build!("1.0.0.136"), build!("4.12")] {
        for restarts in [false, true] {
            let mut table = Table::playing(build, 1);
            table.drop_chair(0);
            let stopped = table.host.clock();
            table.run(20.0);
            assert!(table.host.is_paused() && table.host.clock() == stopped);
            if restarts {
                table.chairs[0].guest.restart();
            }
            table.reconnect(0);
            table.run(6.0);
            assert!(table.host.clock() > stopped && !table.chairs[0].guest.is_paused(), "{build}");
            table.assert_clean();
        }
    }
}

#[test]
fn a_client_that_missed_the_end_of_a_pause_is_told() {
    let mut table = Table::playing(build!("4.20"), 2);
    table.host.pause();
    table.settle();
    table.drop_chair(0);
    table.host.resume();
    table.run(5.0);
    assert!(table.chairs[0].guest.is_paused());
    table.reconnect(0);
    table.settle();
    assert!(!table.chairs[0].guest.is_paused());
}

#[test]
fn a_client_dropped_while_loading_starts_again() {
    let mut table = Table::new(host(build!("4.20"), 1));
    table.seat(1);
    table.run(0.5);
    table.drop_chair(0);
    table.reconnect(0);
    table.run(2.0);
    table.assert_event(&HostEvent::Entered(ANN));
    table.assert_clean();
}

#[test]
fn nothing_can_overtake_the_units_that_a_returning_client_gets_anew() {
    for (is_proven, values) in [(false, 0), (true, 1)] {
        let mut table = Table::playing(build!("4.20"), 1);
        let speed = UnitValues::new().with(value::MOVE_SPEED, 325.0);
        table.host.server_mut().set_values(champion(0), &speed).unwrap();
        table.run(1.0);
        table.drop_chair(0);
        table.forget();

        table.muted = (!is_proven).then_some(Channel::Clock);
        table.reconnect(0);
        table.run(2.0);
        let ann = &table.chairs[0];
        assert_eq!((ann.count("SoftReconnect"), ann.count("Replication")), (2, values));
    }
}
