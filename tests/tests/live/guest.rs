//! A guest against a server that the test speaks for.

use std::time::Duration;

use rift_messages::{
    Build, CameraAck, ClientId, ClockConvergence, ClockSync, CreateChampion, Message, Movement,
    NetId, Packet, PlayerId, QueryStatusAnswer, Registered, Relocation, ReplicatedUnit,
    Replication, Roster, Route, Seat, Sender, Showing, Side, SpawnEnd, SpawnStart, StartGame,
    Target, Tip, Vec2, Verdict, VersionSync, WaypointGroup, build,
    client::Rule,
    live::{Guest, GuestError, GuestEvent, GuestOutput, Parting, Step, Unanswered},
    map,
    movement::Path,
};

use crate::table::{champion, key};

const WARD: NetId = NetId(0x4000_0100);

struct Script {
    guest: Guest,
    now: Duration,
}

impl Script {
    fn new(build: Build) -> Self {
        let mut guest = Guest::new(build, key(), PlayerId(1));
        guest.connected(Duration::ZERO);
        Self { guest, now: Duration::ZERO }
    }

    fn loading(build: Build) -> Self {
        let mut script = Self::new(build);
        answers()[..4].iter().for_each(|answer| _ = script.tell(answer));
        script
    }

    fn playing(build: Build) -> Self {
        let mut script = Self::loading(build);
        script.wait(1000);
        script.tell(&CreateChampion { champion: champion(0), side: Side::Order, ..<_>::default() });
        answers()[4..].iter().for_each(|answer| _ = script.tell(answer));
        script
    }

    fn tell(&mut self, message: &impl Packet) -> Vec<Message> {
        let (build, mut bytes) = (self.guest.build(), Vec::new());
        let target = Target::new(build).lossy().with_origin(map::origin(1).unwrap());
        message.encode_with(target, &mut bytes).unwrap();
        self.guest.receive(
            self.now,
            message.schema().unwrap().sent(build).unwrap().channel,
            &bytes,
        );
        self.sent()
    }

    fn wait(&mut self, milliseconds: u32) -> Vec<Message> {
        for _ in 0..milliseconds / 10 {
            self.now += Duration::from_millis(10);
            self.guest.advance(self.now);
        }
        self.sent()
    }

    fn sent(&mut self) -> Vec<Message> {
        let (build, mut sent) = (self.guest.build(), Vec::new());
        while let Some(GuestOutput::Send(it)) = self.guest.poll_output() {
            let route = Route::new(Sender::Client, it.channel);
            sent.push(Message::decode_on(it.payload, build, route).unwrap());
        }
        sent
    }

    fn events(&mut self) -> Vec<GuestEvent> {
        std::iter::from_fn(|| self.guest.poll_event()).collect()
    }

    fn broken(&mut self) -> Vec<(Rule, &'static str)> {
        let rule =
            |it| if let GuestEvent::Finding(it) = it { Some((it.rule, it.message)) } else { None };
        self.events().into_iter().filter_map(rule).collect()
    }
}

/// The answer to each step, in order.
fn answers() -> [Message; 8] {
    let seats = vec![Seat { player: PlayerId(1), ..Seat::default() }].into();
    [
        Registered { player: PlayerId(1), ..<_>::default() }.into(),
        QueryStatusAnswer { ready: true, ..<_>::default() }.into(),
        VersionSync { verdict: Verdict::Accepted, map: 1, seats, ..<_>::default() }.into(),
        Roster::default().into(),
        SpawnEnd::default().into(),
        StartGame::default().into(),
        ClockSync::default().into(),
        CameraAck { sync_id: 1, ..<_>::default() }.into(),
    ]
}

fn names(messages: &[Message]) -> Vec<&'static str> {
    messages.iter().map(Packet::name).collect()
}

fn values_of(unit: NetId) -> Replication {
    let units = vec![ReplicatedUnit { unit, ..ReplicatedUnit::default() }];
    Replication { sync_id: 7, units, ..Replication::default() }
}

#[test]
fn it_says_which_step_is_unanswered_and_for_how_long() {
    use Step::{Camera, Clock, Register, Roster, Spawn, Start, Status, Version};
    for build in Build::all() {
        let mut script = Script::new(build);
        let steps = [Register, Status, Version, Roster, Spawn, Start, Clock, Camera];
        for (step, answer) in steps.into_iter().zip(answers()) {
            script.wait(2000);
            let Unanswered { step: found, waited } = script.guest.unanswered().unwrap();
            assert!(found == step && waited >= Duration::from_secs(2), "{build}: {found:?}");
            script.tell(&answer);
        }
        assert_eq!(script.guest.unanswered(), None);
        // The oldest build has no seats by which to tell a player from a spectator.
        let no_champion = (build != Build::OLDEST).then_some((Rule::NotHeld, "SpawnEnd"));
        assert_eq!(script.broken(), Vec::from_iter(no_champion), "{build}");
    }
}

#[test]
fn it_repeats_its_query_at_its_builds_pace_until_the_server_is_ready() {
    for (build, queries) in [(build!("1.0.0.126"), 2), (build!("4.12"), 100)] {
        let mut script = Script::new(build);
        assert_eq!(
            names(&script.tell(&Registered { player: PlayerId(2), ..<_>::default() })),
            ["Register"]
        );
        script.tell(&answers()[0]);
        assert_eq!(script.tell(&QueryStatusAnswer::default()), []);
        assert_eq!(names(&script.wait(1000)), vec!["QueryStatus"; queries]);
        assert_eq!(names(&script.tell(&answers()[1])), ["ClientVersion"]);
        assert_eq!(script.tell(&answers()[1]), []);
    }
}

#[test]
fn it_greets_when_its_build_does() {
    let greetings = |build| {
        let mut script = Script::new(build);
        let greets = |sent: Vec<Message>| names(&sent).contains(&"ReconnectedInMatch");
        [greets(script.sent()), greets(script.tell(&answers()[0]))]
    };
    assert_eq!(greetings(build!("1.0.0.74")), [true, false]);
    assert_eq!(greetings(build!("1.0.0.136")), [false, true]);
    assert_eq!(greetings(build!("4.17")), [false, false]);
}

#[test]
fn from_3_10_it_drops_what_comes_before_it_has_loaded() {
    let mut late = Script::loading(build!("3.10"));
    assert_eq!(late.tell(&ClockSync::default()), []);
    late.tell(&SpawnEnd::default());
    assert_eq!(late.broken(), [(Rule::TooEarly, "ClockSync"), (Rule::TooEarly, "SpawnEnd")]);
    late.wait(2000);
    assert_eq!(late.guest.unanswered().map(|it| it.step), Some(Step::Spawn));

    let mut early = Script::loading(build!("1.0.0.126"));
    assert_eq!(names(&early.tell(&ClockSync::default())), ["ClockReply"]);
    assert_eq!(early.broken(), []);
}

#[test]
fn its_clock_allows_for_the_delay() {
    let mut script = Script::playing(build!("4.12"));
    script.tell(&ClockConvergence { round_trip: 2.5, ..ClockConvergence::default() });
    let sent = script.tell(&ClockSync { elapsed: 10.0, ..ClockSync::default() });
    let [Message::ClockReply(reply)] = &sent[..] else { panic!("{sent:?}") };
    assert_eq!((reply.server_said, reply.client_said), (10.0, 10.25));
    script.wait(1000);
    assert_eq!(script.guest.clock(), Some(Duration::from_millis(11_250)));
}

#[test]
fn values_get_a_receipt_only_if_it_holds_their_units() {
    let mut script = Script::playing(build!("4.12"));
    for (unit, receipts) in [(champion(0), 1), (map::object_id("HQ_T1"), 1), (WARD, 0)] {
        assert_eq!(names(&script.tell(&values_of(unit))), vec!["TransientAck"; receipts]);
    }
}

#[test]
fn every_path_gets_a_receipt() {
    let mut script = Script::playing(build!("4.12"));
    let path = vec![Vec2::new(1.0, 3.0)].into();
    let movement = Movement { unit: WARD, teleport_token: Some(3), path, ..Movement::default() };
    let sent =
        script.tell(&WaypointGroup { sync_id: 9, movements: vec![movement], ..<_>::default() });
    let [Message::WaypointAck(receipt)] = &sent[..] else { panic!("{sent:?}") };
    let moved = Relocation { unit: WARD, token: 3, ..Relocation::default() };
    assert_eq!((receipt.sync_id, receipt.relocations.clone()), (9, Some(vec![moved])));
    let sent = script.tell(&Path { unit: champion(0), sync_id: 10, ..Path::default() });
    assert!(matches!(&sent[..], [Message::WaypointAck(it)] if it.sync_id == 10));
}

#[test]
fn a_spawn_run_takes_a_returned_client_out_of_play() {
    let mut script = Script::playing(build!("4.20"));
    script.guest.connected(script.now);
    script.tell(&answers()[0]);
    assert_eq!(script.guest.unanswered().map(|it| it.step), Some(Step::Return));
    script.tell(&SpawnStart::default());
    assert_eq!(script.guest.all_unanswered().map(|it| it.step).collect::<Vec<_>>(), [Step::Start]);
    script.tell(&SpawnEnd::default());
    assert_eq!(script.broken(), [(Rule::Restated, "SpawnStart")]);
    assert_eq!(script.guest.unanswered().map(|it| it.step), Some(Step::Start));
}

#[test]
fn it_leaves_over_an_id_that_no_client_takes() {
    let (mut script, client_id) = (Script::new(build!("4.20")), ClientId(253));
    script.tell(&Registered { client_id, player: PlayerId(1), ..Registered::default() });
    assert!(script.events().contains(&GuestEvent::Left(Parting::BadId(client_id))));
    assert_eq!(script.guest.send(&SpawnEnd::default()), Err(GuestError::NotConnected));
}

#[test]
fn it_reports_what_it_cannot_read_and_can_record_both_ways() {
    let mut guest = Guest::new(build!("1.0.0.96"), key(), PlayerId(1));
    guest.settings_mut().records = true;
    guest.connected(Duration::ZERO);
    guest.leave();
    guest.connected(Duration::ZERO);
    guest.receive(Duration::ZERO, rift_messages::Channel::Events, &[1]);
    guest.disconnected(Duration::ZERO);
    let events: Vec<_> = std::iter::from_fn(|| guest.poll_event()).collect();
    let payloads = events.iter().filter_map(|event| match event {
        GuestEvent::Payload { route, bytes, .. } => Some((route.sender, bytes.len())),
        _ => None,
    });
    // This build pads `Exit` from five bytes.
    let expected =
        [(Sender::Client, 24), (Sender::Client, 8), (Sender::Client, 24), (Sender::Server, 1)];
    assert_eq!(payloads.collect::<Vec<_>>(), expected);
    assert!(matches!(
        events[events.len() - 2..],
        [
            GuestEvent::Unreadable { packet: 1, .. },
            GuestEvent::Left(Parting::Disconnected(Some(Step::Register)))
        ]
    ));
}

#[test]
fn it_gets_ready_whatever_tip_it_was_given() {
    for (build, shown) in [(build!("1.0.0.145"), Showing::Other(7)), (Build::NEWEST, Showing::On)] {
        let (mut script, mut answers) = (Script::new(build), answers());
        let Message::VersionSync(terms) = &mut answers[2] else { panic!() };
        terms.tip = Tip { number: -5, duration: i8::MIN, while_loading: shown, ..Tip::default() };
        answers[..4].iter().for_each(|answer| _ = script.tell(answer));
        script.wait(1000);
        assert!(names(&script.tell(&answers[4])).contains(&"ClientReady"), "{build}");
    }
}
