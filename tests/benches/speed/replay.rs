//! `riftwire match` on the sample replay, against OpenSSL and zlib only unpacking it.

use std::{fs, path::Path, process::Command};

use rift_tests::sample_path;

use crate::{
    heading, seconds,
    tool::{build_tool, riftwire, scratch},
};

const ROUNDS: usize = 10;

pub fn run() {
    build_tool();
    let (replay, page) = (&sample_path("captured/match-3.8.0.154.rofl"), scratch("match.html"));
    let mut commands =
        ["match", "match --json", "match --csv", "match"].map(|it| riftwire(it, replay));
    commands[3].arg("--html").arg(&page);

    let mut best = [f64::INFINITY; 6];
    for _ in 0..ROUNDS {
        let times = unpack(replay).into_iter().chain(commands.iter_mut().map(seconds));
        best.iter_mut().zip(times).for_each(|(best, time)| *best = best.min(time));
    }
    fs::remove_file(page).unwrap();

    let rows = [
        "OpenSSL and zlib decipher and inflate it",
        "The same, without its keyframes",
        "`riftwire match`, the whole process",
        "With `--json`",
        "With `--csv`",
        "With `--html`",
    ];
    heading(&["A replay of twenty minutes", "ms", "time against the first"]);
    for (name, time) in rows.into_iter().zip(best) {
        println!("| {name} | {:.1} | {:.2}x |", 1e3 * time, time / best[0]);
    }
}

/// The seconds that `unpack.py` reports.
fn unpack(replay: &Path) -> [f64; 2] {
    let python =
        Command::new("python3").args(["-c", include_str!("unpack.py")]).arg(replay).output();
    let python = python.expect("this section needs python3, with the package `cryptography`");
    assert!(python.status.success(), "{}", String::from_utf8_lossy(&python.stderr));
    let lines = str::from_utf8(&python.stdout).unwrap().lines();
    lines.map(|line| line.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap()
}
