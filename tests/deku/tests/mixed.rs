//! deku's attributes beside ours, with deku's derive and without it.

use deku::prelude::*;
use rift_deku::{BUILD, compare_packet, hex, read, refusal, written};
use rift_wire::{Fault, LongText, Loss, NetId, Packet, Text, Vec2, build, layout, testing};

#[layout(builds = "1.0.0.110..=1.0.0.121", command = 205)]
#[derive(Debug, PartialEq, DekuRead, DekuWrite)]
struct Hasted {
    #[deku(endian = "big")]
    amount: u16,
    kind: u8,
}

#[test]
fn the_header_comes_from_the_layout_and_the_body_from_deku() {
    let message = Hasted { subject: NetId(9), amount: 0x102, kind: 3, ..Default::default() };
    let packet = message.encode(build!("1.0.0.110")).unwrap();
    assert_eq!(packet, [205, 9, 0, 0, 0, 1, 2, 3]);
    assert_eq!(message.to_bytes().unwrap(), [1, 2, 3]);
    assert_eq!(Hasted::decode(&packet, build!("1.0.0.121")).unwrap(), message);
    assert_eq!(message.encode(BUILD).unwrap_err().loss(), &Loss::NoMessage("Hasted"));
    let json = r#"{"message":"Hasted","subject":9,"amount":258,"kind":3}"#;
    assert_eq!(serde_json::to_string(&message).unwrap(), json);
    testing::check::<Hasted>();
}

#[test]
fn the_derive_may_come_before_the_last_layout_line() {
    #[layout(builds = "..4.1", command = 6)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    #[layout(builds = "4.1..", command = 7)]
    struct Between {
        #[deku(endian = "big")]
        a: u16,
    }

    assert_eq!(read::<Between>("0102").a, 0x102);
}

#[test]
fn len_is_a_temp_count() {
    mod plain {
        use deku::prelude::*;

        #[deku_derive(DekuRead, DekuWrite)]
        #[derive(Debug, PartialEq)]
        pub struct Case {
            #[deku(endian = "big")]
            a: u16,
            #[deku(temp, temp_value = "u8::try_from(self.items.len())?")]
            n: u8,
            #[deku(count = "n")]
            items: Vec<u16>,
            #[deku(cond = "items.len() > 1", bytes = 3)]
            sum: Option<u32>,
        }
    }

    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Case {
        #[deku(endian = "big")]
        a: u16,
        #[layout(len = u8)]
        items: Vec<u16>,
        #[deku(cond = "items.len() > 1", bytes = 3)]
        sum: Option<u32>,
    }

    compare_packet::<plain::Case, Case>(&["0102 02 0100 0200 030000", "0102 00"]);
}

#[test]
fn both_kinds_of_key_go_on_one_field() {
    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Both {
        #[layout(builds = "4.1..", len = u8)]
        #[deku(endian = "big")]
        items: Vec<u16>,
        #[layout(builds = "4.20", default = 5)]
        #[deku(endian = "big", assert = "*level > 0")]
        level: u16,
        #[layout(end)]
        #[deku(endian = "big")]
        tail: Option<u16>,
    }

    let message: Both = read("01 0102 0003 0004");
    assert_eq!((&message.items[..], message.level, message.tail), (&[0x102][..], 3, Some(4)));
    assert_eq!(message.encode(build!("4.19")).unwrap_err().path(), "level");
    let old = Both::decode(&[7, 0, 0, 0, 0], build!("3.15")).unwrap();
    assert_eq!((old.items.len(), old.level, old.tail), (0, 5, None));
    testing::check::<Both>();
}

#[test]
fn our_field_types_go_in_a_deku_struct() {
    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    #[deku(endian = "big")]
    struct Marked {
        #[layout(header)]
        unit: NetId,
        target: NetId,
        at: Vec2,
        name: Text<4>,
        #[deku(cond = "target != unit")]
        range: Option<u16>,
    }

    let message: Marked = read("00000009 3fc00000 00000000 686900ff 0102");
    assert_eq!((message.target, message.at), (NetId(9), Vec2::new(1.5, 0.0)));
    assert_eq!((message.name, message.range), ("hi".parse().unwrap(), Some(0x102)));
    testing::check::<Marked>();
}

#[test]
fn an_expression_sees_the_build() {
    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct ByBuild {
        #[deku(cond = "rift_wire::builds!(\"4.20\").contains(build)")]
        extra: Option<u8>,
    }

    assert_eq!(read::<ByBuild>("05").extra, Some(5));
    assert_eq!(ByBuild::decode(&[7, 0, 0, 0, 0], build!("4.19")).unwrap().extra, None);
}

#[test]
fn fields_gives_deku_fields_another_order() {
    #[layout(command = 7)]
    #[layout(builds = "..4.1", fields(b, a))]
    #[layout(builds = "4.1..", fields(a, _: 1, b))]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Swapped {
        #[deku(endian = "big")]
        a: u16,
        #[deku(bytes = 3)]
        b: u32,
    }

    let message: Swapped = read("0102 ee 030000");
    assert_eq!(message.encode(build!("3.15")).unwrap()[5..], hex("030000 0102"));
    testing::check::<Swapped>();
}

#[layout(command = 7)]
#[deku(magic = b"R")]
struct Native {
    #[deku(assert = "*kind < 4", pad_bytes_after = "1")]
    kind: u8,
    #[deku(cond = "*kind == 1")]
    extra: Option<u16>,
    mask: u8,
    #[deku(count = "mask.count_ones()")]
    values: Vec<u16>,
    #[deku(read_all)]
    rest: Vec<u16>,
}

#[test]
fn the_common_keys_mean_the_same_without_the_derive() {
    mod plain {
        use deku::prelude::*;

        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(magic = b"R")]
        pub struct Native {
            #[deku(assert = "*kind < 4", pad_bytes_after = "1")]
            kind: u8,
            #[deku(cond = "*kind == 1")]
            extra: Option<u16>,
            mask: u8,
            #[deku(count = "mask.count_ones()")]
            values: Vec<u16>,
            #[deku(read_all)]
            rest: Vec<u16>,
        }
    }

    compare_packet::<plain::Native, Native>(&["52 01 ee 0500 05 0100 0200 0300", "52 00 00 00"]);
}

#[test]
fn contradictions_are_refused_without_the_derive() {
    let valid = || read::<Native>("52 01 00 0500 01 0100");
    let refused = |message: Native| written(&message).unwrap_err().path().to_owned();
    assert_eq!(refused(Native { kind: 0, ..valid() }), "extra");
    assert_eq!(refused(Native { extra: None, ..valid() }), "extra");
    assert_eq!(refused(Native { mask: 3, ..valid() }), "values");
    assert_eq!(refused(Native { kind: 4, extra: None, ..valid() }), "kind");
    assert_eq!(refusal::<Native>("52 04 00 00"), ("kind".into(), 1, Fault::Assertion("*kind < 4")));
}

#[test]
fn cond_goes_with_our_sizes() {
    #[layout(command = 7, fields(kind, size(title): u8, title, last))]
    struct Titled {
        kind: u8,
        #[deku(cond = "*kind == 1")]
        title: Option<LongText>,
        last: u8,
    }

    assert_eq!(read::<Titled>("01 02 6869 09").title, Some("hi".parse().unwrap()));
    assert_eq!(read::<Titled>("00 00 09").title, None);
    testing::check::<Titled>();
}
