//! The two containers.

use std::io::{self, Read};

use crate::writer::{Order, RAW, packet, pcap, read};

const ORDERS: [Order; 2] = [Order::Little, Order::Big];

/// A section with a frame in each kind of block.
fn pcapng(order: Order) -> Vec<u8> {
    let len = packet(0, false).len() as u64;
    let old = [order.numbers(&[(1, 2), (7, 2)]), order.words(&[0, 2000, len, len])].concat();
    [
        order.section(),
        order.interface(RAW, 6, 0),
        order.interface(RAW, 6, 0),
        order.enhanced(0, 1000, &packet(1, false)),
        order.block(0x7777, b"a block of a kind to come", &[]),
        order.block(2, &old, &packet(2, false)),
        order.block(3, &order.words(&[len]), &packet(3, false)),
    ]
    .concat()
}

#[test]
fn pcap_in_each_byte_order_and_precision() {
    let frames = [1, 2].map(|number| packet(number, false));
    for order in ORDERS {
        assert_eq!(read(&order.pcap(0xa1b2_c3d4, RAW, &frames)[..]), ["1@0", "2@1"]);
        assert_eq!(read(&order.pcap(0xa1b2_3c4d, RAW, &frames)[..]), ["1@0", "2@0.001"]);
    }
}

#[test]
fn pcapng_with_each_kind_of_packet_block() {
    ORDERS
        .into_iter()
        .for_each(|order| assert_eq!(read(&pcapng(order)[..]), ["1@0", "2@1", "3@1"]));
}

#[test]
fn each_interface_of_each_section_has_its_own_clock() {
    for [first, second] in [ORDERS, [Order::Big, Order::Little]] {
        let file = [
            first.section(),
            first.interface(RAW, 3, 100),
            first.interface(RAW, 0x80 + 10, 101),
            first.enhanced(0, 250, &packet(1, false)),
            first.enhanced(1, 512, &packet(2, false)),
            second.section(),
            second.interface(RAW, 0x80 + 32, -8),
            second.interface(RAW, 9, 0),
            second.enhanced(0, 110 << 32 | 1 << 30, &packet(3, false)),
            second.enhanced(1, 103_250_000_000, &packet(4, false)),
        ];
        assert_eq!(read(&file.concat()[..]), ["1@0", "2@1250", "3@2000", "4@3000"]);
    }
}

/// A pipe that gives a byte at a time, and then fails if it has a cause.
struct Trickle<'a>(&'a [u8], Option<&'static str>);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self([], Some(cause)) => Err(io::Error::other(*cause)),
            Self(bytes, _) => bytes.take(1).read(buffer),
        }
    }
}

#[test]
fn a_pipe_may_give_any_amount_at_a_time() {
    for file in [pcap(RAW, &[packet(1, false)]), pcapng(Order::Big)] {
        assert_eq!(read(Trickle(&file, None)), read(&file[..]));
        let failed = read(Trickle(&file, Some("unplugged")));
        assert!(failed[0] == "1@0" && failed.last().unwrap().ends_with("unplugged"), "{failed:?}");
    }
}

#[test]
fn a_file_cut_anywhere_says_so() {
    let file = pcap(RAW, &[1, 2].map(|number| packet(number, false)));
    let frame = (file.len() - 24) / 2;
    for len in (12..file.len()).filter(|len| ![24, 24 + frame].contains(len)) {
        let items = read(&file[..len]);
        assert!(
            items.last().unwrap().ends_with(&format!("cut off here, after {len} bytes")),
            "{items:?}"
        );
        assert_eq!(items.len(), 1 + usize::from(len > 24 + frame));
    }
}

#[test]
fn damage_is_named() {
    let (order, file) = (Order::Little, pcapng(Order::Little));
    let last = |more: Vec<u8>| read(&[file.clone(), more].concat()[..]).split_off(3).concat();
    assert!(last(order.enhanced(2, 0, b"")).starts_with("frame 4: the frame is from interface 2"));
    assert!(
        last(order.words(&[6, 1 << 30, 0, 0, 0, 0, 0, 0]))
            .contains(&format!("damaged here, at byte {}", file.len()))
    );
    let wireless = [order.interface(105, 6, 0), order.enhanced(2, 0, b"")].concat();
    assert!(last(wireless).starts_with("frame 4: link type 105 is not supported, so"));
}

#[test]
fn a_changed_byte_costs_no_more_than_an_error() {
    for file in [pcap(RAW, &[packet(1, true)]), pcapng(Order::Little), pcapng(Order::Big)] {
        for (at, byte) in (0..file.len())
            .flat_map(|at| [0, 1, 0x7f, 0xff].map(|byte| (at, byte)))
            .filter(|(at, _)| *at >= 4)
        {
            let mut changed = file.clone();
            changed[at] = byte;
            assert!(!read(&changed[..]).is_empty(), "{byte} at {at}");
        }
    }
}
