//! Lists: `count`, `until`, `bytes_read` and `read_all`, and counts that are `temp` or updated.

use deku::prelude::*;
use rift_deku::{hex, read, refusal, twins, written};
use rift_wire::{Fault, Loss, layout};

twins! {
    count ["02 0100 0200 09", "00 09"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { pub n: u8, #[deku(count = "n")] pub items: Vec<u16>, pub last: u8 }
    }

    count_of_bytes_under_an_endian ["0003 010203 0001 0002 0003"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(endian = "big")]
        pub struct Case {
            n: u16,
            #[deku(count = "*n")]
            bytes: Vec<u8>,
            #[deku(count = "*n as usize")]
            words: Vec<u16>,
        }
    }

    constant_count ["010203 04"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { #[deku(count = "3")] items: Vec<u8>, last: u8 }
    }

    count_with_arithmetic ["02 03 010203040506 07 0809", "01 00 07"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            w: u8,
            h: u8,
            #[deku(count = "usize::from(*w) * usize::from(*h)")]
            cells: Vec<u8>,
            #[deku(count = "w.count_ones()")]
            marks: Vec<u8>,
            #[deku(count = "(u16::from(*h) + 3) / 3 - u16::from(*h == 0)")]
            thirds: Vec<u8>,
        }
    }

    count_that_can_go_below_zero ["03 0102", "01"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { n: i8, #[deku(count = "i32::from(*n) - 1")] items: Vec<u8> }
    }

    until ["6869 00 0100 00ff 07"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            #[deku(until = "|byte: &u8| *byte == 0")]
            pub name: Vec<u8>,
            #[deku(until = "|word: &u16| *word > 0x7fff")]
            pub words: Vec<u16>,
            pub last: u8,
        }
    }

    until_an_earlier_field ["09 010209 05"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { stop: u8, #[deku(until = "|it: &u8| it == stop")] items: Vec<u8>, last: u8 }
    }

    bytes_read ["04 0100 0200 09", "00 09"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { pub size: u8, #[deku(bytes_read = "size")] pub items: Vec<u16>, last: u8 }
    }

    read_all ["01 0002 0003", "01"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { kind: u8, #[deku(read_all, endian = "big")] items: Vec<u16> }
    }

    read_all_bytes ["01 020304", "01"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { kind: u8, #[deku(read_all)] rest: Vec<u8> }
    }

    temp ["02 09 0100 0200", "00 09"] {
        #[layout(command = 7)]
        #[deku_derive(DekuRead, DekuWrite)]
        #[derive(Debug, PartialEq)]
        pub struct Case {
            #[deku(temp, temp_value = "u8::try_from(self.items.len())?")]
            n: u8,
            pub kind: u8,
            #[deku(count = "n")]
            pub items: Vec<u16>,
        }
    }

    update ["02 0102"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            #[deku(update = "self.items.len()")]
            pub n: u8,
            #[deku(count = "n")]
            pub items: Vec<u8>,
        }
    }

    list_of_arrays ["02 0102 0304"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { n: u8, #[deku(count = "n")] pairs: Vec<[u8; 2]> }
    }

    temp_flag ["01 0500", "00"] {
        #[layout(command = 7)]
        #[deku_derive(DekuRead, DekuWrite)]
        #[derive(Debug, PartialEq)]
        pub struct Case {
            #[deku(temp, temp_value = "self.extra.is_some()")]
            has: bool,
            #[deku(cond = "*has")]
            extra: Option<u16>,
        }
    }

    temp_size ["0004 0001 0002"] {
        #[layout(command = 7)]
        #[deku_derive(DekuRead, DekuWrite)]
        #[derive(Debug, PartialEq)]
        #[deku(endian = "big")]
        pub struct Case {
            #[deku(temp, temp_value = "u16::try_from(2 * self.items.len())?")]
            size: u16,
            #[deku(bytes_read = "size")]
            items: Vec<u16>,
        }
    }

    narrow_entries_with_padding ["02 00 010203 040506 00"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            n: u8,
            #[deku(count = "*n % 4", bytes = 3, pad_bytes_before = "1", pad_bytes_after = "1")]
            items: Vec<u32>,
        }
    }

    list_with_an_assertion ["02 0001"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            n: u8,
            #[deku(count = "*n % 4", assert = "!flags.is_empty()")]
            flags: Vec<bool>,
        }
    }

    boxed_slice ["02 0100 0200"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { n: u8, #[deku(count = "*n % 4")] items: Box<[u16]> }
    }

    floats ["02 0000c03f 0100c07f"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { n: u8, #[deku(count = "*n % 4", endian = "little")] items: Vec<f32> }
    }
}

/// Writing is refused because `items` disagrees with the number before it.
#[track_caller]
fn assert_contradicts(message: &impl rift_wire::Packet) {
    let error = written(message).unwrap_err();
    assert!(error.path() == "items" && matches!(error.loss(), Loss::Contradiction(_)), "{error}");
}

#[test]
fn a_list_that_contradicts_its_count_is_never_written() {
    let mut message: count::ours::Case = read("01 0100 09");
    message.items.push(2);
    assert_contradicts(&message);
    assert!(message.to_bytes().unwrap_err().to_string().contains("contradicts its layout"));
    message.items.clear();
    assert_contradicts(&message);
    // In a byte, 257 would be the count of 1.
    message.items = vec![0; 257];
    assert_contradicts(&message);
}

#[test]
fn a_list_that_contradicts_its_size_is_never_written() {
    let mut message: bytes_read::ours::Case = read("02 0100 09");
    message.items.push(2);
    assert_contradicts(&message);
}

#[test]
fn a_list_that_contradicts_its_until_is_refused() {
    let mut message: until::ours::Case = read("6869 00 00ff 07");
    for name in [&b"hi"[..], b"h\0i\0", b""] {
        message.name = name.into();
        assert_eq!(written(&message).unwrap_err().path(), "name", "{name:?}");
    }
}

#[test]
fn a_temp_count_follows_its_list() {
    let mut message = temp::ours::Case { kind: 9, items: vec![1, 2], ..Default::default() };
    assert_eq!(written(&message).unwrap(), hex("02 09 0100 0200"));
    message.items = vec![0; 256];
    assert_eq!(written(&message).unwrap_err().path(), "n");
}

#[test]
fn update_puts_a_count_right() {
    let mut message = update::ours::Case { n: 0, items: vec![4, 5, 6], ..Default::default() };
    assert_contradicts(&message);
    message.update().unwrap();
    assert_eq!((message.n, written(&message).unwrap()), (3, hex("03 040506")));
}

#[test]
fn a_negative_count_is_refused() {
    let (path, _, fault) = refusal::<count_that_can_go_below_zero::ours::Case>("00 0102");
    assert!(path == "items" && matches!(fault, Fault::BadLength(_)), "{path}: {fault}");
}

#[test]
fn an_error_in_a_list_names_the_list() {
    let (path, offset, fault) = refusal::<count::ours::Case>("02 0100 02");
    assert_eq!((&*path, offset, fault), ("items[1]", 3, Fault::Short { needed: 2, left: 1 }));
}

#[test]
fn check_finds_packets_for_long_lists() {
    #[layout]
    struct Row {
        #[deku(count = "50 * 2")]
        cells: Vec<u16>,
    }

    #[layout(command = 7)]
    struct Table {
        #[deku(count = "2")]
        rows: Vec<Row>,
    }

    rift_wire::testing::Check { cases: 2, seed: 0 }.run::<Table>().unwrap();
}
