//! Fields that depend on others or on code: `cond`, `default`, `skip`, `map`, `reader`, `writer`.

use std::io::{Read, Seek, Write};

use deku::prelude::*;
use rift_deku::{hex, read, twins, written};
use rift_wire::layout;

fn read_masked<R: Read + Seek>(reader: &mut Reader<R>, mask: u8) -> Result<u8, DekuError> {
    u8::from_reader_with_ctx(reader, ()).map(|byte| byte ^ mask)
}

fn write_masked<W: Write + Seek>(to: &mut Writer<W>, value: u8, mask: u8) -> Result<(), DekuError> {
    (value ^ mask).to_writer(to, ())
}

fn read_word<R: Read + Seek>(reader: &mut Reader<R>) -> Result<String, DekuError> {
    let len = u8::from_reader_with_ctx(reader, ())?;
    (0..len).map(|_| u8::from_reader_with_ctx(reader, ()).map(char::from)).collect()
}

fn write_word<W: Write + Seek>(writer: &mut Writer<W>, word: &str) -> Result<(), DekuError> {
    u8::try_from(word.chars().count())?.to_writer(writer, ())?;
    word.chars().try_for_each(|letter| u8::try_from(u32::from(letter))?.to_writer(writer, ()))
}

twins! {
    cond ["01 0500 09", "00 09"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { pub kind: u8, #[deku(cond = "*kind == 1")] pub extra: Option<u16>, last: u8 }
    }

    cond_on_flags ["03 0001 02 0405", "02 02", "00"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(endian = "big")]
        pub struct Case {
            flags: u8,
            #[deku(cond = "flags & 1 != 0")]
            a: Option<u16>,
            #[deku(cond = "flags & 2 != 0")]
            b: Option<u8>,
            #[deku(cond = "a.is_some() && b.is_some()", count = "b.unwrap_or(0)")]
            c: Option<Vec<u8>>,
        }
    }

    cond_on_a_bool ["01 05000000", "00"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { has: bool, #[deku(cond = "*has")] a: Option<u32> }
    }

    option_without_cond ["01 0200"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { a: u8, pub b: Option<u16> }
    }

    skip ["01 02"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            a: u8,
            #[deku(skip)]
            pub cache: u32,
            #[deku(skip, default = "u16::from(*a) + 1")]
            next: u16,
            b: u8,
        }
    }

    skip_with_cond ["01 09", "00 0500 09"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            short: u8,
            #[deku(skip, cond = "*short == 1", default = "100")]
            pub health: u16,
            last: u8,
        }
    }

    map_with_its_inverse ["05 09"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            #[deku(
                map = "|it: u8| -> Result<_, DekuError> { Ok(u16::from(it) + 1000) }",
                writer = "u8::try_from(level.wrapping_sub(1000))?.to_writer(deku::writer, ())"
            )]
            level: u16,
            last: u8,
        }
    }

    map_that_refuses ["05"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            #[deku(map = "|it: u8| -> Result<_, DekuError> { Ok(i8::try_from(it)?) }")]
            small: i8,
        }
    }

    reader_and_writer ["0f f0 09"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            mask: u8,
            #[deku(
                reader = "read_masked(deku::reader, *mask)",
                writer = "write_masked(deku::writer, self.secret, self.mask)"
            )]
            secret: u8,
            last: u8,
        }
    }

    string_with_a_reader ["02 6869 09"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            #[deku(reader = "read_word(deku::reader)", writer = "write_word(deku::writer, word)")]
            word: String,
            last: u8,
        }
    }

    offset_so_far ["01 0200 030405"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { a: u8, b: u16, #[deku(count = "deku::byte_offset")] c: Vec<u8> }
    }

    cond_with_padding ["01 00 0500 00 09", "00 00 00 09"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            kind: u8,
            #[deku(cond = "*kind == 1", pad_bytes_before = "1", pad_bytes_after = "1")]
            extra: Option<u16>,
            last: u8,
        }
    }

    cond_with_an_assertion ["01 05", "00"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            kind: u8,
            #[deku(cond = "*kind == 1", assert = "*extra != Some(0)")]
            extra: Option<u8>,
        }
    }

    cond_on_a_list ["01 6800 09", "00 09"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            kind: u8,
            #[deku(cond = "*kind == 1", until = "|byte: &u8| *byte == 0")]
            name: Vec<u8>,
            last: u8,
        }
    }

    count_from_a_skipped_field ["01 0203"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            pairs: u8,
            #[deku(skip, default = "2 * usize::from(*pairs % 4)")]
            len: usize,
            #[deku(count = "len")]
            bytes: Vec<u8>,
        }
    }

    map_of_a_list ["02 6869"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            n: u8,
            #[deku(
                count = "*n % 4",
                map = "|it: Vec<u8>| String::from_utf8(it).map_err(|_| DekuError::Io(std::io::ErrorKind::InvalidData))",
                writer = "text.as_bytes().to_writer(deku::writer, ())"
            )]
            text: String,
        }
    }
}

// Plain deku writes these fields even where `cond` says that they are not read, so it is no guide.
#[layout(command = 7)]
#[derive(Debug, PartialEq, DekuRead, DekuWrite)]
struct Fallback {
    kind: u8,
    #[deku(cond = "*kind == 1", default = "7")]
    number: u8,
    #[deku(cond = "*kind == 1", default = "Some(8)")]
    option: Option<u8>,
    last: u8,
}

#[test]
fn a_field_that_is_not_read_has_its_default_and_is_not_written() {
    let absent: Fallback = read("00 09");
    assert_eq!((absent.number, absent.option, absent.last), (7, Some(8), 9));
    let present: Fallback = read("01 02 03 09");
    assert_eq!((present.number, present.option, present.last), (2, Some(3), 9));
    assert_eq!(written(&Fallback { number: 1, ..absent }).unwrap_err().path(), "number");
    rift_wire::testing::check::<Fallback>();
}

#[test]
fn a_value_that_contradicts_its_cond_is_refused() {
    let mut message: cond::ours::Case = read("01 0500 09");
    message.kind = 0;
    assert_eq!(written(&message).unwrap_err().path(), "extra");
    assert!(message.to_bytes().unwrap_err().to_string().contains("contradicts its layout"));
    (message.kind, message.extra) = (1, None);
    assert_eq!(written(&message).unwrap_err().path(), "extra");
    message.kind = 2;
    assert_eq!(written(&message).unwrap(), hex("02 09"));
}

#[test]
fn an_option_that_is_always_read_is_filled_in() {
    let mut message: option_without_cond::ours::Case = read("01 0200");
    message.b = None;
    assert_eq!(written(&message).unwrap(), hex("01 0000"));
}

#[test]
fn a_skipped_value_is_not_dropped_silently() {
    let mut message: skip_with_cond::ours::Case = read("01 09");
    message.health = 5;
    assert_eq!(written(&message).unwrap_err().path(), "health");

    let mut message: skip::ours::Case = read("01 02");
    message.cache = 5;
    assert_eq!(written(&message).unwrap_err().path(), "cache");
}

/// Nothing says how to undo the `map`, so this is one of the few bodies that do not come back.
#[test]
fn a_map_without_a_writer_is_written_as_deku_writes_it() {
    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Capped {
        #[deku(map = "|it: u8| -> Result<_, DekuError> { Ok(it.min(18)) }")]
        level: u8,
    }

    let message = Capped::try_from(&[99][..]).unwrap();
    assert_eq!((message.level, written(&message).unwrap()), (18, vec![18]));
}

#[test]
fn a_temp_that_differs_from_its_temp_value_comes_back() {
    #[layout(command = 7)]
    #[deku_derive(DekuRead, DekuWrite)]
    struct Loose {
        #[deku(temp, temp_value = "u8::from(self.extra.is_some())")]
        flags: u8,
        #[deku(cond = "*flags & 1 != 0")]
        extra: Option<u8>,
    }

    let mut message: Loose = read("81 05");
    assert_eq!(message.extra, Some(5));
    message.extra = None;
    assert_eq!(written(&message).unwrap(), [0], "the old flag is stale");
    rift_wire::testing::check::<Loose>();
}

#[test]
fn a_rule_sees_a_field_that_the_build_lacks_as_a_reader_will() {
    use rift_wire::{Packet, Target, build};

    #[layout(command = 7)]
    #[deku_derive(DekuRead, DekuWrite)]
    struct Case {
        #[layout(builds = "4.1..")]
        #[deku(temp, temp_value = "u8::try_from(self.items.len())?")]
        len: u8,
        #[deku(count = "len")]
        items: Vec<u8>,
        #[layout(builds = "4.1..")]
        kind: u8,
        #[deku(cond = "*kind == 1")]
        extra: Option<u8>,
    }

    let listed = Case { items: vec![9], ..Default::default() };
    assert_eq!(listed.encode(build!("4.20")).unwrap()[5..], [1, 9, 0]);
    assert_eq!(listed.encode(build!("3.15")).unwrap_err().path(), "items");

    let extra = Case { kind: 1, extra: Some(9), ..Default::default() };
    let refusal = extra.encode_with(Target::new(build!("3.15")).lossy(), &mut Vec::new());
    assert_eq!(refusal.unwrap_err().path(), "extra");
}

#[test]
fn an_enum_without_a_default_or_an_arm_for_zero_gets_one() {
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    #[deku(id_type = "u16")]
    enum Item {
        #[deku(id = 1001)]
        Boots,
    }

    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    #[deku(ctx = "kind: u8", id = "kind")]
    enum Payload {
        #[deku(id = 3)]
        Gold(u8),
    }

    #[layout(command = 7)]
    #[derive(DekuRead, DekuWrite)]
    struct Bought {
        item: Item,
    }

    #[layout(command = 7)]
    #[derive(DekuRead, DekuWrite)]
    struct Paid {
        kind: u8,
        turn: u16,
        #[deku(ctx = "*kind")]
        payload: Payload,
    }

    assert_eq!(Bought::default().item, Item::Boots);
    assert_eq!(Paid::default().to_bytes().unwrap(), [3, 0, 0, 0]);
}

#[test]
fn the_default_of_an_enum_is_found_under_a_wide_big_endian_id() {
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    #[deku(id_type = "u32", endian = "big")]
    enum Item {
        #[deku(id = 1001)]
        Boots,
    }
    #[layout(command = 7)]
    #[derive(DekuRead, DekuWrite)]
    struct Bought {
        item: Item,
    }
    assert_eq!(written(&Bought::default()).unwrap(), hex("000003e9"));
}
