//! Where the values are, build by build.

use rift_messages::{UnitKind::*, *};

use super::{NEW, OLD, UNIT, arrived, assert_travels, table};

fn build(text: &str) -> Build {
    text.parse().unwrap()
}

#[test]
fn a_champion_has_fixed_bytes_in_each_column() {
    let values = UnitValues::new()
        .with(value::GOLD, 1.0)
        .with(value::SPELL_COST[1], 2.0)
        .with(value::ARMOR, 4.0)
        .with(value::LEVEL, 9);
    for (name, groups, runs) in [
        ("0.9.25.24", 0b1101, "22000000 0000803f 00000040 80000000 00008040 04000000 09000000"),
        ("1.0.0.58", 0b1011, "12000000 0000803f 00000040 00020000 00008040 00010000 09000000"),
        ("1.0.0.96", 0b1011, "22000000 0000803f 00000040 00040000 00008040 00010000 09000000"),
        ("1.0.0.136", 0b1011, "11000000 0000803f 00000040 00010000 00008040 00020000 09000000"),
        ("1.0.0.140", 0b1011, "11000000 0000803f 00000040 00010000 00008040 00020000 09000000"),
        ("3.10", 0b1011, "81000000 08 0000803f 00000040 00010000 04 00008040 00200000 01 09"),
        ("4.17", 0b1011, "81000000 08 0000803f 00000040 00020000 04 00008040 00200000 01 09"),
        ("4.20", 0b1011, "01020000 08 0000803f 00000040 00020000 04 00008040 00200000 01 09"),
    ] {
        assert_travels(table(Champion, build(name)), &values, groups, runs);
    }
}

#[test]
fn the_other_kinds_have_fixed_bytes_in_each_column() {
    let values = UnitValues::new().with(value::HEALTH, 1.0).with(value::ARMOR, 2.0);
    for (kind, name, groups, runs) in [
        (Minion, "0.9.25.24", 0b10, "01040000 0000803f 00000040"),
        (Minion, "1.0.0.25", 0b10, "01040000 0000803f 00000040"),
        (Minion, "1.0.0.126", 0b10, "01080000 0000803f 00000040"),
        (Minion, "1.0.0.136", 0b10, "01020000 0000803f 00000040"),
        (Minion, "1.0.0.140", 0b10, "01020000 0000803f 00000040"),
        (Minion, "3.8.0.154", 0b10, "01100000 08 0000803f 00000040"),
        (Minion, "4.12", 0b10, "01200000 08 0000803f 00000040"),
        (Minion, "4.20", 0b10, "01200000 08 0000803f 00000040"),
        (Turret, "0.9.25.24", 0b10, "02100000 00000040 0000803f"),
        (Turret, "1.0.0.25", 0b10, "02010000 00000040 0000803f"),
        (Turret, "1.0.0.126", 0b10, "02010000 00000040 0000803f"),
        (Turret, "1.0.0.136", 0b10, "02010000 00000040 0000803f"),
        (Turret, "1.0.0.140", 0b10, "81000000 0000803f 00000040"),
        (Turret, "3.8.0.154", 0b10, "81000000 08 0000803f 00000040"),
        (Turret, "4.12", 0b1010, "00010000 04 00000040 01000000 04 0000803f"),
        (Turret, "4.20", 0b1010, "00010000 04 00000040 01000000 04 0000803f"),
    ] {
        assert_travels(table(kind, build(name)), &values, groups, runs);
    }

    let values = UnitValues::new().with(value::HEALTH, 1.0).with(value::TARGETABLE, true);
    for (kind, name, groups, runs) in [
        (Building, "0.9.25.24", 0b10, "06000000 01000000 0000803f"),
        (Building, "1.0.0.126", 0b10, "05000000 0000803f 01000000"),
        (Building, "4.20", 0b10_0010, "01000000 04 0000803f 01000000 01 01"),
        (Prop, "1.0.0.126", 0b10, "09000000 0000803f 01000000"),
        (Prop, "4.20", 0b1010, "01000000 04 0000803f 10000000 01 01"),
    ] {
        assert_travels(table(kind, build(name)), &values, groups, runs);
    }
}

#[test]
fn only_the_recorded_builds_have_a_table() {
    let later = builds!("1.0.0.140, 3.8.0.154, 3.10, 4.1..");
    let most = builds!("0.9.25.24, 1.0.0.25..1.0.0.61, 1.0.0.96..1.0.0.127, 1.0.0.136");
    for kind in [Champion, Minion, Turret, Building] {
        assert_eq!(ValueTable::builds(kind), most.union(later));
    }
    assert_eq!(ValueTable::builds(Prop), builds!("1.0.0.126").union(later));
    assert_eq!(table(Minion, build("1.0.0.137")).build(), build("1.0.0.137"));
}

#[test]
fn some_values_have_only_part_of_a_column() {
    for (kind, name, expected) in [
        (Champion, "neutral_kills", builds!("1.0.0.110..")),
        (Champion, "bonus_armor_penetration", builds!("4.5..")),
        (Champion, "bonus_magic_penetration", builds!("4.5..")),
        (Champion, "base_health_regen", builds!("4.20")),
        (Champion, "base_resource_regen", builds!("4.20")),
        (Champion, "extra_cost_4", builds!("1.0.0.25..")),
        (Champion, "extra_cost_15", builds!("3.8.0.154..")),
        (Prop, "health", builds!("..4.1, 4.17, 4.20")),
        (Prop, "health_again", builds!("..4.1, 4.17")),
        (Prop, "max_health", builds!("4.20")),
    ] {
        let (name, recorded) = (name.parse::<ValueName>().unwrap(), ValueTable::builds(kind));
        let found = recorded.iter().filter(|build| table(kind, *build).names().contains(name));
        assert_eq!(found.collect::<Builds>(), expected.intersection(recorded), "{name}");
    }
}

#[test]
fn every_name_is_in_some_table() {
    let tables = UnitKind::ALL
        .into_iter()
        .flat_map(|kind| ValueTable::builds(kind).iter().map(move |build| table(kind, build)));
    assert_eq!(tables.flat_map(ValueTable::names).collect::<ValueNames>(), ValueNames::ALL);
}

#[test]
fn a_value_with_two_places_is_written_to_both_and_read_from_either() {
    let (champion, immune) =
        (table(Champion, OLD), UnitValues::new().with(value::MAGIC_IMMUNE, true));
    assert_travels(champion, &immune, 0b110, "02000000 01000000 02000000 01000000");
    for group in [0b010, 0b100] {
        let mut unit = arrived(OLD, group, "02000000 01000000");
        assert_eq!(champion.read(&unit).unwrap(), immune);
        champion.set(&mut unit, value::MAGIC_IMMUNE, false).unwrap();
        assert_eq!(unit, arrived(OLD, 0b110, "02000000 00000000 02000000 00000000"));
    }
}

#[test]
fn masks_have_types() {
    let values = UnitValues::new()
        .with(value::CASTABLE, SpellMask(0b101))
        .with(value::CASTABLE_HIGH, 0)
        .with(value::ACTION_STATE, ActionState::CAN_MOVE | ActionState::TARGETABLE)
        .with(value::TARGETABLE_TO_TEAM, SideMask::EVERYONE);
    let runs = "0c000000 02 05 00 01000000 04 84808004 00000100 04 80808010";
    assert_travels(table(Champion, NEW), &values, 0b1011, runs);
    assert!(!SpellMask(u32::MAX).contains(32));
}

#[test]
fn the_first_minion_places_the_values_of_all() {
    let names = ["health", "max_resource", "resource", "action_state", "size"];
    for (name, first_always_updates, always_updates, expected) in [
        ("3.10", false, false, [(1, 0), (1, 5), (1, 6), (1, 7), (3, 3)]),
        ("3.10", true, true, [(1, 0), (3, 0), (3, 1), (1, 5), (3, 5)]),
        ("3.10", false, true, [(1, 0), (3, 6), (3, 7), (1, 7), (3, 3)]),
        ("3.10", true, false, [(1, 0), (1, 20), (1, 21), (1, 5), (3, 5)]),
        ("4.17", true, true, [(1, 0), (3, 0), (3, 1), (1, 5), (3, 5)]),
        ("4.17", false, true, [(1, 0), (3, 6), (3, 7), (1, 7), (3, 3)]),
        ("4.17", true, false, [(1, 0), (1, 21), (1, 22), (1, 5), (3, 5)]),
    ] {
        let placement = MinionPlacement { first_always_updates, always_updates };
        let minion = ValueTable::for_minion(build(name), placement).unwrap();
        let found = expected.map(|(group, bit)| minion.name_at(group, bit).unwrap().as_str());
        assert_eq!(found, names, "{name} {placement:?}");

        let places =
            (0..6).flat_map(|group| (0..32).filter_map(move |bit| minion.name_at(group, bit)));
        assert_eq!(places.count(), table(Minion, build(name)).names().len());
    }
}

#[test]
fn a_unit_has_its_kind_from_its_create_message_or_its_id() {
    let unit = UNIT;
    let created: [(Message, _); 9] = [
        (CreateChampion { champion: unit, ..<_>::default() }.into(), Champion),
        (SpawnBot { unit, ..<_>::default() }.into(), Champion),
        (SpawnFromBarracks { unit, ..<_>::default() }.into(), Minion),
        (CreateNeutral { unit, ..<_>::default() }.into(), Minion),
        (SpawnUnit { unit, ..<_>::default() }.into(), Minion),
        (SpawnPet { pet: unit, ..<_>::default() }.into(), Minion),
        (CreateTurret { turret: unit, ..<_>::default() }.into(), Turret),
        (SpawnTurret { unit, ..<_>::default() }.into(), Turret),
        (MapProp { prop: unit, ..<_>::default() }.into(), Prop),
    ];
    for (message, kind) in created {
        assert_eq!(UnitKind::created_by(&message), Some((unit, kind)));
    }
    assert_eq!(UnitKind::created_by(&SpawnMarker::default().into()), None);
    assert_eq!(UnitKind::of_id(map::object_id("HQ_T1")), Some(Building));
    assert_eq!(UnitKind::of_id(unit), None);
}
