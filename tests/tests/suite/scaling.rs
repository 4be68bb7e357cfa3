//! Work grows in line with the input.
//!
//! Each test in [`SCALED`] checks its outcome on an input of [`size`]. The test here runs it again
//! under valgrind at two sizes and compares the instructions, which no load on the machine changes.

use std::{env, process::Command};

use rift_capture::{Format, Options};

/// Each test, with a size that is large enough for its work to outweigh the start of the program.
const SCALED: [(&str, u16); 4] = [
    ("client::piles::each_of_a_pile_of_units_ends_at_its_own_time", 1000),
    ("client::piles::each_of_a_pile_of_regions_is_found_by_its_id_or_its_time", 1000),
    ("client::piles::a_turrets_pile_of_ids_does_not_burden_other_removals", 1000),
    ("scaling::nested_rubbish_in_a_replay_is_passed_over", 200),
];

/// How many things a scaled test piles up.
pub fn size() -> u16 {
    env::var("RIFT_SIZE").map_or(1000, |size| size.parse().unwrap())
}

fn instructions(test: &str, size: u16) -> u64 {
    let output = Command::new("valgrind")
        .args(["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"])
        .arg(env::current_exe().unwrap())
        .args(["--exact", test])
        .env("RIFT_SIZE", size.to_string())
        .output()
        .expect("valgrind is installed");
    let report = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(report.contains(" 1 passed;"), "{report}");
    let count = report.lines().find_map(|line| line.split_once("refs:")).expect(&report).1;
    count.trim().replace(',', "").parse().unwrap()
}

#[test]
#[ignore = "needs valgrind"]
fn four_times_the_input_takes_about_four_times_the_instructions() {
    for (test, size) in SCALED {
        let [small, large] = [size, 4 * size].map(|size| instructions(test, size));
        assert!((3 * small..5 * small).contains(&large), "{test}: {small}, and then {large}");
    }
}

#[test]
fn nested_rubbish_in_a_replay_is_passed_over() {
    for piece in [r#"{"a":"#, r#"{"a":["#, r#"{"Time":"#, r#"{"a":"{"#, "{x"] {
        let text = piece.repeat(size().into()) + "!\n" + r#"{"hex": "5107000000", "channel": 3}"#;
        let mut capture = Options::new().format(Format::Rlp).read(text.as_bytes()).unwrap();
        let mut packets = Vec::new();
        while let Some(payload) = capture.next_payload() {
            packets.extend(payload.map(|payload| payload.bytes.to_vec()));
        }
        assert_eq!(packets, [[0x51, 7, 0, 0, 0]], "{piece}");
    }
}
