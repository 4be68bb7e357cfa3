use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use rift_messages::{Builds, Message, Packet};
use rift_tests::json;

use super::{MATCH, command, run};

fn packets(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.starts_with('#')).collect()
}

#[test]
fn decode_prints_each_message_of_a_batch() {
    let run = run("decode --build 4.20", "ff02055101000040 06e00100\nf400000000aa\n5101000040bb")
        .ended(0, "");
    let expected = "    1 LeaveSight unit=0x40000001
    1 EnterTeamSight unit=0x40000002
    2 Unknown command=244 subject=0x0 body=[aa]
    3 LeaveSight unit=0x40000001 +1 trailing
";
    assert_eq!(run.stdout, expected);
    assert_eq!(run.stderr, "4 messages: 1 unknown, 1 with trailing bytes; 0 bad\n");
}

#[test]
fn decode_is_short_unless_asked_for_everything() {
    let longest = |args| run(args, MATCH).ended(0, "").stdout.lines().map(str::len).max().unwrap();
    assert!(longest("decode -b 4.20") < 220 && longest("decode -b 4.20 --full") > 400);
    assert_eq!(run("decode -b 4.20", "5100000000").stdout, "    1 LeaveSight\n");
    assert_eq!(run("decode -b 4.20 --full", "5100000000").stdout, "    1 LeaveSight unit=0x0\n");
}

#[test]
fn colour_is_for_terminals_and_those_who_ask() {
    let is_coloured = |variables: &[&str]| {
        let mut decode = command("decode -b 4.20 ../examples/short_match-4.20.hex");
        decode.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1")));
        decode.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&[]) && !is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn json_comes_back_through_encode() {
    let decoded = run("decode --json -b 4.20", MATCH).ended(0, "0 unknown");
    assert_eq!(packets(&run("encode -b 4.20", decoded.stdout).ended(0, "").stdout), packets(MATCH));
}

#[test]
fn a_bad_line_is_reported_and_the_rest_go_on() {
    let decoded = run("decode --json -b 4.20", "5101000000\ne001000000\nzz\n5102000000");
    assert_eq!(decoded.column("unit"), ["1", "2"]);
    decoded
        .ended(1, "line 2: EnterTeamSight.side on 4.20.0.315, at byte 5")
        .ended(1, "line 3: 'z' at column 1 is not hex");

    let lines = [
        r#"{"message": "LeaveSight", "uint": 1}"#,
        r#"{"message": "SpawnUnit", "at": {"x": "far"}}"#,
        r#"{"message": "SpawnBot"}"#,
        r#"{"message": "LeaveSite"}"#,
        "{",
        r#"{"unit": 7, "message": "LeaveSight"}"#,
    ];
    let encoded = run("encode -b 4.20", lines.join("\r\n"));
    assert_eq!(encoded.stdout, "5107000000\n");
    let causes = [
        "has no field \"uint\"",
        "line 2: SpawnUnit.at.x",
        "line 3: SpawnBot on 4.20",
        "did you mean LeaveSight?",
        "line 5: column 1",
    ];
    causes.into_iter().fold(encoded, |run, cause| run.ended(1, cause));
}

#[test]
fn text_from_packets_cannot_drive_a_terminal() {
    let packet = format!("8a 00000000 00000000 1b5b324a c29b 7f 07{}", "00".repeat(56));
    for args in ["decode", "decode --full", "decode --json", "explain", "explain --json"] {
        let output = run(&format!("{args} -b 4.20"), &packet).ended(0, "").stdout;
        assert!(
            output.contains("[2J") && !output.contains(|c: char| c.is_control() && c != '\n'),
            "{output:?}"
        );
    }
    let refused = run("encode -b 4.20", r#"{"message": "SpawnUnit", "at": {"\u001b[2J": 1}}"#);
    assert!(!refused.ended(1, "[2J").stderr.contains('\u{1b}'));
}

#[test]
fn decode_filters_by_message_and_by_id() {
    assert_eq!(
        run("decode --json -b 4.20 -m createchampion,GoldGained", MATCH).column("message"),
        ["CreateChampion", "CreateChampion", "GoldGained"]
    );
    assert_eq!(run("decode --json -b 4.20 -m SpawnUnit", MATCH).column("message"), ["EnterSight"]);
    let about_the_minion = ["EnterSight", "EnterLocalSight", "UnitDiedOnMap"];
    assert_eq!(
        run("decode --json -b 4.20 --net-id 0x40000100", MATCH).column("message"),
        about_the_minion
    );
}

#[test]
fn decode_filters_by_command_and_by_system() {
    let packets = "5101000000\ne00100000001\nf400000000\nfe00000000ff01\n";
    let commands = |filter| run(&format!("decode -b 4.20 {filter}"), packets).ended(0, "").stdout;
    let lines = |filter| commands(filter).lines().map(|line| &line[4..5]).collect::<String>();
    assert_eq!(lines("-m 81"), "1");
    assert_eq!(lines("-m 0xF4 -m 511,EnterTeamSight"), "234");
    assert_eq!(lines("--system Vision"), "12");
    assert_eq!(lines("--system match --system vision -m 244"), "123");
    assert_eq!(lines("--system match"), "");

    let names = |filter| run(&format!("decode --json -b 4.20 {filter}"), MATCH).column("message");
    assert_eq!(names("-m 124"), ["EnterSight"]);
    assert_eq!(
        names("--system units"),
        ["CreateChampion", "EnterSight", "EnterSight", "CreateChampion"]
    );
}

#[test]
fn a_stored_unknown_message_is_written_for_another_build_by_its_layout() {
    let stored = |body| {
        format!(
            r#"{{"message":"Unknown","command":224,"subject":7,"body":"{body}","build":"4.20"}}"#
        )
    };
    let known = r#"{"message": "EnterTeamSight", "unit": 7, "side": 1}"#;
    let encode = |build, line: &str| run(&format!("encode -b {build}"), line);
    assert_eq!(
        encode("1.0.0.126", &stored("01")).ended(0, "0 unknown").stdout,
        encode("1.0.0.126", known).stdout
    );
    assert_eq!(encode("4.20", &stored("")).ended(0, "1 unknown").stdout, "e007000000\n");
    encode("1.0.0.126", &stored(""))
        .ended(1, "do not fit the layout of its command: EnterTeamSight.side on 4.20");
}

#[test]
fn describe_and_diff_go_by_system() {
    let listed = run("describe", "").stdout;
    let titles: Vec<_> = listed.lines().filter(|line| line.ends_with(')')).collect();
    assert_eq!((titles.len(), titles[1]), (15, "vision (14)"));

    let of_match = run("describe match", "").stdout;
    assert!(of_match.contains("\nmatch (22)\n") && of_match.contains("  GameEnded "), "{of_match}");
    assert_eq!(run("describe --system match", "").stdout, of_match);
    assert!(run("describe replication", "").stdout.starts_with("Replication: from the server"));

    for args in ["describe --system replication,shop", "diff 3.10 4.20 --system replication,shop"] {
        let listed = run(&format!("{args} --json"), "").json().remove(0);
        let systems = listed["messages"].as_array().unwrap().iter().map(|it| it["system"].as_str());
        assert_eq!(systems.flatten().collect::<BTreeSet<_>>(), ["replication", "shop"].into());
    }
}

#[test]
fn explain_shows_how_far_it_got() {
    let expected = "line 1: RegionMoved
     0  24                command = 36
     1  00000000          subject = 0
     5  07000000          region = 7
     9  0000803f          to.x = 1.0
    13  ff                to.z: cut short: it takes 4 byte(s) and 1 remain

";
    let packet = "24 00000000 07000000 0000803f ff";
    assert_eq!(
        run("explain -b 4.20", packet).ended(1, "line 1: RegionMoved.to.z").stdout,
        expected
    );
    let explained = run("explain --json -b 4.20", packet).json().remove(0);
    assert_eq!(
        explained["fields"][3],
        json(r#"{"path": "to.x", "offset": 9, "size": 4, "value": 1.0}"#)
    );
    assert_eq!(explained["error"]["offset"], 13);
}

#[test]
fn output_flows_while_the_input_stays_open_and_a_closed_pipe_is_no_error() {
    let mut child = command("decode -b 4.20")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, mut line) = (child.stdin.take().unwrap(), String::new());
    stdin.write_all(b"5101000000\n").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    assert!(line.contains("LeaveSight"));

    // It stops reading once nobody listens, so the end of this may be refused.
    let _ = stdin.write_all(&b"5101000000\n".repeat(100_000));
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn check_reports_findings_and_the_world() {
    let clean = run("check -b 4.20 --map 1", MATCH).ended(0, "").stdout;
    assert!(
        clean.starts_with("No findings.") && clean.contains(r#"Champion    Order  "Player 0""#),
        "{clean}"
    );

    let faults = [
        r#"{"message": "CreateChampion", "champion": 1073741825}"#,
        r#"{"message": "CreateChampion", "champion": 1073741826}"#,
        r#"{"message": "RegionRemoved", "region": 5}"#,
    ];
    let packets = run("encode -b 4.12", faults.join("\n")).stdout;
    let findings = run("check --json -b 4.12", &packets).ended(1, "");
    assert_eq!(
        findings.column("rule"),
        ["client-id-taken", "unknown-region", "never-drawn", "never-drawn"]
    );
    assert_eq!(findings.column("level")[..2], ["error", "warning"]);
    assert_eq!(findings.column("line"), ["2", "3", "1", "2"]);
    assert!(run("check -b 4.12", &packets).stdout.starts_with("error client-id-taken (1)"));
}

#[test]
fn detect_names_the_builds_or_says_it_cannot() {
    assert_eq!(run("detect --json", MATCH).json()[0]["builds"], json(r#"["4.20.0.315"]"#));
    assert!(run("detect", MATCH).stdout.starts_with("Best fit: 4.20.0.315"));
    for input in ["", "5101000000"] {
        assert_eq!(run("detect --json", input).json()[0]["builds"], json("[]"));
        assert!(run("detect", input).ended(0, "").stdout.contains("too little to tell"));
    }
}

#[test]
fn convert_is_strict_unless_told_otherwise() {
    assert_eq!(
        run("convert --from 4.20 --to 1.0.0.70", "5101000000").ended(0, "").stdout,
        "3800000001000000\n"
    );
    run("convert --from 4.20 --to 1.0.0.70", MATCH).ended(1, "--lossy drops it");
    run("convert --from 4.20 --to 1.0.0.70 --lossy", MATCH).ended(1, "give --map");
    let event = run("encode -b 4.20", r#"{"message": "WorldEvent", "event": 250}"#).stdout;
    run("convert --from 4.20 --to 4.12", event).ended(1, "something else here; --lossy drops it");
    let old =
        run("convert --from 4.20 --to 1.0.0.70 --lossy --map 1", MATCH).ended(0, "dropped: line");
    assert!(
        run("decode -b 1.0.0.70 --full", old.stdout)
            .ended(0, "0 unknown")
            .stdout
            .contains("world[(7601.0, 7823.0)")
    );
}

#[test]
fn convert_names_the_loss_that_lossy_would_not_get_past() {
    let cleared = r#"{"message": "CampCleared", "killer": 7, "camp": 300}"#;
    let packet = run("encode -b 3.6", cleared).ended(0, "").stdout;
    let refused = run("convert --from 3.6 --to 1.0.0.100", packet);
    refused.ended(1, "CampCleared.camp on 1.0.0.100: 300 is outside 0..=255\n");
}

#[test]
fn convert_counts_the_trailing_bytes_that_it_leaves_behind() {
    let packets = "5101000000aabb\n5102000000\n5103000000cc\n";
    let converted = run("convert --from 4.20 --to 4.12", packets)
        .ended(0, "dropped: line 1 and 1 more: LeaveSight on 4.12.0.356: its 2 trailing byte(s)")
        .ended(0, "dropped: 3 trailing byte(s) in all");
    assert_eq!(converted.stdout, "5101000000\n5102000000\n5103000000\n");

    let same = run("convert --from 4.20 --to 4.20", packets).ended(0, "");
    assert_eq!((&*same.stdout, same.stderr.contains("dropped")), (packets, false));
}

#[test]
fn convert_sends_a_carried_creation_alone_where_its_carrier_has_no_room() {
    let carrier = r#"{"message": "EnterSight", "unit": 7, "messages": [{"message": "SpawnFromBarracks", "unit": 7}]}"#;
    let packet = run("encode -b 4.12", carrier).ended(0, "").stdout;
    let old = run("convert --from 4.12 --to 1.0.0.136", packet).ended(0, "").stdout;
    assert_eq!(
        run("decode --json -b 1.0.0.136", old).column("message"),
        ["SpawnFromBarracks", "EnterSight"]
    );
}

#[test]
fn stats_counts_unknown_commands_apart() {
    let stats =
        run("stats --json -b 4.20", "e700000000aa\ne700000000\nf400000000\nff02055101000040 0301");
    assert_eq!(stats.column("command"), ["81", "231", "244"]);
    assert_eq!(
        (stats.column("packets"), stats.column("bytes")),
        (vec!["2".into(), "2".into(), "1".into()], vec!["10".into(), "11".into(), "5".into()])
    );
}

#[test]
fn describe_and_diff_read_the_schema() {
    let table = "RegionMoved: from the server, on the events channel, reliable

  command  builds
  36       4.11.0.386..=4.20.0.315

4.11.0.386..=4.20.0.315
  offset  bits  type  field
  0             u8    command  in the header
  1             u32   subject  in the header
  5             u32   region
  9             f32   to.x
  13            f32   to.z
";
    assert_eq!(run("describe RegionMoved", "").stdout, table);
    assert_eq!(
        run("describe SpawnUnit --json", "").json()[0]["commands"].as_array().unwrap().len(),
        21
    );
    let listed = run("describe --build 4.20 --json", "").json().remove(0);
    let mut listed = listed["messages"].as_array().unwrap().iter();
    assert!(listed.any(|it| it["message"] == "LeaveSight" && it["command"] == 81));
    run("describe SpawnBot --build 4.20", "").ended(1, "it exists on 1.0.0.110..=4.19.0.0");

    assert!(run("diff 4.16 4.17", "").stdout.contains("SpawnUnit\n  only_visible_to added"));
    let changed = run("diff 4.16 4.17 --json", "").json().remove(0);
    let spawn =
        changed["messages"].as_array().unwrap().iter().find(|it| it["message"] == "SpawnUnit");
    assert_eq!(spawn.unwrap()["changes"][0]["change"], "field_added");
}

#[test]
fn diff_says_only_what_changed_among_many_values() {
    let changed = run("diff 4.11 4.12 --system objectives", "").stdout;
    assert!(changed.contains("event redefined: gains 120 voice_event_done, "), "{changed}");
    assert!(changed.contains(" move by +1") && !changed.contains("first_blood"), "{changed}");
}

#[test]
fn slips_get_a_suggestion() {
    run("describe SpwanUnit", "").ended(2, "did you mean SpawnUnit?");
    run("describe spels", "").ended(2, "did you mean spells?");
    run("decode -b 4.20 --system mach", "").ended(2, "did you mean match?");
    run("diff 4.1 4.2 --system zzz", "").ended(2, "there are units, vision, ");
    run("decode -b 4.20 -m combat", "").ended(2, "give --system combat");
    run("decode -b 4.20 -m 65536", "").ended(2, "a number up to 65535");
    run("decode -b 4.2O", "").ended(2, "did you mean 4.20?");
    run("decode -b 1.0.126", "").ended(2, "did you mean 1.0.0.126?");
    run("decode -b 5.1", "").ended(2, "from 0.8.13.26 to 4.20");
    run("decode -b 4.20 no-such-file", "").ended(2, "cannot read no-such-file");
}

#[test]
fn each_command_has_an_example() {
    let overview = run("--help", "").ended(0, "").stdout;
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names: Vec<_> = listed
        .map_while(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .collect();
    assert!(names.len() >= 11, "{overview}");
    for name in names {
        let help = run(&format!("{name} --help"), "").stdout;
        assert!(
            help.split_once("Example")
                .is_some_and(|(_, example)| example.contains(&format!("riftwire {name}"))),
            "{help}"
        );
    }
}

#[test]
fn the_layouts_that_describe_lists_cover_each_build_of_a_message() {
    for name in ["SpawnUnit", "Chat", "Replication", "Register"] {
        let described = run(&format!("describe {name} --json"), "").json().remove(0);
        let builds = |key: &str| {
            let own = |it: &serde_json::Value| it["builds"].as_str().unwrap().parse().unwrap();
            described[key].as_array().unwrap().iter().map(own).fold(Builds::NONE, Builds::union)
        };
        assert_eq!(
            [builds("layouts"), builds("commands")],
            [Message::CATALOG.named(name).unwrap().builds(); 2],
            "{name}"
        );
    }
}
