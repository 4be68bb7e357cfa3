//! The promises of `docs/promises.md`, one module each. The sixth is in `memory.rs` too, and the
//! seventh in `mistakes`.

use rift_messages::{
    wire::{Fault, Loss},
    *,
};
use rift_tests::{hex, json, through_json};

const OLD: Build = build!("1.0.0.126");
const NEW: Build = build!("4.20");

fn decoded(packet: &[u8], build: Build) -> Message {
    Message::decode(packet, build).unwrap()
}

/// The path and cause of the error for `message` on `build`.
#[expect(clippy::needless_pass_by_value, reason = "callers build it in place")]
fn refusal(message: impl Packet, build: Build) -> (String, Loss) {
    let mut bytes = vec![1, 2, 3];
    let error = message.encode_into(build, &mut bytes).unwrap_err();
    assert_eq!(bytes, [1, 2, 3]);
    assert_eq!((error.message(), error.build()), (message.name(), build));
    (error.path().into(), error.loss().clone())
}

/// A `CreateTurret` on 4.20 with junk after its name, set unused bits, and trailing bytes.
fn messy_turret() -> Vec<u8> {
    [hex("9d 01000040 01000040 40"), b"Top\0junk".to_vec(), vec![0; 56], hex("f1 00000000 aabb")]
        .concat()
}

fn walking(path: impl Into<Path>) -> EnterSight {
    let motion = Motion::Moving(Movement { path: path.into(), ..Default::default() });
    EnterSight { view: Some(motion.into()), ..Default::default() }
}

mod exact {
    use super::*;

    fn assert_comes_back(packet: &[u8], build: Build) {
        let message = decoded(packet, build);
        assert_eq!(message.encode(build).unwrap(), packet);
        assert_eq!(through_json(&message).encode(build).unwrap(), packet);
        assert_eq!(through_json(&message), message);
    }

    #[test]
    fn junk_unused_bits_and_trailing_bytes() {
        assert_comes_back(&messy_turret(), NEW);
        let value = serde_json::to_value(decoded(&messy_turret(), NEW)).unwrap();
        assert_eq!(value["name"], "Top");
        let residue = r#"{"build": "4.20.0.315", "unused": "f0", "junk": {"name": "6a756e6b"}, "trailing": "aabb"}"#;
        assert_eq!(value["residue"], json(residue));
    }

    #[test]
    fn floats_that_json_has_no_number_for() {
        for bits in
            [0x7fc0_0000_u32, 0xff80_0001, 0x7f80_0000, 0xff80_0000, 0x8000_0000, 0x15ae_43fd, 1]
        {
            let moved = [hex("24 00000000 07000000 00000000"), bits.to_le_bytes().into()].concat();
            assert_comes_back(&moved, NEW);
            let timed =
                [hex("d1 00000000"), vec![0; 64], bits.to_le_bytes().into(), vec![0; 19]].concat();
            assert_comes_back(&timed, NEW);
        }
    }

    #[test]
    fn text_that_is_not_utf8() {
        let packet = [hex("8a 00000000 00000000 e9ff"), vec![0; 62]].concat();
        assert_comes_back(&packet, NEW);
        assert_eq!(
            serde_json::to_value(decoded(&packet, NEW)).unwrap()["character"],
            json(r#"{"hex": "e9ff"}"#)
        );
    }

    #[test]
    fn a_sized_text_with_or_without_its_zero() {
        for text in ["02000000 6869", "03000000 686900", "05000000 6869006a6b", "00000000"] {
            assert_comes_back(
                &hex(&format!("18 00000000 00000040 00000000 00 00 00000000 {text}")),
                NEW,
            );
        }
    }

    #[test]
    fn a_path_sent_whole_where_a_step_would_fit() {
        let sight = |path| hex(&format!("c2 00000000 00 00 02 00000000 00000200 00000000 {path}"));
        let (whole, stepped) = (sight("f0 0100 0100 0200 0200"), sight("03 0100 0100 01 01"));
        assert_comes_back(&whole, OLD);
        assert_eq!(decoded(&whole, OLD), decoded(&stepped, OLD));
        assert_eq!(decoded(&whole, OLD).encode(build!("1.0.0.127")).unwrap(), stepped);
    }

    #[test]
    fn commands_without_a_layout() {
        let is_free =
            |byte: &u8| Message::CATALOG.find(NEW, Sender::Server, (*byte).into()).is_none();
        assert_comes_back(&[(0..254).find(is_free).unwrap(), 1, 2, 3, 4, 0xaa, 0xbb], NEW);
        assert_comes_back(&hex("fe 74060040 ff7f 01"), NEW);
        assert_comes_back(&hex("1234 ff7f 01020304"), Build::OLDEST);
    }

    #[test]
    fn the_exception_of_a_yes_above_one() {
        assert_eq!(
            decoded(&hex("b4 00000000 07"), OLD).encode(OLD).unwrap(),
            hex("b4 00000000 01")
        );
    }

    #[test]
    fn the_exception_of_a_last_text_cut_short() {
        let cut = [hex("8a 00000000 00000000"), b"Annie\0".into()].concat();
        assert_eq!(decoded(&cut, NEW).encode(NEW).unwrap(), [&cut[..], &[0; 58]].concat());
        for (packet, build) in [(&cut[..cut.len() - 1], NEW), (&cut[..], build!("4.18"))] {
            assert_eq!(Message::decode(packet, build).unwrap_err().path(), "character");
        }
    }
}

mod clean {
    use super::*;

    fn clean_turret(command: &str) -> Vec<u8> {
        [
            hex(&format!("{command} 01000040 01000040 40")),
            b"Top".to_vec(),
            vec![0; 61],
            hex("01 00000000"),
        ]
        .concat()
    }

    #[test]
    fn junk_is_no_part_of_a_value() {
        assert_eq!(decoded(&messy_turret(), NEW), decoded(&clean_turret("9d"), NEW));
        assert!(
            serde_json::to_value(decoded(&clean_turret("9d"), NEW))
                .unwrap()
                .get("residue")
                .is_none()
        );
    }

    #[test]
    fn an_empty_text_or_path_equals_only_an_empty_one() {
        let (blank, named) = (
            CreateTurret::default(),
            CreateTurret { name: "Top".parse().unwrap(), ..Default::default() },
        );
        let [blank, named] = [blank, named].map(Message::from);
        assert_ne!(blank, named);
        assert_ne!(named, blank);

        let (nowhere, step) =
            (Path::from(Vec::<GridPoint>::new()), Path::from(vec![Vec2::new(1.0, 2.0)]));
        assert_eq!(nowhere, Vec::<Vec2>::new().into());
        assert_ne!(nowhere, step);
        assert_ne!(step, nowhere);
    }

    #[test]
    fn junk_never_crosses_to_another_build() {
        let message = decoded(&messy_turret(), NEW);
        for other in [build!("4.18"), build!("4.20.0.316")] {
            assert_eq!(message.encode(other).unwrap(), clean_turret("9d"));
            assert_eq!(through_json(&message).encode(other).unwrap(), clean_turret("9d"));
        }
    }

    #[test]
    fn a_text_moved_into_another_value_leaves_its_junk() {
        let name = CreateTurret::decode(&messy_turret(), NEW).unwrap().name;
        let built = CreateTurret {
            turret: NetId(0x4000_0001),
            node: Node(0x40),
            name,
            ..Default::default()
        };
        assert_eq!(built.encode(NEW).unwrap(), clean_turret("9d"));

        let older = CreateTurret::decode(&clean_turret("9c"), build!("4.1")).unwrap();
        assert_eq!(
            CreateTurret { name, ..older }.encode(build!("4.1")).unwrap(),
            clean_turret("9c")
        );
    }

    #[test]
    fn stale_residue_does_not_change_an_edit() {
        let mut value = serde_json::to_value(decoded(&messy_turret(), NEW)).unwrap();
        value["name"] = "Topmost".into();
        let edited: Message = serde_json::from_value(value).unwrap();
        assert_eq!(
            CreateTurret::decode(&edited.encode(NEW).unwrap(), NEW).unwrap().name,
            "Topmost"
        );

        // Left in place, these trailing bytes would be read as the vitals.
        let mut sight = EnterLocalSight::decode(
            &hex("ae 00000000 0000 0000803f 0000803f 1111111122222222"),
            NEW,
        )
        .unwrap();
        sight.vitals = None;
        assert_eq!(sight.encode(NEW).unwrap(), hex("ae 00000000 0000"));
    }
}

mod nothing_is_lost_silently {
    use super::*;

    #[test]
    fn a_set_field_that_the_build_lacks() {
        assert_eq!(
            refusal(SpawnUnit { level: 3, ..Default::default() }, OLD),
            ("level".into(), Loss::NoField)
        );
        assert_eq!(
            refusal(SpawnUnit { targetable: false, ..Default::default() }, NEW),
            ("targetable".into(), Loss::NoField)
        );
        let high = RegionAdded { at: Vec3::new(1.0, 2.0, 3.0), ..Default::default() };
        assert_eq!(refusal(high, NEW), ("at.y".into(), Loss::NoField));
    }

    #[test]
    fn text_too_long() {
        let champion =
            CreateChampion { name: "n".repeat(41).parse().unwrap(), ..Default::default() };
        assert_eq!(decoded(&champion.encode(NEW).unwrap(), NEW), champion.clone().into());
        assert_eq!(refusal(champion, OLD), ("name".into(), Loss::TextTooLong { len: 41, max: 40 }));
        let champion =
            CreateChampion { asset: "a".repeat(64).parse().unwrap(), ..Default::default() };
        assert_eq!(
            refusal(champion, Build::OLDEST),
            ("asset".into(), Loss::TextTooLong { len: 64, max: 63 })
        );
    }

    #[test]
    fn a_number_too_wide() {
        let minion = SpawnFromBarracks { damage_bonus: -1, ..Default::default() };
        assert_eq!(
            refusal(minion, NEW),
            ("damage_bonus".into(), Loss::TooWide { value: -1, min: 0, max: 65535 })
        );
        let unit = SpawnUnit { side: Side::Other(512), ..Default::default() };
        assert_eq!(
            refusal(unit, OLD),
            ("side".into(), Loss::TooWide { value: 512, min: 0, max: 511 })
        );
        let late = MapPropChanged { starts_at: 1e36, ..Default::default() };
        assert_eq!(refusal(late, NEW), ("starts_at".into(), Loss::FloatTooWide(1e36)));
        assert_eq!(
            refusal(CreateChampion { side: Side::Neutral, ..Default::default() }, NEW).0,
            "side"
        );
    }

    #[test]
    fn a_list_too_long() {
        let laden = EnterSight { items: vec![HeldItem::default(); 256], ..Default::default() };
        assert_eq!(refusal(laden, NEW), ("items".into(), Loss::TooLong { len: 256, max: 255 }));
        let crowded =
            EnterSight { messages: vec![BotDebug::default().into(); 5], ..Default::default() };
        assert_eq!(decoded(&crowded.encode(NEW).unwrap(), NEW).carried().len(), 5);
        assert_eq!(
            refusal(crowded, build!("3.15")),
            ("messages".into(), Loss::TooLong { len: 2275, max: 2047 })
        );
        let mut snapshot = InventorySnapshot::default();
        snapshot.inventory.items =
            vec![InventoryItem { item: ItemId(1001), ..Default::default() }; 9];
        assert_eq!(
            refusal(snapshot, build!("3.9")),
            ("inventory.items[8]".into(), Loss::NoEntry(8))
        );
    }

    #[test]
    fn a_part_present_after_an_absent_one() {
        let monster =
            CreateNeutral { script: Some("Camp.lua".parse().unwrap()), ..Default::default() };
        assert_eq!(refusal(monster, NEW), ("script".into(), Loss::AfterEnd));
    }

    #[test]
    fn a_message_that_the_build_lacks() {
        assert_eq!(refusal(SpawnBot::default(), NEW), (String::new(), Loss::NoMessage("SpawnBot")));
        let carrier =
            EnterSight { messages: vec![SpawnBot::default().into()], ..Default::default() };
        assert_eq!(refusal(carrier, NEW), ("messages[0]".into(), Loss::NoMessage("SpawnBot")));
    }

    #[test]
    fn what_has_no_name_stays_on_its_build() {
        let unknown = decoded(&hex("fe 00000000 ff7f"), NEW);
        let odd_side = decoded(&hex("d7 00000000 00000000 07000000"), NEW);
        for change in [Clone::clone, through_json] {
            assert_eq!(
                refusal(change(&unknown), OLD).1,
                Loss::UnknownMessage { command: 0x7fff, from: NEW }
            );
            assert_eq!(
                refusal(change(&odd_side), OLD),
                ("side".into(), Loss::Unnamed { value: 7, from: NEW })
            );
        }
        let apply = MapPropChanged { change: PropChange::Apply, ..Default::default() };
        assert_eq!(refusal(apply, NEW), ("change".into(), Loss::NoValue("apply")));
    }

    #[test]
    fn a_number_cannot_pose_as_an_arm_with_a_payload() {
        let sight = EnterSight { view: Some(Motion::Other(3).into()), ..Default::default() };
        assert_eq!(refusal(sight, NEW).1, Loss::Named { value: 3, name: "standing" });
    }

    #[test]
    fn the_wrong_kind_of_path() {
        let path = "view.movement.motion.moving.path".to_owned();
        assert_eq!(
            refusal(walking(vec![Vec2::new(1.0, 2.0)]), NEW),
            (path.clone(), Loss::PathKind("grid"))
        );
        assert_eq!(
            refusal(walking(vec![GridPoint::new(1, 2)]), build!("1.0.0.79")),
            (path.clone(), Loss::PathKind("world"))
        );
        assert_eq!(refusal(walking(Path::default()), NEW), (path, Loss::PathLength(0)));
    }

    #[test]
    fn the_lossy_mode_lists_what_it_drops() {
        let unit = SpawnUnit { level: 3, ward: true, ..Default::default() };
        let sight = EnterSight {
            messages: vec![SpawnMarker::default().into(), unit.into()],
            ..Default::default()
        };
        let (build, mut bytes) = (build!("3.01"), Vec::new());
        let dropped = sight.encode_with(Target::new(build).lossy(), &mut bytes).unwrap();
        assert_eq!(
            dropped.iter().map(EncodeError::path).collect::<Vec<_>>(),
            ["messages[0]", "messages[1].level"]
        );
        assert_eq!(
            decoded(&bytes, build).carried(),
            [SpawnUnit { ward: true, ..Default::default() }.into()]
        );
    }

    #[test]
    fn the_lossy_mode_alters_nothing() {
        let champion =
            CreateChampion { name: "n".repeat(41).parse().unwrap(), ..Default::default() };
        let mut bytes = Vec::new();
        let error = champion.encode_with(Target::new(OLD).lossy(), &mut bytes).unwrap_err();
        assert_eq!(error.loss(), &Loss::TextTooLong { len: 41, max: 40 });
        assert!(bytes.is_empty());
    }

    #[test]
    fn json_refuses_what_it_would_have_to_guess() {
        for (text, cause) in [
            (r#"{"message": "LeaveSight", "unti": 1}"#, "no field \"unti\""),
            (r#"{"unti": 1, "message": "LeaveSight"}"#, "no field \"unti\""),
            (r#"{"message": "LeaveSight", "unit": 1, "unit": 2}"#, "twice"),
            (r#"{"message": "SpawnUnit", "at": {"w": 1}}"#, "unknown field `w`"),
            (r#"{"message": "SpawnUnit", "side": "ordr"}"#, "unknown value"),
            (r#"{"message": "SpawnUnit", "visibility_size": 1e50}"#, "fits an f32"),
            (r#"{"message": "SpawnUnit", "name": "a\u0000b"}"#, "zero byte"),
            (r#"{"message": "MapProp", "kind": 256}"#, "outside 0..=255"),
            (r#"{"message": "BotTargets", "targets": [1]}"#, "5 entries"),
            (r#"{"message": "Leave"}"#, "no message"),
            (r#"{"unit": 1}"#, "missing field `message`"),
        ] {
            let error = serde_json::from_str::<Message>(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}

mod same_meaning {
    use super::*;

    fn converted(packet: &[u8], from: Build, to: impl Into<Target>) -> Vec<u8> {
        wire::convert::<Message>(packet, from, to).unwrap().packets.concat()
    }

    #[test]
    fn an_id_moves_between_header_and_body() {
        let pet =
            SpawnPet { owner: NetId(1), pet: NetId(2), ..Default::default() }.encode(OLD).unwrap();
        assert_eq!(pet[1..9], [1, 0, 0, 0, 2, 0, 0, 0]);
        assert_eq!(converted(&pet, OLD, NEW)[1..9], [2, 0, 0, 0, 1, 0, 0, 0]);

        let (old, new) = (
            hex("03 7171b7ff 07000040 40 01 02 0000 0a00"),
            hex("03 07000040 07000040 40 7171b7ff 01 02 0000 0a00 00"),
        );
        assert_eq!(converted(&old, OLD, NEW), new);
        assert_eq!(converted(&new, NEW, OLD), old);
    }

    #[test]
    fn seconds_become_milliseconds_and_values_are_renumbered() {
        let look =
            MapPropChanged { starts_at: 1.5, change: PropChange::Look, ..Default::default() };
        let (old, new) = (look.encode(OLD).unwrap(), look.encode(NEW).unwrap());
        assert_eq!((&old[69..73], old[85]), (&1.5_f32.to_le_bytes()[..], 2));
        assert_eq!((&new[69..73], new[85]), (&1500_f32.to_le_bytes()[..], 3));
        assert_eq!(converted(&new, NEW, OLD), old);
    }

    #[test]
    fn a_lacking_field_is_what_that_client_does() {
        assert!(FogSet::decode(&hex("87 00000000"), build!("1.0.0.98")).unwrap().drawn);
        let prop = MapProp::decode(&MapProp::default().encode(OLD).unwrap(), OLD).unwrap();
        assert_eq!(prop.scale, Vec3::new(1.0, 1.0, 1.0));
    }

    #[test]
    fn a_maps_origin_converts_paths() {
        let (origin, early) = (map::origin(1).unwrap(), build!("1.0.0.70"));
        let world = walking(vec![Vec2::new(6991.0, 7223.0), Vec2::new(7012.9, 7211.1)])
            .encode(early)
            .unwrap();
        let grid = converted(&world, early, Target::new(OLD).with_origin(origin));
        assert_eq!(
            decoded(&grid, OLD),
            walking(vec![GridPoint::new(0, 0), GridPoint::new(10, -5)]).into()
        );
        let back = converted(&grid, OLD, Target::new(early).with_origin(origin));
        assert_eq!(
            decoded(&back, early),
            walking(vec![Vec2::new(6991.0, 7223.0), Vec2::new(7011.0, 7213.0)]).into()
        );

        let far = walking(vec![Vec2::new(1e6, 0.0)])
            .encode_with(Target::new(OLD).with_origin(origin), &mut Vec::new());
        assert_eq!(far.unwrap_err().loss(), &Loss::OffGrid);
    }

    #[test]
    fn every_default_encodes_on_every_build() {
        for schema in Message::CATALOG.messages() {
            let message: Message =
                serde_json::from_str(&format!(r#"{{"message": "{}"}}"#, schema.name())).unwrap();
            for build in schema.builds().iter() {
                let (packet, sent) = (message.encode(build).unwrap(), schema.sent(build).unwrap());
                let again = Message::decode_on(&packet, build, sent.route()).unwrap();
                assert_eq!(again.name(), schema.name());
            }
        }
    }
}

mod errors_locate {
    use super::*;

    #[test]
    fn in_a_list_in_a_record() {
        let packet = hex("ba 00000000 0000 00 00 01000000 02000000 4869 0000");
        let error = Message::decode(&packet, NEW).unwrap_err();
        assert_eq!(
            (error.build(), error.message(), error.path(), error.offset()),
            (NEW, "EnterSight", "view.appearance[0].skin", 19)
        );
        let text = "EnterSight.view.appearance[0].skin on 4.20.0.315, at byte 19: cut short: it takes 4 byte(s) and 2 remain";
        assert_eq!(error.to_string(), text);
    }

    #[test]
    fn in_a_carried_message_in_a_batch() {
        let packet = hex("ff 02 05 51 01000000 2e ae 00 0900 0700 33 00000000 0102");
        let results: Vec<_> = Message::decode_all(&packet, NEW).collect();
        let error = results[1].as_ref().unwrap_err();
        assert_eq!(results[0], Ok(LeaveSight { unit: NetId(1), ..Default::default() }.into()));
        assert_eq!((error.path(), error.offset()), ("messages[0].region", 20));
    }

    #[test]
    fn in_the_header() {
        let error = Message::decode(&hex("fe 00000000 01"), NEW).unwrap_err();
        assert_eq!(
            (error.message(), error.path(), error.offset()),
            ("Header", "extended_command", 5)
        );
        assert_eq!(Message::decode(&[], NEW).unwrap_err().path(), "command");
    }

    #[test]
    fn one_type_refuses_another_message() {
        let error = LeaveSight::decode(&hex("35 00000000"), NEW).unwrap_err();
        assert_eq!((error.message(), error.fault()), ("LeaveSight", &Fault::OtherCommand(53)));
    }
}

mod safe_on_any_bytes {
    use proptest::{
        collection::vec,
        prelude::*,
        test_runner::{Config, TestRunner},
    };
    use rift_messages::wire::{codec::MAX_DEPTH, testing::fuzz};

    use super::*;

    #[test]
    fn nesting_stops_at_the_stated_depth() {
        let wrap = |inner: Message| {
            Message::from(EnterLocalSight { messages: vec![inner], ..Default::default() })
        };
        let deepest = (0..MAX_DEPTH).fold(LeaveSight::default().into(), |inner, _| wrap(inner));
        let packet = deepest.encode(NEW).unwrap();
        assert_eq!(decoded(&packet, NEW), deepest);
        assert_eq!(refusal(wrap(deepest), NEW).1, Loss::TooDeep);

        let size = u16::try_from(packet.len()).unwrap();
        let too_deep =
            [&hex("ae 00000000")[..], &(size + 2).to_le_bytes(), &size.to_le_bytes(), &packet]
                .concat();
        assert_eq!(Message::decode(&too_deep, NEW).unwrap_err().fault(), &Fault::TooDeep);
    }

    #[test]
    fn the_fuzz_oracles_hold_on_damaged_seeds() {
        let damage = (
            prop::sample::select(fuzz::seeds::<Message>()),
            vec((any::<prop::sample::Index>(), any::<u8>()), 0..4),
        );
        let test = |(mut input, damage): (Vec<u8>, Vec<(prop::sample::Index, u8)>)| {
            for (place, byte) in damage {
                *place.get_mut(&mut input) = byte;
            }
            [fuzz::packet::<Message>, fuzz::batch::<Message>, fuzz::convert::<Message>]
                .iter()
                .for_each(|target| target(&input));
            Ok(())
        };
        let config = Config { cases: 2048, failure_persistence: None, ..Config::default() };
        TestRunner::new_with_rng(config, TestRunner::deterministic().new_rng())
            .run(&damage, test)
            .unwrap();
    }
}
