//! Our client against our server.

use std::{net::UdpSocket, time::Duration};

use rift_enet::{
    datagram::{Action, HeaderForm},
    endpoint::{Cause, Endpoint, Received, SendError, Udp},
    sim::{Conditions, Wire},
};
use rift_wire::{Channel, Delivery, NetId, Packet, Sender, Unknown, build, layout};

use crate::rig::{BUILDS, End, Net, SERVER, TICK, address, config, read};

#[layout(command = 7)]
struct Told {
    #[layout(header)]
    unit: NetId,
    rest: Vec<u8>,
}

#[layout(sent(server, transient, unreliable), command = 8)]
struct Moved;

#[layout(sent(client, requests, unsequenced), command = 9)]
struct Asked;

fn told(unit: u32, len: usize) -> Told {
    Told { unit: NetId(unit), rest: vec![3; len], ..Default::default() }
}

fn numbered(number: usize, len: usize) -> Vec<u8> {
    number.to_le_bytes().into_iter().cycle().take(len).collect()
}

#[test]
fn several_clients_get_their_own_payloads_in_order_over_a_bad_wire() {
    const LENGTHS: [usize; 9] = [0, 7, 8, 963, 964, 965, 969, 1400, 40_000];
    for build in BUILDS {
        let mut net = Net::new(config(build), Conditions::LOSSY);
        let script =
            |client: usize| (0..27).map(move |it| numbered(client << 8 | it, LENGTHS[it % 9]));
        for client in 0..5 {
            let id = net.add_client();
            for bytes in script(client) {
                let endpoint = &mut net.clients[client].endpoint;
                endpoint.send_bytes(id, Channel::Roster, Delivery::Reliable, &bytes).unwrap();
            }
        }
        net.until(|net| net.server.received.len() == 5 * 27);
        for it in &net.server.received {
            assert_eq!((it.route.sender, it.route.channel), (Sender::Client, Channel::Roster));
            net.server
                .endpoint
                .send_bytes(it.connection, Channel::Chat, it.delivery, &it.bytes)
                .unwrap();
        }
        net.until(|net| net.clients.iter().all(|client| client.received.len() == 27));
        net.run(2);
        for (number, client) in net.clients.iter().enumerate() {
            assert!(client.payloads().into_iter().eq(script(number)), "{build}");
        }
        assert_eq!(net.log.iter().map(|(.., datagram)| datagram.len()).max(), Some(996));
        assert_eq!(net.server.closed, []);
    }
}

#[test]
fn reliable_numbers_wrap() {
    for build in &BUILDS[1..] {
        let (mut net, down, _) = Net::pair(config(*build), Conditions::LOSSY);
        // One payload's fragments lie on both sides of the wrap.
        let script = |it| numbered(it, if it == 65_530 { 20_000 } else { 4 });
        for first in (0..70_000).step_by(10_000) {
            for bytes in (first..first + 10_000).map(script) {
                net.server
                    .endpoint
                    .send_bytes(down, Channel::Clock, Delivery::Reliable, &bytes)
                    .unwrap();
            }
            net.until(|net| net.clients[0].received.len() == first + 10_000);
        }
        assert!(net.clients[0].payloads().into_iter().eq((0..70_000).map(script)), "{build}");
    }
}

#[test]
fn a_message_travels_as_its_declaration_says() {
    let (mut net, down, up) = Net::pair(config(build!("4.20")), Conditions::PERFECT);
    let (server, client) = (&mut net.server.endpoint, &mut net.clients[0].endpoint);
    let unknown = Unknown { command: 99, ..Default::default() };
    server.send(down, &Moved::default()).unwrap();
    server.send(down, &told(1, 0)).unwrap();
    server.send_on(down, Channel::Clock, Delivery::Unsequenced, &unknown).unwrap();
    server.send_bytes(down, Channel::Transient, Delivery::Unreliable, &[0; 965]).unwrap();
    client.send(up, &Asked::default()).unwrap();

    let refusals = [
        server.send(down, &unknown),
        client.send(up, &Moved::default()),
        server.send(down, &told(1, 256 << 10)),
    ];
    assert_eq!(
        refusals.map(|it| it.unwrap_err().to_string()),
        [
            "an unknown message has no channel of its own; name one with `send_on`",
            "a client does not send Moved",
            "a payload of 262149 bytes is over the limit of 262144",
        ]
    );
    net.run(1);
    let ways = |end: &End| {
        end.received.iter().map(|it| (it.route.channel, it.delivery)).collect::<Vec<_>>()
    };
    assert_eq!(ways(&net.server), [(Channel::Requests, Delivery::Unsequenced)]);
    assert_eq!(
        ways(&net.clients[0]),
        [
            (Channel::Transient, Delivery::Unreliable),
            (Channel::Events, Delivery::Reliable),
            (Channel::Clock, Delivery::Unsequenced),
            (Channel::Transient, Delivery::Reliable),
        ]
    );
}

#[test]
fn a_channel_that_the_build_lacks_is_refused() {
    let (mut net, down, _) = Net::pair(config(build!("3.12")), Conditions::PERFECT);
    let sent = net.server.endpoint.send_bytes(down, Channel::QuickChat, Delivery::Reliable, &[]);
    assert!(matches!(sent, Err(SendError::NoChannel(Channel::QuickChat))));
}

#[test]
fn events_go_in_batches_where_the_build_takes_them() {
    for (build, batches, payloads) in
        [(build!("1.0.0.61"), true, 402), (build!("4.20"), true, 5), (build!("4.20"), false, 402)]
    {
        let mut config = config(build);
        config.batches = batches;
        let (mut net, down, _) = Net::pair(config, Conditions::PERFECT);
        let sent = (0..402).map(|it| told(it, if it == 400 { 300 } else { 4 })).collect::<Vec<_>>();
        sent.iter().for_each(|message| net.server.endpoint.send(down, message).unwrap());
        net.run(1);
        let received = &net.clients[0].received;
        let heard = received.iter().flat_map(Received::messages::<Told>).map(Result::unwrap);
        assert!(heard.eq(sent), "{build}");
        assert_eq!(received.len(), payloads, "{build}");
        assert_eq!(received[payloads - 1].bytes, told(401, 4).encode(build).unwrap());
    }
}

#[test]
fn an_unreliable_payload_neither_overtakes_nor_is_dropped() {
    let (mut net, down, _) = Net::pair(config(build!("4.20")), Conditions::PERFECT);
    let mut sent = Vec::new();
    for round in 0..12 {
        // Round trips that grow would make ENet's throttle fall.
        net.wire.conditions.delay = TICK * round * round;
        for it in 0..60 {
            let channel = [Channel::Clock, Channel::Transient][it / 2 % 2];
            let (delivery, len) = [(Delivery::Reliable, 3000), (Delivery::Unreliable, 9)][it % 2];
            sent.push(numbered(sent.len(), len));
            net.server.endpoint.send_bytes(down, channel, delivery, &sent[sent.len() - 1]).unwrap();
        }
        net.until(|net| net.server.endpoint.info(down).unwrap().queued == 0);
    }
    net.run(3);
    assert!(net.clients[0].payloads() == sent);
}

#[test]
fn only_a_clients_first_registration_is_in_the_clear() {
    let build = build!("4.20");
    let (mut net, down, up) = Net::pair(config(build), Conditions::PERFECT);
    let plain = const_hex::decode("00112233445566778899aabb").unwrap();
    let hidden = const_hex::decode("0263249aa34d999e8899aabb").unwrap();
    for channel in [Channel::Requests, Channel::Registration, Channel::Registration] {
        net.clients[0].endpoint.send_bytes(up, channel, Delivery::Reliable, &plain).unwrap();
    }
    net.server
        .endpoint
        .send_bytes(down, Channel::Registration, Delivery::Reliable, &plain)
        .unwrap();
    net.run(1);
    let commands = net.log.iter().flat_map(|(.., it)| read(HeaderForm::of(build), it).1);
    let seen = commands.filter_map(|command| command.action.bytes()).collect::<Vec<_>>();
    assert_eq!(seen, [&hidden, &plain, &hidden, &hidden]);
    assert_eq!(net.server.payloads(), [&plain; 3]);
    assert_eq!(net.clients[0].payloads(), [&plain]);
}

#[test]
fn an_idle_connection_lasts_on_pings_alone() {
    let build = build!("4.12");
    let (mut net, down, _) = Net::pair(config(build), Conditions::LOSSY);
    net.run(300);
    let round_trip = net.server.endpoint.info(down).unwrap().round_trip;
    assert!((50..110).contains(&round_trip.as_millis()), "{round_trip:?}");
    assert_eq!((net.server.causes(), net.clients[0].causes()), (vec![], vec![]));
    for command in net.log.iter().flat_map(|(.., it)| read(HeaderForm::of(build), it).1) {
        let is_greeting = matches!(command.action, Action::Connect { .. } | Action::Verify(_));
        assert!(is_greeting || matches!(command.action, Action::Ping | Action::Acknowledge { .. }));
    }
}

#[test]
fn closing_gives_the_reason_with_or_without_what_is_queued() {
    for (drain, payloads) in [(false, 0), (true, 100)] {
        let (mut net, down, up) = Net::pair(config(build!("4.20")), Conditions::LOSSY);
        let server = &mut net.server.endpoint;
        (0..100).for_each(|it| server.send(down, &told(it, 900)).unwrap());
        if drain {
            server.close_after_sending(down, 4);
        } else {
            server.close(down, 4);
        }
        assert!(matches!(server.send(down, &told(0, 0)), Err(SendError::NotOpen(_))));
        net.run(40);
        assert_eq!(net.clients[0].received.len(), payloads);
        assert_eq!(net.clients[0].closed, [(up, Cause::Remote(4))]);
        assert_eq!(net.server.closed, [(down, Cause::Local(4))]);
        assert_eq!(net.server.endpoint.connections().count(), 0);
    }
}

#[test]
fn a_close_waits_for_a_queue_that_outlasts_the_timeout() {
    let slow = Conditions { delay: TICK * 30, ..Conditions::PERFECT };
    let (mut net, down, _) = Net::pair(config(build!("4.20")), slow);
    (0..2000).for_each(|it| net.server.endpoint.send(down, &told(it, 900)).unwrap());
    net.server.endpoint.close_after_sending(down, 4);
    assert!(net.until(|net| !net.server.closed.is_empty()).as_secs() > 16);
    assert_eq!((net.clients[0].received.len(), net.server.causes()), (2000, vec![Cause::Local(4)]));
}

#[test]
fn each_end_waits_as_long_as_the_real_one() {
    for (build, is_playing, seconds) in
        [(build!("1.0.0.126"), true, 30), (build!("4.20"), false, 60), (build!("4.20"), true, 15)]
    {
        let (mut net, _, up) = Net::pair(config(build), Conditions::PERFECT);
        if is_playing {
            net.clients[0].endpoint.finish_loading(up);
        }
        net.wire.cut(SERVER);
        let mut ends = [0; 2];
        for second in 1..=61 {
            net.run(1);
            for (end, at) in [&net.server, &net.clients[0]].into_iter().zip(&mut ends) {
                *at = if end.closed.is_empty() { second + 1 } else { *at };
            }
        }
        assert_eq!(ends, [16, seconds], "{build}");
        assert_eq!([net.server.causes(), net.clients[0].causes()], [[Cause::TimedOut]; 2]);
    }
}

#[test]
fn a_connect_without_an_answer_is_given_up() {
    let mut net = Net::new(config(build!("4.20")), Conditions::PERFECT);
    net.wire.cut(SERVER);
    net.add_client();
    assert_eq!(net.until(|net| !net.clients[0].closed.is_empty()).as_millis(), 31_500);
    assert_eq!((net.clients[0].causes(), net.log.len()), (vec![Cause::Unanswered], 6));
}

#[test]
fn a_client_comes_back_while_its_old_connection_lingers() {
    let (mut net, down, up) = Net::pair(config(build!("4.12")), Conditions::PERFECT);
    net.wire.cut(SERVER);
    net.clients[0].endpoint.set_timeout(up, Duration::from_secs(1));
    net.run(2);
    net.wire.mend(SERVER);
    let again = net.clients[0].endpoint.connect(net.wire.now(), SERVER);
    net.run(20);
    assert!(again != up && net.server.opened[1] != down);
    assert_eq!(net.server.closed, [(down, Cause::TimedOut)]);
    assert!(net.server.endpoint.connections().eq([net.server.opened[1]]));
}

#[test]
fn over_loopback() {
    let config = config(build!("4.20"));
    let [mut server, mut client] = [Endpoint::server(config.clone()), Endpoint::client(config)]
        .map(|endpoint| {
            let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
            (End::new(socket.local_addr().unwrap(), endpoint), Udp::new(socket))
        });
    let long = numbered(0x0102_0304, 5000);
    let up = client.0.endpoint.connect(client.1.now(), server.0.at);
    client.0.endpoint.send_bytes(up, Channel::Chat, Delivery::Reliable, &long).unwrap();
    while client.0.closed.is_empty() {
        for ((end, udp), wait) in [(&mut server, TICK), (&mut client, Duration::ZERO)] {
            udp.receive(&mut end.endpoint, wait).unwrap();
            end.listen();
            udp.send(&mut end.endpoint);
            assert!(udp.take_failure().is_none() && udp.now().as_secs() < 120);
        }
        if let Some(it) = server.0.received.pop() {
            server
                .0
                .endpoint
                .send_bytes(it.connection, Channel::Chat, it.delivery, &it.bytes)
                .unwrap();
            server.0.endpoint.close_after_sending(it.connection, 9);
        }
    }
    assert_eq!(client.0.payloads(), [&long]);
    assert_eq!(client.0.causes(), [Cause::Remote(9)]);
}

#[test]
fn the_simulated_wire_drops_what_nobody_takes_within_a_minute() {
    for (seconds, is_kept) in [(59, true), (61, false)] {
        let mut wire = Wire::new(0, Conditions::PERFECT);
        wire.send(address(2), SERVER, b"late");
        wire.advance(Duration::from_secs(seconds));
        assert_eq!(wire.receive(SERVER), is_kept.then(|| (address(2), b"late".into())));
    }
}
