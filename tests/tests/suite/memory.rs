//! What decoding and encoding allocate.

use allocation_counter::measure;
use rift_messages::{wire::Decoder, *};
use rift_tests::hex;

const BUILD: Build = build!("4.20");

/// The most that decoding may hold at once: a carried message of 7 bytes becomes a value of some
/// 380, and its list may be twice as large as it needs while its old buffer is still there.
fn limit(packet: &[u8]) -> u64 {
    (3 * size_of::<Message>() / 7 * packet.len() + 1024) as u64
}

fn peak(packet: &[u8], decodes: bool) -> u64 {
    // The first use of a build makes its table of commands, which stays.
    Message::decode(&hex("51 00000000"), BUILD).unwrap();
    measure(|| assert_eq!(Message::decode(packet, BUILD).is_ok(), decodes)).bytes_max
}

#[test]
fn a_hostile_count_buys_no_memory() {
    for body in [
        "00 00 ffffffff",
        "00 00 01000000 ffffffff",
        "ff",
        "00 00 00000000 00000000 00 000000000000000000000000 ffffff7f",
    ] {
        let packet = hex(&format!("ba 00000000 0000 {body}"));
        assert!(peak(&packet, false) < 1024, "{body}");
    }
}

#[test]
fn hostile_nesting_costs_no_more_than_the_depth_allowed() {
    let wrap = |inner: Vec<u8>, _| {
        let size = u16::try_from(inner.len()).unwrap();
        [&hex("ae 00000000")[..], &(size + 2).to_le_bytes(), &size.to_le_bytes(), &inner].concat()
    };
    assert!(peak(&(0..7000).fold(hex("51 00000000"), wrap), false) < 4096);
}

#[test]
fn the_densest_packet_costs_memory_in_proportion() {
    for count in [10_u16, 100, 1000, 9000] {
        let packet = [
            hex("ae 00000000"),
            (7 * count).to_le_bytes().into(),
            hex("0500 51 00000000").repeat(count.into()),
        ]
        .concat();
        assert!(peak(&packet, true) <= limit(&packet), "{count}");
    }
}

fn samples() -> impl Iterator<Item = (Build, Vec<u8>, Message)> {
    include_str!("conformance/variants.jsonl").lines().map(|line| {
        let case = rift_tests::json(line);
        let (build, packet) =
            (case["build"].as_str().unwrap().parse().unwrap(), hex(case["hex"].as_str().unwrap()));
        let message = Message::decode(&packet, build).unwrap();
        (build, packet, message)
    })
}

#[test]
fn encoding_into_a_reused_buffer_allocates_nothing() {
    let mut bytes = Vec::with_capacity(4096);
    for (build, _, message) in samples() {
        bytes.clear();
        assert_eq!(
            measure(|| message.encode_into(build, &mut bytes).unwrap()).count_total,
            0,
            "{message:?}"
        );
    }
}

#[test]
fn a_fixed_size_message_decodes_without_allocating() {
    let is_fixed = |(build, _, message): &(Build, _, Message)| {
        let rows = message.schema().unwrap().describe(*build);
        rows.iter().all(|row| row.size.is_some() || row.kind.starts_with(char::is_uppercase))
    };
    let fixed: Vec<_> = samples().filter(is_fixed).collect();
    assert!(fixed.len() > 150, "{}", fixed.len());
    for (build, packet, message) in fixed {
        let used = measure(|| drop(Message::decode(&packet, build)));
        // The set boxes the members that are larger than it.
        let is_box = used.count_total == 1 && used.bytes_total > size_of::<Message>() as u64;
        assert!(used.count_total == 0 || is_box, "{used:?} for {message:?}");
    }
}

#[test]
fn a_decoder_that_has_seen_the_like_allocates_nothing() {
    let mut decoder = Decoder::<Message>::default();
    // World points are not kept from one packet to the next.
    for (build, packet, message) in samples().filter(|(build, ..)| *build >= build!("1.0.0.81")) {
        decoder.decode(&packet, build).unwrap();
        assert_eq!(measure(|| drop(decoder.decode(&packet, build))).count_total, 0, "{message:?}");
    }
}
