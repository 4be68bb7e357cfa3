//! Messages, and finding the build that they are read as.

use rift_capture::{Capture, Flaw, Heard, MAX_READ_AHEAD, Options, Place};
use rift_wire::{Batch, Build, Channel, NetId, Packet, Route, Sender, build, builds, layout};

use crate::writer::{Replay, blocks};

/// Its length tells the builds before 4.1 from the others.
#[layout(command = 7)]
pub struct Moved {
    #[layout(header)]
    unit: NetId,
    way: [u32; 8],
    #[layout(builds = "4.1..")]
    speed: u16,
}

/// Its bytes fit every build, and mean something else from 4.18.
#[layout(command = 8)]
pub struct Hit {
    #[layout(builds = "..4.18")]
    damage: u8,
    #[layout(builds = "4.18..")]
    healing: u8,
}

#[layout(command = 9)]
pub struct Said {
    words: Vec<u8>,
}

#[layout(command = 10)]
pub struct Forecast {
    weather: Weather,
}

#[layout]
pub enum Weather {
    #[layout(value = 0, default)]
    Clear,
    #[layout(value = ["4.1" => 1, "4.13" => 2])]
    Rain,
    #[layout(other)]
    Other(u8),
}

#[layout(set)]
pub enum Traffic {
    Moved,
    Hit,
    Said,
    Forecast,
}

const BUILD: Build = build!("4.12");

fn moved(id: u32) -> Moved {
    Moved { unit: NetId(id), speed: 300, ..Default::default() }
}

fn line(message: &impl Packet) -> String {
    const_hex::encode(message.encode(BUILD).unwrap()) + "\n"
}

fn moves() -> String {
    (1..=3).map(|id| line(&moved(id))).collect()
}

fn hit() -> String {
    line(&Hit { damage: 5, ..Default::default() })
}

#[test]
fn batches_are_unwrapped_and_reading_goes_on_after_a_bad_message() {
    let mut batch = Batch::new(BUILD).unwrap();
    (2..=3).for_each(|id| batch.push(&moved(id)).unwrap());
    let batch = const_hex::encode(batch.as_bytes());
    let text = format!(
        "{}{batch}\n0701\n{}\n{}",
        line(&moved(1)),
        &batch[..batch.len() - 2],
        line(&moved(4))
    );
    let open = || {
        Options::new().build(BUILD).read(text.as_bytes()).unwrap().messages::<Traffic>().unwrap()
    };
    let brief = |item: Result<Heard<Traffic>, rift_capture::Error>| match item {
        Ok(Heard { place, message: Traffic::Moved(it), .. }) => (place.number(), Some(it.unit.0)),
        other => (other.unwrap_err().place().unwrap().number(), None),
    };
    let expected = [
        (1, Some(1)),
        (2, Some(2)),
        (2, Some(3)),
        (3, None),
        (4, Some(2)),
        (4, None),
        (5, Some(4)),
    ];
    assert_eq!(open().map(brief).collect::<Vec<_>>(), expected);

    let mut lending = open();
    let lent =
        std::iter::from_fn(|| Some(lending.next_ref()?.map(|heard| heard.map(Traffic::clone))));
    assert_eq!(lent.map(brief).collect::<Vec<_>>(), expected);
    assert_eq!(open().next_frame().unwrap().unwrap().message.header.subject, NetId(1));
}

#[test]
fn a_replay_gives_the_build_time_and_route() {
    let packet = moved(1).encode(BUILD).unwrap();
    let file = Replay::new(&BUILD.to_string())
        .chunk(1, &blocks([(2.5, 4, &packet), (3.0, 9, &packet)]))
        .to_bytes();
    let mut messages = Capture::read(&file[..]).unwrap().messages::<Traffic>().unwrap();
    let heard = messages.next().unwrap().unwrap();
    assert_eq!((messages.build(), heard.message), (BUILD, moved(1).into()));
    assert_eq!((heard.time.unwrap().as_millis(), heard.connection), (2500, 1));
    assert_eq!(heard.route, Route::new(Sender::Server, Channel::Transient));
    let error = messages.next().unwrap().unwrap_err().to_string();
    assert_eq!(error, format!("chunk 1, packet 2: {BUILD} has no channel 9"));
}

#[test]
fn lending_allocates_nothing_for_each_message() {
    let said = Said { words: vec![1; 40], ..Default::default() };
    let mut batch = Batch::new(BUILD).unwrap();
    (0..2).for_each(|_| batch.push(&said).unwrap());
    let packets = [said.encode(BUILD).unwrap(), batch.as_bytes().into()];
    let many = || packets.iter().cycle().take(1000);
    let files = [
        Replay::new(&BUILD.to_string()).chunk(1, &blocks(many().map(|it| (0.0, 3, it)))).to_bytes(),
        many().map(|it| const_hex::encode(it) + "\n").collect::<String>().into(),
        many().flat_map(|it| format!("{it:#04x?}\n").into_bytes()).collect(),
        many()
            .flat_map(|it| {
                format!(r#"{{"Flags": 128, "Channel": 3, "hex": "{}"}}"#, const_hex::encode(it))
                    .into_bytes()
            })
            .collect(),
    ];
    for file in files {
        let mut messages =
            Options::new().build(BUILD).read(&file[..]).unwrap().messages::<Traffic>().unwrap();
        let mut take = |count| {
            (0..count).for_each(|_| {
                assert_eq!(messages.next_ref().unwrap().unwrap().message.name(), "Said");
            });
        };
        take(10);
        let allocations = allocation_counter::measure(|| take(1400)).count_total;
        assert!(allocations < 10, "{allocations}");
    }
}

#[test]
fn builds_that_read_a_file_alike_leave_no_doubt() {
    let text = format!("oops\n{}", moves());
    let mut capture = Capture::read(text.as_bytes()).unwrap();
    assert_eq!(capture.build(), None);
    let detected = capture.detect::<Traffic>().unwrap();
    assert_eq!((detected.build, detected.alike), (Build::NEWEST, Some(builds!("4.1.."))));

    let read: Vec<_> =
        capture.messages::<Traffic>().unwrap().map(|it| Some(it.ok()?.message)).collect();
    assert_eq!(read, [None, Some(moved(1).into()), Some(moved(2).into()), Some(moved(3).into())]);
}

#[test]
fn a_build_that_names_a_value_is_chosen_over_those_that_do_not() {
    let detect =
        |text: &str| Capture::read((moves() + text).as_bytes()).unwrap().detect::<Traffic>();
    assert_eq!(detect("0a0000000001").unwrap().build, builds!("4.12").last().unwrap());
    assert_eq!(detect("0a0000000002").unwrap().build, Build::NEWEST);
    let error = detect("0a0000000001\n0a0000000002").unwrap_err();
    assert!(matches!(error.flaw(), Flaw::SeveralBuilds(_)), "{error}");
}

#[test]
fn a_build_in_doubt_is_an_error() {
    let error =
        |text: &str| Capture::read(text.as_bytes()).unwrap().messages::<Traffic>().unwrap_err();
    assert!(
        matches!(error(&(moves() + &hit())).flaw(), Flaw::SeveralBuilds(it) if *it == builds!("4.1.."))
    );
    assert!(matches!(error(&hit()).flaw(), Flaw::NoBuild));
    assert!(matches!(error("").flaw(), Flaw::NoBuild));
    assert_eq!(error("\noops").place(), Some(Place::Line(2)));
}

#[test]
fn a_client_that_names_its_build_settles_the_doubt() {
    let detect = |version: &str| {
        let record = |hex: &str, channel| format!(r#"{{"hex": "{hex}", "channel": {channel}}}"#);
        let greeting = format!("7000000000{}00", const_hex::encode(version));
        let played: String = (moves() + &hit()).lines().map(|hex| record(hex, 3)).collect();
        Capture::read((record(&greeting, 1) + &played).as_bytes()).unwrap().detect::<Traffic>()
    };
    assert_eq!(detect(&format!("Version {BUILD} [PUBLIC]")).unwrap().build, BUILD);
    let error = detect("Version 1.0.0.126 [PUBLIC]").unwrap_err();
    assert!(matches!(error.flaw(), Flaw::SeveralBuilds(_)), "{error}");
}

#[test]
fn doubt_that_comes_after_the_part_read_ahead_is_said_once() {
    // Errors fill the room faster than packets would be tried on each build.
    let text = [moves(), "x\n".repeat(MAX_READ_AHEAD / 256), hit(), hit()].concat();
    let mut messages = Capture::read(text.as_bytes()).unwrap().messages::<Traffic>().unwrap();
    assert!(
        messages.any(|item| item.is_err_and(|it| matches!(it.flaw(), Flaw::BuildInDoubt { .. })))
    );
    assert_eq!(messages.map(|heard| heard.unwrap().message.name()).collect::<Vec<_>>(), ["Hit"; 2]);
}

#[test]
fn what_is_wrong_with_a_file_is_told_though_its_build_is_not_found() {
    let text = hit() + "0\n";
    let mut capture = Capture::read(text.as_bytes()).unwrap();
    let error = capture.detect::<Traffic>().unwrap_err();
    assert!(
        matches!(error.flaw(), Flaw::NoBuild) && error.to_string().contains("(line 2: the hex")
    );
    assert_eq!(
        capture.errors_ahead().map(rift_capture::Error::place).collect::<Vec<_>>(),
        [Some(Place::Line(2))]
    );
}

#[test]
fn builds_that_read_a_list_to_different_lengths_leave_a_doubt() {
    #[layout(command = 11)]
    #[layout(builds = "..4.18", fields(slots, _: 1))]
    #[layout(builds = "4.18..", fields(slots))]
    struct Bag {
        #[layout(count = ["0.8.13.26" => 1, "4.18" => 2])]
        slots: Vec<u8>,
    }
    #[layout(set)]
    enum Luggage {
        Moved,
        Bag,
    }
    let text = moves() + "0b000000000500";
    let error = Capture::read(text.as_bytes()).unwrap().detect::<Luggage>().unwrap_err();
    assert!(matches!(error.flaw(), Flaw::SeveralBuilds(_)), "{error}");
}
