//! The tool's commands with a user's set.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use rift_messages::{EnterSight, Message, Packet, build};
use serde_json::Value;

/// A `Tinted` of 3.15, and a `LeaveSight`.
const PACKETS: &str = "fb0100000001476f6c640000000000ff80000100070300\n5002000000\n";

/// Standard output and standard error of a command that must succeed.
#[track_caller]
fn run(args: &str, input: &str) -> (String, String) {
    let mut tool = Command::new(env!("CARGO_BIN_EXE_own-tool"));
    tool.args(args.split(' ')).env_remove("CLICOLOR_FORCE");
    let piped = tool.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success(), "{stderr}");
    (stdout, stderr)
}

#[track_caller]
fn column(args: &str, input: &str, key: &str) -> Vec<Value> {
    let (stdout, _) = run(&format!("{args} --json"), input);
    stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[key].take()).collect()
}

#[test]
fn the_readers_name_both_our_messages_and_theirs() {
    assert_eq!(column("decode -b 3.15", PACKETS, "message"), ["Tinted", "LeaveSight"]);
    assert_eq!(column("decode -b 3.15 -m tinted", PACKETS, "message"), ["Tinted"]);
    assert_eq!(column("stats -b 3.15", PACKETS, "message"), ["LeaveSight", "Tinted"]);
    assert!(run("explain -b 3.15", PACKETS).0.contains("coats[0].brush = 3"));
}

#[test]
fn the_writers_know_our_layouts() {
    let (json, _) = run("decode --json -b 3.15", PACKETS);
    assert_eq!(run("encode -b 3.15", &json).0, PACKETS);
    let (converted, _) = run("convert --from 3.15 --to 4.20", PACKETS);
    assert!(converted.starts_with("fe01000000a00f01476f6c64"), "{converted}");
}

#[test]
fn the_schema_has_our_messages() {
    assert!(run("describe click", "").0.starts_with("Click: from the client"));
    assert!(run("describe -b 4.20", "").0.contains("  Tinted "));
    assert!(run("diff 3.15 4.1", "").0.contains("\nTinted\n"));
}

#[test]
fn our_layouts_count_towards_the_build() {
    let ranking = column("detect", PACKETS, "ranking").remove(0);
    assert!(ranking[0]["messages"].as_array().unwrap().contains(&"Tinted".into()), "{ranking}");
}

#[test]
fn one_of_ours_is_found_inside_one_of_theirs() {
    let (build, tinted) = (build!("3.15"), const_hex::decode(PACKETS.lines().next().unwrap()));
    let messages = vec![Message::decode(&tinted.unwrap(), build).unwrap()];
    let carrier =
        const_hex::encode(EnterSight { messages, ..Default::default() }.encode(build).unwrap());
    assert_eq!(column("stats -b 3.15", &carrier, "message"), ["EnterSight", "Tinted"]);
    assert_eq!(column("decode -b 3.15 -m Tinted", &carrier, "message"), ["EnterSight"]);
}

#[test]
fn check_keeps_to_the_messages_that_its_model_knows() {
    assert!(run("check -b 3.15", PACKETS).1.contains("2 messages: 1 unknown"));
}
