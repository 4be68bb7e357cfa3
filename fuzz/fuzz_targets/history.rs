//! The match model takes any messages at any times, and answers every question without a panic.
//!
//! Each message stands behind its size as a `u16`. One that does not decode sets the time if it
//! has four bytes, and is otherwise a gap.
#![no_main]

use rift_messages::{Message, Packet, Side, history::Recorder};
use rift_wire::testing::fuzz::Input;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(Input { build, route, bytes, .. }) = Input::parse(input) else { return };
    let (mut recorder, mut now) = (Recorder::new(build), None);
    for packet in rift_tests::sized_packets(bytes) {
        match (Message::decode_on(packet, build, route), packet.try_into()) {
            (Ok(message), _) => recorder.receive(&message, now),
            (Err(_), Ok(time)) => now = Some(f32::from_le_bytes(time).into()),
            (Err(_), Err(_)) => recorder.note_gap(),
        }
    }

    let game = recorder.finish();
    assert!(game.timeline().is_sorted_by_key(|entry| entry.time));
    for player in game.players() {
        assert!(game.unit(player.unit).is_some());
        assert!(game.is_whole() || player.kills.is_none());
    }
    let end = game.span().map_or(0.0, |span| *span.end());
    for seconds in [-1.0, 0.0, end / 3.0, end * 0.9, end, f64::NAN] {
        let moment = game.at(seconds);
        std::hint::black_box(moment.gold_earned(Side::Order));
        for state in game.units().iter().filter_map(|unit| moment.state(unit)) {
            assert!(moment.unit(state.unit().id).is_some());
            assert!(state.position().is_none_or(|at| at.x.is_finite() && at.z.is_finite()));
            assert!(state.side().is_none_or(|side| state.is_seen_by(side) == Some(true)));
            std::hint::black_box((state.values(), state.items(), state.is_seen_by(Side::Chaos)));
        }
    }
});
