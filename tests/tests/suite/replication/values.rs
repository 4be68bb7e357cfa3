//! Keeping a unit's values.

use allocation_counter::measure;
use rift_messages::*;

use super::{NEW, OLD, UNIT, table};

#[test]
fn merging_lists_what_is_new_or_different() {
    let mut known = UnitValues::new().with(value::HEALTH, 5.0).with(value::SIZE, f32::NAN);
    let update = known.clone().with(value::HEALTH, 4.0).with(value::GOLD, 0.0);
    known.set(value::LEVEL, 2);

    let difference = UnitValues::new().with(value::HEALTH, 4.0).with(value::GOLD, 0.0);
    assert_eq!(update.changed_since(&known), difference);
    assert_eq!(format!("{:?}", known.merge(&update)), "{health, gold}");
    assert!(known.merge(&update).is_empty());
    assert_eq!(known, update.with(value::LEVEL, 2));
}

#[test]
fn a_removed_value_leaves_no_trace() {
    let mut values = UnitValues::new().with(value::LEVEL, 3);
    assert_eq!(
        (values.len(), values.get_any(value::LEVEL.name())),
        (1, Some(AnyValue::Integer(3)))
    );
    values.remove(value::LEVEL);
    assert_eq!((values.get(value::LEVEL), values), (None, UnitValues::new()));
}

#[test]
fn each_name_parses_to_itself() {
    for name in ValueNames::ALL {
        assert_eq!(name.to_string().parse(), Ok(name));
    }
    let last = [value::SPELL_COST[3], value::SUMMONER_COST[1], value::EXTRA_COST[15]];
    assert_eq!(format!("{last:?}"), "[spell_cost_3, summoner_cost_1, extra_cost_15]");
}

#[test]
fn json_is_an_object_by_name() {
    let values = UnitValues::new()
        .with(value::HEALTH, 540.1)
        .with(value::LEVEL, 3)
        .with(value::CASTABLE, SpellMask(5))
        .with(value::TARGETABLE, true)
        .with(value::SPELL_COST[2], f32::INFINITY);
    let text = r#"{"health":540.1,"level":3,"castable":5,"targetable":true,"spell_cost_2":"inf"}"#;
    assert_eq!(serde_json::to_string(&values).unwrap(), text);
    assert_eq!(serde_json::from_str::<UnitValues>(text).unwrap(), values);
}

#[test]
fn reading_and_merging_allocate_nothing() {
    let values = UnitValues::new().with(value::HEALTH, 1.0).with(value::GOLD, 2.0);
    for build in [OLD, NEW] {
        let unit = table(UnitKind::Champion, build).write(UNIT, &values).unwrap();
        let mut known = UnitValues::new();
        let used = measure(|| {
            let update = table(UnitKind::Champion, build).read(&unit).unwrap();
            assert_eq!(known.merge(&update).len(), 2);
        });
        assert_eq!(used.count_total, 0);
    }
}

#[test]
fn short_runs_are_decoded_and_written_without_allocating() {
    let values = UnitValues::new().with(value::HEALTH, 1.0).with(value::GOLD, 2.0);
    for build in [OLD, NEW] {
        let champion = table(UnitKind::Champion, build);
        assert_eq!(measure(|| drop(champion.write(UNIT, &values).unwrap())).count_total, 0);

        let bytes = super::packet(&champion.write(UNIT, &values).unwrap(), build);
        Replication::decode(&bytes, build).unwrap();
        let used = measure(|| drop(Replication::decode(&bytes, build).unwrap()));
        assert_eq!(used.count_total, 1, "only the list of units");
    }
}
