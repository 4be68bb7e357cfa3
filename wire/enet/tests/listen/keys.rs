//! Which key fits.

use fastrand::Rng;
use rift_builds::Sender::{Client, Server};
use rift_enet::{Cipher, Silence, Trouble, datagram::Action};

use crate::traffic::{KEY, Traffic, command, listen, message};

fn register(traffic: &mut Traffic) -> Vec<u8> {
    let id = 0x1122_3344_5566_7788_u64.to_le_bytes().to_vec();
    let bytes = [vec![0; 8], id.clone(), traffic.enciphered(id)].concat();
    traffic.send(Client, &[command(0, 1, Action::Reliable(&bytes))]);
    bytes
}

#[test]
fn a_block_that_repeats_does_not_make_a_wrong_key_fit() {
    let mut traffic = Traffic::opened();
    traffic.payload(Server, 3, 1, vec![0; 800]).events(0, 2..=8);
    let mut rng = Rng::with_seed(1);
    for _ in 0..2000 {
        let outcome = listen(&traffic.sent, &[rng.u128(..).to_le_bytes()]);
        assert!(outcome.heard.is_empty());
        assert!(matches!(outcome.silence, Some(Silence::WrongKey | Silence::Unproven)));
    }
}

#[test]
fn the_right_key_outlasts_payloads_that_look_like_noise() {
    let (mut traffic, mut rng) = (Traffic::opened(), Rng::with_seed(2));
    traffic.payload(Server, 3, 1, (0..60_000).map(|_| rng.u8(..)).collect()).events(0, 2..=3);
    assert_eq!(traffic.heard().clean().heard.len(), 3);
}

#[test]
fn only_the_first_payload_of_a_client_is_in_the_clear() {
    for mut traffic in [Traffic::opened(), Traffic::silent()] {
        let registration = register(&mut traffic);
        assert_eq!(traffic.heard().clean().heard[0].as_ref().unwrap().bytes, registration);
        traffic.payload(Server, 0, 1, message(1)).payload(Client, 0, 2, message(2));
        assert_eq!(traffic.heard().clean().ids(), [0, 1, 2]);
    }
}

#[test]
fn a_capture_too_short_to_prove_a_key_says_so() {
    let mut traffic = Traffic::opened();
    assert_eq!(traffic.heard().silence, Some(Silence::NoTraffic));
    traffic.payload(Server, 3, 1, vec![7, 0, 0, 0]);
    assert_eq!(listen(&traffic.sent, &[[9; 16]]).clean().ids(), [7]);
    traffic.payload(Server, 3, 2, vec![0x81; 8]);
    assert_eq!(traffic.heard().silence, Some(Silence::Unproven));
}

#[test]
fn a_match_with_another_key_is_reported_or_read_with_it() {
    const OTHER: [u8; 16] = [9; 16];
    for port in [50_000, 50_001] {
        let mut traffic = Traffic::opened();
        traffic.events(0, 1..=9);
        (traffic.cipher, traffic.port) = (Cipher::new(&OTHER).unwrap(), port);
        traffic.shake_hands().events(10, 1..=9);
        for (key, first) in [(KEY, 1), (OTHER, 11)] {
            let outcome = listen(&traffic.sent, &[key]);
            assert_eq!(outcome.ids(), (first..first + 9).collect::<Vec<_>>());
            assert!(matches!(outcome.troubles()[..], [Trouble::OtherKey(_)]));
        }
        let both = listen(&traffic.sent, &[OTHER, KEY]).clean().marked();
        assert_eq!((both.len(), both[0], both[9]), (18, (1, 1), (2, 11)));
    }
}
