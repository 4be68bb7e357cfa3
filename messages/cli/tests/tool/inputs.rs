//! Opening files. What the readers make of each format is tested with them.

use rift_messages::Sender;
use rift_tests::{
    files::{KEY, LINKS, Match, pcap, pcapng, rlp_record},
    rofl::{Replay, blocks, gzip},
};

use super::{BUILD, MATCH, command, leave, match_packets, run};

/// The example match in each format, with that format's name and the options that it needs.
fn formats() -> [(&'static str, Vec<u8>, String); 5] {
    let mut traffic = Match::new(BUILD, 50_000);
    match_packets().for_each(|packet| traffic.reliable(Sender::Server, 3, &packet, 900));
    let records: Vec<_> = match_packets().map(|packet| rlp_record(0.0, 3, &packet)).collect();
    let chunk = blocks(match_packets().map(|packet| (0.0, 3, packet)));
    [
        ("hex", MATCH.into(), String::new()),
        ("rlp", format!("[{}]", records.join(",")).into(), String::new()),
        ("pcap", pcap(LINKS[0], &traffic.frames), format!("--key={KEY}")),
        ("pcapng", pcapng(LINKS[0], &traffic.frames), format!("--key={KEY}")),
        ("rofl", Replay::new("4.20.0.315").chunk(1, &chunk).to_bytes(), String::new()),
    ]
}

#[test]
fn every_format_opens_from_standard_input_without_its_name_or_build() {
    let expected = run("decode --json -b 4.20", MATCH).column("message");
    for (format, file, key) in formats() {
        let note = if format == "rofl" { "" } else { "note: reading it as 4.20.0.315" };
        for file in [gzip(&file), file] {
            let decoded = run(&format!("decode --json {key}"), &file).ended(0, note);
            assert_eq!(decoded.column("message"), expected, "{format}");
            let told = run(&format!("decode --json -b 4.20 --format {format} {key}"), &file);
            assert_eq!(told.ended(0, "").stdout, decoded.stdout, "{format}");
        }
    }
}

#[test]
fn every_command_reads_every_format() {
    for args in ["check --client 0 --map 1", "stats", "convert --to 4.20", "explain", "detect"] {
        let lines = run(args, MATCH).ended(0, "").stdout.lines().count();
        assert!(lines > 1, "{args}");
        for (format, file, key) in formats() {
            let read = run(&format!("{args} {key}"), file).ended(0, "").stdout;
            let has_remark = (args, format) == ("detect", "rofl");
            assert_eq!(read.lines().count(), lines + usize::from(has_remark), "{args} on {format}");
        }
    }
}

#[test]
fn a_misleading_extension_does_no_harm() {
    let folder = tempfile::tempdir().unwrap();
    for (format, file, key) in formats() {
        let path = folder.path().join("match.json");
        std::fs::write(&path, file).unwrap();
        let output = command(&format!("decode {key}")).arg(path).output().unwrap();
        assert!(String::from_utf8(output.stdout).unwrap().contains("CreateChampion"), "{format}");
    }
}

#[test]
fn a_build_in_doubt_is_asked_for() {
    assert_eq!(run("decode", "5101000000").ended(2, "give it with --build").stdout, "");
    run("convert --to 4.20", "5101000000").ended(2, "give it with --from");
    for command in ["decode", "stats"] {
        run(command, "5101000000\nzz").ended(2, "line 2: 'z'").ended(2, "give it with --build");
    }
    run("decode", "zz").ended(1, "line 1: 'z' at column 1 is not hex");
}

#[test]
fn builds_that_read_a_file_differently_are_named() {
    let champion = const_hex::encode(match_packets().next().unwrap());
    let candidates = "1.0.0.144..=1.0.0.146, 4.18.0.271..=4.20.0.315";
    let refused = run("decode", &champion).ended(2, candidates).ended(2, "choose one with --build");
    assert_eq!(refused.stdout, "");
    run("stats", &champion).ended(0, "reading it as 1.0.0.144").ended(0, candidates);
}

#[test]
fn an_option_that_does_not_suit_the_file_is_pointed_out() {
    let [_, _, (_, capture, _), ..] = formats();
    run("decode -b 4.20", &capture).ended(2, "give it with --key");
    run("decode -b 4.20 --format hex", &capture).ended(2, "leave out --format");
    let wrong = run("decode -b 4.20 --key=BBECAwQFBgcICQoLDA0ODw==", &capture);
    assert_eq!(wrong.ended(1, "key").stdout, "");
    run(&format!("decode -b 4.20 --key={KEY}"), MATCH).ended(0, "note: --key is for a capture");
    run("decode -b 4.20 --keyframes", MATCH).ended(0, "note: --keyframes is for a .rofl");
}

#[test]
fn many_packets_that_do_not_fit_cast_doubt_on_the_build() {
    let doubts = |good: usize| {
        let packets = "e001000000\n".repeat(20) + &"5101000000\n".repeat(good);
        run("decode -b 4.20", packets).ended(1, "; 20 bad").stderr.contains("try `detect`")
    };
    assert!(doubts(100) && !doubts(1000));
}

#[test]
fn a_file_or_a_pipe_gets_every_error() {
    let decoded = run("decode -b 4.20", "zz\n".repeat(500)).ended(1, "; 500 bad");
    assert_eq!(decoded.stderr.lines().count(), 501);
}

#[test]
fn an_array_on_one_line_may_be_longer_than_any_line() {
    let object = format!(r#"{{"message": "LeaveSight",{}"unit": 7}}"#, " ".repeat(100_000));
    let array = format!("[{}]", vec![object; 100].join(","));
    assert!(array.len() > rift_capture::MAX_LINE);
    assert_eq!(run("encode -b 4.20", array).ended(0, "").stdout, "5107000000\n".repeat(100));
}

#[test]
fn a_bad_object_in_a_line_of_many_is_named() {
    let good = r#"{"message":"LeaveSight","unit":7}"#;
    let array = format!(r#"[{good}, {{"message":"LeaveSight","a}}\"":1}}, 7, {good}]"#);
    let encoded = run("encode -b 4.20", gzip(array.as_bytes()));
    assert_eq!(encoded.stdout, "5107000000\n".repeat(2));
    encoded.ended(1, "line 1, object 2: ").ended(1, "line 1, object 3: ").ended(1, "; 2 bad");
}

#[test]
fn refused_json_is_quoted_or_its_key_is_named() {
    let objects = [
        ("```json", r#"line 1: column 1: this is not JSON: expected value at "```json""#),
        (r#"{"message": "LeaveSight""#, "the object is never closed"),
        (r#"{"Bytes": "", "Channel": 3}"#, "a replay's record, which `decode`"),
        (r#"{"message": "UNKNOWN"}"#, "did you mean Unknown?"),
    ];
    for (object, cause) in objects {
        run("encode -b 4.20", object).ended(1, cause);
    }
}

#[test]
fn a_replay_is_an_array_or_lines() {
    let records = [3, 9, 1, 4].map(|channel| rlp_record(1500.25, channel, &leave(channel.into())));
    for text in [format!("\u{feff}[\r\n{}\r\n]", records.join(",\r\n")), records.join("\n")] {
        let decoded = run("decode --json -b 4.20 --format rlp", text).ended(0, "1 more skipped");
        assert_eq!(decoded.column("message"), ["LeaveSight", "Unknown", "LeaveSight"]);
        assert_eq!(
            decoded.column("direction"),
            ["server_to_client", "client_to_server", "server_to_client"]
        );
        assert_eq!(
            (decoded.column("channel").concat(), &*decoded.column("time")[0]),
            ("314".into(), "1500.25")
        );

        let encoded = run("encode -b 4.20", decoded.stdout).ended(0, "");
        assert_eq!(encoded.stdout, "5103000000\n# from the client: 5101000000\n5104000000\n");
    }
}

#[test]
fn an_input_without_messages_does_not_pass_the_check() {
    assert_eq!(run("check -b 4.20", "# nothing").ended(1, "no message from the server").stdout, "");
}

#[test]
fn json_that_another_program_has_saved() {
    let indented = "[\n  {\n    \"message\": \"LeaveSight\",\n    \"unit\": 7.0,\n    \"channel\": 3.0\n  },\n  {\"message\": \"Unknown\", \"command\": 1.0, \"subject\": 2.0, \"body\": \"\"}\n]";
    assert_eq!(
        run("encode -b 4.20", indented).ended(0, "2 messages").stdout,
        "5107000000\n0102000000\n"
    );
    run("encode -b 4.20", r#"{"message": "LeaveSight", "unit": 7.5}"#).ended(1, "7.5");
    run("encode -b 4.20", "{\n  \"message\": \"LeaveSight\"").ended(1, "line 1");
    run("encode -b 4.20", "{\n  \"message\": \"LeaveSight\",\n  \"unit\":7\n  8\n}")
        .ended(1, "line 1");
    run("encode -b 4.20", indented.trim_end_matches(']')).ended(1, "never closed");
    run("encode -b 4.20", r#"{"message": "LeaveSight", "time": 1, "time": 2}"#)
        .ended(1, r#"the key "time" comes twice"#);
    let record = r#"{"Time": 0, "Bytes": "UQcAAAA=", "Channel": 3.0}"#;
    assert_eq!(run("decode --json -b 4.20 --format rlp", record).column("unit"), ["7"]);
}

#[test]
fn a_residue_of_a_build_that_lacks_the_message_hides_no_field() {
    let edited = r#"{"message": "MarkerMoved", "marker": 4, "residue": {"build": "1.0.0.136", "trailing": "00"}}"#;
    let message: rift_messages::Message = serde_json::from_str(edited).unwrap();
    assert_eq!(serde_json::to_value(&message).unwrap()["marker"], 4);
}
