//! `match --html`.

use std::{fs, path::Path};

use base64::{Engine, prelude::BASE64_STANDARD};
use rift_messages::{
    ChampionDied, ClientEvent, CreateChampion, Death, EnterTeamSight, Event, Message, NetId,
    Packet, Replication, Side, SideIndex, SpawnUnit, UnitDied, UnitKind, UnitValues, ValueTable,
    Vec2, movement, value,
};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{BUILD, command};

const ANNIE: NetId = NetId(0x4000_0019);
const ASHE: NetId = NetId(0x4000_001a);

fn champion(champion: NetId, side: Side, name: &str, asset: &str) -> Message {
    let (name, asset) = (name.parse().unwrap(), asset.parse().unwrap());
    CreateChampion { champion, side, name, asset, ..Default::default() }.into()
}

/// An unpacked replay of messages, each with its time in milliseconds.
fn replay(messages: &[(u32, Message)]) -> String {
    let record = |(time, message): &(u32, Message)| {
        let hex = const_hex::encode(message.encode(BUILD).unwrap());
        json!({ "Time": time, "Channel": 3, "Flags": 128, "hex": hex }).to_string()
    };
    messages.iter().map(record).collect::<Vec<_>>().join("\n")
}

/// Annie walks east, comes into Chaos's sight, and kills Ashe.
fn duel(name: &str, asset: &str) -> String {
    let table = ValueTable::new(UnitKind::Champion, BUILD).unwrap();
    let values =
        |gold| UnitValues::new().with(value::MOVE_SPEED, 300.0).with(value::GOLD_EARNED, gold);
    let units =
        [(ANNIE, 1500.0), (ASHE, 500.0)].map(|(id, gold)| table.write(id, &values(gold)).unwrap());
    let points = vec![Vec2::new(0.0, 500.0), Vec2::new(3000.0, 500.0)];
    let event = Event::ChampionDied(rift_messages::ChampionDeath::default());
    replay(&[
        (0, champion(ANNIE, Side::Order, name, asset)),
        (0, champion(ASHE, Side::Chaos, "Two", "Ashe")),
        (0, Replication { units: units.into(), ..Default::default() }.into()),
        (0, movement::Path { unit: ANNIE, points, ..Default::default() }.into()),
        (4000, EnterTeamSight { unit: ANNIE, side: SideIndex::CHAOS, ..Default::default() }.into()),
        (
            12_340,
            ClientEvent { unit: ASHE, counterpart: ANNIE, event, ..Default::default() }.into(),
        ),
        (12_340, ChampionDied { champion: ASHE, killer: ANNIE, ..Default::default() }.into()),
        (20_000, movement::Path { unit: ASHE, ..Default::default() }.into()),
    ])
}

/// Runs `match` in `folder` with the file `in` as standard input, and gives its status and errors.
fn run_in(folder: &Path, args: &str) -> (i32, String) {
    let mut command = command(&format!("match --build 4.20 {args}"));
    let input = fs::File::open(folder.join("in")).unwrap();
    let output = command.current_dir(folder).stdin(input).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn folder_with(input: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), input).unwrap();
    folder
}

#[track_caller]
fn page(input: &str, status: i32) -> String {
    let folder = folder_with(input);
    let run = run_in(folder.path(), "in --html out.html");
    assert_eq!(run.0, status, "{}", run.1);
    fs::read_to_string(folder.path().join("out.html")).unwrap()
}

fn between<'a>(page: &'a str, open: &str, close: &str) -> &'a str {
    page.split_once(open).unwrap().1.split_once(close).unwrap().0
}

fn data(page: &str) -> Value {
    serde_json::from_str(between(page, r#"id="match">"#, "</script>")).unwrap()
}

#[test]
fn the_scoreboard_and_the_timeline_need_no_script() {
    let page = page(&duel("One", "Annie"), 0);
    let table = between(&page, "<table", "</table>");
    assert!(
        ["Annie", "One", ">1 / 0 / 0<", ">1,500<"].iter().all(|it| table.contains(it)),
        "{table}"
    );
    let timeline = between(&page, r#"<ol id="events">"#, "</ol>");
    assert!(timeline.contains(">0:12<") && timeline.contains("Annie</bdi> killed <"), "{timeline}");
}

#[test]
fn the_map_has_paths_sight_and_deaths() {
    let data = data(&page(&duel("One", "Annie"), 0));
    assert_eq!(data["views"], json!(["all", "order", "chaos"]));
    assert_eq!(data["lead"][1], 1000);
    let [annie, ashe] = [&data["units"][0], &data["units"][1]];
    // Ten seconds to walk 3,000 units, and ten of standing.
    assert_eq!(annie["path"], json!([0, 3, 50, 100, 297, 0, 100, 0, 0]));
    assert_eq!(annie["hidden_from_chaos"], json!([0, 40]));
    assert_eq!(ashe["down"], json!([123]));
    let kill = json!({ "at": 123, "kind": "champion", "side": "order", "victim": 1, "killer": 0, "helpers": [] });
    assert_eq!(data["events"], json!([kill]));
}

#[test]
fn a_ward_is_on_the_map_from_its_creation_to_its_death() {
    let (unit, asset) = (NetId(0x4000_0100), "SightWard".parse().unwrap());
    let death = Death { killer: ANNIE, ..Default::default() };
    let input = replay(&[
        (0, champion(ANNIE, Side::Order, "One", "Annie")),
        (3000, SpawnUnit { unit, asset, ward: true, ..Default::default() }.into()),
        (3000, EnterTeamSight { unit, side: SideIndex::CHAOS, ..Default::default() }.into()),
        (7250, UnitDied { unit, death, ..Default::default() }.into()),
        (60_000, movement::Path::default().into()),
    ]);
    let ward = &data(&page(&input, 0))["units"][1];
    assert_eq!(json!([ward["kind"], ward["from"], ward["until"]]), json!(["ward", 30, 72]));
}

#[test]
fn names_stay_text() {
    let tags = |page: &str| ['<', '>'].map(|mark| page.matches(mark).count());
    let plain = page(&duel("One", "Annie"), 0);
    for name in ["</script><img src=x onerror=alert(1)>", "<!--<script>", "\"'&amp;{{ x }}"] {
        let page = page(&duel(name, name), 0);
        assert_eq!(tags(&page), tags(&plain), "{name}");
        assert!(!page.contains(name), "{name}");
        assert_eq!(data(&page)["units"][0]["player"], name);
        assert_eq!(data(&page)["units"][0]["name"], name);
    }
}

#[test]
fn controls_and_marks_of_direction_are_spelled_out() {
    let page = page(&duel("a\u{202e}b\u{1b}c\u{2028}", "\u{2067}\u{7}"), 0);
    assert!(!page.contains(['\u{202e}', '\u{1b}', '\u{2028}', '\u{2067}', '\u{7}']));
    assert!(page.contains(r"a\u{202e}b\u{1b}c\u{2028}"));
}

#[test]
fn nothing_is_fetched_and_only_the_pages_own_code_may_run() {
    let page = page(&duel("One", "Annie"), 0);
    for outside in ["http:", "https:", "src=", "<link", "@import", "import(", "fetch(", " style="] {
        assert!(!page.contains(outside), "{outside}");
    }
    for address in ["href=\"", "url("] {
        assert!(page.split(address).skip(1).all(|rest| rest.starts_with('#')), "{address}");
    }
    let hash = |open, close| BASE64_STANDARD.encode(Sha256::digest(between(&page, open, close)));
    let (script, style) =
        (hash(r#"<script type="module">"#, "</script>"), hash("<style>", "</style>"));
    let policy = between(&page, r#"Content-Security-Policy" content=""#, "\"");
    let wanted =
        format!("default-src 'none'; script-src 'sha256-{script}'; style-src 'sha256-{style}';");
    assert!(policy.starts_with(&wanted), "{policy}");
}

#[test]
fn absent_figures_are_not_zero() {
    let page = page(&replay(&[(0, champion(ANNIE, Side::Order, "One", "Annie"))]), 0);
    for label in ["Level", "Gold", "Experience", "Monsters", "Damage"] {
        let cell = between(&page, &format!(r#"data-label="{label}">"#), "</td>");
        assert!(cell.contains(r#"aria-label="absent""#), "{label}: {cell}");
    }
    assert!(page.contains("the file has no times"));
    let data = data(&page);
    assert_eq!((&data["lead"], &data["end"]), (&json!([]), &json!(0)));
}

#[test]
fn a_file_without_players_has_a_page_that_says_so() {
    let page = page(&replay(&[(0, movement::Path::default().into())]), 1);
    assert!(page.contains("No packet in the file creates a champion."));
}

#[test]
fn a_page_that_cannot_be_written_is_an_error() {
    let folder = folder_with(&duel("One", "Annie"));
    for out in ["missing/out.html", "."] {
        let (status, said) = run_in(folder.path(), &format!("in --html {out}"));
        assert_eq!(status, 2);
        assert!(said.contains(&format!("cannot write {out}: ")), "{said}");
    }
}

#[test]
fn a_page_replaces_a_page_and_never_a_recording() {
    let input = duel("One", "Annie");
    let folder = folder_with(&input);
    let path = |name| folder.path().join(name);
    fs::hard_link(path("in"), path("link.html")).unwrap();
    fs::write(path("game.ROFL"), "precious").unwrap();
    for (args, cause) in [
        ("in --html ./in", "is being read"),
        ("in --html link.html", "is being read"),
        ("--html in", "is being read"),
        ("--html game.ROFL", "named like a recording"),
        ("in --html -", "the page is a file"),
    ] {
        let (status, said) = run_in(folder.path(), args);
        assert!(status == 2 && said.contains(cause), "{args}: {said}");
    }
    assert_eq!(fs::read_to_string(path("in")).unwrap(), input);
    assert_eq!(fs::read_to_string(path("game.ROFL")).unwrap(), "precious");

    fs::write(path("old.html"), "old").unwrap();
    assert_eq!(run_in(folder.path(), "--html old.html").0, 0);
    assert!(fs::read_to_string(path("old.html")).unwrap().starts_with("<!doctype html>"));
}
