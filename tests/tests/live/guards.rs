//! What a host does with connections and input that are not as they should be.

use std::collections::BTreeMap;

use rift_messages::{
    Build, Camera, Channel, CharacterSelected, Chat, ChatAudience, ClientId, ClientReady,
    ClientVersion, ClockReply, JoinSide, LoadingProgress, Message, MoveOrder, NetId, Packet,
    PlayerId, QueryStatus, ReconnectedInMatch, Register, Route, Sender, Side, StreamRequest,
    Verdict, VersionSync, Winner, build, builds,
    live::{
        Cipher, Guest, GuestEvent, Host, HostEvent, Lineup, LineupError, Misstep, Parting, Player,
        Presence, Refusal,
    },
    server::Server,
    wire::Family,
};

use crate::table::{SPECTATOR, Table, champion, host, key, lineup};

const ANN: ClientId = ClientId(0);

fn register(player: i64) -> Register {
    let mut proof = player.to_le_bytes();
    key().encipher(&mut proof);
    Register { player: PlayerId(player), proof, ..Register::default() }
}

#[test]
fn nobody_gets_in_without_the_key_and_a_seat() {
    for build in Build::all() {
        let mut table = Table::playing(build, 1);
        table.forget();
        let tries = [
            (Register { proof: 1_i64.to_le_bytes(), ..register(1) }, Refusal::WrongKey),
            (Register { player: PlayerId(1), ..register(99) }, Refusal::WrongKey),
            (register(2), Refusal::NoSeat(PlayerId(2))),
            (register(-1), Refusal::NoSeat(PlayerId::NONE)),
        ];
        for (register, why) in tries {
            let connection = table.open();
            table.forge(connection, &register);
            table.forge(connection, &QueryStatus::default());
            table.settle();
            assert_eq!(std::mem::take(&mut table.events), [HostEvent::Refused(connection, why)]);
            assert_eq!(table.closed.pop(), Some(connection));
        }
        let other =
            table.seat_guest(Guest::new(build, Cipher::new(b"other").unwrap(), PlayerId(1)));
        table.settle();
        table.assert_event(&HostEvent::Refused(table.chairs[other].connection, Refusal::WrongKey));
        assert!(table.stray.is_empty() && table.chairs.iter().all(|it| it.names().is_empty()));
        assert_eq!(table.host.presence(ANN), Presence::Playing);
    }
}

#[test]
fn a_client_that_registers_with_another_build_is_refused_in_its_own_and_displaces_nobody() {
    for own in [build!("1.0.0.126"), build!("4.17")] {
        for other in builds!("1.0.0.142..4.17, 4.18..").iter() {
            let mut table = Table::playing(own, 1);
            let misfit = table.seat_guest(Guest::new(other, key(), PlayerId(1)));
            table.run(0.2);
            let Some(GuestEvent::Left(Parting::WrongBuild(named))) =
                table.chairs[misfit].events.iter().find(|it| matches!(it, GuestEvent::Left(_)))
            else {
                panic!("{other}: {:?}", table.chairs[misfit].events)
            };
            assert_eq!(named.to_string_lossy(), format!("Version {own} [PUBLIC]"));
            assert!(table.chairs[0].guest.is_playing());
            table.assert_clean();
        }
    }
}

#[test]
fn a_version_text_of_another_build_is_refused_in_that_build() {
    for (own, other) in Build::all().zip(Build::all().cycle().skip(7)) {
        let mut table = Table::new(host(own, 1));
        let connection = table.open();
        table.forge(connection, &register(1));
        let text = format!("Version {other} [PUBLIC]").parse().unwrap();
        let version = ClientVersion { text, ..ClientVersion::default() }.encode(other).unwrap();
        table.host.receive(table.now, connection, Channel::Requests, &version);
        table.settle();
        table.assert_event(&HostEvent::Refused(connection, Refusal::WrongBuild(Some(other))));
        let answer = VersionSync::decode(&table.stray.last().unwrap().2, other).unwrap();
        assert_eq!((answer.verdict, table.host.presence(ANN)), (Verdict::Refused, Presence::Away));
        table.run(16.0);
        assert_eq!(table.closed, [connection]);
    }
}

#[test]
fn another_build_of_the_patch_is_taken() {
    for (own, other) in [("4.17", "4.17.0.267"), ("4.17.0.267", "4.17"), ("4.12.0.438", "4.12")] {
        let mut table = Table::new(host(own.parse().unwrap(), 1));
        table.seat_guest(Guest::new(other.parse().unwrap(), key(), PlayerId(1)));
        table.run(2.0);
        assert!(table.chairs[0].guest.is_playing(), "{other} on {own}");
    }
}

#[test]
fn strangers_are_limited_in_number_and_time_and_keep_no_player_out() {
    let mut table = Table::new(host(build!("4.20"), 1));
    let first = table.open();
    (0..200).for_each(|_| _ = table.open());
    table.seat(1);
    table.run(2.0);
    table.assert_event(&HostEvent::Refused(first, Refusal::Crowded));
    assert!(table.chairs[0].guest.is_playing());
    assert_eq!(table.closed.len(), 201 - 63);
    // A `Register` that is lost four times is still in time.
    table.run(11.0);
    assert_eq!(table.closed.len(), 201 - 63);
    table.run(3.0);
    assert_eq!((table.closed.len(), table.stray.len()), (201, 0));
}

#[test]
fn a_stranger_that_talks_is_closed_unanswered() {
    let mut table = Table::playing(build!("4.20"), 1);
    table.forget();
    let connection = table.open();
    for _ in 0..50 {
        table.forge(connection, &Chat { text: "hi".parse().unwrap(), ..Chat::default() });
    }
    table.settle();
    assert_eq!(table.events, [HostEvent::Refused(connection, Refusal::Junk)]);
    assert!(table.stray.is_empty() && table.chairs[0].names().is_empty());
}

#[test]
fn nobody_registers_after_the_end() {
    let mut table = Table::playing(build!("4.20"), 1);
    let before = table.open();
    table.host.end(Winner::Order);
    let after = table.open();
    table.settle();
    table.assert_event(&HostEvent::Refused(before, Refusal::MatchOver));
    table.assert_event(&HostEvent::Refused(after, Refusal::MatchOver));
}

/// Each message that a client of `build` can send, with every id in it that of another player.
fn impostures(build: Build) -> Vec<(Channel, Vec<u8>)> {
    let from_client = |schema: &&rift_messages::wire::schema::Message| {
        schema.sent(build).is_some_and(|it| it.is_by(Sender::Client) && it.family == Family::Game)
    };
    let packet = |schema: &rift_messages::wire::schema::Message| {
        let channel = schema.sent(build)?.channel;
        let command = schema.command(build)?;
        let header = match u8::try_from(command) {
            Ok(command) => vec![command, 2, 0, 0, 0x40],
            Err(_) => [&[254, 2, 0, 0, 0x40][..], &command.to_le_bytes()].concat(),
        };
        let bytes = [header, vec![0; 2000]].concat();
        let route = Route::new(Sender::Client, channel);
        let mut message = Message::decode_on(&bytes, build, route).ok()?;
        message.replace_ids(|_| champion(1));
        Some((channel, message.encode(build).ok()?))
    };
    let kept = Message::CATALOG.messages().into_iter().filter(from_client);
    kept.filter(|it| !["Exit", "ClientVersion"].contains(&it.name())).filter_map(packet).collect()
}

#[test]
fn no_request_passes_for_another_players() {
    for build in Build::all() {
        let mut table = Table::playing(build, 3);
        table.forget();
        let connection = table.chairs[2].connection;
        for (channel, bytes) in impostures(build) {
            table.host.receive(table.now, connection, channel, &bytes);
        }
        table.settle();
        assert!(table.requests().len() > 10, "{build}");
        let mut named = 0;
        for (client, message) in table.requests() {
            assert_eq!(client, ClientId(2));
            let json = serde_json::to_value(message).unwrap();

            for name in ["client", "client_id"] {
                assert!(json.get(name).is_none_or(|id| id == 2), "{build}: {json}");
            }
            for name in ["champion", "unit", "subject", "voter"] {
                let id = json.get(name).filter(|id| !id.is_null());
                named += usize::from(id.is_some());
                assert!(id.is_none_or(|id| id == champion(2).0), "{build}: {json}");
            }
        }
        assert!(named > 10, "{build}: {named}");
    }
}

#[test]
fn what_is_passed_on_names_the_true_sender() {
    let mut table = Table::playing(build!("4.20"), 2);
    table.forget();
    let (connection, text) = (table.chairs[0].connection, "game_over".parse().unwrap());
    let line =
        Chat { speaker: ClientId(1), unit: champion(1), is_key: true, text, ..Chat::default() };
    table.forge(connection, &line);
    let (client_id, player, percent) = (ClientId(1), PlayerId(2), f32::NAN);
    table.forge(connection, &LoadingProgress { client_id, player, percent, ..<_>::default() });
    table.settle();
    let heard: Vec<_> = table.chairs[1].heard().collect();
    let [Message::Chat(line), Message::SeatLoadProgress(report)] = heard[..] else { panic!() };
    assert_eq!((line.speaker, line.unit, line.is_key), (ANN, champion(0), false));
    assert_eq!((report.client_id, report.player), (ANN, PlayerId(1)));
    assert!(report.percent.is_finite());
}

#[test]
fn early_steps_get_nothing() {
    let mut table = Table::new(host(build!("4.20"), 1));
    let connection = table.open();
    table.forge(connection, &register(1));
    table.forget();
    table.stray.clear();
    let early: [Message; 9] = [
        JoinSide::default().into(),
        LoadingProgress::default().into(),
        CharacterSelected::default().into(),
        ClientReady::default().into(),
        ClockReply::default().into(),
        Camera::default().into(),
        MoveOrder::default().into(),
        Chat::default().into(),
        ReconnectedInMatch::default().into(),
    ];
    early.iter().for_each(|message| table.forge(connection, message));
    table.run(1.0);
    assert_eq!(table.events, [HostEvent::Dropped(ANN, Misstep::OutOfTurn)]);
    assert_eq!((table.stray.len(), table.host.presence(ANN)), (0, Presence::Registered));
}

#[test]
fn repeated_steps_get_nothing() {
    for build in [build!("1.0.0.126"), build!("4.20")] {
        let mut table = Table::playing(build, 2);
        table.run(6.0);
        let steps = std::mem::take(&mut table.chairs[0].sent);
        table.forget();
        let answered = ["QueryStatus", "ClockReply", "Camera"];
        let steps = steps.iter().filter(|it| !answered.contains(&it.name()));
        let connection = table.chairs[0].connection;
        steps.for_each(|message| table.forge(connection, message));
        table.forge(connection, &register(2));
        table.forge(connection, &ReconnectedInMatch::default());
        table.settle();
        assert!(
            table.chairs.iter().all(|chair| chair.names().is_empty() && chair.guest.is_playing())
        );
    }
}

#[test]
fn a_flood_of_junk_reaches_neither_the_others_nor_the_game_without_bound() {
    let mut table = Table::playing(build!("4.20"), 2);
    table.run(6.0);
    table.forget();
    let (connection, mut random) = (table.chairs[0].connection, fastrand::Rng::with_seed(1));
    table.host.receive(table.now, connection, Channel::Requests, &vec![1; 100_000]);
    table.host.receive(table.now, connection, Channel::Requests, &[]);
    (0..2000).for_each(|_| table.forge(connection, &MoveOrder::default()));
    for _ in 0..5000 {
        let bytes: Vec<_> = (0..random.usize(..40)).map(|_| random.u8(..)).collect();
        table.host.receive(table.now, connection, *random.choice(Channel::ALL).unwrap(), &bytes);
    }
    table.chairs[1].guest.send(&MoveOrder::default()).unwrap();
    table.settle();
    assert!((990..=1001).contains(&table.requests().len()));
    assert_eq!(table.requests().last().unwrap().0, ClientId(1));
    let dropped = table.events.iter().filter_map(|event| match event {
        HostEvent::Dropped(ANN, why) => Some(*why),
        _ => None,
    });
    let expected = [Misstep::TooLong, Misstep::Unreadable, Misstep::TooMany];
    assert_eq!(dropped.collect::<Vec<_>>(), expected);
    assert!(table.chairs[1].names().is_empty());
}

#[test]
fn chat_and_progress_are_bounded() {
    let mut table = Table::playing(build!("4.20"), 2);
    table.forget();
    let ann = &mut table.chairs[0].guest;
    ann.chat(ChatAudience::Everyone, "x".repeat(512).parse().unwrap()).unwrap();
    for _ in 0..100 {
        ann.chat(ChatAudience::Everyone, "x".repeat(511).parse().unwrap()).unwrap();
        ann.send(&LoadingProgress::default()).unwrap();
    }
    table.settle();
    table.assert_event(&HostEvent::Dropped(ANN, Misstep::TooLong));
    assert_eq!(["Chat", "SeatLoadProgress"].map(|it| table.chairs[1].count(it)), [8, 20]);
}

#[test]
fn connecting_over_and_over_is_bounded() {
    let mut table = Table::playing(build!("4.20"), 2);
    table.forget();
    for _ in 0..100 {
        table.reconnect(0);
        table.settle();
    }
    assert_eq!(table.chairs[1].count("Reconnected"), 7);
    let refusal = Refusal::TooOften(PlayerId(1));
    table.assert_event(&HostEvent::Refused(table.chairs[0].connection, refusal));
    table.run(5.0);
    table.reconnect(0);
    table.settle();
    assert!(table.chairs[0].guest.is_playing());
}

#[test]
fn a_spectator_gives_no_orders_and_may_ask_for_the_stream() {
    let mut table = Table::playing(build!("4.20"), 1);
    let watcher = table.seat(SPECTATOR.0);
    table.run(2.0);
    table.forget();
    for chair in [0, watcher] {
        table.chairs[chair].guest.send(&StreamRequest::default()).unwrap();
    }
    table.chairs[watcher].guest.send(&MoveOrder::default()).unwrap();
    table.settle();
    let (client, message) = (ClientId(1), StreamRequest::default().into());
    let expected = [
        HostEvent::Dropped(ANN, Misstep::NotAllowed),
        HostEvent::Request { client, champion: NetId::NONE, message },
        HostEvent::Dropped(client, Misstep::NotAllowed),
    ];
    assert_eq!(table.events, expected);
}

#[test]
fn a_bad_lineup_is_refused_with_its_cause() {
    let error = |lineup| Host::new(Server::new(build!("4.20")), key(), lineup).unwrap_err();
    let one = |id, side| Lineup::new(1, [Player::new(PlayerId(id), side, "Ann", "Annie").unwrap()]);
    assert_eq!(error(lineup(0)), LineupError::Nobody);
    assert_eq!(error(one(-2, Side::Order)), LineupError::NegativeId(PlayerId(-2)));
    assert_eq!(error(one(1, Side::Neutral)), LineupError::NoSide(Side::Neutral));
    assert_eq!(error(lineup(12)), LineupError::TooManyPlayers(13));
    let mut crowded = lineup(2);
    crowded.spectators.push(PlayerId(2));
    assert_eq!(error(crowded.clone()), LineupError::TwoSeats(PlayerId(2)));
    crowded.spectators = (100..352).map(PlayerId).collect();
    assert_eq!(error(crowded), LineupError::TooManyClients(254));
}

#[test]
fn any_message_of_one_player_leaves_the_other_unharmed() {
    let mut tables = BTreeMap::new();
    for (build, route, bytes) in rift_tests::specimens() {
        let table = tables.entry(build).or_insert_with(|| Table::playing(build, 2));
        if !table.chairs[0].guest.is_playing() || table.host.presence(ANN) != Presence::Playing {
            table.chairs[0].guest.restart();
            table.run(5.0);
            table.reconnect(0);
            table.run(1.5);
        }
        let (now, ann) = (table.now, &mut table.chairs[0]);
        match route.sender {
            Sender::Client => table.host.receive(now, ann.connection, route.channel, &bytes),
            Sender::Server => ann.guest.receive(now, route.channel, &bytes),
        }
        table.settle();
        table.chairs[0].events.clear();
    }
    for (build, table) in tables {
        assert!(table.chairs[1].guest.is_playing(), "{build}");
        assert_eq!(table.chairs[1].findings(), [], "{build}");
    }
}
