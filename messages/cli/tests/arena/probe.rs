//! The `probe` command, over loopback.

use std::{
    net::UdpSocket,
    process::{Command, Output},
    thread::{self, JoinHandle},
    time::Duration,
};

use rift_messages::{
    Build, ClientId, CreateChampion, Message, NetId, Side, Winner, build,
    live::{Departure, Host, HostEvent, Udp},
};

use crate::{
    game::Arena,
    stage::{KEY, cipher},
};

const BUILD: Build = build!("4.18");

#[derive(Debug)]
struct Run {
    status: i32,
    /// Standard output, and then standard error.
    text: String,
}

impl Run {
    #[track_caller]
    fn ended(&self, status: i32, phrases: &[&str]) {
        assert_eq!(self.status, status, "{}", self.text);
        let mut rest = &*self.text;
        for phrase in phrases {
            let Some((_, after)) = rest.split_once(phrase) else {
                panic!("{phrase:?} is missing or out of order in\n{}", self.text);
            };
            rest = after;
        }
    }
}

fn tool(args: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_riftwire"));
    command.args(args.split(' ')).env_remove("CLICOLOR_FORCE");
    let Output { status, stdout, stderr } = command.output().unwrap();
    Run {
        status: status.code().unwrap(),
        text: String::from_utf8([stdout, stderr].concat()).unwrap(),
    }
}

/// Opens an arena on loopback, and starts a probe against it with each of `options`.
fn open<const N: usize>(players: u8, options: [String; N]) -> (Arena, Udp, [JoinHandle<Run>; N]) {
    let arena = Arena::new(BUILD, cipher(), players).unwrap();
    let udp = Udp::new(UdpSocket::bind("127.0.0.1:0").unwrap());
    let address = udp.socket().local_addr().unwrap();
    let probes = options.map(|it| thread::spawn(move || tool(&format!("probe {address} {it}"))));
    (arena, udp, probes)
}

/// Runs an arena until a probe with each of `options` has been and gone. `meddle` gets its news.
fn serve<const N: usize>(
    players: u8,
    options: [String; N],
    mut meddle: impl FnMut(&mut Host, HostEvent),
) -> [Run; N] {
    let (mut arena, mut udp, probes) = open(players, options);
    while !probes.iter().all(JoinHandle::is_finished) {
        assert!(udp.now() < Duration::from_secs(120), "a probe has not stopped");
        for event in arena.poll(&mut udp, Duration::from_millis(5)).unwrap() {
            meddle(&mut arena.link.host, event);
        }
    }
    probes.map(|probe| probe.join().unwrap())
}

fn player(id: u8, more: &str) -> String {
    format!("--build 4.18 --key {KEY} --player {id} {more}")
}

#[test]
fn two_probes_meet_part_and_chat_and_the_tool_reads_what_one_saved() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let file = folder.path().join("heard.rlp.json").display().to_string();
    let walks = |home| format!("--play 12 --walk 7000,7200 --walk {home} --walk 7000,7200");
    let options = [
        player(1, &format!("{} --say hi\u{1b}[2J\u{9b}", walks("6200,6400"))),
        player(2, &format!("{} --save {file}", walks("7800,8000"))),
    ];
    let mut news = Vec::new();
    let [first, second] = serve(2, options, |_, event| news.push(event));

    for (run, other) in [(&first, "\"Player 2\""), (&second, "\"Player 1\"")] {
        let (sees, loses) = (format!("sees {other}"), format!("loses sight of {other}"));
        run.ended(0, &["in play", &sees, &loses, &sees, "No findings.", "to 699"]);
        run.ended(0, &["hears \"hi\\"]);
        assert!(
            !run.text.contains(['\u{1b}', '\u{9b}']) && !run.text.contains("warning"),
            "{run:?}"
        );
    }
    assert!((0..2).all(|id| news.contains(&HostEvent::Left(ClientId(id), Departure::Quit))));

    let steps = ["client ch0 Register", "server ch3 StartGame", "client ch1 MoveOrder", "Exit"];
    tool(&format!("decode {file}")).ended(0, &steps);
    tool(&format!("check {file}")).ended(0, &["No findings.", "client 1 holds 2 object(s)"]);
    tool(&format!("match {file}")).ended(0, &["Player 1", "Player 2"]);
}

#[test]
fn a_probe_that_is_kept_out_says_why_in_one_line() {
    let options = [
        "--build 4.18 --key BBECAwQFBgcICQoLDA0ODw== --player 1".into(),
        player(3, "--play 1"),
        format!("--build 4.17 --key {KEY} --player 1"),
        player(3, "--json"),
    ];
    let [wrong_key, no_seat, wrong_build, as_json] = serve(2, options, |_, _| {});
    wrong_key.ended(1, &["error: the server hung up on Register; the key is wrong"]);
    no_seat.ended(1, &["player 3 has no seat"]);
    wrong_build.ended(1, &["error: the server refuses build 4.17", "its own is \"Version 4.18"]);
    assert_eq!((wrong_key.text.lines().count(), no_seat.text.lines().count()), (1, 1));
    let line = rift_tests::json(&as_json.text);
    assert_eq!(
        (as_json.status, &line["rule"], &line["level"]),
        (1, &"refused".into(), &"error".into())
    );
}

#[test]
fn a_probe_names_the_step_that_is_left_unanswered() {
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let args = format!("probe {} {}", silent.local_addr().unwrap(), player(1, "--wait 0.2"));
    tool(&args).ended(1, &["no server has accepted the connection"]);

    let [alone] = serve(2, [player(1, "--wait 3")], |_, _| {});
    alone.ended(1, &["no spawn run", "other players"]);
}

#[test]
fn a_servers_error_is_a_finding_and_fails_the_probe() {
    for (option, said) in
        [("--play 1", "error client-id-taken"), ("--play 1 --json", "\"rule\":\"client-id-taken\"")]
    {
        let [run] = serve(1, [player(1, option)], |host, event| {
            if let HostEvent::Entered(client_id) = event {
                let twin =
                    CreateChampion { champion: NetId(0x4000_0100), client_id, ..<_>::default() };
                host.send(client_id, &twin).unwrap();
            }
        });
        run.ended(1, &[said]);
    }
}

#[test]
fn a_visit_that_is_cut_short_fails_unless_the_match_has_ended() {
    let [ended] = serve(1, [player(1, "--play 100")], |host, event| {
        if let HostEvent::Entered(_) = event {
            host.settings_mut().closing_scene = Duration::ZERO;
            host.end(Winner::Order);
        }
    });
    ended.ended(0, &["the match has ended"]);

    let [dismissed] = serve(1, [player(1, "--play 100")], |host, event| {
        if let HostEvent::Entered(client) = event {
            host.dismiss(client);
        }
    });
    dismissed.ended(1, &["error: the probe had to leave: the server told it to quit"]);
}

#[test]
fn a_server_that_stops_in_play_fails_the_probe() {
    let (mut arena, mut udp, [probe]) = open(1, [player(1, "--play 3 --wait 3")]);
    // By the probe's first report of its view, it has had all that it waits for.
    let is_view = |it: &_| matches!(it, HostEvent::Request { message: Message::Camera(_), .. });
    while !arena.poll(&mut udp, Duration::from_millis(5)).unwrap().iter().any(is_view) {
        assert!(!probe.is_finished());
    }
    probe.join().unwrap().ended(1, &["error: the server has stopped acknowledging"]);
}

#[test]
fn a_probe_needs_an_address_and_sound_options() {
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap();
    for (args, said) in [
        (player(1, "--json"), "<ADDR>"),
        (format!("127.0.0.1 {}", player(1, "--json")), "an address and a port"),
        (format!("{address} {}", player(1, "--walk NaN,1")), "two numbers"),
        (format!("{address} {}", player(1, "--play inf")), "a number of seconds"),
        (format!("{address} {}", player(1, "--save .")), "cannot write ."),
    ] {
        tool(&format!("probe {args}")).ended(2, &[said]);
    }
    silent.set_nonblocking(true).unwrap();
    assert_eq!(silent.recv(&mut [0; 64]).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}

#[test]
fn a_probe_warns_of_an_unanswered_order_and_of_an_ally_that_never_shows() {
    let (mut arena, mut udp, [probe]) = open(1, [player(1, "--play 1 --wait 3 --walk 7000,7200")]);
    while !probe.is_finished() {
        assert!(udp.now() < Duration::from_secs(120), "the probe has not stopped");
        // Only the host runs, so no game acts on the order.
        arena.link.poll(&mut udp, Duration::from_millis(5)).unwrap();
        while let Some(event) = arena.link.host.poll_event() {
            if let HostEvent::Entered(client) = event {
                let (champion, client_id) = (NetId(0x4000_0100), ClientId::NONE);
                let ally =
                    CreateChampion { champion, client_id, side: Side::Order, ..<_>::default() };
                arena.link.host.send(client, &ally).unwrap();
            }
        }
    }
    probe.join().unwrap().ended(0, &["never-drawn", "no path for its champion has answered"]);
}
