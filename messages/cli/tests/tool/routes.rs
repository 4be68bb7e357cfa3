//! Senders and channels.

use rift_tests::{files::rlp_record, json};

use super::run;

/// A chat line of 1.0.0.136, which has no header: client 2 says "gg" to all.
const CHAT: &str = "020000000000000002000000676700\n";

#[test]
fn the_options_decide_what_a_hex_line_means() {
    let read = |options: &str| {
        let line = run(&format!("decode --json -b 4.20 {options}"), "5107000000")
            .ended(0, "")
            .json()
            .remove(0);
        ["message", "sender", "family", "body"]
            .map(|key| line[key].as_str().unwrap_or("-").to_owned())
            .join(" ")
    };
    assert_eq!(read(""), "LeaveSight - - -");
    assert_eq!(read("--channel 4"), "LeaveSight - - -");
    assert_eq!(read("--sender Client"), "Unknown client - ");
    assert_eq!(read("--channel 0"), "Unknown - registration 07000000");
    assert_eq!(read("--sender client --channel 7"), "Unknown client session 07000000");
    assert_eq!(read("--channel 6"), "Unknown - quick_chat 5107000000");
}

#[test]
fn every_route_comes_back_as_plain_hex() {
    for (sender, channel) in (0..8).flat_map(|channel| [("server", channel), ("client", channel)]) {
        let options = format!("--sender {sender} --channel {channel}");
        let decoded =
            run(&format!("decode --json -b 4.20 {options}"), "f407000000").ended(0, "1 message:");
        assert_eq!(
            run(&format!("encode -b 4.20 {options}"), decoded.stdout).stdout,
            "f407000000\n"
        );
        let converted = run(&format!("convert --from 4.20 --to 4.20 {options}"), "f407000000");
        assert_eq!(converted.stdout, "f407000000\n");
    }
}

#[test]
fn a_message_that_both_ends_send_follows_its_direction_or_the_options() {
    for sender in ["server", "client"] {
        let options = format!("-b 1.0.0.136 --sender {sender} --channel 5");
        let decoded = run(&format!("decode --json {options}"), CHAT).ended(0, "0 unknown");
        assert_eq!(decoded.column("text"), ["gg"]);
        assert_eq!(run(&format!("encode {options}"), decoded.stdout).stdout, CHAT);
        assert_eq!(run(&format!("explain --json {options}"), CHAT).column("message"), ["Chat"]);
        assert_eq!(run(&format!("stats --json {options}"), CHAT).column("family"), ["chat"]);
    }
    let said = r#"{"message": "Chat", "text": "gg", "direction": "client_to_server"}"#;
    let encoded =
        run("encode -b 1.0.0.136 --channel 5", said).ended(0, "1 packet(s) are in comments");
    assert!(encoded.stdout.starts_with("# from the client on channel 5: "), "{}", encoded.stdout);
}

#[test]
fn a_packet_of_another_route_becomes_a_comment() {
    let replay =
        [4, 1, 0, 7].map(|channel| rlp_record(0.0, channel, &[0xf4, channel, 0, 0, 0])).join("\n");
    let decoded = run("decode --json -b 4.20 --format rlp", &replay)
        .ended(0, "1 more from the client")
        .stdout;
    let routes = [
        ("", "the server: ", "f404000000"),
        ("--sender client", "the client: ", "f401000000"),
        ("--channel 0", "the server on channel 0: ", "f400000000"),
        ("--channel 7", "the server on channel 7: ", "f407000000"),
    ];
    for (options, ..) in routes {
        let expected = routes.map(|(own, from, hex)| {
            if own == options { format!("{hex}\n") } else { format!("# from {from}{hex}\n") }
        });
        assert_eq!(run(&format!("encode -b 4.20 {options}"), &decoded).stdout, expected.concat());
        let converted =
            run(&format!("convert --from 4.20 --to 4.20 --format rlp {options}"), &replay);
        assert_eq!(converted.ended(0, "3 packet(s) are in comments").stdout, expected.concat());
    }
}

#[test]
fn a_packet_without_bytes_is_not_lost_as_a_blank_line() {
    let empty = r#"{"message": "Unknown", "command": 0, "family": "quick_chat"}"#;
    assert_eq!(
        run("encode -b 4.20 --channel 6", empty).stdout,
        "# from the server on channel 6: \n"
    );
}

#[test]
fn convert_leaves_what_goes_into_a_comment_as_it_was() {
    let converted =
        run("convert --from 4.20 --to 4.12 --format rlp", rlp_record(0.0, 1, &[0xf4, 0, 0, 0, 0]));
    assert_eq!(
        converted.ended(0, "1 more from the client").stdout,
        "# from the client: f400000000\n"
    );
}

#[test]
fn the_roster_follows_its_channel_to_another_build() {
    let old =
        run("encode -b 1.0.0.136 --channel 6", r#"{"message": "Roster"}"#).ended(0, "").stdout;
    let new =
        run("convert --from 1.0.0.136 --to 4.20 --channel 6", old).ended(0, "go on channel 7");
    assert_eq!(run("decode --json -b 4.20 --channel 7", &new.stdout).column("message"), ["Roster"]);

    let stored = r#"{"message": "Roster", "channel": 6}"#;
    assert_eq!(run("encode -b 4.20 --channel 7", stored).stdout, new.stdout);
}

#[test]
fn a_route_that_cannot_be_is_refused() {
    for command in
        ["decode -b 3.12", "encode -b 3.12", "convert --from 3.12 --to 4.20", "describe -b 3.12"]
    {
        run(&format!("{command} --channel 7"), "").ended(2, "has no channel 7; it has 0 to 6");
    }
    run("decode -b 4.20 --sender both", "").ended(2, "server, client");
    run("encode -b 4.20", r#"{"message": "LeaveSight", "direction": "client_to_server"}"#)
        .ended(1, "line 1: LeaveSight is the server's, and its direction says otherwise");
    run("encode -b 4.20", r#"{"message": "Unknown", "command": 0, "family": "chat"}"#)
        .ended(1, "has no channel for the chat family");
}

#[test]
fn options_that_can_have_no_effect_are_pointed_out() {
    let replay = rlp_record(0.0, 3, &[81, 7, 0, 0, 0]);
    let decoded = run("decode --json -b 4.20 --format rlp --sender client", &replay);
    assert_eq!(decoded.ended(0, "are for hex lines").column("message"), ["LeaveSight"]);
    run("check -b 4.20 --format rlp --sender client", &replay).ended(0, "are for hex lines");
    run("check -b 4.20 --channel 7", "5107000000").ended(1, "no message from the server");
}

#[test]
fn describe_and_diff_know_the_routes() {
    let chat = run("describe Chat -b 1.0.0.136", "").stdout;
    assert!(chat.starts_with("Chat: from the server or client, on the chat channel"), "{chat}");
    assert!(chat.contains("\n  none "), "{chat}");
    let routes = run("describe Chat --json", "").json().remove(0)["routes"].take();
    assert_eq!([&routes[0]["family"], &routes[1]["family"]], ["chat", "session"]);

    let listed = run("describe -b 4.20 --sender client --channel 0 --json", "").json().remove(0);
    assert_eq!(listed["messages"].as_array().unwrap().len(), 1);
    assert_eq!(listed["messages"][0]["message"], "Register");

    let moved = run("diff 3.12 3.13 --channel 7 --json", "").json().remove(0)["messages"].take();
    let moved = moved.as_array().unwrap();
    assert!(
        moved
            .iter()
            .all(|it| it["changes"][0] == json(r#"{"change": "rerouted", "from": 6, "to": 7}"#))
    );
    assert!(moved.iter().any(|it| it["message"] == "Roster"));
}
