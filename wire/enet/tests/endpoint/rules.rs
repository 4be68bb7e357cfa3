//! ENet 1.2.5's rules, one by one.

use std::time::Duration;

use rift_enet::{
    datagram::{Action, Bandwidth, Command, Fragment, Header, HeaderForm, Terms, Throttle},
    endpoint::{Cause, Endpoint},
};
use rift_wire::{Channel, Delivery, build};

use crate::rig::{
    BUILDS, End, Manual, SERVER, TERMS, TICK, address, config, connect, read, reliable, unreliable,
    write,
};

fn data(sequence: u16, bytes: &[u8]) -> Command<'_> {
    reliable(1, sequence, Action::Reliable(bytes))
}

#[test]
fn a_verify_repeats_the_terms_within_a_unit_that_every_build_takes() {
    let throttle = Throttle { interval: 1, rise: 7, fall: 9 };
    for build in BUILDS {
        for (asked, mtu) in [(0, 576), (900, 900), (9000, 996)] {
            let mut it = Manual::new(config(build));
            let terms = Terms { mtu: asked, channels: 32, throttle, ..TERMS };
            let [answer] = &it.raw(&connect(it.form, terms, 41))[..] else { panic!() };
            let (header, commands) = read(it.form, answer);
            assert_eq!((header.session, header.peer), (41, Some(5)));
            assert_eq!(
                commands,
                [reliable(255, 1, Action::Verify(Terms { peer: 0, mtu, ..terms }))]
            );
            assert!(it.raw(&connect(it.form, terms, 41)).is_empty(), "a repeat is ignored");
            assert_eq!(it.wait(Duration::from_millis(500)).len(), 1, "the verify is sent again");
        }
    }
}

#[test]
fn an_impossible_connect_is_ignored() {
    let mut it = Manual::new(config(build!("4.12")));
    for terms in [
        Terms { channels: 0, ..TERMS },
        Terms { channels: 256, ..TERMS },
        Terms { peer: 200, ..TERMS },
    ] {
        assert!(it.raw(&connect(it.form, terms, 41)).is_empty());
    }
}

#[test]
fn data_before_the_handshakes_end_is_dropped_unacknowledged() {
    let mut it = Manual::new(config(build!("4.20")));
    let verify = it.raw(&connect(it.form, TERMS, 41));
    assert_eq!(it.say(&[data(1, b"early")]), []);
    assert_eq!(it.server.endpoint.connections().count(), 0);

    let sent_time = read(it.form, &verify[0]).0.sent_time.unwrap();
    let done = unreliable(255, 0, Action::Acknowledge { sequence: 1, sent_time });
    assert_eq!(it.say(&[done, data(1, b"now")]), [(1, 1)]);
    assert_eq!(it.server.payloads(), [b"now"]);
}

#[test]
fn a_bad_command_ends_its_datagram_and_those_before_it_stand() {
    let (mut it, id) = Manual::connected(config(build!("4.20")));
    let stray = reliable(8, 1, Action::Reliable(b"x"));
    assert_eq!(it.say(&[data(1, b"a"), stray, data(2, b"b")]), [(1, 1)]);
    let unknown = [write(it.form, it.header, &[data(2, b"c")]), vec![12; 24]].concat();
    assert_eq!(it.raw(&unknown).len(), 1);
    it.header.sent_time = None;
    assert_eq!(it.say(&[data(3, b"d"), data(4, b"e")]), []);
    assert_eq!(it.server.payloads(), [b"a", b"c", b"d"]);
    assert_eq!(it.server.endpoint.info(id).unwrap().refused, 3);
}

#[test]
fn reliable_numbers_are_judged_by_their_block() {
    let (mut it, _) = Manual::connected(config(build!("4.20")));
    let numbers = [2, 2, 1, 1, 0, 7 * 4096 - 1, 7 * 4096, 9 * 4096 - 1, 9 * 4096];
    let acknowledged = numbers.map(|number| it.say(&[data(number, &number.to_be_bytes())]).len());
    assert_eq!(acknowledged, [1, 1, 1, 1, 1, 1, 0, 0, 1]);
    assert_eq!(it.server.payloads(), [[0, 1], [0, 2]]);
}

#[test]
fn an_unreliable_payload_waits_for_its_reliable_one_and_never_goes_back() {
    let (mut it, _) = Manual::connected(config(build!("4.20")));
    let loose =
        |sequence, count, bytes| unreliable(1, sequence, Action::Unreliable { count, bytes });
    it.say(&[loose(0, 2, b"a"), loose(0, 1, b"x"), loose(0, 2, b"x"), loose(1, 1, b"c")]);
    it.say(&[data(2, b"d"), data(1, b"b"), loose(1, 2, b"x"), loose(2, 1, b"e")]);
    assert_eq!(it.server.payloads().concat(), b"abcde");
}

#[test]
fn an_unsequenced_payload_comes_once() {
    let (mut it, _) = Manual::connected(config(build!("4.20")));
    for (group, bytes) in [(2, b"a"), (1, b"b"), (2, b"x"), (40_000, b"x"), (1024, b"c"), (3, b"x")]
    {
        it.say(&[unreliable(1, 0, Action::Unsequenced { group, bytes })]);
    }
    assert_eq!(it.server.payloads().concat(), b"abc");
}

#[test]
fn fragments_join_in_any_order() {
    let (mut it, _) = Manual::connected(config(build!("4.20")));
    for number in [2, 0, 0, 1, 2] {
        let place = Fragment {
            first: 1,
            count: 3,
            number: number.into(),
            total: 6,
            offset: (2 * number).into(),
        };
        let bytes = &b"abcdef"[usize::from(2 * number)..][..2];
        assert_eq!(it.say(&[reliable(1, 1 + number, Action::Fragment(place, bytes))]).len(), 1);
    }
    assert_eq!(it.server.payloads(), [b"abcdef"]);
}

#[test]
fn control_commands_and_spare_channels_are_acknowledged() {
    let mut it = Manual::new(config(build!("4.20")));
    it.handshake(Terms { channels: 32, ..TERMS });
    let commands = [
        reliable(255, 2, Action::Ping),
        reliable(255, 3, Action::Bandwidth(Bandwidth::default())),
        reliable(255, 4, Action::Throttle(Throttle::default())),
        reliable(20, 1, Action::Reliable(b"x")),
        data(1, b"last"),
        reliable(255, 5, Action::Disconnect(3)),
    ];
    assert_eq!(it.say(&commands), commands.map(|it| (it.channel, it.sequence)));
    assert_eq!(
        (it.server.payloads(), it.server.causes()),
        (vec![&b"last"[..]], vec![Cause::Remote(3)])
    );
}

#[test]
fn a_sender_keeps_to_the_window_and_to_32_commands() {
    for (incoming, window) in [(0, 32768), (1, 4096), (3 * 65536, 3 * 4096)] {
        let mut it = Manual::new(config(build!("4.12")));
        let id = it.handshake(Terms { bandwidth: Bandwidth { incoming, outgoing: 0 }, ..TERMS });
        for len in [1; 40].into_iter().chain([100_000]) {
            it.server
                .endpoint
                .send_bytes(id, Channel::Chat, Delivery::Reliable, &vec![0; len])
                .unwrap();
        }
        let sent = it.wait(TICK);
        let commands = sent.iter().map(|datagram| read(it.form, datagram).1).collect::<Vec<_>>();
        assert_eq!(commands.iter().map(Vec::len).max(), Some(32));
        let lengths = commands.iter().flatten().filter_map(|it| Some(it.action.bytes()?.len()));
        assert_eq!(lengths.sum::<usize>(), 40 + (window - 40) / 968 * 968);
    }
}

#[test]
fn a_client_checks_the_verify_and_the_length_of_datagrams() {
    let form = HeaderForm::Compact;
    let header = Header { address_check: 0, session: 41, peer: Some(0), sent_time: Some(1) };
    let verified = |terms| {
        let mut client = End::new(address(2), Endpoint::client(config(build!("4.12"))));
        client.endpoint.connect(Duration::ZERO, SERVER);
        for commands in
            [[reliable(255, 1, Action::Verify(terms))], [data(1, &[0; 987])], [data(1, &[0; 986])]]
        {
            client.endpoint.receive(TICK, SERVER, &write(form, header, &commands));
        }
        client.listen();
        client
    };
    assert_eq!(
        verified(Terms { throttle: Throttle::default(), ..TERMS }).causes(),
        [Cause::BadVerify]
    );

    let mut client = verified(Terms { mtu: 996, channels: 4, ..TERMS });
    let info = client.endpoint.info(client.opened[0]).unwrap();
    assert_eq!((info.unit, info.channels, info.refused), (996, 4, 1));
    assert_eq!(client.received[0].bytes.len(), 986);
    let mut peer = || read(form, client.endpoint.poll_datagram().unwrap().1).0.peer;
    assert_eq!([peer(), peer()], [None, Some(5)]);
}
