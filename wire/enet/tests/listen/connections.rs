//! Telling one connection from another.

use rift_builds::Sender::{Client, Server};
use rift_enet::{
    MAX_CONNECTIONS, Trouble,
    datagram::{Action, Command, HeaderForm},
};

use crate::traffic::{KEY, Sent, Traffic, command, listen, message};

#[test]
fn a_second_session_on_the_same_ports_is_a_second_connection() {
    let twice = |base: u32| [(1, 1), (1, 2), (2, base + 1), (2, base + 2), (2, base + 3)];
    let first = || {
        let mut traffic = Traffic::opened();
        traffic.events(0, 1..=2);
        traffic
    };
    // It says something else, with or without a handshake.
    assert_eq!(first().shake_hands().events(10, 1..=3).heard().clean().marked(), twice(10));
    assert_eq!(first().events(10, 1..=3).heard().clean().marked(), twice(10));
    // It says the same: later, after a goodbye, or under another session id.
    assert_eq!(
        first().wait(9000.0).shake_hands().events(0, 1..=3).heard().clean().marked(),
        twice(0)
    );
    let goodbye = [command(Command::CONTROL, 2, Action::Disconnect(0))];
    assert_eq!(
        first().send(Client, &goodbye).shake_hands().events(0, 1..=3).heard().clean().marked(),
        twice(0)
    );
    let mut renamed = first();
    renamed.session = 42;
    assert_eq!(renamed.shake_hands().events(0, 1..=3).heard().clean().marked(), twice(0));

    let thrice =
        first().shake_hands().events(10, [1]).shake_hands().events(20, [1]).heard().clean();
    assert_eq!(thrice.marked(), [(1, 1), (1, 2), (2, 11), (3, 21)]);
}

#[test]
fn a_late_handshake_starts_nothing() {
    for delay in [0.0, 3000.0, 20_000.0] {
        let mut traffic = Traffic::opened();
        traffic.events(0, 1..=3).wait(delay).shake_hands().events(0, [3, 4]);
        assert_eq!(traffic.heard().clean().marked(), [(1, 1), (1, 2), (1, 3), (1, 4)]);
    }
    let mut joined_late = Traffic::silent();
    joined_late.events(0, [700]).shake_hands().events(0, [701]).payload(Server, 6, 90, message(90));
    assert_eq!(joined_late.heard().clean().ids(), [700, 701, 90]);
}

#[test]
fn traffic_on_two_interfaces_comes_once() {
    let mut traffic = Traffic::opened();
    traffic.events(0, 1..=2).payload(Client, 1, 1, message(3)).wait(9000.0).unreliable(4, 0, 1, 4);
    let copy = |sent: &Sent| Sent { interface: 1, ..sent.clone() };
    let translated = |sent: &Sent| {
        let mut sent = copy(sent);
        for address in [&mut sent.from, &mut sent.to].into_iter().filter(|it| it.port() != 5119) {
            *address = ([198, 51, 100, 7], 61_000).into();
        }
        sent
    };
    for copy in [&copy as &dyn Fn(&Sent) -> Sent, &translated] {
        for lag in 1..=traffic.sent.len() {
            let both = traffic
                .sent
                .chunks(lag)
                .flat_map(|run| run.iter().cloned().chain(run.iter().map(copy)));
            assert_eq!(
                listen(&both.collect::<Vec<_>>(), &[KEY]).clean().marked(),
                [(1, 1), (1, 2), (1, 3), (1, 4)],
                "{lag}"
            );
        }
    }
}

#[test]
fn two_clients_that_are_told_the_same_are_two() {
    let mut traffic = Traffic::opened();
    traffic.events(0, [1]).port += 1;
    assert_eq!(traffic.shake_hands().events(0, [1]).heard().clean().marked(), [(1, 1), (2, 1)]);
}

#[test]
fn the_header_is_settled_once() {
    // Under another header a sent time is the start of a command, so every time is tried.
    let mut traffic = Traffic::opened();
    traffic.events(0, 1..=3);
    for time in 0..=u16::MAX {
        traffic.send(Server, &[command(Command::CONTROL, time.wrapping_add(2), Action::Ping)]);
        traffic.sent.last_mut().unwrap().bytes[6..8].copy_from_slice(&time.to_be_bytes());
    }
    let outcome = traffic.events(0, [4]).heard().clean();
    assert_eq!(outcome.ids(), [1, 2, 3, 4]);
    assert!(outcome.heard.iter().flatten().all(|it| it.header == HeaderForm::Stock));
}

#[test]
fn other_traffic_crowds_out_no_match_and_too_many_matches_are_reported() {
    let mut traffic = Traffic::opened();
    traffic.events(0, 1..=3);
    for port in 1..=2 * MAX_CONNECTIONS as u16 {
        traffic.port = port;
        traffic.send(Client, &[command(Command::CONTROL, 7, Action::Ping)]);
    }
    traffic.port = 50_000;
    assert_eq!(traffic.events(0, [4]).heard().clean().marked(), [(1, 1), (1, 2), (1, 3), (1, 4)]);

    for port in 1..=MAX_CONNECTIONS as u16 {
        traffic.port = 10_000 + port;
        traffic.shake_hands().events(0, 1..=3);
    }
    assert_eq!(traffic.heard().troubles(), [Trouble::Crowded]);
}

#[test]
fn the_server_is_known_by_its_channels() {
    for (sender, channel) in [(Server, 3), (Server, 4), (Client, 1)] {
        let outcome = Traffic::silent().payload(sender, channel, 9, message(1)).heard().clean();
        assert_eq!(outcome.heard[0].as_ref().unwrap().sender, sender);
    }
    assert_eq!(
        Traffic::silent().payload(Server, 5, 9, message(1)).heard().troubles(),
        [Trouble::NoDirection]
    );
}

#[test]
fn numbers_that_come_again_after_a_long_silence_are_another_connection() {
    let after = |silence, again| {
        let mut traffic = Traffic::opened();
        traffic
            .events(0, 1..=3)
            .wait(silence)
            .events(0, again)
            .heard()
            .clean()
            .marked()
            .split_off(3)
    };
    assert_eq!(after(1e6, [2, 3]), [(2, 2), (2, 3)]);
    assert_eq!(after(1e6, [4, 5]), [(1, 4), (1, 5)]);
    assert_eq!(after(30_000.0, [3, 4]), [(1, 4)]);
}
