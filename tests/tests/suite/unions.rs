//! The numbers of an enumeration, and the arms of a union, that have no name.

use rift_messages::{wire::Loss, *};
use rift_tests::{hex, json, through_json};

const BUILD: Build = build!("4.20");

/// A change of the kind 99 to a spell.
fn odd_change(payload: &str) -> SpellSlotChanged {
    SpellSlotChanged::decode(&hex(&format!("17 00000000 00 00 63000000 {payload}")), BUILD).unwrap()
}

#[test]
fn a_number_cannot_pose_as_a_named_value() {
    let other = |number| MapPropChanged { change: PropChange::Other(number), ..Default::default() };
    let error = other(3).encode(BUILD).unwrap_err();
    assert_eq!((error.path(), error.loss()), ("change", &Loss::Named { value: 3, name: "look" }));
    assert_eq!(through_json(&other(3).into()).encode(BUILD), Err(error));

    // Before 4.18 the number has no name, and 0 has one.
    let old = build!("4.17");
    assert_eq!(MapPropChanged::decode(&other(3).encode(old).unwrap(), old).unwrap(), other(3));
    assert_eq!(
        other(0).encode(old).unwrap_err().loss(),
        &Loss::Named { value: 0, name: "animate" }
    );

    // Nor can it in part of a word.
    let unit = SpawnUnit { side: Side::Other(100), ..Default::default() };
    assert_eq!(unit.encode(BUILD).unwrap_err().loss(), &Loss::Named { value: 100, name: "order" });
}

#[test]
fn the_payload_of_an_unnamed_arm_is_part_of_the_value() {
    let message = odd_change("aabb");
    assert_eq!(message, odd_change("aabb"));
    assert_ne!(message, odd_change("aabc"));
    assert_ne!(message, odd_change(""));
    assert_ne!(Message::from(message.clone()), odd_change("aabc").into());
    assert!(format!("{message:?}").contains("payload: [aabb]"), "{message:?}");

    let again = through_json(&message.clone().into());
    assert_eq!(again.encode(BUILD).unwrap(), hex("17 00000000 00 00 63000000 aabb"));
    assert_eq!(again, message.into());
}

#[test]
fn the_payload_goes_when_its_arm_does() {
    for (change, in_json, sent) in [
        (SpellChange::Icon(9), r#"{"icon": 9}"#, "06000000 09"),
        (SpellChange::Other(98), "98", "62000000"),
    ] {
        let expected = hex(&format!("17 00000000 00 00 {sent}"));
        let mut message = odd_change("aabb");
        let mut value = serde_json::to_value(&message).unwrap();
        message.spell.change = change;
        assert_eq!(message.encode(BUILD).unwrap(), expected);
        assert_eq!(message, SpellSlotChanged::decode(&expected, BUILD).unwrap());

        value["spell"]["change"] = json(in_json);
        let edited: Message = serde_json::from_value(value).unwrap();
        assert_eq!(edited.encode(BUILD).unwrap(), expected);
    }
}

#[test]
fn junk_after_a_named_arm_does_not_become_a_payload() {
    let packet = hex("17 00000000 00 00 06000000 09 aabb");
    let mut message = SpellSlotChanged::decode(&packet, BUILD).unwrap();
    message.spell.change = SpellChange::Other(99);
    assert_eq!(message.encode(BUILD).unwrap(), hex("17 00000000 00 00 63000000"));
}
