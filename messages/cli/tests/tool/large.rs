//! Files that are large enough to be shared among threads.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use super::{command, leave, run};

const COUNT: u32 = 30_000;

/// Whether the line of this unit is spoiled.
fn is_bad(unit: u32) -> bool {
    unit.is_multiple_of(1999)
}

/// A line for each unit from 1 on, and `bad` in the place of some.
fn lines(good: impl Fn(u32) -> String, bad: [&str; 2]) -> String {
    let line = |unit| if is_bad(unit) { bad[unit as usize % 2].into() } else { good(unit) };
    (1..=COUNT).map(line).collect::<Vec<_>>().join("\n")
}

fn hex(unit: u32) -> String {
    const_hex::encode(leave(unit))
}

#[test]
fn output_and_errors_keep_the_order_of_the_file() {
    let json = |unit| format!(r#"{{"message":"LeaveSight","unit":{unit}}}"#);
    let (packets, objects) = (lines(hex, ["zz", "51"]), lines(json, ["{", r#"{"message":7}"#]));
    let (bad, good): (Vec<_>, Vec<_>) = (1..=COUNT).partition(|unit| is_bad(*unit));
    let cases: [(_, _, &dyn Fn(u32) -> String); 2] =
        [("decode --json -b 4.20", packets, &json), ("encode -b 4.20", objects, &hex)];
    for (args, input, expected) in cases {
        let closing = format!("{} messages: 0 unknown, 0 with trailing bytes; 15 bad", good.len());
        let done = run(args, input).ended(1, &closing);
        assert!(done.stdout.lines().eq(good.iter().map(|unit| expected(*unit))), "{args}");
        let places = done.stderr.lines().filter_map(|line| line.strip_prefix("error: line "));
        let numbers = places.map(|rest| rest.split(':').next().unwrap().parse::<u32>().unwrap());
        assert_eq!(numbers.collect::<Vec<_>>(), bad, "{args}");
    }
}

#[test]
fn the_work_stops_when_nobody_reads_the_output() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    (1..=COUNT).for_each(|unit| writeln!(file, "{}", hex(unit)).unwrap());
    writeln!(file, "zz").unwrap();
    let mut tool = command("explain -b 4.20");
    tool.arg(file.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = tool.spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "line 1: LeaveSight");
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), &*ended.stderr), (Some(0), &b""[..]));
}
