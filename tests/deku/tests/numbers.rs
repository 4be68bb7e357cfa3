//! Fields of a fixed width: byte order, `bytes`, `magic`, padding and assertions.

use deku::prelude::*;
use rift_deku::{read, refusal, twins, written};
use rift_wire::{Fault, layout};

twins! {
    no_attributes ["01 0200 03000000 0400000000000000 ff feff 0000c03f 000000000000f83f"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { a: u8, b: u16, c: u32, d: u64, e: i8, f: i16, g: f32, h: f64 }
    }

    wide_numbers ["01000000000000000000000000000080 feffffffffffffffffffffffffffffff"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { a: u128, #[deku(endian = "big")] b: i128 }
    }

    strict_bool ["01 00 05"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { a: bool, b: bool, c: u8 }
    }

    endian_of_a_field ["0102 03 04050607 3fc00000"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            #[deku(endian = "big")]
            amount: u16,
            kind: u8,
            #[deku(endian = "little")]
            little: i32,
            #[deku(endian = "big")]
            speed: f32,
        }
    }

    endian_of_the_struct ["0102 0304 fffffffe 3ff8000000000000 00010002"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(endian = "big")]
        pub struct Case { a: u16, #[deku(endian = "little")] b: u16, c: i32, d: f64, e: [u16; 2] }
    }

    arrays ["010203 01000200 0100 01020304"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { a: [u8; 3], b: [i16; 2], c: [bool; 2], d: [[u8; 2]; 2] }
    }

    bytes ["010203 0102ff ff0102 05"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            #[deku(bytes = 3)]
            a: u32,
            #[deku(bytes = "3")]
            b: u64,
            #[deku(bytes = 3, endian = "big")]
            c: u32,
            #[deku(bytes = 1)]
            d: u16,
        }
    }

    magic ["5246 01 fe 0200"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(magic = b"RF")]
        pub struct Case { a: u8, #[deku(magic = b"\xfe")] b: u16 }
    }

    padding ["00 01 0000 0200 00", "aa 01 bbcc 0200 dd"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            #[deku(pad_bytes_before = "1", pad_bytes_after = "2")]
            pub a: u8,
            #[deku(pad_bytes_after = "1")]
            pub b: u16,
        }
    }

    padding_by_an_earlier_field ["02 0000 07", "03 aabbcc 07", "00 07"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { gap: u8, #[deku(pad_bytes_before = "*gap % 4")] a: u8 }
    }

    assertions ["01 02 0700 01"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            pub low: u8,
            #[deku(assert = "*high >= *low")]
            pub high: u8,
            #[deku(assert_eq = "7")]
            pub version: u16,
            #[deku(assert_eq = "*low")]
            pub again: u8,
        }
    }

    all_in_one_field ["00 4d 0102 0000", "11 4d 0001 2233"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            #[deku(pad_bytes_before = "1")]
            kind: u8,
            #[deku(endian = "big", bytes = 2, assert = "*a != 0", pad_bytes_after = "2")]
            a: u32,
        }
    }

    signed_bytes ["0102ff ff0102"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { #[deku(bytes = 3)] a: i32, #[deku(bytes = 3, endian = "big")] b: i64 }
    }

    bytes_by_an_earlier_field ["02 0102 09", "04 01020304 09"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { size: u8, #[deku(bytes = "usize::from(*size)")] a: u32, last: u8 }
    }

    bytes_of_each_entry ["010203 040506 0100"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { #[deku(bytes = 3)] a: [u32; 2], #[deku(bytes = 2)] b: bool }
    }

    long_padding ["01 000000000000000000000000 02"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { #[deku(pad_bytes_after = "12")] a: u8, b: u8 }
    }

    no_fields ["", "01"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {}
    }

    fields_named_like_locals ["01 01 01 01 01 02"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            input: u8,
            out: u8,
            from: u8,
            value: u8,
            #[deku(assert = "*build <= *value")]
            build: u8,
            #[deku(cond = "input == out && from == build", endian = "big")]
            bytes: Option<i8>,
        }
    }
}

#[test]
fn junk_in_padding_is_kept_and_is_no_part_of_the_value() {
    let messy: padding::ours::Case = read("aa 01 bbcc 0200 dd");
    assert_eq!(messy, read("00 01 0000 0200 00"));
    let clean = padding::ours::Case { a: 1, b: 2, ..Default::default() };
    assert_eq!(written(&clean).unwrap(), [0, 1, 0, 0, 2, 0, 0]);
}

#[test]
fn padding_past_the_end_is_refused() {
    let (_, offset, fault) = refusal::<padding::ours::Case>("00 01 0000 0200");
    assert_eq!((offset, fault), (6, Fault::Short { needed: 1, left: 0 }));
}

#[test]
fn errors_name_the_field_and_its_offset() {
    let place = |(path, offset, _): (String, usize, Fault)| format!("{path} at {offset}");
    assert_eq!(place(refusal::<strict_bool::ours::Case>("01 02 05")), "b at 1");
    assert_eq!(place(refusal::<bytes::ours::Case>("010203 0102ff ff")), "c at 6");
    assert_eq!(place(refusal::<assertions::ours::Case>("05 02 0700 05")), "high at 1");
    assert_eq!(place(refusal::<assertions::ours::Case>("01 02 0800 01")), "version at 2");
    assert_eq!(refusal::<magic::ours::Case>("5247 01 fe 0200").2, Fault::Magic(b"RF"));
}

#[test]
fn a_value_that_fails_its_assertion_is_not_written() {
    let mut message: assertions::ours::Case = read("01 02 0700 01");
    message.high = 0;
    assert_eq!(written(&message).unwrap_err().path(), "high");
    (message.high, message.version) = (1, 8);
    assert_eq!(written(&message).unwrap_err().path(), "version");
}

#[test]
fn a_number_too_wide_for_its_bytes_is_not_written() {
    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Narrow {
        #[deku(bytes = 3)]
        a: u32,
    }

    let message = Narrow { a: 1 << 24, ..Default::default() };
    assert_eq!(written(&message).unwrap_err().path(), "a");
}
