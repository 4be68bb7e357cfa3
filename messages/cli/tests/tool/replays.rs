//! `.rofl` replays.

use rift_tests::rofl::{Replay, blocks};

use super::{leave, match_packets, run};

/// Two chunks, with a keyframe between them.
fn replay() -> Vec<u8> {
    Replay::new("4.20.0.315")
        .chunk(1, &blocks([(1.5, 3, leave(1)), (2.0, 4, leave(2))]))
        .chunk(2, &blocks([(31.0, 3, leave(4))]))
        .keyframe(1, 2, &blocks([(30.0, 3, leave(3))]))
        .to_bytes()
}

#[test]
fn keyframes_are_read_on_request_and_marked() {
    let expected = "  1:1         1.500s server ch3 LeaveSight unit=0x1
  1:2         2.000s server ch4 LeaveSight unit=0x2
keyframe 1:1        30.000s server ch3 LeaveSight unit=0x3
  2:1        31.000s server ch3 LeaveSight unit=0x4
";
    assert_eq!(run("decode --keyframes", replay()).ended(0, "").stdout, expected);
    assert_eq!(run("decode --json", replay()).column("unit"), ["1", "2", "4"]);
    assert_eq!(run("decode --json --keyframes=only", replay()).column("unit"), ["3"]);
    for command in ["decode", "explain"] {
        let marks = run(&format!("{command} --json --keyframes"), replay()).column("keyframe");
        assert_eq!(marks, ["null", "null", "1", "null"]);
    }
    let stats = run("stats --json --keyframes", replay());
    assert_eq!(stats.column("packets"), ["3", "1"]);
    assert_eq!(stats.column("in_keyframe"), ["null", "true"]);
}

#[test]
fn keyframes_stay_marked_in_hex() {
    let expected =
        "5101000000\n5102000000\n# keyframe 1\n5103000000\n# end of keyframe 1\n5104000000\n";
    let decoded = run("decode --json --keyframes", replay()).stdout;
    assert_eq!(run("encode -b 4.20", decoded).ended(0, "").stdout, expected);
    assert_eq!(run("convert --to 4.12 --keyframes", replay()).ended(0, "").stdout, expected);
}

#[test]
fn the_build_is_the_files_own() {
    assert_eq!(run("detect --json", replay()).json()[0]["builds"][0], "4.20.0.315");
    assert!(run("detect", replay()).stdout.starts_with("The replay names its build: 4.20.0.315"));
    run("decode -b 4.20", replay()).ended(0, "3 messages");
    run("decode -b 4.12.0.356", replay()).ended(0, "as 4.12.0.356, though the replay names 4.20");
    let early = Replay::new("3.8.0.154").chunk(1, &blocks([(1.5, 3, leave(1))])).to_bytes();
    assert!(!run("stats -b 3.8", &early).stderr.contains("reading it as"));
    assert!(run("stats -b 3.8.0.226", &early).stderr.contains("reading it as 3.8.0.226"));
    for args in ["decode -b 4.12", "check -b 4.12", "convert --from 4.12 --to 4.20"] {
        let refused = run(args, replay()).ended(2, "of 4.20.0.315, and not of 4.12.0.356");
        assert_eq!(refused.stdout, "");
    }
}

#[test]
fn a_replay_that_cannot_be_read_gets_one_line() {
    let files = [
        (Replay::new("5.1.0.300").to_bytes(), "5.1.0.300"),
        ([&b"RIOT\x02\0"[..], &[0; 400]].concat(), "later format"),
    ];
    for (file, name) in files {
        for command in ["decode", "explain", "check", "stats", "detect", "convert --to 4.20"] {
            let refused = run(command, &file).ended(1, name);
            assert_eq!((refused.stderr.lines().count(), &*refused.stdout), (1, ""), "{command}");
        }
    }
}

#[test]
fn encode_says_that_a_replay_is_not_json() {
    let refused = run("encode -b 4.20", replay()).ended(1, "");
    assert_eq!(refused.stderr, "error: this is a .rofl replay, and not JSON\n");
}

#[test]
fn a_cut_replay_gives_what_came_before() {
    let whole = Replay::new("4.20.0.315").chunk(1, &blocks([(1.0, 3, leave(1))]));
    let cut = whole.chunk(2, &blocks([(31.0, 3, leave(2))])).to_bytes();
    let decoded = run("decode --json", &cut[..cut.len() - 30]).ended(1, "error: chunk 2");
    assert_eq!(decoded.column("unit"), ["1"]);
}

#[test]
fn check_watches_as_a_spectator_and_names_the_chunk() {
    let removal = run("encode -b 4.20", r#"{"message": "RegionRemoved", "region": 5}"#).stdout;
    let file = Replay::new("4.20.0.315")
        .chunk(1, &blocks(match_packets().map(|packet| (0.0, 3, packet))))
        .chunk(2, &blocks([(31.0, 3, rift_tests::hex(removal.trim()))]))
        .to_bytes();
    let report = run("check", &file).ended(0, "").stdout;
    assert!(report.contains("  chunk 2, packet 1: RegionRemoved"), "{report}");
    assert!(report.contains("At the end, a spectator holds"), "{report}");
    let findings = run("check --json", &file).json();
    let found = findings.iter().find(|it| it["rule"] == "unknown-region").unwrap();
    assert_eq!([&found["chunk"], &found["line"]], [2, 1]);
}

#[test]
fn check_lets_time_pass_as_the_file_says() {
    let region = r#"{"message": "RegionAdded", "marker": 5, "lifetime": 10}"#;
    let region = rift_tests::hex(run("encode -b 4.20", region).ended(0, "").stdout.trim());
    for (end, held) in [(5.0, "1 region(s)"), (20.0, "0 region(s)")] {
        let chunk = blocks([(1.0, 3, region.clone()), (end, 3, leave(1))]);
        let report = run("check", Replay::new("4.20.0.315").chunk(1, &chunk).to_bytes()).stdout;
        assert!(report.contains(held), "{report}");
    }
}
