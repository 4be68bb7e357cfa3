//! Captures of more than one client.

use rift_messages::Sender;
use rift_tests::files::{KEY, LINKS, Match, pcap};

use super::{BUILD, Run, leave, match_packets, run};

/// Runs a command on two clients that each get the example match, and then a packet of their own.
fn on_two_clients(args: &str) -> Run {
    let frames = [1, 2].map(|client| {
        let mut traffic = Match::new(BUILD, 50_000 + client);
        let packets = match_packets().chain([leave(client.into())]);
        packets.for_each(|packet| traffic.reliable(Sender::Server, 3, &packet, 900));
        traffic.frames
    });
    run(&format!("{args} --key={KEY}"), pcap(LINKS[0], &frames.concat()))
}

fn plain(hex: &str) -> Vec<Vec<u8>> {
    hex.lines().filter(|line| !line.starts_with('#')).map(rift_tests::hex).collect()
}

fn stream_of(client: u32) -> Vec<Vec<u8>> {
    match_packets().chain([leave(client)]).collect()
}

#[test]
fn hex_lines_are_of_one_connection_and_the_others_are_comments() {
    let decoded = on_two_clients("decode --json").ended(0, "--connection picks 1 or 2").stdout;
    for written in [run("encode -b 4.20", decoded), on_two_clients("convert --to 4.20")] {
        let hex = written.ended(0, "the plain lines are connection 1").stdout;
        assert_eq!(plain(&hex), stream_of(1));
        assert_eq!(hex.lines().count(), 2 * stream_of(1).len());
        assert_eq!(hex.lines().last(), Some("# connection 2, from the server: 5102000000"));
    }
}

#[test]
fn any_connection_can_be_written() {
    let all = on_two_clients("decode --json").stdout;
    let second = on_two_clients("decode --json --connection 2").stdout;
    for written in [
        run("encode -b 4.20 --connection 2", all),
        run("encode -b 4.20", second),
        on_two_clients("convert --to 4.20 --connection 2"),
    ] {
        let hex = written.ended(0, "").stdout;
        assert_eq!((plain(&hex), hex.contains('#')), (stream_of(2), false));
    }
}

#[test]
fn every_command_can_pick_a_connection() {
    let count = stream_of(1).len();
    let closing = format!("{count} packet(s) skipped that are for --connection 1");
    for command in ["decode", "explain", "stats", "check"] {
        let picked = on_two_clients(&format!("{command} --connection 2"));
        picked.ended(0, &format!("{count} messages")).ended(0, &closing);
    }
    on_two_clients("check").ended(0, "skipped that are for --connection 2");
    for command in ["decode", "explain", "stats", "check", "detect", "convert --to 4.20"] {
        on_two_clients(&format!("{command} --connection 3")).ended(1, "--connection can be 1 or 2");
    }
}

#[test]
fn keys_can_be_repeated() {
    let decoded = on_two_clients("decode --json --key=BBECAwQFBgcICQoLDA0ODw==");
    assert_eq!(decoded.ended(0, "").stdout, on_two_clients("decode --json").stdout);
}

#[test]
fn of_many_connections_the_first_ten_and_the_last_are_named() {
    let frames = (1..=13).flat_map(|client| {
        let mut traffic = Match::new(BUILD, 50_000 + client);
        match_packets().for_each(|packet| traffic.reliable(Sender::Server, 3, &packet, 900));
        traffic.frames
    });
    let file = pcap(LINKS[0], &frames.collect::<Vec<_>>());
    run(&format!("stats -b 4.20 --connection 20 --key={KEY}"), file).ended(1, " 9, 10, … or 13");
}
