//! Numbers from the wire that would have plain deku reserve gigabytes, or loop without end. Never
//! give these bodies to plain deku.

use deku::prelude::*;
use rift_deku::{BUILD, Ours, packet, refusal};
use rift_wire::{Fault, Packet, Sender, explain, layout};

/// Reading and explaining `body` fail at `field`, in little memory.
#[track_caller]
fn is_refused_cheaply<P: Ours>(body: &str, field: &str) {
    let memory = allocation_counter::measure(|| {
        let (path, ..) = refusal::<P>(body);
        assert!(path.starts_with(field), "{path}");
        let error = explain(P::CATALOG, &packet(body), BUILD, Sender::Server).remove(0).error;
        assert_eq!(error.unwrap().path(), path);
    });
    assert!(memory.bytes_max < 16_384, "it took {} bytes", memory.bytes_max);
}

#[derive(Clone, Debug, Default, PartialEq, DekuRead, DekuWrite)]
struct Wide([u64; 4]);

#[layout]
#[derive(Debug, PartialEq, DekuRead, DekuWrite)]
struct Counted {
    n: u32,
    #[deku(count = "n")]
    items: Vec<u64>,
}

#[test]
fn a_count_sizes_no_allocation() {
    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Bytes {
        n: u32,
        #[deku(count = "n")]
        items: Vec<u8>,
    }

    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Plain {
        n: u32,
        #[deku(count = "n")]
        items: Vec<Wide>,
    }

    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Optional {
        n: u32,
        #[deku(cond = "*n > 0", count = "n", endian = "big")]
        items: Option<Vec<u32>>,
    }

    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Boxed {
        n: u32,
        #[deku(count = "n")]
        items: Box<[u32]>,
    }

    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Nested {
        inner: Counted,
    }

    #[layout(command = 7)]
    struct Native {
        n: u32,
        #[deku(count = "n")]
        items: Vec<u64>,
    }

    #[layout]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Tuple(u32, #[deku(count = "field_0")] Vec<u64>);

    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Unnamed {
        items: Tuple,
    }

    for body in ["ffffffff", "ffffffff 0102030405060708", "ffffff00 01"] {
        is_refused_cheaply::<Bytes>(body, "items");
        is_refused_cheaply::<Plain>(body, "items");
        is_refused_cheaply::<Optional>(body, "items");
        is_refused_cheaply::<Boxed>(body, "items");
        is_refused_cheaply::<Nested>(body, "inner.items");
        is_refused_cheaply::<Unnamed>(body, "items");
        is_refused_cheaply::<Native>(body, "items");
    }
}

#[test]
fn nor_does_it_through_the_methods_of_deku() {
    let memory = allocation_counter::measure(|| {
        assert!(Counted::from_bytes((&[0xff; 12], 0)).is_err());
        assert!(Counted::from_reader((&mut std::io::Cursor::new([0xff; 12]), 0)).is_err());
    });
    assert!(memory.bytes_max < 16_384, "it took {} bytes", memory.bytes_max);
}

#[test]
fn arithmetic_on_a_count_neither_panics_nor_wraps() {
    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Area {
        w: u64,
        h: u64,
        #[deku(count = "*w * *h - 1")]
        cells: Vec<u8>,
    }

    let (zero, most) = ("0000000000000000", "ffffffffffffffff");
    for sides in [[zero, zero], [most, most], ["0000000001000000"; 2]] {
        is_refused_cheaply::<Area>(&sides.concat(), "cells");
    }
}

#[test]
fn a_size_that_no_entry_ends_on_is_refused() {
    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Sized {
        size: u32,
        #[deku(bytes_read = "size")]
        items: Vec<u16>,
    }

    is_refused_cheaply::<Sized>("03000000 0100 0200 0300", "items");
    is_refused_cheaply::<Sized>("ffffffff 0100", "items");
}

#[test]
fn entries_that_take_no_room_end_the_list() {
    #[derive(Clone, Debug, Default, PartialEq, DekuRead, DekuWrite)]
    struct Nothing {}

    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct ByCount {
        n: u32,
        #[deku(count = "n")]
        items: Vec<Nothing>,
    }

    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct BySize {
        size: u8,
        #[deku(bytes_read = "size")]
        items: Vec<Nothing>,
    }

    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct ToTheEnd {
        #[deku(read_all)]
        items: Vec<Nothing>,
    }

    is_refused_cheaply::<ByCount>("ffffffff", "items");
    is_refused_cheaply::<BySize>("01 00", "items");
    is_refused_cheaply::<ToTheEnd>("00", "items");
}

#[test]
fn padding_sizes_no_allocation() {
    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Gap {
        len: u32,
        #[deku(pad_bytes_before = "*len")]
        last: u8,
    }

    is_refused_cheaply::<Gap>("ffffffff 01", "padding");
}

#[test]
fn a_record_that_holds_itself_cannot_exhaust_the_stack() {
    #[layout]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Tree {
        n: u8,
        #[deku(count = "n")]
        children: Vec<Tree>,
    }

    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Forest {
        root: Tree,
    }

    let (path, _, fault) = refusal::<Forest>(&"01".repeat(100_000));
    assert!(path.starts_with("root.children[0].children[0]"), "{path}");
    assert!(matches!(&fault, Fault::Custom(why) if why.contains("nests")), "{fault}");
}

/// In plain deku, asking whether bytes remain takes one, and an empty read after that panics.
#[test]
fn an_empty_list_may_follow_the_question_of_what_is_left() {
    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Tail {
        n: u8,
        #[layout(end)]
        #[deku(count = "n")]
        items: Option<Vec<u8>>,
    }

    let message = Tail::decode(&packet("00 05"), BUILD).unwrap();
    assert_eq!((message.items.as_deref(), message.trailing()), (Some(&[][..]), &[5][..]));
}
