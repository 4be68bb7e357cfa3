//! What holds for every table, on seeded random values.

use fastrand::Rng;
use rift_messages::*;

use super::{UNIT, packet};

fn tables() -> Vec<ValueTable> {
    let usual =
        Build::all().flat_map(|build| UnitKind::ALL.map(|kind| ValueTable::new(kind, build)));
    let moved = Build::all().flat_map(|build| {
        [(false, true), (true, false), (true, true)].map(
            |(first_always_updates, always_updates)| {
                ValueTable::for_minion(
                    build,
                    MinionPlacement { first_always_updates, always_updates },
                )
            },
        )
    });
    let tables: Vec<_> = usual.chain(moved).flatten().collect();
    assert!(tables.len() > 250, "{}", tables.len());
    tables
}

/// Words of every packed length, and often with a first byte that needs care.
fn word(rng: &mut Rng) -> u32 {
    let word = rng.u32(..) >> rng.u32(..32);
    rng.choice([0, word | 0xfe, word, rng.clone().u32(..)]).unwrap()
}

fn values(table: ValueTable, rng: &mut Rng) -> UnitValues {
    let (mut values, share) = (UnitValues::new(), rng.f32() * 1.2);
    for name in table.names() {
        if rng.f32() < share {
            let word = word(rng);
            let of_each_type: [AnyValue; 6] = [
                f32::from_bits(word).into(),
                word.into(),
                rng.bool().into(),
                SpellMask(word).into(),
                ActionState(word).into(),
                SideMask(word).into(),
            ];
            let fitting = of_each_type.into_iter().filter(|it| values.set_any(name, *it).is_ok());
            assert_eq!(fitting.count(), 1);
        }
    }
    values
}

#[test]
fn what_is_written_is_read_back() {
    let mut rng = Rng::with_seed(1);
    for table in tables().repeat(10) {
        let values = values(table, &mut rng);
        let bytes = packet(&table.write(UNIT, &values).unwrap(), table.build());
        let message = Replication::decode(&bytes, table.build()).unwrap();
        assert_eq!(table.read(&message.units[0]), Ok(values), "{table:?}");
    }
}

#[test]
fn values_survive_serde() {
    let mut rng = Rng::with_seed(2);
    for table in tables() {
        let values = values(table, &mut rng);
        let (text, bytes) = (serde_json::to_string(&values), postcard::to_stdvec(&values));
        assert_eq!(serde_json::from_str::<UnitValues>(&text.unwrap()).unwrap(), values);
        assert_eq!(postcard::from_bytes::<UnitValues>(&bytes.unwrap()).unwrap(), values);
    }
}

#[test]
fn sending_only_the_changes_keeps_a_client_in_step() {
    let mut rng = Rng::with_seed(3);
    for table in tables() {
        let (mut server, mut client) = (UnitValues::new(), UnitValues::new());
        for _ in 0..4 {
            let sent = server.clone();
            let changed = server.merge(&values(table, &mut rng));
            let update = table.write(UNIT, &server.changed_since(&sent)).unwrap();
            assert_eq!(client.merge(&table.read(&update).unwrap()), changed);
            assert_eq!(client, server);
        }
    }
}

#[test]
fn a_damaged_run_is_refused_or_read_as_values_that_can_be_written() {
    let (mut rng, mut outcomes) = (Rng::with_seed(4), [0, 0]);
    for table in tables().repeat(10) {
        let mut unit = table.write(UNIT, &values(table, &mut rng)).unwrap();
        let Some(run) = rng.choice(unit.runs_mut()).unwrap() else { continue };
        match rng.choice(run.packed.iter_mut()) {
            Some(byte) => *byte = rng.choice([0, 0x80, 0xfe, 0xff]).unwrap(),
            None => run.which = run.which.rotate_left(1),
        }
        let read = table.read(&unit);
        outcomes[usize::from(read.is_ok())] += 1;
        match read {
            Ok(values) => assert_eq!(table.read(&table.write(UNIT, &values).unwrap()), Ok(values)),
            Err(error) => assert!(matches!(error, ValueError::BadRun { unit: UNIT, .. })),
        }
    }
    assert!(outcomes.iter().all(|count| *count > 100), "{outcomes:?}");
}
