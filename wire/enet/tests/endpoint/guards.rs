//! What a hostile or broken peer can and cannot do.

use std::{net::SocketAddr, time::Duration};

use rift_enet::{
    datagram::{Action, Fragment, Header, HeaderForm},
    endpoint::{Cause, SendError},
    sim::Conditions,
};
use rift_wire::{Channel, Delivery, build};

use crate::rig::{
    BUILDS, Manual, Net, SERVER, TERMS, TICK, address, config, connect, reliable, unreliable, write,
};

#[test]
fn a_datagram_must_match_in_address_session_peer_and_length() {
    for build in BUILDS {
        let (mut it, _) = Manual::connected(config(build));
        let (from, header) = (it.from, it.header);
        let leave = [reliable(255, 2, Action::Disconnect(0))];
        let other_port = (from.ip(), 1).into();
        for wrong in [
            (address(3), header),
            (other_port, header),
            (from, Header { session: 42, ..header }),
            (from, Header { peer: Some(1), ..header }),
            (from, Header { peer: None, ..header }),
        ] {
            (it.from, it.header) = wrong;
            assert_eq!(it.say(&leave), []);
        }
        it.header = header;
        assert!(it.raw(&[write(it.form, header, &leave), vec![0; 4096]].concat()).is_empty());
        assert_eq!(
            it.raw(&connect(it.form, TERMS, 42)).len(),
            1,
            "another session is another connection"
        );
        assert_eq!(it.server.closed, []);
        assert_eq!(it.say(&leave), [(255, 2)]);
    }
}

#[test]
fn fragments_that_do_not_make_a_payload_never_give_one() {
    let first = Fragment { first: 1, count: 2, number: 0, total: 6, offset: 0 };
    let second = Fragment { number: 1, offset: 3, ..first };
    let piece = |sequence, place| [reliable(1, sequence, Action::Fragment(place, b"abc"))];
    for bad in [
        Fragment { offset: 0, ..second },
        Fragment { offset: 4, ..second },
        Fragment { offset: u32::MAX, ..second },
        Fragment { number: 2, ..second },
        Fragment { total: 7, ..second },
        Fragment { total: u32::MAX, ..second },
        Fragment { count: 3, ..second },
        Fragment { first: 2, ..second },
    ] {
        let (mut it, _) = Manual::connected(config(build!("4.20")));
        let acknowledged =
            [piece(1, first), piece(2, bad), piece(2, second)].map(|one| it.say(&one).len());
        assert_eq!(acknowledged, [1, 0, 1], "{bad:?}");
        assert_eq!(it.server.payloads(), [b"abcabc"]);
    }

    let (mut it, _) = Manual::connected(config(build!("4.20")));
    assert_eq!(it.say(&piece(1, Fragment { total: (256 << 10) + 1, ..first })), []);
    // One that comes early is not kept either, if its number is not that of its place.
    assert_eq!(it.say(&piece(3, Fragment { number: 2, ..second })), []);
    assert_eq!(it.say(&piece(3, second)), []);
    it.say(&piece(2, Fragment { offset: 0, ..second }));
    it.say(&piece(1, first));
    assert_eq!((it.server.received.len(), it.server.causes()), (0, vec![Cause::BadFragments]));
}

#[test]
fn early_payloads_are_kept_up_to_a_limit_that_never_blocks_the_next_in_turn() {
    let mut config = config(build!("4.20"));
    config.max_waiting = 6400;
    let (mut it, _) = Manual::connected(config);
    for base in [0_u16, 101] {
        let mut say =
            |number: u16| it.say(&[reliable(1, base + number, Action::Reliable(&[]))]).len();
        assert_eq!((2..500).map(&mut say).sum::<usize>(), 100);
        assert_eq!(say(1), 1);
    }
    assert_eq!(it.server.received.len(), 202);

    for count in 1..500 {
        it.say(&[unreliable(2, 1, Action::Unreliable { count, bytes: &[] })]);
    }
    it.say(&[reliable(2, 1, Action::Reliable(&[]))]);
    assert_eq!(it.server.received.len(), 202 + 101);
}

#[test]
fn a_peer_that_never_acknowledges_is_dropped_by_size_or_by_time() {
    let (mut it, id) = Manual::connected(config(build!("4.20")));
    let mut send =
        || it.server.endpoint.send_bytes(id, Channel::Chat, Delivery::Reliable, &vec![0; 65_472]);
    (0..64).for_each(|_| send().unwrap());
    assert!(matches!([send(), send()], [Err(SendError::Backlog(_)), Err(SendError::NotOpen(_))]));
    assert_eq!(it.wait(TICK).len(), 1, "only a disconnect leaves");
    assert_eq!(it.server.causes(), [Cause::Backlog]);

    let (mut it, _) = Manual::connected(config(build!("4.20")));
    for number in 2..18 {
        assert_eq!(it.say(&[reliable(255, number, Action::Ping)]).len(), 1);
        it.wait(Duration::from_secs(1));
    }
    assert_eq!(it.server.causes(), [Cause::TimedOut]);
}

#[test]
fn acknowledging_something_else_does_not_put_off_a_close() {
    let (mut it, id) = Manual::connected(config(build!("4.20")));
    it.server.endpoint.send_bytes(id, Channel::Chat, Delivery::Reliable, b"bye").unwrap();
    it.server.endpoint.close_after_sending(id, 1);
    for _ in 0..16 {
        it.wait(Duration::from_secs(1));
        it.say(&[unreliable(255, 0, Action::Acknowledge { sequence: 999, sent_time: 1 })]);
    }
    assert_eq!(it.server.causes(), [Cause::TimedOut]);
}

#[test]
fn a_flood_of_connects_locks_nobody_out() {
    type Source = fn(u16) -> SocketAddr;
    // More than a table's worth in each tick from one host, or from one port of the players' own
    // host; and a thousand a second from ever new hosts.
    let floods: [(Source, u16); 3] = [
        (|number| (address(1000).ip(), number).into(), 300),
        (|_| (address(2).ip(), 1).into(), 300),
        (|number| address(1000 + number), 10),
    ];
    for (source, per_tick) in floods {
        let mut net = Net::new(config(build!("1.0.0.136")), Conditions::LOSSY);
        net.wire.conditions.loss = 0.0;
        for tick in 0..60 {
            for number in tick * per_tick..(tick + 1) * per_tick {
                let datagram = connect(HeaderForm::Stock, TERMS, number.into());
                net.wire.inject(source(number), SERVER, &datagram);
            }
            if (35..40).contains(&tick) {
                net.add_client();
            }
            net.tick();
        }
        assert_eq!((net.server.opened.len(), net.server.closed.len()), (5, 0));
    }
}

#[test]
fn handshakes_are_limited_in_number_and_time() {
    let mut it = Manual::new(config(build!("1.0.0.136")));
    (0..1000).for_each(|session| drop(it.raw(&connect(it.form, TERMS, session))));
    assert_eq!(it.wait(Duration::from_secs(1)).len(), 256);
    assert_eq!(it.wait(Duration::from_secs(15)).len() + it.wait(Duration::from_secs(15)).len(), 0);
    assert_eq!(it.server.closed, []);
}

#[test]
fn a_full_server_takes_a_newcomer_only_in_the_place_of_one_that_is_closing() {
    let mut config = config(build!("4.20"));
    config.max_connections = 2;
    let mut net = Net::new(config, Conditions::PERFECT);
    (0..3).for_each(|_| _ = net.add_client());
    net.run(1);
    assert_eq!(net.server.opened.len(), 2);

    net.wire.cut(net.clients[0].at);
    net.server.endpoint.close(net.server.opened[0], 1);
    net.run(2);
    assert_eq!((net.server.opened.len(), net.server.causes()), (3, vec![Cause::Local(1)]));
}

#[test]
fn a_leap_of_the_clock_ends_a_connection_and_no_more() {
    let (mut it, _) = Manual::connected(config(build!("4.20")));
    it.now = Duration::MAX;
    it.say(&[reliable(255, 2, Action::Ping)]);
    it.wait(Duration::ZERO);
    assert_eq!(it.server.causes(), [Cause::TimedOut]);
}

#[test]
fn one_peers_damaged_datagrams_cost_another_nothing() {
    let mut random = fastrand::Rng::with_seed(3);
    for build in BUILDS {
        let (mut net, down, _) = Net::pair(config(build), Conditions::LOSSY);
        let vandal = net.add_client();
        for number in 0..500_u32 {
            let bytes = number.to_le_bytes();
            net.server
                .endpoint
                .send_bytes(down, Channel::Chat, Delivery::Reliable, &bytes)
                .unwrap();
            let delivery = *random.choice(Delivery::ALL).unwrap();
            let noise = vec![0; random.usize(..2500)];
            _ = net.clients[1].endpoint.send_bytes(vandal, Channel::Chat, delivery, &noise);
            net.tick();
            for _ in 0..20 {
                let (_, _, mut datagram) = random.choice(&net.log).unwrap().clone();
                let at = random.usize(..datagram.len().min(48));
                datagram[at] = random.u8(..);
                datagram.truncate(random.usize(..2 * datagram.len()));
                net.wire.inject(net.clients[1].at, SERVER, &datagram);
                net.wire.inject(SERVER, net.clients[1].at, &datagram);
            }
        }
        net.until(|net| net.clients[0].received.len() == 500);
        assert!(net.clients[0].payloads().into_iter().eq((0..500).map(u32::to_le_bytes)));
    }
}
