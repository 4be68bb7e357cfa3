//! What the endpoint adds to `rusty_enet` and the cipher, from one end's send to the other's event.

use std::{convert::Infallible, hint::black_box, net::SocketAddr, time::Duration};

use rift_enet::{
    Cipher,
    endpoint::{Config, Endpoint, Event},
};

use rift_peers::stopwatch::race;
use rift_wire::{Channel, Delivery, build};
use rusty_enet::{Host, HostSettings, Packet, PeerID, ReadWrite};

use crate::{float, heading};

/// The bytes of a message, how many are sent in a tick, and how.
const LOADS: [(usize, usize, Delivery); 5] = [
    (24, 1, Delivery::Reliable),
    (24, 30, Delivery::Reliable),
    (200, 30, Delivery::Reliable),
    (200, 30, Delivery::Unreliable),
    (8000, 1, Delivery::Reliable),
];

pub fn run() {
    heading(&["A message", "bare, ns", "endpoint, ns", "ratio", "with batches, ns"]);
    for (len, count, delivery) in LOADS {
        let message = vec![7; len];
        let [bare, plain, batched] = race([
            &mut bare(&message, count, delivery),
            &mut ours(&message, count, delivery, false),
            &mut ours(&message, count, delivery, true),
        ])
        .map(|time| time / float(count));
        let load = format!("{len} bytes, {}, {count} a tick", delivery.name());
        println!("| {load} | {bare:.0} | {plain:.0} | {:.2}x | {batched:.0} |", plain / bare);
    }
}

fn cipher() -> Cipher {
    Cipher::new(b"sixteen byte key").unwrap()
}

fn ours(message: &[u8], count: usize, delivery: Delivery, batches: bool) -> impl FnMut() {
    let mut config = Config::new(build!("4.20"), cipher());
    config.batches = batches;
    let (mut server, mut client) = (Endpoint::server(config.clone()), Endpoint::client(config));
    // Neither end minds that the other has the same address.
    let at = SocketAddr::from(([192, 0, 2, 1], 5119));
    let carry = move |from: &mut Endpoint, to: &mut Endpoint| {
        from.flush(Duration::ZERO);
        while let Some((_, datagram)) = from.poll_datagram() {
            to.receive(Duration::ZERO, at, datagram);
        }
        let events = std::iter::from_fn(|| to.poll_event()).map(black_box);
        events.filter(|event| matches!(event, Event::Received(_))).count()
    };
    client.connect(Duration::ZERO, at);
    for _ in 0..2 {
        carry(&mut client, &mut server);
        carry(&mut server, &mut client);
    }
    let id = server.connections().next().unwrap();
    move || {
        (0..count).for_each(|_| server.send_bytes(id, Channel::Events, delivery, message).unwrap());
        let payloads = carry(&mut server, &mut client) + carry(&mut client, &mut server);
        assert!(payloads == count || batches && payloads > 0);
    }
}

fn bare(message: &[u8], count: usize, delivery: Delivery) -> impl FnMut() {
    type Bare = Host<ReadWrite<(), Infallible>>;
    let [mut server, mut client] = [(); 2].map(|()| {
        let time = Box::new(|| Duration::from_millis(1));
        let settings = HostSettings { peer_limit: 1, time, ..HostSettings::default() };
        let mut host = Bare::new(ReadWrite::new(), settings).unwrap();
        host.set_mtu(992).unwrap();
        host
    });
    let (sending, receiving) = (cipher(), cipher());
    // It returns how many payloads `from` had received.
    let carry = move |from: &mut Bare, to: &mut Bare| {
        let mut payloads = 0;
        while let Some(event) = from.service().unwrap() {
            if let rusty_enet::Event::Receive { packet, .. } = event {
                let mut bytes = packet.data().to_vec();
                receiving.decipher(&mut bytes);
                black_box(bytes);
                payloads += 1;
            }
        }
        while let Some(((), datagram)) = from.socket_mut().read() {
            to.socket_mut().write((), datagram);
        }
        payloads
    };
    client.connect((), 8, 0).unwrap();
    for _ in 0..2 {
        carry(&mut client, &mut server);
        carry(&mut server, &mut client);
    }
    move || {
        for _ in 0..count {
            let mut bytes = message.to_vec();
            sending.encipher(&mut bytes);
            let make =
                if delivery == Delivery::Reliable { Packet::reliable } else { Packet::unreliable };
            server.peer_mut(PeerID(0)).send(3, &make(bytes)).unwrap();
        }
        assert_eq!(carry(&mut server, &mut client) + carry(&mut client, &mut server), count);
    }
}
