//! serde beyond plain JSON: binary formats, other spellings of numbers, and the tool's own lines.

use std::fmt::Debug;

use postcard::Error::{DeserializeUnexpectedEnd, SerdeDeCustom};
use rift_messages::{
    wire::json::{Direction, Envelope, Enveloped},
    *,
};
use rift_tests::{hex, json, specimens};
use serde::{Serialize, de::DeserializeOwned};

const BUILD: Build = build!("4.20");

fn through_postcard<T: Serialize + DeserializeOwned>(value: &T) -> T {
    let bytes = postcard::to_stdvec(value).unwrap();
    let (again, rest) = postcard::take_from_bytes(&bytes).unwrap();
    assert!(rest.is_empty(), "{rest:?} is left over");
    again
}

#[expect(clippy::needless_pass_by_value, reason = "callers build it in place")]
fn assert_survives<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    assert_eq!(through_postcard(&value), value);
    assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
}

#[test]
fn each_field_type_survives_by_itself() {
    assert_survives(NetId(24));
    assert_survives((ClientId::NONE, RegionId(24), Node(24), ItemId(1001)));
    assert_survives((Vec2::new(1.5, -2.0), Vec3::new(1.0, 2.0, 3.0), GridPoint::new(-24, 24)));
    assert_survives(("Annie".parse::<Text<8>>().unwrap(), LongText::from_bytes(b"\xe9").unwrap()));
    assert_survives((wire::Bytes::from(vec![0, 255]), wire::Slots::from(vec![NetId(1), NetId(2)])));
    assert_survives([Path::from(vec![GridPoint::new(1, 2)]), vec![Vec2::new(1.0, 2.0)].into()]);
    assert_survives([Side::Chaos, Side::Other(7)]);
    assert_survives([Motion::Nothing, Motion::standing(Vec2::new(1.0, 2.0)), Motion::Other(9)]);
    assert_survives(LeaveSight { unit: NetId(24), ..Default::default() });
    assert_survives((BUILD, Sender::Client));
}

#[test]
fn every_message_survives_a_binary_format_with_its_junk() {
    let mut names = std::collections::BTreeSet::new();
    for (build, route, packet) in specimens() {
        let message = Message::decode_on(&packet, build, route).unwrap();
        let again = through_postcard(&message);
        assert_eq!(again, message);
        assert_eq!(again.encode(build).unwrap(), message.encode(build).unwrap(), "{message:?}");
        assert_eq!(again.encode(BUILD), message.encode(BUILD), "{message:?}");
        names.insert(message.name());
    }
    assert_eq!(names.len(), Message::CATALOG.messages().len());

    assert_survives(
        Message::decode_from(&hex("fe 07000000 ff7f aa"), BUILD, Sender::Client).unwrap(),
    );
}

#[test]
fn a_binary_form_that_is_cut_short_is_refused() {
    let sight = EnterSight { messages: vec![SpawnUnit::default().into()], ..Default::default() };
    let bytes = postcard::to_stdvec(&Message::from(sight)).unwrap();
    for len in 0..bytes.len() {
        let error = postcard::from_bytes::<Message>(&bytes[..len]).unwrap_err();
        // postcard drops the text of our own errors.
        assert!(matches!(error, DeserializeUnexpectedEnd | SerdeDeCustom), "{len}: {error}");
    }
}

/// Turning `arbitrary_precision` on here would do so for every test of the workspace. These are the
/// maps that `serde_json` then passes in place of numbers.
#[test]
fn numbers_are_read_as_arbitrary_precision_passes_them() {
    let number = |digits| format!(r#"{{"$serde_json::private::Number": "{digits}"}}"#);
    let (x, z, unit, side) = (number("1.5"), number("-0"), number("7.0"), number("7"));
    let fields = format!(r#""at": {{"x": {x}, "z": {z}}}, "unit": {unit}, "side": {side}"#);
    let time = format!(r#""time": {x}"#);
    for text in [
        format!(r#"{{"message": "SpawnUnit", {fields}, {time}}}"#),
        format!(r#"{{{time}, {fields}, "message": "SpawnUnit"}}"#),
    ] {
        let Enveloped::<SpawnUnit> { message, envelope } = serde_json::from_str(&text).unwrap();
        assert_eq!((message.at.x, message.at.z.to_bits()), (1.5, (-0.0_f32).to_bits()));
        assert_eq!((message.unit, message.side), (NetId(7), Side::Other(7)));
        assert_eq!(envelope.time, Some(1.5));
    }
    let error = serde_json::from_str::<NetId>(&x).unwrap_err().to_string();
    assert!(error.contains("1.5"), "{error}");
}

#[test]
fn a_key_that_comes_twice_is_refused_wherever_it_is() {
    for (name, entries) in [
        ("LeaveSight", r#""unit": 1, "unit": 2"#),
        ("LeaveSight", r#""time": 1, "time": 2"#),
        ("LeaveSight", r#""time": 1, "@time": 2"#),
        ("LeaveSight", r#""message": "LeaveSight", "unit": 1"#),
        ("LeaveSight", r#""residue": {"build": "4.20", "build": "4.1"}"#),
        ("SpawnUnit", r#""at": {"x": 1, "x": 2}"#),
        ("SpawnUnit", r#""residue": {"build": "4.20", "junk": {"name": "aa", "name": "bb"}}"#),
        ("EnterSight", r#""items": [{"slot": 1, "slot": 2}]"#),
        ("Unknown", r#""command": 1, "command": 2"#),
    ] {
        for text in [
            format!(r#"{{"message": "{name}", {entries}}}"#),
            format!(r#"{{{entries}, "message": "{name}"}}"#),
        ] {
            let error = serde_json::from_str::<Message>(&text).unwrap_err().to_string();
            assert!(error.contains("twice") || error.contains("duplicate"), "{text}: {error}");
        }
    }
}

const ENVELOPE: Envelope = Envelope {
    time: Some(12.5),
    channel: Some(3),
    direction: Some(Direction::ServerToClient),
    connection: Some(2),
    keyframe: Some(5),
};

#[test]
fn a_line_of_the_tool_opens_as_a_message() {
    let keys =
        r#""time":12.5,"channel":3,"direction":"server_to_client","connection":2,"keyframe":5"#;
    let leave = LeaveSight { unit: NetId(7), ..Default::default() };
    let line = format!(r#"{{"message":"LeaveSight","unit":7,{keys}}}"#);
    let enveloped = Enveloped { message: &leave, envelope: ENVELOPE };
    assert_eq!(serde_json::to_string(&enveloped).unwrap(), line);

    for line in [line, format!(r#"{{{keys},"unit":7,"message":"LeaveSight"}}"#)] {
        assert_eq!(serde_json::from_str::<LeaveSight>(&line).unwrap(), leave);
        assert_eq!(serde_json::from_str::<Message>(&line).unwrap(), leave.clone().into());
        assert_eq!(serde_json::from_str::<Enveloped<Message>>(&line).unwrap().envelope, ENVELOPE);
    }
    // A record has no envelope.
    let error = serde_json::from_str::<HeldItem>(r#"{"time": 1}"#).unwrap_err().to_string();
    assert!(error.contains(r#"no field "time""#), "{error}");
}

#[layout(command = 7)]
struct Namesakes {
    time: f32,
    channel: u8,
    direction: i16,
    connection: u32,
}

#[test]
fn a_field_keeps_a_name_that_the_envelope_has_too() {
    let message =
        Namesakes { time: 0.25, channel: 9, direction: -1, connection: 8, ..Default::default() };
    let line = serde_json::to_string(&Enveloped { message: &message, envelope: ENVELOPE }).unwrap();
    let expected = r#"{
        "message": "Namesakes", "subject": 0, "time": 0.25, "channel": 9, "direction": -1,
        "connection": 8, "@time": 12.5, "@channel": 3, "@direction": "server_to_client",
        "@connection": 2, "keyframe": 5
    }"#;
    assert_eq!(json(&line), json(expected));
    assert_eq!(serde_json::from_str::<Namesakes>(&line).unwrap(), message);

    let bare = serde_json::to_string(&message).unwrap();
    for (line, envelope) in [(line, ENVELOPE), (bare, Envelope::default())] {
        let expected = Enveloped { message: message.clone(), envelope };
        assert_eq!(serde_json::from_str::<Enveloped<Namesakes>>(&line).unwrap(), expected);
    }
}
