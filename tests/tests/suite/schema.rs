//! What is read off the declarations: explanations, tables, differences, strategies and builds.

use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};
use rift_messages::{
    wire::{schema::diff, testing},
    *,
};
use rift_tests::hex;

#[test]
fn explain_lists_every_field_with_its_offset_and_raw_value() {
    let packet = hex("c2 07000000 00 00 02 09000000 01000200 07000000 05 01 0a00 1400 ff 2c01");
    let explained =
        &wire::explain(Message::CATALOG, &packet, build!("1.0.0.126"), Sender::Server)[0];
    let shown = |field: &wire::Annotation<'_>| {
        format!("{} {} {}", field.offset, field.path.replace("view.movement.", ""), field.value)
    };
    let expected = [
        "0 command 194",
        "1 unit 7",
        "5 len(items) 0",
        "6 view.has(shields) 0",
        "7 tag(motion) 2",
        "8 sync_id 9",
        "12 motion.moving.has(teleport_token) 1",
        "12 motion.moving.unused 0",
        "12 motion.moving.len(path) 2",
        "12 motion.moving.unused 0",
        "16 motion.moving.unit 7",
        "20 motion.moving.teleport_token 5",
        "21 motion.moving.path[1].x_is_step 1",
        "21 motion.moving.path[1].z_is_step 0",
        "22 motion.moving.path[0].x 10",
        "24 motion.moving.path[0].z 20",
        "26 motion.moving.path[1].x_step -1",
        "27 motion.moving.path[1].z 300",
    ];
    assert_eq!(explained.fields.iter().map(shown).collect::<Vec<_>>(), expected);
    assert_eq!(explained.fields[4].name, Some("moving"));
}

#[test]
fn a_table_has_the_offsets_that_explain_finds() {
    let mut compared = 0;
    for message in Message::CATALOG.messages() {
        for build in message.eras().iter().filter_map(|era| era.first()) {
            let packet = testing::packets(message, build, testing::Style::Clean)
                .new_tree(&mut TestRunner::deterministic())
                .unwrap()
                .current();
            let route = message.sent(build).unwrap().route();
            let explained = &wire::explain(Message::CATALOG, &packet, build, route)[0];
            assert_eq!(explained.message, message.name());
            for row in message.describe(build).iter().filter(|row| !row.path.ends_with("unused")) {
                let found = explained
                    .fields
                    .iter()
                    .find(|field| field.path == row.path.replace("[]", "[0]"));
                if let Some((field, offset)) = found.zip(row.offset) {
                    assert_eq!(field.offset, offset, "{} on {build}: {}", message.name(), row.path);
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 8000, "{compared}");
}

fn changes(name: &str, from: Build, to: Build) -> Vec<String> {
    let changes =
        diff(Message::CATALOG, from, to).into_iter().filter(|(message, _)| message.name() == name);
    changes.flat_map(|(_, changes)| changes).map(|change| change.to_string()).collect()
}

#[test]
fn a_diff_names_each_kind_of_change() {
    assert_eq!(
        changes("SpawnBot", build!("4.19"), build!("4.20")),
        ["removed; it was command 207"]
    );
    assert_eq!(changes("RegionMoved", build!("4.10"), build!("4.11")), ["added, as command 36"]);
    assert_eq!(changes("LeaveSight", Build::OLDEST, Build::NEWEST), ["renumbered from 60 to 81"]);
    assert_eq!(
        changes("SpawnUnit", build!("4.16"), build!("4.17")),
        ["only_visible_to added: u32 at byte 174"]
    );
    assert_eq!(
        changes("SpawnUnit", build!("4.17"), build!("4.16")),
        ["only_visible_to removed: u32 at byte 174"]
    );
    let resized =
        ["name resized from text[40] to text[128]", "asset resized from text[128] to text[40]"];
    assert_eq!(changes("CreateChampion", build!("1.0.0.127"), build!("1.0.0.128")), resized);
    let swapped = ["pet moved from byte 5 to the header", "owner moved from the header to byte 5"];
    assert_eq!(changes("SpawnPet", build!("1.0.0.136"), build!("1.0.0.138")), swapped);
    assert!(diff(Message::CATALOG, build!("4.2"), build!("4.2.0.2726")).is_empty());
}

#[test]
fn strategies_reach_the_edges() {
    fn drawn<P: Packet + 'static>(count: usize) -> Vec<P> {
        let (values, mut runner) =
            (testing::values::<P>(Build::NEWEST), TestRunner::deterministic());
        (0..count).map(|_| values.new_tree(&mut runner).unwrap().current()).collect()
    }
    let units = drawn::<SpawnUnit>(100);
    for len in [0, 64] {
        assert!(units.iter().any(|unit| unit.name.as_bytes().len() == len));
    }
    for skin in [i32::MIN, 0, i32::MAX] {
        assert!(units.iter().any(|unit| unit.skin == skin));
    }

    let sights = drawn::<EnterSight>(400);
    for len in [0, 255] {
        assert!(sights.iter().any(|sight| sight.items.len() == len));
    }
    assert!(
        sights.iter().any(|sight| sight.messages.iter().any(|inner| inner.name() == "Unknown"))
    );
    let arm = |state: &MovementState| std::mem::discriminant(&state.motion);
    let shapes =
        sights.iter().map(|sight| sight.view.as_ref().map(|view| view.movement.as_ref().map(arm)));
    // No view, no movement, and the five arms.
    assert_eq!(shapes.collect::<std::collections::HashSet<_>>().len(), 7);
}

#[test]
fn a_system_is_the_module_under_the_root_of_whichever_crate() {
    #[layout(command = 244)]
    struct Cheer {}

    #[layout(set)]
    enum Ours {
        Cheer,
        GameEnded,
        LeaveSight,
        Paused,
    }

    assert_eq!(Ours::CATALOG.systems(), ["schema", "match", "vision"]);
}

#[test]
fn a_field_that_keeps_its_place_has_not_moved() {
    #[layout(command = 7)]
    #[layout(builds = "..4.20", fields(a, b, c))]
    #[layout(builds = "4.20", fields(c, b, a))]
    struct Turned {
        a: u8,
        b: u8,
        c: u8,
    }

    let changes = &diff(Turned::CATALOG, build!("4.19"), build!("4.20"))[0].1;
    let lines: Vec<_> = changes.iter().map(ToString::to_string).collect();
    assert_eq!(lines, ["c moved from byte 7 to byte 5", "a moved from byte 5 to byte 7"]);
}

#[test]
fn a_record_has_a_heading_above_its_fields() {
    let rows = Message::CATALOG.named("Attack").unwrap().describe(Build::NEWEST);
    let mut rows = rows.iter().filter(|row| row.path.starts_with("strike"));
    assert_eq!(rows.next().map(|row| (&*row.path, &*row.kind)), Some(("strike", "Strike")));
    assert_eq!(rows.next().map(|row| &*row.path), Some("strike.target"));
}
