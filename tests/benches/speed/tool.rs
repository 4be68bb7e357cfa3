//! The command-line tool, on the 3.8.0.154 capture in each file format.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use rift_messages::Sender;
use rift_tests::{
    capture,
    files::{self, KEY, LINKS, Match},
    sample,
};

use crate::{float, heading, seconds};

const CAPTURE: &str = "match-3.8.0.154.hex";

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn build_tool() {
    seconds(Command::new(env!("CARGO")).args([
        "build",
        "--quiet",
        "--release",
        "--package=riftwire",
    ]));
}

pub fn riftwire(arguments: &str, file: &Path) -> Command {
    let mut tool = Command::new(scratch("../release/riftwire"));
    tool.args(arguments.split(' ')).arg(file).stdout(Stdio::null()).stderr(Stdio::null());
    tool
}

/// The capture, `times` over, as hex, JSON, a replay and a pcap.
fn write_files(times: usize) -> [PathBuf; 4] {
    let paths = ["in.hex", "in.jsonl", "in.rlp.json", "in.pcap"].map(scratch);
    let (build, packets) = capture(CAPTURE);
    let (mut connection, mut records) = (Match::new(build, 50_000), Vec::new());
    for packet in packets.iter().cycle().take(times * packets.len()) {
        connection.reliable(Sender::Server, 3, packet, 1000);
        records.push(files::rlp_record(float(records.len()), 3, packet));
    }
    fs::write(&paths[0], sample(&format!("captured/{CAPTURE}")).repeat(times)).unwrap();
    seconds(
        riftwire("decode -b 3.8.0.154 --json", &paths[0]).stdout(File::create(&paths[1]).unwrap()),
    );
    fs::write(&paths[2], format!("[{}]", records.join(",\n"))).unwrap();
    fs::write(&paths[3], files::pcap(LINKS[0], &connection.frames)).unwrap();
    paths
}

pub fn run() {
    build_tool();
    let with_key = format!("stats -b 3.8.0.154 --key {KEY}");
    let rows = [
        ("decode", "decode -b 3.8.0.154", 0),
        ("decode --json", "decode -b 3.8.0.154 --json", 0),
        ("encode", "encode -b 3.8.0.154", 1),
        ("explain", "explain -b 3.8.0.154", 0),
        ("convert --lossy", "convert --from 3.8.0.154 --to 4.20 --lossy", 0),
        ("detect", "detect", 0),
        ("check", "check -b 3.8.0.154", 0),
        ("stats, of hex", "stats -b 3.8.0.154", 0),
        ("stats, of a replay", "stats -b 3.8.0.154", 2),
        ("stats, of a pcap", &with_key, 3),
    ];
    let [once, tenfold] = [1, 10].map(|times| {
        let paths = write_files(times);
        let best = |(_, arguments, file): (_, &str, usize)| {
            (0..3)
                .map(|_| 1e3 * seconds(&mut riftwire(arguments, &paths[file])))
                .fold(f64::INFINITY, f64::min)
        };
        let times = rows.map(best);
        paths.into_iter().for_each(|path| fs::remove_file(path).unwrap());
        times
    });
    heading(&["Command", "once, ms", "ten times, ms", "ratio"]);
    for (((name, ..), once), tenfold) in rows.into_iter().zip(once).zip(tenfold) {
        println!("| {name} | {once:.0} | {tenfold:.0} | {:.1}x |", tenfold / once);
    }
}

pub fn against_jq() {
    build_tool();
    let (hex, json) = (scratch("large.hex"), scratch("large.jsonl"));
    let text = sample(&format!("captured/{CAPTURE}"));
    fs::write(&hex, text.repeat(200_000_000_usize.div_ceil(text.len()))).unwrap();
    let decode = || riftwire("decode -b 3.8.0.154 --json", &hex);
    seconds(decode().stdout(File::create(&json).unwrap()));

    let jq = seconds(Command::new("jq").args(["-c", "."]).arg(&json).stdout(Stdio::null()));
    heading(&["200 MB of hex", "seconds", "speed against `jq -c .`"]);
    for (name, mut command) in
        [("decode --json", decode()), ("encode", riftwire("encode -b 3.8.0.154", &json))]
    {
        let ours = seconds(&mut command);
        println!("| {name} | {ours:.2} | {:.1}x |", jq / ours);
    }
    [hex, json].into_iter().for_each(|path| fs::remove_file(path).unwrap());
}
