//! Captures that lack something.

use rift_builds::Sender::{Client, Server};
use rift_enet::{
    MAX_HELD, MAX_PAYLOAD, Silence, Trouble,
    datagram::{Action, Fragment},
};

use crate::traffic::{Traffic, command, message};

const fn missing(count: u16) -> Trouble {
    Trouble::Missing { channel: 3, count }
}

#[test]
fn a_packet_is_awaited_for_as_long_as_it_can_be_resent() {
    let mut traffic = Traffic::opened();
    traffic.events(0, [1, 3]).wait(50_000.0).events(0, [4, 2]);
    assert_eq!(traffic.heard().clean().ids(), [1, 2, 3, 4]);

    let outcome =
        traffic.events(0, [7]).wait(31_000.0).events(0, [8]).wait(30_000.0).events(0, [9]).heard();
    assert_eq!((outcome.ids(), outcome.troubles()), (vec![1, 2, 3, 4, 7, 8, 9], vec![missing(2)]));
    assert_eq!(outcome.timely, outcome.heard.len());
}

#[test]
fn an_acknowledgement_shows_that_only_the_capture_missed_a_packet() {
    let mut traffic = Traffic::opened();
    traffic
        .events(0, [1])
        .send(Client, &[command(3, 0, Action::Acknowledge { sequence: 2, sent_time: 0 })]);
    traffic.unreliable(3, 2, 1, 20).events(0, [3]).unreliable(4, 0, 1, 40).unreliable(3, 3, 1, 30);
    let outcome = traffic.events(0, [4]).wait(6000.0).events(0, [5, 2, 2]).heard();
    assert_eq!(
        (outcome.ids(), outcome.troubles()),
        (vec![1, 20, 3, 40, 30, 4, 5, 2], vec![missing(1)])
    );
    assert_eq!(outcome.timely, outcome.heard.len());
}

#[test]
fn a_capture_that_starts_late_has_no_gap_at_its_start() {
    assert_eq!(Traffic::silent().events(0, [502, 500, 503]).heard().clean().ids(), [500, 502, 503]);
    assert_eq!(Traffic::silent().events(0, [0, 65535, 1]).heard().clean().ids(), [65535, 0, 1]);
    assert_eq!(
        Traffic::silent().unreliable(3, 9, 4, 90).events(0, [10]).heard().clean().ids(),
        [90, 10]
    );
    for inside in [&[1, 2][..], &[2], &[2, 1]] {
        assert_eq!(
            Traffic::silent().fragments(7, inside).events(0, [10]).heard().clean().ids(),
            [10]
        );
    }
    assert_eq!(Traffic::silent().fragments(7, &[1, 2, 0]).heard().clean().ids(), [7]);
}

#[test]
fn a_capture_may_be_paused_while_the_numbers_go_round() {
    let outcome =
        Traffic::opened().events(0, 1..=2).wait(600_000.0).events(0, 50_000..=50_001).heard();
    assert_eq!(
        (outcome.ids(), outcome.troubles()),
        (vec![1, 2, 50_000, 50_001], vec![missing(49_997)])
    );

    let outcome = Traffic::silent().events(0, [9]).wait(600_000.0).events(0, [50_000]).heard();
    assert_eq!((outcome.ids(), outcome.troubles()), (vec![9, 50_000], vec![missing(49_990)]));
}

#[test]
fn a_payload_that_lacks_a_fragment_is_reported_once() {
    for heard in [[0, 1], [0, 2], [1, 2]] {
        let outcome = Traffic::opened().fragments(1, &heard).fragments(4, &[0, 1, 2]).heard();
        assert_eq!(
            (outcome.ids(), outcome.troubles()),
            (vec![4], vec![missing(1), Trouble::Incomplete(3)])
        );
    }
    assert_eq!(
        Traffic::opened().events(0, [1]).fragments(2, &[0]).heard().troubles(),
        [Trouble::Incomplete(3)]
    );
}

#[test]
fn a_fragment_must_fit_its_payload() {
    let sound = Fragment { first: 1, count: 1, number: 0, total: 4, offset: 0 };
    for (fragment, trouble) in [
        (Fragment { offset: 1, ..sound }, Trouble::BadFragment(3)),
        (Fragment { total: 5, ..sound }, Trouble::BadFragment(3)),
        (Fragment { count: 0, ..sound }, Trouble::BadFragment(3)),
        (Fragment { total: MAX_PAYLOAD as u32 + 1, ..sound }, Trouble::TooLong(MAX_PAYLOAD + 1)),
    ] {
        let mut traffic = Traffic::opened();
        let outcome = traffic
            .send(Server, &[command(3, 1, Action::Fragment(fragment, b"four"))])
            .events(0, [2])
            .heard();
        assert_eq!((outcome.ids(), outcome.troubles()), (vec![2], vec![trouble]));
    }
}

#[test]
fn the_commands_before_a_bad_one_stand() {
    let mut traffic = Traffic::opened();
    traffic.events(0, 1..=3).sent[3].bytes.push(0x0f);
    traffic.sent[4].bytes.pop();
    traffic.sent[4].is_cut = true;
    let outcome = traffic.heard();
    assert_eq!(
        (outcome.ids(), outcome.troubles()),
        (vec![1, 2], vec![Trouble::BadDatagram, Trouble::Snapped])
    );

    for sent in &mut traffic.sent {
        sent.bytes.truncate(16);
        sent.is_cut = true;
    }
    assert_eq!(traffic.heard().silence, Some(Silence::Snapped));
}

#[test]
fn no_more_waits_than_the_limit() {
    let mut traffic = Traffic::opened();
    let count = MAX_HELD / 60_000 + 2;
    (0..count).for_each(|index| _ = traffic.payload(Server, 3, 2 + index as u16, vec![0; 60_000]));
    let outcome = traffic.heard();
    assert_eq!((outcome.timely, outcome.troubles()), (count + 1, vec![missing(1)]));
}

#[test]
fn an_unreliable_payload_behind_a_stale_one_is_lost_as_well() {
    let mut traffic = Traffic::opened();
    traffic.unreliable(3, 1, 1, 10).events(0, [2]).unreliable(3, 2, 1, 20).events(0, [1]);
    traffic.unreliable(3, 2, 2, 21).events(0, [3]).unreliable(3, 3, 1, 30);
    assert_eq!(traffic.heard().clean().ids(), [1, 2, 3, 30]);
}

#[test]
fn an_acknowledgement_shows_that_the_last_packets_are_missing() {
    let acknowledged = |mut traffic: Traffic, heard: &[u16], sequence| {
        traffic.payload(Server, 2, 1, message(9)).events(0, heard.iter().copied());
        let acknowledgement = command(3, 0, Action::Acknowledge { sequence, sent_time: 0 });
        traffic.send(Client, &[acknowledgement]).payload(Client, 1, 1, message(8));
        traffic.heard().troubles()
    };
    let last = |count| [Trouble::MissingLast { channel: 3, count }];
    assert_eq!(acknowledged(Traffic::opened(), &[1, 2], 2), []);
    assert_eq!(acknowledged(Traffic::opened(), &[1, 2], 4), last(2));
    assert_eq!(acknowledged(Traffic::opened(), &[], 1), last(1));
    assert_eq!(acknowledged(Traffic::silent(), &[65535], 0), last(1));
    assert_eq!(acknowledged(Traffic::silent(), &[700], 699), []);
    assert_eq!(acknowledged(Traffic::silent(), &[], 700), []);
}

#[test]
fn a_capture_of_one_direction_does_not_lack_the_other() {
    let mut traffic = Traffic::opened();
    traffic.sent.remove(0);
    let acknowledgement = command(1, 0, Action::Acknowledge { sequence: 1, sent_time: 0 });
    assert_eq!(traffic.send(Server, &[acknowledgement]).events(0, [1]).heard().clean().ids(), [1]);
}
