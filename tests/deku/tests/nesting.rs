//! Structs in structs: plain deku types, records, context and generics.

use std::{ffi::CString, net::Ipv4Addr, num::NonZeroU16};

use deku::{ctx::Endian, prelude::*};
use rift_deku::{read, refusal, twins, written};
use rift_wire::{Build, Packet, layout};

#[derive(Clone, Debug, Default, PartialEq, DekuRead, DekuWrite)]
struct Colour {
    red: u8,
    #[deku(endian = "big")]
    rest: u16,
}

/// It has neither `Clone` nor `Default`, which deku does not ask for.
#[derive(Debug, PartialEq, DekuRead, DekuWrite)]
#[deku(id_type = "u8")]
enum Order {
    #[deku(id = 1)]
    Stop,
    #[deku(id = 2)]
    Move { x: i8, y: i8 },
    #[deku(id = 3)]
    Attack(u16),
}

#[derive(Clone, Debug, Default, PartialEq, DekuRead, DekuWrite)]
#[deku(ctx = "kind: u8", id = "kind")]
enum Payload {
    #[default]
    #[deku(id = 0)]
    Nothing,
    #[deku(id = 1)]
    Byte(u8),
    #[deku(id_pat = "_")]
    Word(u16),
}

#[derive(Clone, Debug, Default, PartialEq, DekuRead, DekuWrite)]
#[deku(ctx = "endian: Endian", endian = "endian")]
struct Ordered(u16);

twins! {
    plain_struct ["01 0203 040506 070809 01 0a0b0c"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            one: Colour,
            two: [Colour; 2],
            n: u8,
            #[deku(count = "n")]
            many: Vec<Colour>,
        }
    }

    plain_enum ["01 02 02ff01 030500", "030100 00"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { first: Order, n: u8, #[deku(count = "n")] queued: Vec<Order> }
    }

    plain_enum_with_ctx ["00 09", "01 05 09", "07 0500 09"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { kind: u8, #[deku(ctx = "*kind")] pub(crate) payload: Payload, last: u8 }
    }

    plain_struct_under_an_endian ["0102 0304 01 0506", "0102 0304 00"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(endian = "big")]
        pub struct Case {
            big: Ordered,
            #[deku(endian = "little")]
            little: Ordered,
            has: u8,
            #[deku(cond = "*has != 0")]
            maybe: Option<Ordered>,
        }
    }

    types_of_the_standard_library ["6869 00 010200c0 0100 01 0200 05"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { name: CString, host: Ipv4Addr, id: NonZeroU16, pair: (u8, u16), boxed: Box<u8> }
    }

    record ["01 0002 00 02 00 00 02 0003 0004 ff"] {
        #[layout]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Row {
            n: u8,
            #[deku(count = "n", endian = "big", pad_bytes_after = "1")]
            cells: Vec<u16>,
        }

        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { first: Row, n: u8, #[deku(count = "n")] rows: Vec<Row> }
    }

    records_by_size_and_to_the_end ["03 01aa 00 02bbcc 00"] {
        #[layout]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Word { n: u8, #[deku(count = "n")] letters: Vec<u8> }

        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            size: u8,
            #[deku(bytes_read = "size")]
            sized: Vec<Word>,
            #[deku(read_all)]
            rest: Vec<Word>,
        }
    }

    record_with_ctx ["02 01 0102 0304"] {
        #[layout]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(ctx = "width: u8, wide: bool")]
        pub struct Row {
            #[deku(count = "width")]
            cells: Vec<u8>,
            #[deku(cond = "wide")]
            extra: Option<u16>,
        }

        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { width: u8, flags: u8, #[deku(ctx = "*width, *flags == 1")] row: Row }
    }

    record_with_the_endian_as_ctx ["0102 0304 01 0506"] {
        #[layout]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(ctx = "endian: Endian", endian = "endian")]
        pub struct Port { number: u16 }

        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(endian = "big")]
        pub struct Case {
            big: Port,
            #[deku(endian = "little")]
            little: Port,
            n: u8,
            #[deku(count = "n")]
            more: Vec<Port>,
        }
    }

    endian_chosen_on_the_wire ["01 0102", "00 0102"] {
        #[layout]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(ctx = "endian: Endian", endian = "endian")]
        pub struct Port { number: u16 }

        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case {
            big: bool,
            #[deku(ctx = "if *big { Endian::Big } else { Endian::Little }")]
            port: Port,
        }
    }

    ctx_default ["0102 03"] {
        #[layout]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(ctx = "n: u8", ctx_default = "2")]
        pub struct Run { #[deku(count = "n")] bytes: Vec<u8> }

        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { usual: Run, #[deku(ctx = "1")] short: Run }
    }

    ctx_default_of_a_message ["0102"] {
        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(ctx = "endian: Endian", ctx_default = "Endian::Big", endian = "endian")]
        pub struct Case { a: u16 }
    }

    generic_record ["01 02 0300 0400 010203 040506"] {
        #[layout]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Pair<T: for<'a> DekuReader<'a> + DekuWriter> { left: T, right: T }

        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { bytes: Pair<u8>, words: Pair<u16>, arrays: Pair<[u8; 3]> }
    }

    const_generic_record ["0102 030405"] {
        #[layout]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Block<const N: usize> { #[deku(count = "N")] bytes: Vec<u8> }

        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { two: Block<2>, three: Block<3> }
    }

    enum_and_tuple_with_the_attribute ["01 02 0506 01 07", "00 00"] {
        #[layout]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        #[deku(id_type = "u8")]
        pub enum Loot {
            #[deku(id = 0)]
            Nothing,
            #[deku(id = 1)]
            Items { n: u8, #[deku(count = "n")] items: Vec<i8> },
        }

        #[layout]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Run(u8, #[deku(count = "field_0")] Vec<u8>);

        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { loot: Loot, run: Run }
    }

    record_that_holds_itself ["01 02 00 00", "00"] {
        #[layout]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Tree { #[deku(assert = "*n < 3")] n: u8, #[deku(count = "n")] children: Vec<Tree> }

        #[layout(command = 7)]
        #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
        pub struct Case { root: Tree }
    }
}

#[test]
fn a_plain_deku_struct_can_hold_a_record() {
    #[layout]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Inner {
        n: u8,
        #[deku(count = "n")]
        bytes: Vec<u8>,
    }

    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Outer {
        inner: Inner,
        last: u8,
    }

    let outer = Outer::try_from(&[2, 5, 6, 9][..]).unwrap();
    assert_eq!((&outer.inner.bytes[..], outer.last), (&[5, 6][..], 9));
    assert_eq!(outer.to_bytes().unwrap(), [2, 5, 6, 9]);
}

#[test]
fn an_error_has_the_path_through_records() {
    let (path, offset, _) = refusal::<record::ours::Case>("00 00 02 00 00");
    assert_eq!((&*path, offset), ("rows[1].n", 5));
    let (path, offset, _) = refusal::<plain_enum::ours::Case>("01 02 01 09");
    assert_eq!((&*path, offset), ("queued[1]", 3));
}

#[test]
fn an_arm_that_contradicts_its_id_is_refused() {
    let mut message: plain_enum_with_ctx::ours::Case = read("01 05 09");
    message.payload = Payload::Word(5);
    assert_eq!(written(&message).unwrap_err().path(), "payload");
}

/// No search finds a default for this.
#[derive(Debug, PartialEq, DekuRead, DekuWrite)]
struct Seal(#[deku(assert_eq = "0x7654_3210")] u32);

#[test]
fn a_list_is_read_without_a_default_for_its_entries() {
    #[layout]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Sealed {
        seal: Seal,
    }

    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Letters {
        #[deku(read_all)]
        all: Vec<Sealed>,
    }

    let packet = [7, 0, 0, 0, 0, 0x10, 0x32, 0x54, 0x76];
    let message = Letters::decode(&packet, Build::NEWEST).unwrap();
    assert_eq!(message.all[0].seal, Seal(0x7654_3210));
}
