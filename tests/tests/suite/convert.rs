//! From one build to another: nothing is made up, and all that stays behind is listed.

use rift_messages::{
    wire::{ConvertError, Loss, convert},
    *,
};
use rift_tests::{hex, through_json};

const NEW: Build = build!("4.20");

/// The message, path and cause of a loss.
fn parts(error: &EncodeError) -> (&str, &str, &Loss) {
    (error.message(), error.path(), error.loss())
}

fn refusal(packet: &[u8], from: Build, to: impl Into<Target>) -> EncodeError {
    match convert::<Message>(packet, from, to) {
        Err(ConvertError::Encode(error)) => error,
        other => panic!("it is not refused: {other:?}"),
    }
}

#[test]
fn a_fixed_list_is_filled_up_with_its_declared_default() {
    let snapshot: Message =
        serde_json::from_str(r#"{"message":"InventorySnapshot","unit":7}"#).unwrap();
    for (build, count) in [(build!("3.11"), 8), (build!("3.14"), 9), (NEW, 10)] {
        let sent = InventorySnapshot::decode(&snapshot.encode(build).unwrap(), build).unwrap();
        assert_eq!(sent.inventory.cooldowns, vec![-1.0; count], "{build}");
    }

    let mut one = InventorySnapshot::default();
    one.inventory.cooldowns = vec![5.0];
    let sent = InventorySnapshot::decode(&one.encode(NEW).unwrap(), NEW).unwrap();
    assert_eq!(sent.inventory.cooldowns, [&[5.0][..], &[-1.0; 9]].concat());
}

#[test]
fn what_was_only_filled_in_is_no_loss_and_a_zero_is() {
    let packet = InventorySnapshot::default().encode(NEW).unwrap();
    for to in [build!("3.9"), build!("3.11")] {
        let there = convert::<Message>(&packet, NEW, to).unwrap().packets.concat();
        assert_eq!(convert::<Message>(&there, to, NEW).unwrap().packets.concat(), packet, "{to}");
    }

    let mut ready = InventorySnapshot::decode(&packet, NEW).unwrap();
    ready.inventory.cooldowns[9] = 0.0;
    let error = ready.encode(build!("3.14")).unwrap_err();
    assert_eq!((error.path(), error.loss()), ("inventory.cooldowns[9]", &Loss::NoEntry(9)));
}

#[test]
fn an_empty_list_gains_no_entry() {
    let (packet, from, to) = (hex("1700000000c50400"), build!("3.7"), build!("1.0.0.151"));
    for target in [Target::new(to), Target::new(to).lossy()] {
        assert_eq!(
            parts(&refusal(&packet, from, target)),
            ("SpellSlotChanged", "spell.change.targets.units", &Loss::TooFew { len: 0, count: 1 })
        );
    }
    let one = convert::<Message>(&hex("17 00000000 45 04 01 09000000"), from, to).unwrap();
    assert_eq!(one.packets, [hex("17 00000000 45 04 09000000")]);
}

#[test]
fn a_header_of_zero_is_a_value_like_any_other() {
    let (from, to) = (build!("1.0.0.145"), build!("1.0.0.131"));
    let packet = hex("03 00000000 0d000000 50 1e000000 40 06 3b00 3000");
    let loss = ("SpawnFromBarracks", "subject", &Loss::NoField);
    assert_eq!(parts(&refusal(&packet, from, to)), loss);
    let message = Message::decode(&packet, from).unwrap();
    assert_eq!(parts(&through_json(&message).encode(to).unwrap_err()), loss);

    let lossy = convert::<Message>(&packet, from, Target::new(to).lossy()).unwrap();
    assert_eq!(lossy.dropped.iter().map(parts).collect::<Vec<_>>(), [loss]);
    assert_eq!(lossy.packets, [hex("03 1e000000 0d000000 50 40 06 3b00 3000")]);
}

#[test]
fn carried_messages_go_alone_where_the_carrier_has_no_place_for_them() {
    let old = build!("1.0.0.126");
    let unit = SpawnUnit { unit: NetId(7), ..Default::default() };
    let bare = EnterSight { unit: NetId(7), ..Default::default() };
    let sight = EnterSight { messages: vec![unit.clone().into()], ..bare.clone() };
    let alone = [unit.encode(old).unwrap(), bare.encode(old).unwrap()];
    for target in [Target::new(old), Target::new(old).lossy()] {
        let converted = convert::<Message>(&sight.encode(NEW).unwrap(), NEW, target).unwrap();
        assert_eq!((converted.packets, converted.dropped), (alone.to_vec(), Vec::new()));
    }

    let messages = vec![SpawnMarker::default().into(), unit.into()];
    let packet = EnterSight { messages, ..bare }.encode(NEW).unwrap();
    let converted = convert::<Message>(&packet, NEW, Target::new(old).lossy()).unwrap();
    assert_eq!(converted.packets, alone);
    assert_eq!(
        converted.dropped.iter().map(parts).collect::<Vec<_>>(),
        [("SpawnMarker", "", &Loss::NoMessage("SpawnMarker"))]
    );
    assert_eq!(refusal(&packet, NEW, old).message(), "SpawnMarker");
}

#[test]
fn carried_messages_go_alone_where_they_outgrow_the_carrier() {
    let (old, debug) = (build!("3.15"), BotDebug::default());
    let sight = EnterSight { messages: vec![debug.clone().into(); 5], ..Default::default() };
    let mut expected = vec![debug.encode(old).unwrap(); 5];
    expected.push(EnterSight::default().encode(old).unwrap());
    assert_eq!(
        convert::<Message>(&sight.encode(NEW).unwrap(), NEW, old).unwrap().packets,
        expected
    );
}

#[test]
fn trailing_bytes_are_counted_where_they_stay_behind() {
    let packet = hex("ae 00000000 0a00 0800 51 07000000 aabbcc");
    for (packet, clean) in [
        (&packet[9..], hex("51 07000000")),
        (&packet[..], hex("ae 00000000 0700 0500 51 07000000")),
    ] {
        let converted = convert::<Message>(packet, NEW, build!("4.18")).unwrap();
        assert_eq!(converted.packets, [clean]);
        assert_eq!(
            converted.dropped.iter().map(parts).collect::<Vec<_>>(),
            [("LeaveSight", "", &Loss::Trailing(3))]
        );

        let home = convert::<Message>(packet, NEW, NEW).unwrap();
        assert_eq!((home.packets, home.dropped), (vec![packet.to_vec()], Vec::new()));
    }
}

#[test]
fn an_event_that_the_build_has_no_number_for_is_dropped_like_a_message() {
    let older = build!("4.11");
    for event in [Event::NexusCrystalStarted, Event::Other(250)] {
        let packet = WorldEvent { event, ..Default::default() }.encode(NEW).unwrap();
        assert_eq!(refusal(&packet, NEW, older).path(), "event");

        let converted = convert::<Message>(&packet, NEW, Target::new(older).lossy()).unwrap();
        assert!(converted.packets.is_empty());
        let dropped: Vec<_> = converted.dropped.iter().map(EncodeError::path).collect();
        assert_eq!(dropped, ["event"]);
    }
}
