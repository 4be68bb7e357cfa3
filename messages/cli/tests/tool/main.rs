//! The command, run as users run it.

mod commands;
mod connections;
mod detect;
mod inputs;
mod large;
mod matches;
mod page;
mod replays;
mod routes;
mod samples;
#[cfg(unix)]
mod terminal;

use rift_messages::{Build, LeaveSight, NetId, Packet, build};
use serde_json::Value;

const BUILD: Build = build!("4.20");
const MATCH: &str = include_str!("../../../examples/short_match-4.20.hex");

/// A short packet of [`BUILD`].
fn leave(unit: u32) -> Vec<u8> {
    LeaveSight { unit: NetId(unit), ..Default::default() }.encode(BUILD).unwrap()
}

/// The packets of [`MATCH`].
fn match_packets() -> impl Iterator<Item = Vec<u8>> {
    MATCH.lines().filter(|line| !line.starts_with('#')).map(rift_tests::hex)
}

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(rift_tests::json).collect()
    }

    /// The value under `key` in each line of JSON.
    fn column(&self, key: &str) -> Vec<String> {
        let spell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        self.json().iter().map(|line| spell(&line[key])).collect()
    }

    #[track_caller]
    fn ended(self, status: i32, said: &str) -> Self {
        assert_eq!(self.status, status, "{}", self.stderr);
        assert!(self.stderr.contains(said), "{}", self.stderr);
        self
    }
}

/// Runs the command with the words of `args`, and `input` on standard input.
fn run(args: &str, input: impl AsRef<[u8]>) -> Run {
    let mut file = tempfile::tempfile().unwrap();
    std::io::Write::write_all(&mut file, input.as_ref()).unwrap();
    std::io::Seek::rewind(&mut file).unwrap();
    let output = command(args).stdin(file).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

fn command(args: &str) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_riftwire"));
    command.args(args.split_whitespace()).env_remove("CLICOLOR_FORCE");
    command
}
