//! What a user gets for declaring a layout.

use std::io::{Cursor, Read, Seek, Write};

use deku::{ctx::ByteSize, prelude::*};
use rift_downstream::{Brush, Click, ClickKind, Coat, Colour, Tinted, Traffic};
use rift_messages::{
    Build, EnterSight, LeaveSight, Message, NetId, Packet, Sender, Vitals, build, layout,
    wire::{Channel, Custom, testing},
};

const BUILD: Build = build!("3.15");

fn tinted() -> Tinted {
    let colour = Colour { rgb: 0x00ff_8000, stop_count: 1, stops: vec![7] };
    let coat =
        Coat { name: "Gold".parse().unwrap(), colour, brush: Brush(3), ..Default::default() };
    Tinted { unit: NetId(1), coats: vec![coat], ..Default::default() }
}

const TINTED: &[u8] = b"\xfb\x01\0\0\0\x01Gold\0\0\0\0\0\xff\x80\0\x01\0\x07\x03\0";

#[test]
fn one_line_checks_a_message() {
    testing::check::<Click>();
    testing::check::<Tinted>();
}

#[test]
fn one_line_checks_a_set() {
    // It holds all of riftwire's messages, which their own crate checks at length.
    testing::Check { cases: 2, ..Default::default() }.run::<Traffic>().unwrap();
}

#[test]
fn the_set_dispatches_by_command_and_sender() {
    assert_eq!(tinted().encode(BUILD).unwrap(), TINTED);
    assert_eq!(Traffic::decode(TINTED, BUILD).unwrap(), tinted().into());

    // On 1.0.0.117 both ends use command 81.
    let (build, click) =
        (build!("1.0.0.117"), Click { kind: ClickKind::Attack, ..Default::default() });
    let packet = click.encode(build).unwrap();
    assert_eq!(Traffic::decode_from(&packet, build, Sender::Client).unwrap(), click.clone().into());
    assert_eq!(
        Traffic::decode(&packet, build).unwrap(),
        Message::from(LeaveSight::default()).into()
    );
    assert_eq!(Click::decode(&packet, build).unwrap(), click);
    assert!(matches!(
        Traffic::decode(&[254, 0, 0, 0, 0, 0xff, 0x7f], BUILD),
        Ok(Traffic::Unknown(_))
    ));
}

#[test]
fn a_message_that_ours_carried_can_be_opened() {
    let carrier = EnterSight {
        messages: vec![Message::decode(TINTED, BUILD).unwrap()],
        ..Default::default()
    };
    let carrier = EnterSight::decode(&carrier.encode(BUILD).unwrap(), BUILD).unwrap();
    let Message::Unknown(unknown) = &carrier.messages[0] else {
        panic!("we have no layout for it")
    };
    assert_eq!(unknown.decode_as::<Traffic>(), Ok(Some(tinted().into())));
    assert_eq!(unknown.decode_as::<Click>(), Ok(None));
}

#[test]
fn errors_name_the_field() {
    let error = Traffic::decode(&TINTED[..19], BUILD).unwrap_err();
    assert_eq!((error.message(), error.path(), error.offset()), ("Tinted", "coats[0].colour", 14));
    assert_eq!(tinted().encode(build!("1.0.0.126")).unwrap_err().path(), "coats[0].brush");
}

#[test]
fn the_schema_is_there_at_run_time() {
    assert_eq!(Traffic::CATALOG.messages().len(), Message::CATALOG.messages().len() + 2);
    let click = Traffic::CATALOG.find(build!("4.20"), Sender::Client, 114).unwrap();
    assert_eq!((click.name(), click.channel), ("Click", Channel::Requests));
    let queued =
        click.describe(build!("4.20")).into_iter().find(|row| row.path == "queued").unwrap();
    assert_eq!((queued.offset, queued.bits), (Some(5), Some((3, 1))));
}

#[test]
fn json_goes_both_ways() {
    let json = r#"{"message":"Tinted","unit":1,"coats":[{"name":"Gold","colour":"00ff8000010007","brush":3}]}"#;
    assert_eq!(serde_json::to_string(&Traffic::from(tinted())).unwrap(), json);
    assert_eq!(serde_json::from_str::<Traffic>(json).unwrap(), tinted().into());
    let ours: Traffic = serde_json::from_str(r#"{"unit": 1, "message": "LeaveSight"}"#).unwrap();
    assert_eq!(ours.name(), "LeaveSight");
}

/// Reads a byte as it is, and writes it without its top bit.
#[derive(Clone, Debug, Default, PartialEq)]
struct Lopsided(u8);

impl DekuReader<'_> for Lopsided {
    fn from_reader_with_ctx<R: Read + Seek>(
        reader: &mut Reader<R>,
        (): (),
    ) -> Result<Self, DekuError> {
        u8::from_reader_with_ctx(reader, ()).map(Self)
    }
}

impl DekuWriter for Lopsided {
    fn to_writer<W: Write + Seek>(&self, writer: &mut Writer<W>, (): ()) -> Result<(), DekuError> {
        (self.0 & 0x7f).to_writer(writer, ())
    }
}

impl Custom for Lopsided {}

#[layout(builds = "4.20", command = 9)]
struct Faulty {
    padding: u32,
    level: Lopsided,
}

#[test]
fn the_check_catches_an_asymmetric_type_and_shrinks_it() {
    let failure = testing::Check::default().run::<Faulty>().unwrap_err();
    let report = "Faulty: it decodes but does not encode: Faulty.level on 4.20.0.315: \
it would not be read back as it is; does a `count` or a `cond` disagree with it?
  build: 4.20.0.315
  value: Faulty { subject: 0x0, padding: 0, level: Lopsided(128) }
  bytes: 09000000000000000080";
    assert_eq!(failure.to_string(), report);
}

/// A log of the user's own, with messages and a record of ours inside it.
#[derive(Debug, PartialEq, DekuRead, DekuWrite)]
#[deku(ctx = "build: Build")]
struct Log {
    #[deku(ctx = "build")]
    vitals: Vitals,
    len: u8,
    #[deku(ctx = "build, ByteSize(*len as usize)")]
    sized: Traffic,
    #[deku(ctx = "build", read_all)]
    rest: Vec<LeaveSight>,
}

#[test]
fn messages_nest_in_a_deku_struct() {
    let bytes =
        [&[0; 8][..], &[7, 80, 1, 0, 0, 0, 0xaa, 0xbb], &[80, 2, 0, 0, 0], &[80, 3, 0, 0, 0]]
            .concat();
    let mut log = Log::from_reader_with_ctx(&mut Reader::new(Cursor::new(&bytes)), BUILD).unwrap();
    assert_eq!(log.sized.trailing(), [0xaa, 0xbb]);
    assert_eq!(log.rest.iter().map(|message| message.unit.0).collect::<Vec<_>>(), [2, 3]);

    let mut written = Vec::new();
    log.to_writer(&mut Writer::new(Cursor::new(&mut written)), BUILD).unwrap();
    assert_eq!(written, bytes);
    log.len = 6;
    let error = log.to_writer(&mut Writer::new(Cursor::new(&mut written)), BUILD).unwrap_err();
    assert!(error.to_string().ends_with("not of the stated size"), "{error}");
}

/// Names that the generic parameters of deku and serde have too.
mod short_names {
    use rift_messages::{layout, wire::testing};

    #[layout]
    struct R {
        number: u8,
    }

    #[layout]
    struct W {
        inner: R,
    }

    #[layout]
    enum D {
        #[layout(value = 1)]
        One,
        #[layout(other)]
        Other(u8),
    }

    #[layout(command = 7)]
    struct A {
        outer: W,
        choice: D,
    }

    #[layout(set)]
    enum S {
        A,
    }

    #[test]
    fn are_free_to_use() {
        testing::check::<S>();
    }
}
