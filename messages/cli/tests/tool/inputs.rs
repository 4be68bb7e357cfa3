use rift_messages::{Build, CreateChampion, LeaveSight, NetId, Packet, Sender, build};
use rift_tests::files::{KEY, LINKS, Match, pcap, pcapng, rlp_record, udp};
use riftwire::input::{MAX_LINE, MAX_PACKET};

use super::{Run, run};

#[test]
fn hex_as_people_paste_it() {
    let utf16: Vec<_> =
        "\u{feff}51 0a 00 00 40\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "510a000040",
        "\u{feff}510A000040\r\n\r\n",
        "# a comment\n\n  51 0a 00 00 40  # another\n",
        "0x51, 0xa, 0x0, 0x00, 0X40,",
        "0x510a000040",
        "\\x51\\x0a\\x00\\x00\\x40",
        "51:0a:00:00:40\r",
        "51\t0a00\u{a0}0040",
    ];
    for text in texts.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
        assert_eq!(
            run("decode --json -b 4.20", text).ended(0, "").column("unit"),
            ["1073741834"],
            "{text:?}"
        );
    }
    run("decode -b 4.20", "5100000000\r5100000000\r\n51 a 00 00 40")
        .ended(1, "line 3: the hex at column 4 has an odd number");
    run("decode -b 4.20", "[{}]").ended(1, "--format rlp");
}

#[test]
fn what_is_past_a_limit_is_refused_and_the_rest_is_read() {
    let (long_line, long_packet) = ("0".repeat(MAX_LINE + 1), "00".repeat(MAX_PACKET + 1));
    let decoded = run("decode --json -b 4.20", format!("{long_line}\n{long_packet}\n5101000000"));
    assert_eq!(
        decoded
            .ended(1, "line 1: it is over the limit")
            .ended(1, "line 2: the packet is over")
            .column("unit"),
        ["1"]
    );

    let records = [
        rlp_record(0.0, 3, &vec![0; MAX_LINE]),
        rlp_record(0.0, 3, &vec![0; MAX_PACKET + 1]),
        rlp_record(0.0, 3, &leave(1, BUILD)),
    ];
    let decoded = run("decode --json -b 4.20 --format rlp", records.join("\n"));
    assert_eq!(
        decoded
            .ended(1, "record 1: the packet is over")
            .ended(1, "record 2: the packet is over")
            .column("unit"),
        ["1"]
    );

    let mut traffic = opened(BUILD);
    traffic.reliable(Sender::Server, 3, &vec![0; MAX_PACKET + 1], 60_000);
    traffic.reliable(Sender::Server, 3, &leave(1, BUILD), 900);
    assert_eq!(
        heard(BUILD, &traffic.frames).ended(1, "over the limit").column("message"),
        ["CreateChampion", "LeaveSight"]
    );
}

const BUILD: Build = build!("4.20");

fn leave(id: u32, build: Build) -> Vec<u8> {
    LeaveSight { unit: NetId(id), ..Default::default() }.encode(build).unwrap()
}

#[test]
fn a_replay_is_an_array_or_lines() {
    let records =
        [3, 9, 1, 4].map(|channel| rlp_record(1500.25, channel, &leave(channel.into(), BUILD)));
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
fn a_damaged_replay_gives_all_its_good_records() {
    let good = rlp_record(0.0, 3, &leave(1, BUILD));
    let decode = |text: String| run("decode --json -b 4.20 --format rlp", text);
    for end in [",", r#", {"Time": 1, "By"#] {
        assert_eq!(
            decode(format!("[{good}{end}"))
                .ended(1, "record 2: the file is cut off here")
                .column("unit"),
            ["1"]
        );
    }
    for bad in [
        r#"{"Bytes": "!", "Channel": 3}"#,
        r#"{"Bytes": "", "Extra": {"Channel": 3}}"#,
        "{oops}",
        "7",
    ] {
        assert_eq!(
            decode(format!("[{bad}, {good}]"))
                .ended(1, "record 1")
                .ended(1, "1 bad")
                .column("unit"),
            ["1"]
        );
    }
}

#[test]
fn a_record_may_name_its_sender_and_give_its_packet_in_hex() {
    let decode = |record: &str| run("decode --json -b 4.20 --format rlp", record);
    let decoded = decode(r#"{"sender": "client", "channel": 2, "hex": "fd07000000"}"#).ended(0, "");
    assert_eq!(decoded.column("direction"), ["client_to_server"]);
    assert_eq!(decoded.column("subject"), ["7"]);
    decode(r#"{"channel": 3, "hex": "fd0"}"#).ended(1, "record 1: hex is not valid");
    decode(r#"{"channel": 3, "hex": "", "bytes": ""}"#).ended(1, "both Bytes and hex");
    decode(r#"{"channel": 3}"#).ended(1, "missing field `Bytes`");
    decode(r#"{"message":"LeaveSight","channel":3}"#).ended(1, "which `encode` reads");
}

#[test]
fn refused_json_is_quoted_or_its_key_is_named() {
    let records = [
        (
            "// exported today",
            r#"record 1: this is not JSON: expected value at "// exported today""#,
        ),
        ("{\n\"Time\": NaN,\n\"Channel\": 3}", r#"expected value at "NaN,""#),
        (
            r#"{"Time": "1.5", "Bytes": "", "Channel": 3}"#,
            r#"record 1: Time: invalid type: string "1.5""#,
        ),
    ];
    for (record, cause) in records {
        run("decode -b 4.20 --format rlp", record).ended(1, cause);
    }
    let objects = [
        ("```json", r#"line 1: column 1: this is not JSON: expected value at "```json""#),
        (r#"{"message": "LeaveSight"} {}"#, "each object must start on a line of its own"),
        (r#"{"message": "UNKNOWN"}"#, "did you mean Unknown?"),
    ];
    for (object, cause) in objects {
        run("encode -b 4.20", object).ended(1, cause);
    }
}

#[test]
fn the_extension_gives_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let frames = opened(BUILD).frames;
    let files = [
        ("a.RLP.JSON", rlp_record(0.0, 3, &champion(BUILD)).into_bytes(), String::new()),
        ("a.pcapng", pcapng(LINKS[0], &frames), format!("--key={KEY}")),
        ("a.txt", const_hex::encode(champion(BUILD)).into_bytes(), String::new()),
    ];
    for (name, bytes, key) in files {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        let output = super::command(&format!("decode -b 4.20 {key}")).arg(path).output().unwrap();
        assert!(String::from_utf8(output.stdout).unwrap().contains("CreateChampion"), "{name}");
    }
}

fn champion(build: Build) -> Vec<u8> {
    CreateChampion { asset: "Annie".parse().unwrap(), ..Default::default() }.encode(build).unwrap()
}

/// A handshake in frames 0 and 1, and a champion in fragments in frames 2 to 4.
fn opened(build: Build) -> Match {
    let mut traffic = Match::new(build, 50_000);
    traffic.reliable(Sender::Server, 3, &champion(build), 80);
    traffic
}

fn heard(build: Build, frames: &[Vec<u8>]) -> Run {
    run(&format!("decode --json -b {build} --format pcap --key={KEY}"), pcap(LINKS[0], frames))
}

#[test]
fn captures_on_every_header_link_and_container() {
    for build in [build!("1.0.0.126"), build!("3.03"), BUILD] {
        let mut traffic = opened(build);
        traffic.frames.push(udp([53, 5353], b"some other traffic"));
        traffic.reliable(Sender::Client, 1, &leave(1, build), 900);
        traffic.reliable(Sender::Server, 6, &leave(2, build), 900);
        traffic.unreliable(Sender::Server, 4, &leave(3, build));
        for file in LINKS
            .into_iter()
            .flat_map(|link| [pcap(link, &traffic.frames), pcapng(link, &traffic.frames)])
        {
            let decoded =
                run(&format!("decode --json -b {build} --format pcap --key={KEY}"), &file)
                    .ended(0, "1 more from the client");
            assert_eq!(
                decoded.column("message"),
                ["CreateChampion", "Unknown", "Unknown", "LeaveSight"]
            );
            assert_eq!(decoded.column("channel"), ["3", "1", "6", "4"]);
            assert_eq!(decoded.column("time"), ["40.0", "60.0", "70.0", "80.0"]);
            assert_eq!(decoded.column("direction")[1], "client_to_server");
        }
        let detected = run(
            &format!("detect --json --format pcap --key={KEY}"),
            pcap(LINKS[0], &traffic.frames),
        );
        assert!(
            detected.json()[0]["builds"].as_array().unwrap().contains(&build.to_string().into())
        );
    }
}

#[test]
fn retransmissions_come_once_and_in_order() {
    let mut traffic = opened(BUILD);
    (1..=3).for_each(|id| traffic.reliable(Sender::Server, 3, &leave(id, BUILD), 900));
    traffic.unreliable(Sender::Server, 4, &leave(4, BUILD));
    let frames =
        [0, 0, 1, 4, 2, 2, 6, 3, 7, 5, 5, 3, 8, 8, 6].map(|frame| traffic.frames[frame].clone());
    assert_eq!(heard(BUILD, &frames).ended(0, "").column("unit"), ["null", "1", "2", "3", "4"]);
}

#[test]
fn sequence_numbers_wrap_around() {
    let mut traffic = opened(BUILD);
    (0..70_000).for_each(|id| traffic.reliable(Sender::Server, 3, &leave(id, BUILD), 900));
    run(&format!("stats -b 4.20 --format pcap --key={KEY}"), pcap(LINKS[4], &traffic.frames))
        .ended(0, "70001 messages");
}

#[test]
fn a_capture_may_lack_its_start_or_some_frames() {
    let mut traffic = opened(BUILD);
    (1..=2).for_each(|id| traffic.reliable(Sender::Server, 3, &leave(id, BUILD), 900));
    let without = |lost: &[usize]| {
        let kept = traffic.frames.iter().enumerate().filter(|(number, _)| !lost.contains(number));
        heard(BUILD, &kept.map(|(_, frame)| frame.clone()).collect::<Vec<_>>())
    };
    assert_eq!(without(&[0, 1]).ended(0, "").column("unit"), ["null", "1", "2"]);
    assert_eq!(without(&[5]).ended(0, "are not in the capture").column("unit"), ["null", "2"]);
    assert_eq!(without(&[3]).ended(1, "lacks some of its fragments").column("unit"), ["1", "2"]);
}

#[test]
fn each_connection_of_a_capture_is_marked() {
    let mut second = Match::new(BUILD, 50_001);
    second.reliable(Sender::Server, 3, &champion(BUILD), 900);
    let frames = [opened(BUILD).frames, second.frames].concat();
    assert_eq!(heard(BUILD, &frames).ended(0, "").column("connection"), ["null", "2"]);
}

#[test]
fn a_capture_that_gives_nothing_says_why() {
    let file = pcap(LINKS[0], &opened(BUILD).frames);
    assert_eq!(
        run("decode -b 4.20 --format pcap --key=BBECAwQFBgcICQoLDA0ODw==", &file)
            .ended(1, "the key is wrong")
            .stdout,
        ""
    );
    run("decode -b 4.20 --format pcap --key=000102030405060708090a0b0c0d0e0f", &file)
        .ended(0, "1 message:");
    run("decode -b 4.20 --format pcap", &file).ended(2, "--key");
    run(&format!("decode -b 4.12 --format pcap --key={KEY}"), &file)
        .ended(1, "no ENet payloads with this build's header");
    run(&format!("decode -b 4.20 --format pcap --key={KEY}"), "5100000000").ended(1, "not a pcap");
    run(
        &format!("decode -b 4.20 --format pcap --key={KEY}"),
        pcap((105, &[]), &opened(BUILD).frames),
    )
    .ended(1, "link type 105");
}

#[test]
fn a_capture_cut_off_gives_what_came_before() {
    let mut traffic = opened(BUILD);
    traffic.reliable(Sender::Server, 3, &leave(1, BUILD), 900);
    for file in [pcap(LINKS[0], &traffic.frames), pcapng(LINKS[0], &traffic.frames)] {
        let cut = &file[..file.len() - 9];
        let decoded = run(&format!("decode --json -b 4.20 --format pcap --key={KEY}"), cut);
        let said = format!("frame 6: the file is cut off here, after {} bytes", cut.len());
        assert_eq!(decoded.ended(1, &said).column("message"), ["CreateChampion"]);
    }
}

#[test]
fn hex_that_could_be_misread_is_refused() {
    for dump in [
        "0000   e0 19 00 00 40 01",
        "00000000: e019 0000 4001",
        "000000 51 07 00 00 00",
        "00000010  e0 19 00 00 40 01",
    ] {
        assert_eq!(run("decode -b 4.20", dump).ended(1, "starts with an offset").stdout, "");
    }
    assert_eq!(
        run("decode -b 4.20", "0xe0 0x40000019 0x01").ended(1, "column 6 has a number").stdout,
        ""
    );
    assert_eq!(run("decode --json -b 4.20", "0x5107000000").column("unit"), ["7"]);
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

#[test]
fn giving_up_on_a_gap_spares_a_payload_that_is_still_arriving() {
    // The wait for a lost packet ends after 500 frames, in the middle of the second champion.
    let mut traffic = opened(BUILD);
    (0..480).for_each(|unit| traffic.reliable(Sender::Server, 3, &leave(unit, BUILD), 900));
    traffic.reliable(Sender::Server, 3, &champion(BUILD), 4);
    traffic.frames.remove(5);
    let names = heard(BUILD, &traffic.frames).ended(0, "481 messages").column("message");
    assert_eq!(names.last().unwrap(), "CreateChampion");
}
