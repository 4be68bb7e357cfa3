//! Real clients against our host, and real servers against our guest.

use std::{collections::BTreeMap, fs, net::SocketAddr, time::Duration};

use rift_enet::{
    Datagram, Key, Listener, Stamp,
    endpoint::{Config, Endpoint},
};
use rift_messages::{
    Build, Channel, ClientId, Message, NetId, Packet, PlayerId, Register, Route, Sender, Side,
    build,
    client::{Level, Rule},
    live::{
        Cipher, Guest, GuestEvent, GuestOutput, Host, HostEvent, HostLink, Lineup, Player,
        Presence,
        sim::{Conditions, Wire},
    },
    server::Unit,
    wire::Frames,
};
use rift_tests::{hex, json, sample, sample_path};

use crate::table::{Table, bare_host, key};

/// The player whose connection was recorded in each `both-ways` file.
const RECORDED: PlayerId = PlayerId(1001);
/// Those files have no times, so each payload is taken to be this long after the last.
const PACE: Duration = Duration::from_millis(5);
const EARLY: Build = build!("1.0.0.136");
const LATE: Build = build!("4.12");

/// What a host sends reliably of its own accord, or to set up a field of champions and turrets.
const COMPARED: &str = "MatchIdentity QueryStatusAnswer VersionSync Roster SeatName \
    SeatChampion SpawnStart CreateChampion CreateTurret SpawnEnd StartGame ClockSync MatchStarted \
    EnterSight Paused Resumed Reconnected ResyncEnded SoftReconnect";
/// What it sends on other channels or unreliably, so that only its presence can be compared.
const ANSWERS: [&str; 3] = ["SeatLoadProgress", "ClockConvergence", "CameraAck"];

const OTHERS_ANSWERS: &str = "the real server also sends the answers to other players' queries";
const SENT_AGAIN: &str = "the file has what the real server's transport sent a second time";

struct Line {
    route: Route,
    bytes: Vec<u8>,
    messages: Vec<Message>,
}

impl Line {
    fn new(build: Build, sender: Sender, channel: Channel, bytes: Vec<u8>) -> Self {
        let route = Route::new(sender, channel);
        let frames = Frames::new(&bytes, build, route);
        let messages =
            frames.map(|frame| Message::decode_frame(&frame.unwrap()).unwrap()).collect();
        Self { route, bytes, messages }
    }

    fn has(&self, name: &str) -> bool {
        self.messages.iter().any(|message| message.name() == name)
    }
}

fn lines(name: &str, build: Build) -> Vec<Line> {
    let line = |line: serde_json::Value| {
        let sender = if line["sender"] == "client" { Sender::Client } else { Sender::Server };
        let channel = Channel::from_number(line["channel"].to_string().parse().unwrap(), build);
        Line::new(build, sender, channel.unwrap(), hex(line["hex"].as_str().unwrap()))
    };
    sample(&format!("captured/both-ways-{name}.jsonl")).lines().map(json).map(line).collect()
}

/// The two connections of the 4.12 file, the second by a restarted client.
fn late_lines() -> [Vec<Line>; 2] {
    let mut first = lines("4.12", LATE);
    let second = first.split_off(first.iter().rposition(|line| line.has("Registered")).unwrap());
    [first, second]
}

fn from(sender: Sender, lines: &[Line]) -> impl Iterator<Item = &Message> {
    lines.iter().filter(move |line| line.route.sender == sender).flat_map(|line| &line.messages)
}

/// A host with the real match's seats, champions and turrets.
fn host_like(real: &[Line], build: Build, key: Cipher) -> Host {
    let (mut ids, mut seats, mut units) = (BTreeMap::new(), Vec::new(), BTreeMap::new());
    for message in from(Sender::Server, real) {
        match message {
            Message::Registered(it) => _ = ids.insert(it.player.0, it.client_id),
            Message::VersionSync(it) => seats = it.seats.to_vec(),
            Message::CreateChampion(it) => _ = units.insert((0, it.champion), (message, it.side)),
            Message::CreateTurret(it) => _ = units.insert((1, it.turret), (message, Side::Order)),
            _ => {}
        }
    }
    seats.sort_by_key(|seat| ids.get(&seat.player.0).copied().unwrap_or(ClientId::NONE));
    let player = |seat| Player { seat, ..Player::bot(Side::Order, "Ann", "Annie").unwrap() };
    let mut host = bare_host(build, key, Lineup::new(1, seats.into_iter().map(player)));
    for (creation, side) in units.into_values() {
        host.field(|field| field.spawn(Unit::new(creation.clone(), side)?.known_to_all())).unwrap();
    }
    host
}

fn seat_other(table: &mut Table, player: PlayerId) {
    let mut guest = Guest::new(table.host.build(), key(), player);
    guest.settings_mut().load_time = Duration::ZERO;
    table.seat_guest(guest);
    table.settle();
}

/// Plays the real client's side, and returns what the host sent it. Guests stand in for the other
/// players, each from when the real server named them. The key of these files is not known, so the
/// `Register` is made anew.
fn replay(table: &mut Table, real: &[Line]) -> Vec<Line> {
    let connection = table.open();
    for line in real {
        table.now += PACE;
        match &line.messages[0] {
            Message::Registered(it) if it.player == RECORDED => {
                let mut proof = RECORDED.0.to_le_bytes();
                key().encipher(&mut proof);
                table.forge(connection, &Register { player: RECORDED, proof, ..<_>::default() });
            }
            Message::Registered(it) if table.host.presence(it.client_id) == Presence::Away => {
                seat_other(table, it.player);
            }
            Message::Register(_) => {}
            _ if line.route.sender == Sender::Client => {
                table.host.receive(table.now, connection, line.route.channel, &line.bytes);
            }
            _ => {}
        }
        table.host.advance(table.now);
        table.chairs.iter_mut().for_each(|chair| chair.guest.advance(table.now));
        table.settle();
    }
    let build = table.host.build();
    let sent = table.stray.drain(..);
    sent.map(|(_, channel, bytes)| Line::new(build, Sender::Server, channel, bytes)).collect()
}

/// The [`COMPARED`] messages up to the first `CameraAck`, with a run of one kind as one.
fn kinds(lines: &[Line]) -> Vec<&'static str> {
    let names =
        from(Sender::Server, lines).map(Packet::name).take_while(|name| *name != "CameraAck");
    let mut kinds: Vec<_> =
        names.filter(|name| COMPARED.split_whitespace().any(|it| it == *name)).collect();
    kinds.dedup();
    kinds
}

/// The fewest kinds to take from `real` (`-`) and add (`+`) to get `ours`.
fn differences(real: &[&str], ours: &[&str]) -> String {
    let mut shared = vec![vec![0; ours.len() + 1]; real.len() + 1];
    for (i, j) in (0..real.len()).rev().flat_map(|i| (0..ours.len()).rev().map(move |j| (i, j))) {
        let with = shared[i + 1][j + 1] + usize::from(real[i] == ours[j]);
        shared[i][j] = with.max(shared[i + 1][j]).max(shared[i][j + 1]);
    }
    let (mut i, mut j, mut found) = (0, 0, Vec::new());
    while i < real.len() || j < ours.len() {
        if real.get(i) == ours.get(j) {
            (i, j) = (i + 1, j + 1);
        } else if j == ours.len() || i < real.len() && shared[i + 1][j] >= shared[i][j + 1] {
            found.push(format!("-{}", real[i]));
            i += 1;
        } else {
            found.push(format!("+{}", ours[j]));
            j += 1;
        }
    }
    found.join(" ")
}

/// `listed` has each difference with its reason.
#[track_caller]
fn compare(real: &[Line], ours: &[Line], listed: &[(&str, &str)]) {
    let listed: Vec<_> = listed.iter().map(|(difference, _)| *difference).collect();
    let (theirs, mine) = (kinds(real), kinds(ours));
    assert_eq!(differences(&theirs, &mine), listed.join(" "), "\nreal {theirs:?}\nours {mine:?}");
    for name in ANSWERS {
        let has = |lines: &[Line]| lines.iter().any(|line| line.has(name));
        assert_eq!(has(ours), has(real), "{name}");
    }
    let own = |lines| {
        let pairs = from(Sender::Server, lines).filter_map(|message| match message {
            Message::Registered(it) => Some((it.player, it.client_id)),
            _ => None,
        });
        pairs.collect::<Vec<_>>()
    };
    assert_eq!(own(ours), own(real));
    assert_eq!(from(Sender::Server, ours).next().map(Packet::name), Some("Registered"));
}

#[test]
#[ignore = "reads ../shared/samples"]
fn a_real_client_joins_six_players() {
    let real = lines("1.0.0.136-join", EARLY);
    let mut table = Table::new(host_like(&real, EARLY, key()));
    let ours = replay(&mut table, &real);
    table.assert_event(&HostEvent::Entered(ClientId(0)));
    let listed = [
        ("-QueryStatusAnswer", OTHERS_ANSWERS),
        ("-CreateChampion -CreateTurret -SpawnEnd", SENT_AGAIN),
    ];
    compare(&real, &ours, &listed);
}

#[test]
#[ignore = "reads ../shared/samples"]
fn a_real_client_plays_a_duel() {
    let real = lines("1.0.0.136-duel", EARLY);
    let mut table = Table::new(host_like(&real, EARLY, key()));
    let ours = replay(&mut table, &real);
    let listed =
        [("-QueryStatusAnswer", OTHERS_ANSWERS), ("-SpawnStart -CreateChampion", SENT_AGAIN)];
    compare(&real, &ours, &listed);
    let orders =
        |it: &&Message| matches!(it, Message::MoveOrder(it) if it.unit == NetId(0x4000_001a));
    let given = table.requests().into_iter().map(|(_, message)| message);
    // One of the real orders names the other player's champion.
    assert_eq!(
        given.filter(orders).count(),
        from(Sender::Client, &real).filter(orders).count() + 1
    );
    assert_eq!(table.chairs[0].count("Chat"), 3);
    assert_eq!(table.chairs[0].count("PlayerDisconnected"), 1);
}

#[test]
#[ignore = "reads ../shared/samples"]
fn a_real_client_comes_back() {
    let real = lines("1.0.0.136-rejoin", EARLY);
    let mut table = Table::new(host_like(&real, EARLY, key()));
    (1001..=1006).for_each(|player| seat_other(&mut table, PlayerId(player)));
    table.run(1.0);
    table.drop_chair(0);
    let ours = replay(&mut table, &real);
    table.assert_event(&HostEvent::Returned { client: ClientId(0), restarted: true });
    let listed = [
        ("-ClockSync", "the real server sets the clock once more, a second after the first time"),
        (
            "+ResyncEnded",
            "its own Reconnected starts a client catching up, and nothing else ends that",
        ),
    ];
    compare(&real, &ours, &listed);
}

#[test]
#[ignore = "reads ../shared/samples"]
fn a_real_4_12_client_joins_and_comes_back() {
    let [first, second] = late_lines();
    let mut table = Table::new(host_like(&first, LATE, key()));
    let ours = replay(&mut table, &first);
    table.assert_event(&HostEvent::Entered(ClientId(0)));
    let listed = [
        ("-EnterSight", "ours shows the player's champion at the start, as on 1.0.0.136"),
        ("-EnterSight", "ours sets the clock before it shows anything, as on 1.0.0.136"),
    ];
    compare(&first, &ours, &listed);

    table.host.disconnected(table.now, table.host.connection(ClientId(0)).unwrap());
    let ours = replay(&mut table, &second);
    table.assert_event(&HostEvent::Returned { client: ClientId(0), restarted: true });
    let in_turns =
        format!("-EnterSight -CreateChampion{}", " -CreateTurret -EnterSight".repeat(12));
    let listed = [
        ("-ClockSync", "the real server sends one too early, which its client drops"),
        (in_turns.as_str(), "ours creates every champion and turret before it shows any"),
    ];
    compare(&second, &ours, &listed);
    assert!(!table.events.iter().any(|event| matches!(event, HostEvent::Dropped(..))));
}

/// A datagram of the pcap file, with its time and sender.
type Captured = (Duration, Sender, Vec<u8>);

fn session() -> Vec<Captured> {
    let file = fs::read(sample_path("captured/session-1.0.0.136.pcap")).unwrap();
    let (mut rest, mut datagrams) = (&file[24..], Vec::new());
    while let Some(record) = rest.split_off(..16) {
        let word = |at: usize| u32::from_le_bytes(record[at..at + 4].try_into().unwrap());
        let frame = rest.split_off(..word(8) as usize).unwrap();
        let packet = etherparse::SlicedPacket::from_ethernet(frame).unwrap();
        let Some(etherparse::TransportSlice::Udp(udp)) = packet.transport else { continue };
        let sender = if udp.source_port() == 5109 { Sender::Server } else { Sender::Client };
        datagrams.push((
            Duration::new(word(0).into(), word(4) * 1000),
            sender,
            udp.payload().into(),
        ));
    }
    datagrams
}

fn session_key() -> Key {
    "BQ/rlw1ivzbg7IG/6/iXRQ==".parse().unwrap()
}

fn ends() -> [SocketAddr; 2] {
    [1, 2].map(|last| ([192, 0, 2, last], 5109).into())
}

fn overheard(datagrams: &[Captured]) -> Vec<Line> {
    let (mut listener, mut heard) = (Listener::new([session_key()], Some(EARLY)), Vec::new());
    for (_, sender, bytes) in datagrams {
        let [from, to] = [0, 1].map(|end| ends()[end ^ usize::from(*sender == Sender::Client)]);
        listener.hear(Datagram::new(Stamp::default(), from, to, bytes), &mut heard);
    }
    listener.finish(&mut heard).unwrap();
    let line = |it: rift_enet::Payload| {
        Line::new(EARLY, it.sender, Channel::from_number(it.channel, EARLY).unwrap(), it.bytes)
    };
    // The real client acknowledges more payloads than a host without a game sends.
    heard.retain(|it| !matches!(it, Err((_, rift_enet::Trouble::MissingLast { .. }))));
    heard.into_iter().map(Result::unwrap).map(line).collect()
}

#[test]
#[ignore = "reads ../shared/samples"]
fn a_real_clients_datagrams_take_the_host_through_the_join() {
    let (session, cipher, [server, client]) =
        (session(), session_key().readings()[0].clone(), ends());
    let real = overheard(&session);
    let mut link = HostLink::new(host_like(&real, EARLY, cipher.clone()));
    // The client acknowledges the real server's payloads, which are not numbered as ours are.
    let mut config = Config::new(EARLY, cipher);
    config.timeout = Some(Duration::from_secs(600));
    link.endpoint = Endpoint::server(config);

    let (mut wire, mut ours) = (Wire::new(0, Conditions::PERFECT), Vec::new());
    for (time, sender, bytes) in session {
        wire.advance(time.saturating_sub(wire.now()));
        ours.extend(std::iter::from_fn(|| Some((time, Sender::Server, wire.receive(client)?.1))));
        if sender == Sender::Client {
            wire.inject(client, server, &bytes);
            ours.push((time, sender, bytes));
        }
        link.poll(&mut (&mut wire, server), Duration::ZERO).unwrap();
    }
    let events: Vec<_> = std::iter::from_fn(|| link.host.poll_event()).collect();
    assert!(events.contains(&HostEvent::Entered(ClientId(0))), "{events:?}");
    assert!(!events.iter().any(|event| matches!(event, HostEvent::Dropped(..))), "{events:?}");
    compare(&real, &overheard(&ours), &[]);
}

/// Plays the real server's side to a guest that loads as long as the real client did. Returns the
/// errors and warnings.
fn guest_among(real: &[Line], build: Build, player: PlayerId) -> Vec<(Rule, &'static str)> {
    let (mut guest, mut now, mut sent) =
        (Guest::new(build, key(), player), Duration::ZERO, Vec::new());
    guest.settings_mut().load_time = Duration::from_secs(600);
    guest.connected(now);
    for (index, line) in real.iter().enumerate() {
        now += PACE;
        // These files have what ENet sent again, which a client never sees.
        let is_sent_again =
            real[index.saturating_sub(60)..index].iter().any(|it| it.bytes == line.bytes);
        if line.route.sender == Sender::Server && !is_sent_again {
            guest.receive(now, line.route.channel, &line.bytes);
        } else if line.has("CharacterSelected") {
            guest.settings_mut().load_time = Duration::ZERO;
        }
        guest.advance(now);
        while let Some(GuestOutput::Send(it)) = guest.poll_output() {
            sent.push(Line::new(build, Sender::Client, it.channel, it.payload.into()));
        }
    }
    assert!(guest.is_playing() && guest.client().own_champion().is_some());

    let steps = |lines| {
        const STEPS: &str = "ReconnectedInMatch QueryStatus ClientVersion JoinSide LoadingProgress \
            CharacterSelected GameOptions ClientReady";
        let first = |name| from(Sender::Client, lines).position(|it| it.name() == name);
        let steps = STEPS.split_whitespace().filter_map(|name| Some((first(name)?, name)));
        steps.collect::<BTreeMap<_, _>>().into_values().collect::<Vec<_>>()
    };
    assert_eq!(steps(&sent), steps(real));

    let findings = std::iter::from_fn(|| guest.poll_event()).filter_map(|event| match event {
        GuestEvent::Finding(it) => {
            (it.rule.level() != Level::Advice).then_some((it.rule, it.message))
        }
        GuestEvent::Unreadable { error, .. } => panic!("{error}"),
        _ => None,
    });
    findings.collect()
}

#[test]
#[ignore = "reads ../shared/samples"]
fn real_servers_take_the_guest_into_play() {
    for name in ["1.0.0.136-join", "1.0.0.136-rejoin"] {
        assert_eq!(guest_among(&lines(name, EARLY), EARLY, RECORDED), [], "{name}");
    }
    // This server names a unit that it never created for this client.
    let duel = guest_among(&lines("1.0.0.136-duel", EARLY), EARLY, RECORDED);
    assert_eq!(duel, [(Rule::NotHeld, "TargetableChanged")]);
    assert_eq!(guest_among(&overheard(&session()), EARLY, PlayerId(1)), []);

    let [first, second] = late_lines();
    assert_eq!(guest_among(&first, LATE, RECORDED), []);
    // The real client did not answer this `ClockSync` either.
    let early = [(Rule::TooEarly, "ShopEnabled"), (Rule::TooEarly, "ClockSync")];
    assert_eq!(guest_among(&second, LATE, RECORDED), early);
}
