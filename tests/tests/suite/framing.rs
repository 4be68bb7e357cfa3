//! Headers and batches.

use rift_messages::{
    wire::{Family, Fault, Frames, Loss},
    *,
};
use rift_tests::hex;

const BUILD: Build = build!("4.20");

fn leave(id: u32) -> Message {
    LeaveSight { unit: NetId(id), ..Default::default() }.into()
}

#[test]
fn the_four_forms_of_the_header() {
    for (build, packet) in [
        (build!("0.8.13.26"), "3c00 3c00 19000040"),
        (build!("1.0.0.75"), "39 000000 19000040"),
        (build!("1.0.0.79"), "39 19000040"),
        (BUILD, "51 19000040"),
    ] {
        assert_eq!(leave(0x4000_0019).encode(build).unwrap(), hex(packet));
        assert_eq!(Message::decode(&hex(packet), build).unwrap(), leave(0x4000_0019));
    }
}

#[test]
fn a_command_is_extended_only_from_3_6() {
    let packet = hex("fe 19000040 1001");
    assert_eq!(
        ChampionRemoved { champion: NetId(0x4000_0019), ..Default::default() }
            .encode(BUILD)
            .unwrap(),
        packet
    );
    let Message::Unknown(early) = Message::decode(&packet, build!("3.5")).unwrap() else {
        panic!()
    };
    assert_eq!((early.command, early.body), (254, vec![0x10, 0x01]));

    let unknown = |command| Unknown { command, ..Default::default() };
    assert_eq!(unknown(300).encode(build!("3.5")).unwrap_err().loss(), &Loss::BadCommand(300));
    assert_eq!(unknown(255).encode(BUILD).unwrap_err().loss(), &Loss::BadCommand(255));
}

#[test]
fn a_needlessly_extended_command_comes_back_so() {
    let packet = hex("fe 07000000 5100");
    let message = Message::decode(&packet, BUILD).unwrap();
    assert_eq!((&message, message.encode(BUILD).unwrap()), (&leave(7), packet));
}

#[test]
fn a_clients_packet_is_not_the_servers() {
    let message = Message::decode_from(&hex("51 07000000"), BUILD, Sender::Client).unwrap();
    let shown = "Unknown { sender: Client, family: Game, command: 81, subject: 0x7, body: [] }";
    assert!(format!("{message:?}").contains(shown), "{message:?}");
}

#[test]
fn a_batch_shortens_each_header_against_the_last() {
    let long = Unknown {
        command: 9,
        subject: NetId(1000),
        body: vec![7; 63],
        build: Some(BUILD),
        ..Default::default()
    };
    let removed = ChampionRemoved { champion: NetId(1001), ..Default::default() };
    let messages = [leave(300), leave(172), long.into(), removed.into()];
    let packet = hex(&format!(
        "ff 04  05 51 2c010000  03 80  fc 09 e8030000 3f {}  0a fe 01 1001",
        "07".repeat(63)
    ));

    let mut batch = Batch::new(BUILD).unwrap();
    messages.iter().for_each(|message| batch.push(message).unwrap());
    assert_eq!((batch.len(), batch.as_bytes()), (4, &packet[..]));
    assert_eq!(
        Message::decode_all(&packet, BUILD).collect::<Result<Vec<_>, _>>().unwrap(),
        messages
    );
    assert_eq!(Message::decode(&packet, BUILD).unwrap_err().fault(), &Fault::IsBatch);
}

#[test]
fn a_batch_refuses_what_does_not_fit_and_stays_whole() {
    let sized = |len| Unknown { command: 9, body: vec![0; len], ..Default::default() };
    let mut batch = Batch::new(BUILD).unwrap().with_limit(usize::MAX);
    let too_long = &Loss::Batch("it is too long for a batch; send it alone");
    assert_eq!(
        (batch.push(&sized(251)).unwrap_err().loss(), batch.as_bytes()),
        (too_long, &[][..])
    );
    batch.push(&sized(250)).unwrap();
    batch.push(&sized(255)).unwrap();
    assert_eq!(batch.push(&sized(256)).unwrap_err().loss(), too_long);
    (2..255).for_each(|id| batch.push(&leave(id)).unwrap());
    assert_eq!(batch.push(&leave(0)).unwrap_err().loss(), &Loss::Batch("the batch is full"));
    assert_eq!(Frames::new(batch.as_bytes(), BUILD, Sender::Server).flatten().count(), 255);
}

#[test]
fn a_batch_keeps_within_its_limit() {
    let sized = |len| Unknown { command: 9, body: vec![0; len], ..Default::default() };
    let refusal = |batch: &mut Batch, len| batch.push(&sized(len)).unwrap_err().loss().clone();
    let mut batch = Batch::new(BUILD).unwrap();
    (0..3).for_each(|_| batch.push(&sized(250)).unwrap());
    let before = batch.as_bytes().to_vec();
    assert_eq!(refusal(&mut batch, 198), Loss::Batch("the batch is full"));
    assert_eq!((batch.len(), batch.as_bytes()), (3, &before[..]));
    batch.push(&sized(197)).unwrap();
    assert_eq!((batch.as_bytes().len(), Batch::DEFAULT_LIMIT), (964, 964));
    assert_eq!(Frames::new(batch.as_bytes(), BUILD, Sender::Server).flatten().count(), 4);

    let mut small = Batch::new(BUILD).unwrap().with_limit(20);
    assert_eq!(refusal(&mut small, 13), Loss::Batch("it is too long for a batch; send it alone"));
    small.push(&sized(12)).unwrap();
    assert_eq!(small.as_bytes().len(), 20);
}

#[test]
fn a_batch_takes_only_game_messages() {
    let unknown = Unknown { command: 99, family: Family::Session, ..Default::default() };
    let error = Batch::new(BUILD).unwrap().push(&unknown).unwrap_err();
    assert_eq!(error.loss(), &Loss::Batch("only game messages go in a batch; send it alone"));
}

#[test]
fn before_batches_255_is_only_an_unknown_command() {
    assert_eq!(Batch::new(build!("1.0.0.94")).unwrap_err().loss(), &Loss::NoMessage("Batch"));
    assert_eq!(
        Message::decode(&hex("ff 01 05 3c 00000000"), build!("1.0.0.94")).unwrap().name(),
        "Unknown"
    );
}

#[test]
fn a_bad_batch_gives_what_came_before_and_says_where() {
    for (packet, good, path, offset) in [
        ("ff 00", 0, "[0].count", 1),
        ("ff 01 04 51 00000000", 0, "[0].length", 2),
        ("ff 02 05 51 00000000", 1, "[1].flags", 8),
        ("ff 02 05 51 00000000 07 00", 1, "[1].body", 10),
        ("ff 02 05 51 00000000 02 ff 00", 1, "[1].command", 8),
        ("ff 01 05 51 00000000 99", 1, "", 8),
    ] {
        let results: Vec<_> = Message::decode_all(&hex(packet), BUILD).collect();
        let error = results[good].as_ref().unwrap_err();
        assert_eq!(
            (results.len(), error.message(), error.path(), error.offset()),
            (good + 1, "Batch", path, offset),
            "{packet}"
        );
    }
}

#[test]
fn the_pre_release_of_3_8_is_a_build_of_its_own() {
    let [before, early, release] = [build!("3.7"), build!("3.8.0.154"), build!("3.8")];
    let known: Vec<_> = Build::all().skip_while(|build| *build != before).take(3).collect();
    assert_eq!(known, [before, early, release]);
    assert_eq!((early.known(), release.to_string()), (early, "3.8.0.226".into()));

    // It has a message that 3.7 lacks, and yet numbers the changes to a spell as 3.7 does.
    let charges = SpellCharges::default();
    assert_eq!(charges.encode(before).unwrap_err().loss(), &Loss::NoMessage("SpellCharges"));
    assert_eq!(charges.encode(early).unwrap(), charges.encode(release).unwrap());
    let mut changed = SpellSlotChanged::default();
    changed.spell.change = SpellChange::Icon(9);
    let tags = [before, early, release].map(|build| changed.encode(build).unwrap()[6]);
    assert_eq!(tags, [3, 3, 5]);
}
