//! Our bytes against the listener, the published vectors and a real conversation.

use std::{fs, net::SocketAddr, time::Duration};

use rift_enet::{
    Datagram, Key, Listener, Stamp,
    datagram::{Action, Command, HeaderForm},
    endpoint::{Cause, Config, Endpoint},
    sim::Conditions,
};
use rift_wire::{Build, Channel, Delivery, Sender, build};

use crate::rig::{BUILDS, End, Net, SERVER, address, config, read};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/samples");

/// A datagram, with its time, source and destination.
type Captured = (Duration, SocketAddr, SocketAddr, Vec<u8>);

/// The channel and bytes of each payload that the listener makes out from `sender`.
fn overheard(datagrams: &[Captured], key: Key, build: Build, sender: Sender) -> Vec<(u8, Vec<u8>)> {
    let (mut listener, mut heard) = (Listener::new([key], Some(build)), Vec::new());
    for (frame, (time, from, to, bytes)) in (1..).zip(datagrams) {
        let stamp = Stamp { frame, time: time.as_secs_f64() * 1000.0 };
        listener.hear(Datagram::new(stamp, *from, *to, bytes), &mut heard);
    }
    listener.finish(&mut heard).unwrap();
    let payloads = heard.into_iter().map(Result::unwrap).filter(|it| it.sender == sender);
    payloads.map(|it| (it.channel, it.bytes)).collect()
}

fn received(end: &End) -> Vec<(u8, Vec<u8>)> {
    end.received.iter().map(|it| (it.route.channel.number(it.build), it.bytes.clone())).collect()
}

#[test]
fn the_listener_hears_what_each_end_receives() {
    for build in BUILDS {
        let (mut net, down, up) = Net::pair(config(build), Conditions::LOSSY);
        for len in (0..40).map(|it| it * it * 2) {
            let bytes = [&[9; 2][..], &vec![0; len]].concat();
            net.server
                .endpoint
                .send_bytes(down, Channel::Roster, Delivery::Reliable, &bytes)
                .unwrap();
            net.clients[0]
                .endpoint
                .send_bytes(up, Channel::Chat, Delivery::Reliable, &bytes)
                .unwrap();
        }
        net.until(|net| net.server.received.len() + net.clients[0].received.len() == 80);
        let log = net
            .log
            .drain(..)
            .map(|(from, to, it)| (Duration::ZERO, from, to, it))
            .collect::<Vec<_>>();
        let key = Key::from(std::array::from_fn(|it| u8::try_from(it).unwrap()));
        assert_eq!(overheard(&log, key.clone(), build, Sender::Client), received(&net.server));
        assert_eq!(overheard(&log, key, build, Sender::Server), received(&net.clients[0]));
    }
}

#[test]
#[ignore = "reads ../shared/samples"]
fn a_connect_opens_as_the_published_vectors_do() {
    let vectors = fs::read_to_string(format!("{SAMPLES}/published/framing.jsonl")).unwrap();
    let mut count = 0;
    for vector in vectors.lines().map(|line| line.parse::<serde_json::Value>().unwrap()) {
        if vector["fields"]["peer"]["sentTimeFlag"] == 1 {
            let mut client =
                Endpoint::client(config(vector["build"].as_str().unwrap().parse().unwrap()));
            client.connect(Duration::ZERO, "127.0.0.1:5000".parse().unwrap());
            let header = const_hex::decode(vector["hex"].as_str().unwrap()).unwrap();
            let (_, datagram) = client.poll_datagram().unwrap();
            assert!(datagram.starts_with(&header[..header.len() - 2]), "{vector}");
            assert_eq!(datagram.len(), header.len() + 40);
            count += 1;
        }
    }
    assert_eq!(count, 3);
}

/// The capture of a real session, moved to the rig's addresses. Its frames are Ethernet and IPv4.
fn session() -> Vec<Captured> {
    let file = fs::read(format!("{SAMPLES}/captured/session-1.0.0.136.pcap")).unwrap();
    let (mut rest, mut datagrams) = (&file[24..], Vec::new());
    while let Some(record) = rest.split_off(..16) {
        let word = |at: usize| u32::from_le_bytes(record[at..at + 4].try_into().unwrap());
        let udp = &rest.split_off(..word(8) as usize).unwrap()[34..];
        let short = |at: usize| u16::from_be_bytes([udp[at], udp[at + 1]]);
        let (from, to) = if short(0) == 5109 { (SERVER, address(2)) } else { (address(2), SERVER) };
        let time = Duration::new(word(0).into(), word(4) * 1000);
        datagrams.push((time, from, to, udp[8..short(4).into()].to_vec()));
    }
    datagrams
}

/// Each acknowledgement's channel, number and time.
fn acknowledgements<'a>(datagrams: impl Iterator<Item = &'a Vec<u8>>) -> Vec<(u8, u16, u16)> {
    let fields = |command: Command<'_>| match command.action {
        Action::Acknowledge { sequence, sent_time } => Some((command.channel, sequence, sent_time)),
        _ => None,
    };
    datagrams.flat_map(|it| read(HeaderForm::Stock, it).1).filter_map(fields).collect()
}

#[test]
#[ignore = "reads ../shared/samples"]
fn either_end_answers_a_real_peer_as_the_real_one_did() {
    let (build, session) = (build!("1.0.0.136"), session());
    let key: Key = "BQ/rlw1ivzbg7IG/6/iXRQ==".parse().unwrap();
    let config = Config::new(build, key.readings()[0].clone());
    let mut client = Endpoint::client(config.clone());
    client.connect(session[0].0, SERVER);
    for (mut end, peer) in [
        (End::new(SERVER, Endpoint::server(config)), Sender::Client),
        (End::new(address(2), client), Sender::Server),
    ] {
        let mut ours = Vec::new();
        for (time, from, _, datagram) in session.iter().filter(|(_, _, to, _)| *to == end.at) {
            end.endpoint.receive(*time, *from, datagram);
            end.endpoint.flush(*time);
            ours.extend(std::iter::from_fn(|| Some(end.endpoint.poll_datagram()?.1.to_vec())));
        }
        end.listen();
        let real = session.iter().filter(|it| it.1 == end.at).map(|it| &it.3).collect::<Vec<_>>();

        // The connect or verify differs only in its time.
        assert_eq!([&ours[0][..6], &ours[0][8..]], [&real[0][..6], &real[0][8..]]);
        assert_eq!(acknowledgements(ours.iter()), acknowledgements(real.into_iter()));
        assert_eq!(received(&end), overheard(&session, key.clone(), build, peer));
        let causes =
            (peer == Sender::Server).then_some(Cause::Remote(4)).into_iter().collect::<Vec<_>>();
        assert_eq!(end.causes(), causes);
    }
}
