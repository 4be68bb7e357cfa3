//! What decoding and encoding allocate.

use allocation_counter::measure;
use rift_messages::{
    wire::{Decoder, Frames},
    *,
};
use rift_tests::{
    case::{Case, fixed_lines},
    hex,
};

const BUILD: Build = build!("4.20");

/// The most that decoding may hold at once: a carried message of 7 bytes becomes a whole
/// `Message`, and its list may be twice as large as it needs while its old buffer is still there.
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

/// The names of the messages that have a fixed packet of which this is true.
fn named(mut is_so: impl FnMut(&Case, &Message) -> bool) -> Vec<&'static str> {
    let cases = fixed_lines().into_iter().map(|line| Case::new(&line));
    let name = |case: Case| Some(case.decode()).filter(|it| is_so(&case, it)).map(|it| it.name());
    let mut names: Vec<_> = cases.filter_map(name).collect();
    names.dedup();
    names
}

#[test]
fn a_message_takes_360_bytes() {
    assert_eq!(size_of::<Message>(), 360);
}

#[test]
fn encoding_into_a_reused_buffer_allocates_nothing() {
    let mut bytes = Vec::with_capacity(16384);
    let allocating = named(|case, message| {
        bytes.clear();
        measure(|| message.encode_into(case.build, &mut bytes).unwrap()).count_total > 0
    });
    // One states a size that takes a dry run to find, and the other has a long default.
    assert_eq!(allocating, ["DeathHistory", "MissileReport"]);
}

#[test]
fn a_fixed_size_message_decodes_without_allocating() {
    let mut fixed = 0;
    let allocating = named(|case, message| {
        let rows = message.schema().unwrap().describe(case.build);
        let is_fixed =
            rows.iter().all(|row| row.size.is_some() || row.kind.starts_with(char::is_uppercase));
        fixed += usize::from(is_fixed);
        let used = measure(|| drop(case.decode()));
        // The set may box a member of over 128 bytes.
        is_fixed && used.count_total > u64::from(used.bytes_total > 128)
    });
    assert!(fixed > 600, "{fixed}");
    // Its 128 bytes of no known structure are too many to keep in place.
    assert_eq!(allocating, ["MissileReport"]);
}

#[test]
fn a_decoder_that_has_seen_the_like_allocates_nothing() {
    let mut decoder = Decoder::<Message>::default();
    let allocating = named(|case, _| {
        let frame = Frames::new(&case.bytes, case.build, case.route).next().unwrap().unwrap();
        decoder.decode_frame(&frame).unwrap();
        // World points are not kept from one packet to the next.
        case.build >= build!("1.0.0.81")
            && measure(|| drop(decoder.decode_frame(&frame))).count_total > 0
    });
    // A table, and a long run of bytes of a fixed width, are made anew each time.
    let anew =
        ["ChainTargets", "DeathHistory", "Loadout", "MissileReport", "Roster", "VersionSync"];
    assert_eq!(allocating, anew);
}
