//! `match`, on small replays that are written here.

use rift_messages::*;
use rift_tests::rofl::{Replay, blocks};
use serde_json::json;

use super::run;

const OLD: Build = build!("3.8.0.154");
const ANNIE: NetId = NetId(0x4000_0001);
const BRAND: NetId = NetId(0x4000_0002);

fn opening(name: &str) -> Vec<(f32, Message)> {
    let champion = |champion: NetId, side, name: &str, asset: &str| {
        let (name, asset) = (name.parse().unwrap(), asset.parse().unwrap());
        let client_id = ClientId(champion.0 & 1);
        CreateChampion { champion, client_id, side, name, asset, ..Default::default() }
    };
    let values = UnitValues::new().with(value::MOVE_SPEED, 100.0).with(value::GOLD_EARNED, 475.5);
    let units =
        vec![ValueTable::new(UnitKind::Champion, OLD).unwrap().write(ANNIE, &values).unwrap()];
    let points = vec![Vec2::new(0.0, -5.0), Vec2::new(900.0, -5.0)];
    vec![
        (0.0, champion(ANNIE, Side::Order, name, "Annie").into()),
        (0.0, champion(BRAND, Side::Chaos, "Bob", "Brand").into()),
        (0.0, ClockSync::default().into()),
        (0.0, EnterTeamSight { unit: ANNIE, side: SideIndex::ORDER, ..Default::default() }.into()),
        (0.0, Replication { units, ..Default::default() }.into()),
        (0.0, movement::Path { unit: ANNIE, points, ..Default::default() }.into()),
    ]
}

fn ending() -> Vec<(f32, Message)> {
    let event = Event::ChampionDied(ChampionDeath::default());
    let (item, winner) = (ItemId(1001), Winner::Order);
    vec![
        (1.5, ItemAdded { unit: ANNIE, item, slot: 1, in_slot: 1, ..Default::default() }.into()),
        (2.5, ClientEvent { unit: BRAND, counterpart: ANNIE, event, ..Default::default() }.into()),
        (3.0, GameEnded { winner, ..Default::default() }.into()),
    ]
}

fn chunk(messages: &[(f32, Message)]) -> Vec<u8> {
    blocks(messages.iter().map(|(time, message)| (*time, 3, message.encode(OLD).unwrap())))
}

fn replay(name: &str) -> Vec<u8> {
    Replay::new("3.8.0.154").chunk(1, &chunk(&opening(name))).chunk(2, &chunk(&ending())).to_bytes()
}

#[test]
fn it_prints_the_scoreboard_and_the_timeline() {
    let expected = "\
Order won after 0:03
Build 3.8.0.154, as a spectator saw it

Order  1 kill, 475 gold
  player  champion  lvl  k/d/a  minions  monsters  turrets  inhibs  gold  damage
  Ann     Annie       -  1/0/0        0         -        0       0   475       0

Chaos  0 kills
  player  champion  lvl  k/d/a  minions  monsters  turrets  inhibs  gold  damage
  Bob     Brand       -  0/1/0        0         -        0       0     -       0

Items
  Ann     Annie        . 1001    .    .    .    .
  Bob     Brand        .    .    .    .    .    .

Timeline
    0:02  Order  Ann (Annie) killed Bob (Brand)
";
    assert_eq!(run("match", replay("Ann")).ended(0, "0 bad").stdout, expected);
}

#[test]
fn json_is_one_object_with_null_for_what_is_absent() {
    let [report] = &run("match --json", replay("Ann")).ended(0, "").json()[..] else { panic!() };
    let annie = json!({
        "name": "Ann", "champion": "Annie", "side": "order", "won": true, "kills": 1, "deaths": 0,
        "assists": 0, "level": null, "experience": null, "gold_earned": 475, "minions": 0,
        "monsters": null, "turrets": 0, "inhibitors": 0, "damage_to_champions": 0,
        "items": [0, 1001, 0, 0, 0, 0],
    });
    assert_eq!(report["players"][0], annie);
    let [purchase, kill] = [0, 1].map(|at| &report["timeline"][at]);
    assert_eq!(*purchase, json!({"time": 1.5, "kind": "purchase", "player": 0, "item": 1001}));
    assert_eq!((&kill["killer"]["player"], &kill["victim"]["name"]), (&json!(0), &json!("Bob")));
    assert_eq!(report["gold"], json!([{"time": 0, "order": 475.5, "chaos": null}]));
}

#[test]
fn csv_has_a_row_for_each_champion_and_second() {
    let sheet = run("match --csv", replay("Ann")).ended(0, "").stdout;
    let rows: Vec<_> = sheet.lines().collect();
    assert_eq!(rows.len(), 1 + 2 * 4);
    assert!(
        rows[0]
            .starts_with("time,name,champion,side,alive,x,z,seen_by_order,seen_by_chaos,health,")
    );
    assert!(rows[5].starts_with("2,Ann,Annie,order,true,200,-5,true,false,,"), "{}", rows[5]);
    assert!(rows[6].starts_with("2,Bob,Brand,chaos,true,,,false,true,,"), "{}", rows[6]);
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    for (name, cell) in [
        ("=1+2", "'=1+2"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("-2", "'-2"),
        ("007", "'007"),
        ("TRUE", "'TRUE"),
        ("\t=1", "'\\t=1"),
        ("a,\"b\"", "\"a,\"\"b\"\"\""),
        ("Zoë", "Zoë"),
    ] {
        let sheet = run("match --csv", replay(name)).stdout;
        assert!(sheet.contains(&format!("\n0,{cell},Annie,")), "{name}: {sheet}");
    }
}

#[test]
fn a_name_neither_steers_the_terminal_nor_widens_the_lines() {
    let text = run("match", replay(&"\u{1b}[2J\u{202e}".repeat(12))).stdout;
    assert!(text.contains("\\u{1b}[2J") && !text.contains(['\u{1b}', '\u{202e}']), "{text}");
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
}

#[test]
fn a_lost_chunk_leaves_the_timeline_and_no_counts() {
    let replay = Replay::new("3.8.0.154").chunk(1, &chunk(&opening("Ann"))).chunk(2, &[0x03, 0]);
    let run = run("match --json", replay.chunk(3, &chunk(&ending())).to_bytes());
    let report = &run.ended(1, "chunk 2").ended(1, "part of the match is missing").json()[0];
    assert_eq!((&report["whole"], &report["players"][0]["kills"]), (&json!(false), &json!(null)));
    assert_eq!(report["timeline"][1]["kind"], "kill");
}

#[test]
fn a_file_without_champions_or_times_says_so() {
    let hex = |messages: Vec<(f32, Message)>| {
        let lines = messages.into_iter().map(|(_, it)| const_hex::encode(it.encode(OLD).unwrap()));
        lines.collect::<Vec<_>>().join("\n")
    };
    let run = |form: &str, input| run(&format!("match --build 3.8.0.154 {form}"), input);
    assert_eq!(run("", hex(ending())).ended(1, "no packet creates a champion").stdout, "");
    run("--csv", hex(opening("Ann")[..2].to_vec())).ended(2, "the file has no times");
}

#[test]
fn a_bad_packet_or_a_repeated_chunk_costs_only_what_it_may_have_told() {
    let start = || Replay::new("3.8.0.154").chunk(1, &chunk(&opening("Ann")));
    let mut damage = Message::from(Damage::default()).encode(OLD).unwrap();
    damage.truncate(6);
    let cases = [
        (start().chunk(1, &chunk(&opening("Ann"))), json!([1, 0, []])),
        (start().chunk(2, &blocks([(1.0, 3, damage)])), json!([1, null, ["Damage"]])),
    ];
    for ((replay, expected), last) in cases.into_iter().zip(2..) {
        let run = run("match --json", replay.chunk(last, &chunk(&ending())).to_bytes());
        let report = &run.json()[0];
        let annie = &report["players"][0];
        assert_eq!(json!([annie["kills"], annie["damage_to_champions"], report["lost"]]), expected);
    }
}

#[test]
fn too_many_champions_are_refused() {
    let champion =
        |n: u32| CreateChampion { champion: NetId(0x4000_0100 + n), ..Default::default() };
    let messages: Vec<_> = (0..33).map(|n| (0.0, champion(n).into())).collect();
    let replay = Replay::new("3.8.0.154").chunk(1, &chunk(&messages)).to_bytes();
    assert_eq!(run("match --json", replay).ended(1, "over the limit of 32").stdout, "");
}

#[test]
fn a_summoned_unit_with_the_flag_of_a_ward_is_no_ward() {
    for (asset, kind) in [("ZyraThornPlant", "unit"), ("SightWard", "ward")] {
        let (unit, asset) = (NetId(0x4000_0100), asset.parse().unwrap());
        let event = Event::ChampionDied(ChampionDeath::default());
        let mut messages = opening("Ann");
        messages.extend([
            (1.0, SpawnUnit { unit, asset, ward: true, ..Default::default() }.into()),
            (
                2.0,
                ClientEvent { unit: BRAND, counterpart: unit, event, ..Default::default() }.into(),
            ),
        ]);
        let replay = Replay::new("3.8.0.154").chunk(1, &chunk(&messages)).to_bytes();
        assert_eq!(run("match --json", replay).json()[0]["timeline"][0]["killer"]["kind"], kind);
    }
}
