//! The forms that one value takes.

use rift_messages::*;

use super::{NEW, OLD, UNIT, arrived, assert_travels, table};

/// A run of group 3 with one value, which is packed as `bytes`.
fn run(bit: u8, bytes: &str) -> String {
    format!("{:08x} {:02x} {bytes}", (1_u32 << bit).swap_bytes(), bytes.len() / 2)
}

fn health(bits: u32) -> UnitValues {
    UnitValues::new().with(value::HEALTH, f32::from_bits(bits))
}

fn level(level: u32) -> UnitValues {
    UnitValues::new().with(value::LEVEL, level)
}

#[test]
fn an_integer_takes_a_byte_for_each_seven_bits() {
    for (value, bytes) in [
        (0, "00"),
        (1, "01"),
        (127, "7f"),
        (128, "8001"),
        (300, "ac02"),
        (0x200_0000, "80808010"),
        (u32::MAX, "ffffffff0f"),
    ] {
        assert_travels(table(UnitKind::Champion, NEW), &level(value), 1 << 3, &run(13, bytes));
    }
}

#[test]
fn a_float_takes_one_byte_or_four_or_five() {
    for (bits, bytes) in [
        (0, "ff"),
        (1_f32.to_bits(), "0000803f"),
        ((-0_f32).to_bits(), "00000080"),
        (0x43c8_00fd, "fd00c843"),
        (0x43c8_00fe, "fefe00c843"),
        (0x43c8_00ff, "feff00c843"),
        (0x7fc0_0123, "2301c07f"),
    ] {
        assert_travels(table(UnitKind::Champion, NEW), &health(bits), 1 << 3, &run(0, bytes));
    }
}

#[test]
fn a_longer_form_is_read_and_the_shortest_written() {
    let champion = table(UnitKind::Champion, NEW);
    for (bit, long, short, values) in [
        (0, "fe0000803f", "0000803f", health(1_f32.to_bits())),
        (0, "00000000", "ff", health(0)),
        (0, "fe00000000", "ff", health(0)),
        (13, "8100", "01", level(1)),
        (13, "8180808000", "01", level(1)),
        (15, "02", "01", UnitValues::new().with(value::TARGETABLE, true)),
    ] {
        let read = champion.read(&arrived(NEW, 1 << 3, &run(bit, long))).unwrap();
        assert_eq!(read, values);
        assert_eq!(champion.write(UNIT, &read).unwrap(), arrived(NEW, 1 << 3, &run(bit, short)));
    }
}

#[test]
fn an_old_build_sends_whole_words() {
    let values = health(0).with(value::RESOURCE, f32::from_bits(0xfe)).with(value::LEVEL, 300);
    let runs = "03010000 00000000 fe000000 2c010000";
    assert_travels(table(UnitKind::Champion, OLD), &values, 1 << 3, runs);
}

#[test]
fn setting_one_value_leaves_the_other_groups_their_bytes() {
    let champion = table(UnitKind::Champion, NEW);
    let long_gold = "01000000 04 00000000";
    let mut unit = arrived(NEW, 0b1100_1001, &format!("{long_gold} 01200000 02 ff 05"));
    champion.set(&mut unit, value::HEALTH, 1.0).unwrap();
    champion.set(&mut unit, value::RESOURCE, 0.0).unwrap();
    champion.set(&mut unit, value::INVULNERABLE, true).unwrap();
    let runs = format!("{long_gold} 04000000 01 01 03200000 06 0000803f ff 05");
    assert_eq!(super::packet(&unit, NEW), super::packet(&arrived(NEW, 0b1100_1011, &runs), NEW));
}
