//! What a user writes, and the bytes that it gives.

use rift_messages::{wire::Loss, *};
use rift_tests::hex;

const OLD: Build = build!("1.0.0.126");
const NEW: Build = build!("4.20");

/// The body of a game message on a build whose header takes five bytes.
fn body(message: &impl Packet, build: Build) -> Vec<u8> {
    message.encode(build).unwrap().split_off(5)
}

#[test]
fn chat_gains_a_command_and_is_read_from_either_end() {
    let line = Chat {
        speaker: ClientId(1),
        audience: ChatAudience::Team,
        text: "gg".parse().unwrap(),
        ..Chat::default()
    };
    let packets = [
        (OLD, "01000000 01000000 02000000 6767 00"),
        (build!("3.01"), "68 01000000 00000000 00 01000000 02000000 6767 00"),
    ];
    for (build, packet) in packets {
        assert_eq!(line.encode(build).unwrap(), hex(packet));
        for sender in [Sender::Server, Sender::Client] {
            let read = Message::decode_on(&hex(packet), build, Route::new(sender, Channel::Chat));
            assert_eq!(read.unwrap(), line.clone().into());
        }
    }
}

#[test]
fn one_command_is_a_request_or_its_answer_by_who_sends_it() {
    let packet = Register { player: PlayerId(7), ..Register::default() }.encode(NEW).unwrap();
    let names = [Sender::Client, Sender::Server].map(|sender| {
        Message::decode_on(&packet, NEW, Route::new(sender, Channel::Registration)).unwrap().name()
    });
    assert_eq!(names, ["Register", "Registered"]);
}

#[test]
fn a_roster_counts_its_players_and_has_room_for_24() {
    let mut roster = Roster { order: vec![PlayerId(0), PlayerId(9)].into(), ..Roster::default() };
    let packet = roster.encode(NEW).unwrap();
    assert_eq!((packet.len(), &packet[393..]), (401, &hex("02000000 00000000")[..]));
    assert_eq!(Roster::decode(&packet, NEW).unwrap(), roster);

    roster.order.resize(25, PlayerId(1));
    assert_eq!(roster.encode(NEW).unwrap_err().path(), "order[24]");
}

#[test]
fn only_taken_seats_are_listed_and_a_bot_takes_one() {
    let player = Seat { player: PlayerId(0), ..Seat::default() };
    let bot = Seat { bot: true, bot_name: "Annie Bot".parse().unwrap(), ..Seat::default() };
    let sync = VersionSync { seats: vec![player, bot].into(), ..VersionSync::default() };
    for build in builds!("1.0.0.110..").iter() {
        assert_eq!(VersionSync::decode(&sync.encode(build).unwrap(), build).unwrap(), sync);
    }

    // A client needs the length and capacity of a bot's names, even in an empty seat.
    let body = body(&sync, OLD);
    let seats: Vec<_> = body[5..].chunks(87).collect();
    assert_eq!(seats[1][43..51], hex("09000000 0f000000"));
    assert_eq!(
        (&seats[11][..8], &seats[11][43..51]),
        (&[255; 8][..], &hex("00000000 0f000000")[..])
    );
}

#[test]
fn a_feature_keeps_its_meaning_as_its_bit_moves() {
    let features = MatchFeatures { shop_undo: true, ..MatchFeatures::default() };
    let sync = VersionSync { features, ..VersionSync::default() };
    assert!(body(&sync, build!("3.9")).ends_with(&hex("80000000")));
    assert!(body(&sync, build!("3.11")).ends_with(&hex("00010000")));
    assert_eq!(sync.encode(build!("3.8")).unwrap_err().path(), "features.shop_undo");
}

#[test]
fn a_cast_states_its_own_size() {
    let cast = SpellCast { hits: vec![SpellHit::default(); 2], ..SpellCast::default() };
    let answer = SpellCastAnswer { cast, ..SpellCastAnswer::default() };
    let mut packet = answer.encode(NEW).unwrap();
    assert_eq!(usize::from(packet[10]), packet.len() - 10);

    packet[10] += 1;
    assert!(SpellCastAnswer::decode(&packet, NEW).unwrap_err().path().starts_with("cast"));
}

#[test]
fn a_run_has_a_value_for_each_bit_and_stays_on_its_build() {
    let batch = |words: Vec<u32>| {
        let run = ValueRun { which: 0b101, words: words.into(), ..ValueRun::default() };
        let unit = ReplicatedUnit { unit: NetId(7), group1: Some(run), ..<_>::default() };
        Replication { sync_id: 3, units: vec![unit], ..Replication::default() }
    };
    let packet = batch(vec![8, 9]).encode(OLD).unwrap();
    assert_eq!(packet[5..], hex("03000000 01 02 07000000 05000000 08000000 09000000"));
    assert_eq!(batch(vec![8]).encode(OLD).unwrap_err().path(), "units[0].group1.words");

    let read = Replication::decode(&packet, OLD).unwrap();
    assert_eq!(read.encode(OLD).unwrap(), packet);
    assert_eq!(read.encode(build!("1.0.0.127")).unwrap_err().loss(), &Loss::Local { from: OLD });
}

#[test]
fn a_health_bar_says_whether_its_kind_changes() {
    let mut bar = HealthBar { shown: true, ..HealthBar::default() };
    assert_eq!(body(&bar, build!("3.7")), [1]);
    assert_eq!(body(&bar, NEW), [1, 0]);
    bar.kind = Some(BarKind::CHAMPION);
    bar.change = Some(BarChange { side: Side::Order, ..BarChange::default() });
    assert_eq!(body(&bar, build!("3.7")), hex("03 02 64000000"));
    assert!(matches!(bar.encode(build!("1.0.0.140")).unwrap_err().loss(), Loss::NoMessage(_)));

    bar.kind = None;
    assert_eq!(bar.encode(build!("3.7")).unwrap_err().path(), "change");
    for cut in ["ce 00000000 03", "ce 00000000 03 02"] {
        assert_eq!(HealthBar::decode(&hex(cut), build!("3.7")).unwrap_err().path(), "change.side");
    }
}

#[test]
fn texts_of_a_fixed_width_state_their_lengths() {
    let (name, bracketed_name) = ("Ann".parse().unwrap(), "Bo".parse().unwrap());
    let event = Event::ItemCallout(Callout { name, bracketed_name, ..Callout::default() });
    let callout = body(&ClientEvent { event, ..ClientEvent::default() }, NEW);
    assert_eq!([&callout[13..16], &callout[29..37]], [b"Bo\0", &hex("02000000 0f000000")[..]]);
    assert_eq!([&callout[37..41], &callout[53..61]], [b"Ann\0", &hex("03000000 0f000000")[..]]);

    let line = Chat { argument: "Ann".parse().unwrap(), ..Chat::default() };
    assert_eq!(line.encode(NEW).unwrap()[14..26], hex("03000000 00000000 416e6e00"));
}

#[test]
fn an_order_needs_no_path() {
    let stop = MoveOrder { unit: NetId(7), kind: OrderKind::Stop, ..MoveOrder::default() };
    assert_eq!(body(&stop, NEW), hex("0a 00000000 00000000 00000000 00 00000000"));
    for build in Builds::ALL.iter() {
        let read = Message::decode_from(&stop.encode(build).unwrap(), build, Sender::Client);
        assert_eq!(read.unwrap(), stop.clone().into());
    }
}

#[test]
fn an_event_is_renumbered_by_build() {
    let spree = ClientEvent { event: Event::KillingSpree(3), ..ClientEvent::default() };
    let numbers =
        [OLD, build!("1.0.0.136"), build!("3.8"), NEW].map(|build| body(&spree, build)[0]);
    assert_eq!(numbers, [39, 42, 45, 50]);

    let ward = ClientEvent { event: Event::WardPlaced, ..ClientEvent::default() };
    assert_eq!(ward.encode(OLD).unwrap_err().path(), "event");
}

#[test]
fn a_payload_depends_on_what_carries_the_event() {
    let build = build!("1.0.0.136");
    let event = Event::Welcome(StartNotice { map: Some(1), ..StartNotice::default() });
    let to_all = WorldEvent { event: event.clone(), ..WorldEvent::default() };
    assert_eq!(body(&to_all, build), hex("58 00000000 00000000 01000000"));
    let error = ClientEvent { event, ..ClientEvent::default() }.encode(build).unwrap_err();
    assert_eq!((error.path(), error.loss()), ("event.welcome.map", &Loss::NoField));

    // In a recap, what follows a death is the next event and never a bounty.
    let death = DeathEvent { event: Event::ChampionDied(<_>::default()), ..DeathEvent::default() };
    let recap = DeathHistory { events: vec![death; 6], ..DeathHistory::default() };
    let packet = recap.encode(build).unwrap();
    assert_eq!(packet[17..25], hex("5a000000 06000000"));
    assert_eq!(DeathHistory::decode(&packet, build).unwrap(), recap);
}

#[test]
fn the_junk_that_real_servers_send_as_a_bars_kind_converts() {
    let bar = HealthBar::decode(&hex("ce 00000000 00 28"), build!("3.8.0.154")).unwrap();
    assert_eq!(body(&bar, build!("3.10")), [0, 0x28]);
}
