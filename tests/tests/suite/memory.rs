//! What decoding and encoding allocate.

use allocation_counter::{AllocationInfo, measure};
use rift_messages::{
    wire::{Decoder, Fault, Frames},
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

/// What `work` gives, and what it allocates.
fn measured<T>(work: impl FnOnce() -> T) -> (T, AllocationInfo) {
    let mut outcome = None;
    let used = measure(|| outcome = Some(work()));
    (outcome.unwrap(), used)
}

fn decoded(packet: &[u8]) -> (Result<Message, DecodeError>, AllocationInfo) {
    // The first use of a build makes its table of commands, which stays.
    Message::decode(&hex("51 00000000"), BUILD).unwrap();
    measured(|| Message::decode(packet, BUILD))
}

/// A packet of each variant of each message, with the message in it.
fn cases() -> Vec<(Case, Message)> {
    let cases = fixed_lines().into_iter().map(|line| Case::new(&line));
    cases.map(|case| (case.clone(), case.decode())).collect()
}

/// The names of the messages that have a packet of which this is true.
fn named(mut is_so: impl FnMut(&Case, &Message) -> bool) -> Vec<&'static str> {
    let picked = cases().into_iter().filter(|(case, message)| is_so(case, message));
    let mut names: Vec<_> = picked.map(|(_, message)| message.name()).collect();
    names.dedup();
    names
}

#[test]
fn a_hostile_count_is_refused_at_its_list_and_buys_no_memory() {
    for (body, path) in [
        ("00 00 ffffffff", "view.appearance"),
        ("00 00 01000000 ffffffff", "view.appearance[0].asset"),
        ("ff", "items"),
    ] {
        let (outcome, used) = decoded(&hex(&format!("ba 00000000 0000 {body}")));
        let error = outcome.unwrap_err();
        assert!(error.path().starts_with(path), "{error}");
        assert!(matches!(error.fault(), Fault::Short { .. }), "{error}");
        assert!(used.bytes_max < 1024, "{body}: {used:?}");
    }
}

#[test]
fn no_message_has_a_number_that_buys_memory() {
    let mut refused = 0;
    for (Case { build, route, bytes }, message) in cases() {
        for at in 0..bytes.len().min(300) {
            // The packet ends with a number that is large at any width and with either sign.
            let packet = [&bytes[..at], &[0x7f; 4]].concat();
            let (outcome, used) = measured(|| Message::decode_on(&packet, build, route));
            let what = || format!("{} on {build}, at byte {at}: {used:?}", message.name());
            assert!(used.bytes_max <= limit(&packet), "{}", what());
            refused += usize::from(outcome.is_err());
        }
    }
    assert!(refused > 50_000, "{refused}");
}

#[test]
fn hostile_nesting_costs_no_more_than_the_depth_allowed() {
    let wrap = |inner: Vec<u8>, _| {
        let size = u16::try_from(inner.len()).unwrap();
        [&hex("ae 00000000")[..], &(size + 2).to_le_bytes(), &size.to_le_bytes(), &inner].concat()
    };
    let (outcome, used) = decoded(&(0..7000).fold(hex("51 00000000"), wrap));
    assert_eq!(outcome.unwrap_err().fault(), &Fault::TooDeep);
    assert!(used.bytes_max < 4096, "{used:?}");
}

#[test]
fn the_densest_packet_costs_memory_in_proportion_and_few_allocations() {
    for count in [10_u16, 100, 1000, 9000] {
        let packet = [
            hex("ae 00000000"),
            (7 * count).to_le_bytes().into(),
            hex("0500 51 00000000").repeat(count.into()),
        ]
        .concat();
        let (outcome, used) = decoded(&packet);
        assert_eq!(outcome.unwrap().carried(), vec![LeaveSight::default().into(); count.into()]);
        assert!(used.bytes_max <= limit(&packet), "{count}: {used:?}");
        // The list doubles as it grows.
        assert!(used.count_total <= u64::from(count.ilog2()) + 3, "{count}: {used:?}");
    }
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
        let used = measure(|| message.encode_into(case.build, &mut bytes).unwrap());
        assert_eq!(bytes, case.bytes, "{message:?}");
        used.count_total > 0
    });
    // One states a size that takes a dry run to find, and the other has a long default.
    assert_eq!(allocating, ["DeathHistory", "MissileReport"]);
}

#[test]
fn a_fixed_size_message_allocates_only_if_the_set_boxes_it() {
    let mut fixed = 0;
    let allocating = named(|case, message| {
        let rows = message.schema().unwrap().describe(case.build);
        // A row without a size is a list or a text, unless it is the heading of a record.
        let is_fixed =
            rows.iter().all(|row| row.size.is_some() || row.kind.starts_with(char::is_uppercase));
        fixed += usize::from(is_fixed);
        let used = measured(|| case.decode()).1;
        // Its 128 bytes of no known structure are too many to keep in place, as is their default.
        let most = if message.name() == "MissileReport" { 3 } else { 1 };
        assert!(!is_fixed || used.count_total <= most, "{}: {used:?}", message.name());
        is_fixed && used.count_total > 0
    });
    assert!(fixed > 600, "{fixed}");
    let boxed = "BotDebug CampOpened ClientVersion CreateNeutral EmitterPause MatchIdentity MinimapIcon \
        MissileReport ObjectiveReplaced ObjectiveShown PlaceTurret QuestUpdated SeatLoadProgress \
        SideTextRefreshed SideTextShown SoundPlayed SystemMessage TipShown TutorialChatLine \
        TutorialPopup UnitText VoiceEvent";
    assert_eq!(allocating.join(" "), boxed);
}

#[test]
fn a_decoder_keeps_its_memory_for_a_message_while_others_pass() {
    let (mut decoder, cases) = (Decoder::<Message>::default(), cases());
    let mut allocations = |Case { build, route, bytes }: &Case, message: &Message| {
        let frame = Frames::new(bytes, *build, *route).next().unwrap().unwrap();
        measure(|| assert_eq!(decoder.decode_frame(&frame).unwrap(), message)).count_total
    };
    let allocating = named(|case, message| {
        let other = cases.iter().find(|other| other.1.name() != message.name()).unwrap();
        allocations(case, message);
        allocations(&other.0, &other.1);
        // Before this build paths are world points, which are not kept from one packet to the next.
        allocations(case, message) > 0 && case.build >= build!("1.0.0.81")
    });
    // A table, and a long run of bytes of a fixed width, are made anew each time.
    let anew =
        ["ChainTargets", "DeathHistory", "Loadout", "MissileReport", "Roster", "VersionSync"];
    assert_eq!(allocating, anew);
}
