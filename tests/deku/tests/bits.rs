//! Fields that are not whole bytes. These need deku's `bits` feature.

use deku::prelude::*;
use rift_deku::{hex, read, refusal, twins, written};
use rift_wire::{NetId, layout};

#[derive(Clone, Debug, Default, PartialEq, DekuRead, DekuWrite)]
#[deku(id_type = "u8", bits = 2)]
enum Lane {
    #[default]
    #[deku(id = 0)]
    Top,
    #[deku(id = 1)]
    Middle,
    #[deku(id = 2)]
    Bottom,
}

#[layout]
#[derive(Clone, DekuRead, DekuWrite)]
struct Pair {
    a: u8,
    b: u16,
}

#[test]
fn a_record_of_fixed_width_can_start_inside_a_byte() {
    #[layout(command = 7)]
    #[derive(DekuRead, DekuWrite)]
    struct Case {
        #[deku(bits = 4)]
        x: u8,
        pair: Pair,
        #[deku(bits = 4)]
        y: u8,
    }

    let case = Case::try_from(&hex("12345678")[..]).unwrap();
    assert_eq!((case.x, case.pair.a, case.pair.b, case.y), (1, 0x23, 0x6745, 8));
    assert_eq!(case.to_bytes().unwrap(), hex("12345678"));
}

twins! {
    one_byte ["b5 09"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            #[deku(bits = 1)]
            on: bool,
            #[deku(bits = 3)]
            pub rank: u8,
            #[deku(bits = "4")]
            delta: i8,
            last: u8,
        }
    }

    across_bytes_big ["abcdef"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(endian = "big")]
        pub struct Case { #[deku(bits = 3)] a: u8, #[deku(bits = 13)] b: u16, #[deku(bits = 8)] c: i16 }
    }

    across_bytes_little ["abcdef12"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { #[deku(bits = 12)] a: u16, #[deku(bits = 20)] b: u32 }
    }

    lowest_first ["b5 cdab"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(bit_order = "lsb")]
        pub struct Case {
            #[deku(bits = 3)]
            a: u8,
            #[deku(bits = 5)]
            b: u8,
            #[deku(bits = 4)]
            c: u8,
            #[deku(bits = 12)]
            d: u16,
        }
    }

    order_of_a_field ["b5 b5"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            #[deku(bits = 3, bit_order = "lsb")]
            a: u8,
            #[deku(bits = 5, bit_order = "lsb")]
            b: u8,
            #[deku(bits = 3)]
            c: u8,
            #[deku(bits = 5)]
            d: u8,
        }
    }

    whole_numbers_in_mid_byte ["a1 2345 6789 ab"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            #[deku(bits = 4)]
            a: u8,
            b: u8,
            c: u16,
            #[deku(endian = "big")]
            d: u16,
            #[deku(bits = 4)]
            e: u8,
        }
    }

    ends_in_mid_byte ["01 a0", "01 bf"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { a: u8, #[deku(bits = 3)] b: u8 }
    }

    ends_in_mid_byte_lowest_first ["05", "fd"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(bit_order = "lsb")]
        pub struct Case { #[deku(bits = 3)] a: u8 }
    }

    padding ["28 80 09", "ff ff 09"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            #[deku(pad_bits_before = "2", bits = 3, pad_bits_after = "3")]
            a: u8,
            #[deku(bits = 1, pad_bits_after = "7")]
            b: bool,
            last: u8,
        }
    }

    list_of_nibbles ["3123", "00", "2120"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { #[deku(bits = 4)] n: u8, #[deku(count = "n", bits = 4)] nibbles: Vec<i8> }
    }

    bits_read ["10 0102 09"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { size: u8, #[deku(bits_read = "size")] bytes: Vec<u8>, last: u8 }
    }

    flags_and_cond ["85 0100", "05"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            #[deku(bits = 1)]
            has: bool,
            #[deku(bits = 7, assert = "*level < 100")]
            level: u8,
            #[deku(cond = "*has")]
            bonus: Option<u16>,
        }
    }

    plain_enum_of_two_bits ["45 09"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { lane: Lane, #[deku(bits = 6)] wave: u8, last: u8 }
    }

    record_of_whole_bytes ["02 12 34"] {
        #[layout]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Nibbles { #[deku(bits = 4)] high: u8, #[deku(bits = 4)] low: u8 }

        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { n: u8, #[deku(count = "n")] pairs: Vec<Nibbles> }
    }

    signed_and_little ["ffff"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { #[deku(bits = 5)] a: i8, #[deku(bits = 11)] b: i16 }
    }

    longer_than_a_word ["0123456789abcdef01"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(endian = "big")]
        pub struct Case { #[deku(bits = 4)] a: u8, #[deku(bits = 62)] b: u64, #[deku(bits = 6)] c: u8 }
    }

    width_by_an_earlier_field ["03 a5", "07 a5"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            #[deku(assert = "(1..8).contains(width)")]
            width: u8,
            #[deku(bits = "usize::from(*width)")]
            a: u8,
            #[deku(bits = "8 - usize::from(*width)")]
            b: u8,
        }
    }

    cond_in_mid_byte ["c5 09", "05"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            #[deku(bits = 1)]
            has: bool,
            #[deku(cond = "*has")]
            extra: Option<u8>,
            #[deku(bits = 7)]
            rest: u8,
        }
    }

    array_of_flags ["a5"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { #[deku(bits = 1)] flags: [bool; 8] }
    }

    bool_of_three_bits ["25"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { #[deku(bits = 3)] on: bool, #[deku(bits = 5)] rest: u8 }
    }

    padding_lowest_first ["14 09", "ff 09"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(bit_order = "lsb")]
        pub struct Case {
            #[deku(pad_bits_before = "2", bits = 3, pad_bits_after = "3")]
            a: u8,
            last: u8,
        }
    }

    temp_count_in_a_byte ["25 0102"] {
        #[layout(command = 7)]
        #[deku_derive(DekuRead, DekuWrite)]
        #[derive(Debug, PartialEq)]
        pub struct Case {
            #[deku(bits = 4, temp, temp_value = "u8::try_from(self.items.len())?")]
            n: u8,
            #[deku(bits = 4)]
            kind: u8,
            #[deku(count = "n")]
            items: Vec<u8>,
        }
    }
}

#[test]
fn a_number_too_wide_for_its_bits_is_not_written() {
    let mut message: one_byte::ours::Case = read("b5 09");
    message.rank = 8;
    assert_eq!(written(&message).unwrap_err().path(), "rank");
}

/// Plain deku misreads these two widths when they start in mid-byte.
#[test]
fn wide_fields_are_read_lowest_bit_first_from_mid_byte() {
    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    #[deku(bit_order = "lsb")]
    struct Packed {
        #[deku(bits = 3)]
        a: u8,
        #[deku(bits = 16)]
        b: u16,
        #[deku(bits = 24)]
        c: u32,
        #[deku(bits = 5)]
        d: u8,
    }

    let word: u64 = 5 | 0xbeef << 3 | 0x12_3456 << 19 | 0x15 << 43;
    let message: Packed = read(&const_hex::encode(&word.to_le_bytes()[..6]));
    assert_eq!((message.a, message.b, message.c, message.d), (5, 0xbeef, 0x12_3456, 0x15));
    rift_wire::testing::check::<Packed>();
}

/// Plain deku shuffles the nibbles of a `Vec<u8>` that starts in mid-byte.
#[test]
fn bytes_are_read_in_order_from_mid_byte() {
    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Shifted {
        #[deku(bits = 4)]
        n: u8,
        #[deku(count = "n")]
        bytes: Vec<u8>,
        pair: [u8; 2],
        #[deku(magic = b"\x12", bits = 4)]
        last: u8,
    }

    let message: Shifted = read("1a bc de f1 23");
    assert_eq!((&message.bytes[..], message.pair, message.last), (&[0xab][..], [0xcd, 0xef], 3));
}

#[test]
fn bits_mix_with_our_keys() {
    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Mixed {
        #[layout(header)]
        unit: NetId,
        #[deku(bits = 4)]
        high: u8,
        #[layout(builds = "4.20")]
        #[deku(bits = 8)]
        middle: u8,
        #[deku(bits = 4)]
        low: u8,
        #[layout(len = u8)]
        items: Vec<u8>,
    }

    let message: Mixed = read("1234 01 09");
    assert_eq!((message.high, message.middle, message.low), (1, 0x23, 4));
    let older = Mixed { middle: 0, ..message };
    let packet = rift_wire::Packet::encode(&older, rift_wire::build!("4.19")).unwrap();
    assert_eq!(packet[5..], hex("14 01 09"));
    rift_wire::testing::check::<Mixed>();
}

#[test]
fn an_error_after_padding_bits_names_its_own_field() {
    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Spaced {
        gap: u8,
        #[deku(pad_bits_before = "*gap", bits = 4)]
        low: u8,
        last: u8,
    }
    let (path, offset, _) = refusal::<Spaced>("04 0f");
    assert_eq!((&*path, offset), ("last", 2));
}
