//! Each refusal, in the words that a user sees.

use rift_messages::{UnitKind::*, *};

use super::{NEW, OLD, UNIT, arrived, table};

#[test]
fn a_table_that_is_not_recorded_is_not_guessed() {
    let refusal = |kind, build| ValueTable::new(kind, build).unwrap_err().to_string();
    assert_eq!(
        refusal(Champion, build!("3.8")),
        "no table of a champion's replicated values is recorded for 3.8.0.226"
    );
    assert_eq!(
        refusal(Prop, build!("1.0.0.136")),
        "no table of a prop's replicated values is recorded for 1.0.0.136"
    );
    let placement = MinionPlacement { always_updates: true, ..MinionPlacement::default() };
    assert_eq!(
        ValueTable::for_minion(NEW, placement).unwrap_err().to_string(),
        "a second placement of a minion's values is recorded for 3.10 and 4.17, not for 4.20.0.315"
    );
    assert_eq!(ValueTable::for_minion(NEW, MinionPlacement::default()), Ok(table(Minion, NEW)));
}

#[test]
fn a_run_that_does_not_fit_is_located() {
    let overlong = "the integer at bit 13, `level`, is longer than 32 bits";
    for (group, run, fault) in [
        (3, "01000080 02 ff ff", "the table has no value at bit 31"),
        (4, "01000000 01 ff", "the table has no value at bit 0"),
        (3, "03000000 01 ff", "the run is cut short at bit 1, `resource`"),
        (3, "01000000 03 000080", "the run is cut short at bit 0, `health`"),
        (3, "01000000 04 fe000080", "the run is cut short at bit 0, `health`"),
        (3, "00200000 01 81", "the run is cut short at bit 13, `level`"),
        (3, "01000000 03 ff 0102", "2 byte(s) are left after the last value"),
        (3, "00000000 01 00", "1 byte(s) are left after the last value"),
        (3, "00200000 05 ffffffff10", overlong),
        (3, "00200000 06 818080808000", overlong),
    ] {
        let error = table(Champion, NEW).read(&arrived(NEW, 1 << group, run)).unwrap_err();
        let expected = format!("group {group} of champion 0x40000019 on 4.20.0.315: {fault}");
        assert_eq!(error.to_string(), expected);
    }
}

fn fault(build: Build, unit: &ReplicatedUnit) -> (u8, RunFault) {
    match table(Champion, build).read(unit) {
        Err(ValueError::BadRun { group, fault, .. }) => (group, fault),
        other => panic!("{other:?}"),
    }
}

#[test]
fn whole_words_are_held_to_the_table_too() {
    let mut unit = arrived(OLD, 1 << 3, "01000000 0000803f");
    assert_eq!(fault(NEW, &unit), (3, RunFault::OtherPacking));
    assert_eq!(fault(OLD, &arrived(NEW, 1 << 3, "01000000 01 ff")), (3, RunFault::OtherPacking));

    unit.group3.as_mut().unwrap().which = 0b11;
    assert_eq!(fault(OLD, &unit), (3, RunFault::CutShort(1, value::RESOURCE.name())));
    unit.group3.as_mut().unwrap().which = 0;
    assert_eq!(fault(OLD, &unit), (3, RunFault::LeftOver(4)));
    unit.group3.as_mut().unwrap().which = 1 << 20;
    assert_eq!(fault(OLD, &unit), (3, RunFault::UnknownBit(20)));
}

#[test]
fn two_places_of_one_value_must_agree() {
    let unit = arrived(OLD, 0b110, "02000000 01000000 02000000 00000000");
    assert_eq!(
        table(Champion, OLD).read(&unit).unwrap_err().to_string(),
        "group 2 of champion 0x40000019 on 1.0.0.126: bit 1 repeats `magic_immune` with another value"
    );
}

#[test]
fn a_value_without_a_place_is_dropped_only_on_request() {
    let mut values = UnitValues::new().with(value::HEALTH, 1.0).with(value::GOLD_EARNED, 2.0);
    let refusal = |kind, build| table(kind, build).write(UNIT, &values).unwrap_err().to_string();
    assert_eq!(
        refusal(Champion, OLD),
        "champion 0x40000019 on 1.0.0.126: the table has no `gold_earned`"
    );
    assert_eq!(
        refusal(Turret, NEW),
        "turret 0x40000019 on 4.20.0.315: the table has no `gold_earned`"
    );

    let turret = table(Turret, NEW);
    values.retain(|name| turret.names().contains(name));
    assert_eq!(turret.write(UNIT, &values), Ok(arrived(NEW, 1 << 3, "01000000 04 0000803f")));
}

#[test]
fn a_refused_change_leaves_the_unit_as_it_was() {
    let mut unit = arrived(NEW, 1 << 3, "01000000 01 ff");
    let error = table(Turret, NEW).set(&mut unit, value::LEVEL, 2).unwrap_err();
    assert!(matches!(error, ValueError::NoPlace { name, .. } if name == value::LEVEL));
    assert_eq!(unit, arrived(NEW, 1 << 3, "01000000 01 ff"));

    let mut unit = arrived(NEW, 1 << 3, "01000000 02 ff 00");
    let error = table(Turret, NEW).set(&mut unit, value::HEALTH, 2.0).unwrap_err();
    assert!(matches!(error, ValueError::BadRun { fault: RunFault::LeftOver(1), .. }));
    assert_eq!(unit, arrived(NEW, 1 << 3, "01000000 02 ff 00"));
}

#[test]
fn a_name_must_exist_and_its_value_be_of_its_type() {
    let error = "helth".parse::<ValueName>().unwrap_err();
    assert_eq!(error.to_string(), r#"no replicated value is called "helth""#);

    let mut values = UnitValues::new();
    let error = values.set_any(value::LEVEL.name(), 2.5.into()).unwrap_err();
    assert_eq!(error.to_string(), "`level` is an integer, and 2.5 is a float");
    assert!(values.is_empty());
}

#[test]
fn json_that_does_not_fit_names_the_value() {
    for (text, expected) in [
        (r#"{"helth": 1}"#, r#"no replicated value is called "helth""#),
        (r#"{"level": 1, "level": 2}"#, "duplicate field `level`"),
        (r#"{"level": 2.5}"#, "`level`: "),
        (r#"{"level": 4294967296}"#, "`level`: "),
        (r#"{"health": 1e39}"#, "`health`: "),
        (r#"{"targetable": "yes"}"#, "`targetable`: "),
    ] {
        let error = serde_json::from_str::<UnitValues>(text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
