//! A server and a client take any datagrams and calls without a panic. They write only what ENet
//! can read, and a bystander's connection goes on.
//!
//! After a byte for the build, each step is a byte that says what to do, a `u16` size, and bytes.
#![no_main]

use std::{net::SocketAddr, time::Duration};

use rift_enet::{
    Cipher,
    datagram::{Command, Header, HeaderForm},
    endpoint::{Config, ConnectionId, Endpoint, Event},
};
use rift_wire::{Build, Channel, Delivery};

const SERVER: usize = 0;
const CLIENT: usize = 1;
const BYSTANDER: usize = 2;
const STRANGER: usize = 3;
const MAX_PAYLOAD: usize = 8000;

fn address(end: usize) -> SocketAddr {
    ([192, 0, 2, end as u8], 5119).into()
}

/// Carries the datagrams of all three, but loses the client's if it `is_mute`.
fn turn(ends: &mut [Endpoint; 3], now: Duration, is_mute: bool) {
    let form = HeaderForm::of(ends[SERVER].build());
    for from in [CLIENT, BYSTANDER, SERVER] {
        ends[from].flush(now);
        while let Some((to, datagram)) = ends[from].poll_datagram() {
            let datagram = datagram.to_vec();
            let mut rest = &datagram[..];
            Header::read(form, &mut rest).unwrap();
            while !rest.is_empty() {
                Command::read(form, &mut rest).unwrap();
            }
            if let Some(to) = (0..STRANGER).find(|end| address(*end) == to)
                && !(is_mute && from == CLIENT)
            {
                ends[to].receive(now, address(from), &datagram);
            }
        }
        while let Some(event) = ends[from].poll_event() {
            match event {
                Event::Received(payload) => assert!(payload.bytes.len() <= MAX_PAYLOAD),
                Event::Closed { cause, .. } => assert!(from != BYSTANDER, "{cause}"),
                Event::Connected { .. } => {}
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&build, mut input)) = input.split_first() else { return };
    let build = Build::all().nth(usize::from(build) % Build::COUNT).unwrap();
    let mut config = Config::new(build, Cipher::new(b"sixteen byte key").unwrap());
    (config.max_connections, config.max_handshakes) = (3, 2);
    (config.max_payload, config.max_waiting, config.max_queued) = (MAX_PAYLOAD, 4000, 60_000);
    let mut ends =
        [Endpoint::server, Endpoint::client, Endpoint::client].map(|new| new(config.clone()));
    let mut now = Duration::ZERO;
    for end in [CLIENT, BYSTANDER] {
        ends[end].connect(now, address(SERVER));
    }
    (0..2).for_each(|_| turn(&mut ends, now, false));
    // Both ends have this id for the client's connection.
    let id = ConnectionId(1);

    while let Some((&[step, low, high], rest)) = input.split_first_chunk() {
        let size = usize::from(u16::from_le_bytes([low, high]));
        let (bytes, rest) = rest.split_at(size.min(rest.len()));
        let (end, detail) = (usize::from(step & 1), usize::from(step >> 4));
        match step >> 1 & 7 {
            0 | 1 => ends[end].receive(now, address(1 - end), bytes),
            2 => ends[end].receive(now, address(STRANGER + detail), bytes),
            3 => {
                let (channel, delivery) = (Channel::ALL[detail % 8], Delivery::ALL[size % 3]);
                _ = ends[end].send_bytes(id, channel, delivery, &bytes.repeat(1 + detail / 8 * 99));
            }
            4 if detail == 0 => ends[end].close(id, 1),
            4 => ends[end].close_after_sending(id, 2),
            5 => now += Duration::from_millis(1 << (detail % 12)),
            6 if detail == 0 && ends[CLIENT].connections().count() < 4 => {
                ends[CLIENT].connect(now, address(SERVER));
            }
            _ => {}
        }
        turn(&mut ends, now, step >> 1 & 7 != 7);
        input = rest;
    }
});
