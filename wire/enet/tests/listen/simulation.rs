//! Two hosts on a bad wire. The listener must give what each of them delivered.

use std::collections::BTreeMap;

use fastrand::Rng;
use rift_builds::{Delivery, Sender};
use rift_enet::datagram::HeaderForm;

use crate::{
    model::{Host, Outgoing},
    traffic::{KEY, Sent, Traffic, listen, message},
};

const SENDERS: [Sender; 2] = [Sender::Server, Sender::Client];

/// The capture, which has each datagram as it arrives, and the two hosts as they end up.
fn simulate(seed: u64, ticks: u32, per_tick: u32) -> (Traffic, [Host; 2]) {
    let mut rng = Rng::with_seed(seed);
    let mut traffic = Traffic::silent();
    (traffic.form, traffic.session) = (HeaderForm::ALL[seed as usize % 3], rng.u8(..).into());
    traffic.shake_hands();
    let (loss, jitter) = (rng.f32() * 0.3, rng.u32(1..300));
    let outage = rng.u32(..2 * ticks * 10);
    let outage = outage..outage + if per_tick < 10 { 20_000 } else { 0 };

    let mut hosts = <[Host; 2]>::default();
    let mut wire = BTreeMap::<_, (usize, Sent, Vec<Outgoing>)>::new();
    for sent in traffic.sent.clone() {
        wire.insert((20 + rng.u32(..4000), rng.u64(..)), (0, sent, Vec::new()));
    }
    for tick in 2.. {
        let now = tick * 10;
        for (index, host) in hosts.iter_mut().enumerate() {
            for _ in 0..if tick < ticks { rng.u32(..=per_tick) } else { 0 } {
                let channel = if rng.u8(..4) == 0 { rng.u8(4..8) } else { [3, 1][index] };
                let mut payload = message(rng.u32(..));
                payload.resize_with(if rng.u8(..8) == 0 { rng.usize(8..200) } else { 11 }, || {
                    rng.u8(..)
                });
                host.send(
                    channel,
                    *rng.choice(Delivery::ALL).unwrap(),
                    traffic.enciphered(payload),
                );
            }
            for outgoing in host.due(now).chunks(rng.usize(1..=32)) {
                let commands: Vec<_> = outgoing.iter().map(Outgoing::command).collect();
                let sent = traffic.datagram(SENDERS[index], &commands);
                let is_lost = rng.f32() < loss || outage.contains(&now);
                for _ in 0..if is_lost { 0 } else { 1 + u8::from(rng.u8(..8) == 0) } {
                    wire.insert(
                        (now + rng.u32(..jitter), rng.u64(..)),
                        (1 - index, sent.clone(), outgoing.into()),
                    );
                }
            }
        }
        while let Some(entry) = wire.first_entry().filter(|entry| entry.key().0 <= now) {
            let (receiver, sent, commands) = entry.remove();
            traffic.sent.push(Sent { time: now.into(), ..sent });
            commands.into_iter().for_each(|command| hosts[receiver].receive(command));
        }
        if tick > ticks && wire.is_empty() && hosts.iter().all(Host::is_idle) {
            break;
        }
    }
    (traffic, hosts)
}

/// Returns how many payloads were delivered.
fn check(seed: u64, ticks: u32, per_tick: u32) -> usize {
    let (traffic, hosts) = simulate(seed, ticks, per_tick);
    let outcome = traffic.heard().clean();
    let payloads = || outcome.heard.iter().flatten();
    for (sender, receiver) in SENDERS.into_iter().zip(hosts.iter().rev()) {
        for (channel, delivered) in (0..).zip(&receiver.delivered) {
            let heard = payloads().filter(|it| (it.sender, it.channel) == (sender, channel));
            let heard: Vec<_> = heard.map(|it| traffic.enciphered(it.bytes.clone())).collect();
            assert!(heard == *delivered, "seed {seed}: {sender:?} on channel {channel}");
        }
    }
    assert!(payloads().all(|it| (it.connection, it.header) == (1, traffic.form)), "seed {seed}");
    assert!(payloads().is_sorted_by_key(|it| it.stamp.frame), "seed {seed}");
    outcome.heard.len()
}

#[test]
fn the_listener_gives_what_the_hosts_delivered() {
    assert!((0..150).map(|seed| check(seed, 20 + seed as u32, 3)).sum::<usize>() > 10_000);
}

#[test]
fn so_it_does_when_every_number_wraps() {
    // A third of each end's 200,000 payloads are reliable, and a third unsequenced.
    assert!(check(1, 12_000, 40) > 250_000);
}

#[test]
fn a_capture_that_starts_anywhere_invents_nothing_and_repeats_nothing() {
    for seed in 0..60 {
        let (traffic, _) = simulate(seed, 200, 3);
        let start = Rng::with_seed(seed).usize(2..traffic.sent.len() / 2);
        let part = listen(&traffic.sent[start..], &[KEY]);
        let mut ids = part.ids();
        assert!(part.silence.is_none() && ids.len() > 50, "seed {seed}: {}", ids.len());
        assert!(part.marked().iter().all(|(connection, _)| *connection == 1), "seed {seed}");
        assert!(part.heard.iter().flatten().all(|it| it.bytes[4..8] == [0; 4]), "seed {seed}");
        ids.sort_unstable();
        assert!(ids.is_sorted_by(|a, b| a < b), "seed {seed}");
    }
}

#[test]
fn damage_of_any_kind_invents_no_bytes_and_spares_some_payloads() {
    let mut spared = 0;
    for seed in 0..300 {
        let (mut traffic, mut rng) = (simulate(seed, 40, 3).0, Rng::with_seed(seed));
        for sent in &mut traffic.sent {
            let at = rng.usize(..sent.bytes.len().min(40));
            match rng.u8(..16) {
                0..3 => sent.bytes[at] = rng.u8(..),
                3 => sent.bytes.truncate(at),
                4 => sent.time = (rng.f64() - 0.5) * 1e6,
                _ => {}
            }
        }
        let size: usize = traffic.sent.iter().map(|sent| sent.bytes.len()).sum();
        let heard = traffic.heard().heard;
        assert!(
            heard.iter().flatten().map(|it| it.bytes.len()).sum::<usize>() <= size,
            "seed {seed}"
        );
        spared += heard.iter().flatten().count();
    }
    assert!(spared > 10_000, "{spared}");
}
