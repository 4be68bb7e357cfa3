//! Replicated values by name.

mod captures;
mod columns;
mod errors;
mod packing;
mod properties;
mod values;

use rift_messages::*;
use rift_tests::hex;

const UNIT: NetId = NetId(0x4000_0019);
/// A build whose values are whole words.
const OLD: Build = build!("1.0.0.126");
/// A build whose values are packed.
const NEW: Build = build!("4.20");

fn table(kind: UnitKind, build: Build) -> ValueTable {
    ValueTable::new(kind, build).unwrap()
}

fn packet(unit: &ReplicatedUnit, build: Build) -> Vec<u8> {
    Replication { units: vec![unit.clone()], ..Replication::default() }.encode(build).unwrap()
}

/// The unit that arrives with a bit in `groups` for each of these runs.
fn arrived(build: Build, groups: u8, runs: &str) -> ReplicatedUnit {
    let mut bytes = packet(&ReplicatedUnit { unit: UNIT, ..ReplicatedUnit::default() }, build);
    // So far it ends in the byte of groups and the unit's id.
    *bytes.iter_mut().nth_back(4).unwrap() = groups;
    bytes.extend(hex(runs));
    let mut message = Replication::decode(&bytes, build).unwrap();
    assert!(message.trailing().is_empty());
    message.units.remove(0)
}

/// `values` are written as exactly these runs, and read back from them.
#[track_caller]
fn assert_travels(table: ValueTable, values: &UnitValues, groups: u8, runs: &str) {
    let (build, unit) = (table.build(), arrived(table.build(), groups, runs));
    assert_eq!(table.read(&unit).unwrap(), *values, "{table:?}");
    let written = table.write(UNIT, values).unwrap();
    assert_eq!(packet(&written, build), packet(&unit, build), "{table:?}");
}
