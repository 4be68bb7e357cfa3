//! The examples in the rustdoc of `rift-wire` and `rift-messages`.

#[test]
fn wire() -> Result<(), rift_wire::EncodeError> {
    use rift_wire::{NetId, Packet, build, layout};

    /// Tells a client how fast a unit now walks.
    #[layout(builds = "1.0.0.110..=1.0.0.121", command = 205)]
    #[layout(builds = "1.0.0.122..", command = 208)]
    pub struct Hasted {
        #[layout(header)]
        pub unit: NetId,
        #[layout(builds = "4.1..")]
        pub stacks: u8,
    }

    let message = Hasted { unit: NetId(7), stacks: 2, ..Default::default() };
    assert_eq!(message.encode(build!("4.20"))?, [208, 7, 0, 0, 0, 2]);

    let error = message.encode(build!("1.0.0.110")).unwrap_err();
    assert_eq!(error.to_string(), "Hasted.stacks on 1.0.0.110: it is set, and this build has no such field");
    Ok::<(), rift_wire::EncodeError>(())
}

#[test]
fn wire_batch() -> Result<(), rift_wire::EncodeError> {
    use rift_wire::{Batch, Packet, build, layout};

    #[layout(command = 81)]
    struct Ping;

    let mut batch = Batch::new(build!("4.20"))?;
    batch.push(&Ping::default())?;
    batch.push(&Ping::default())?;
    assert_eq!(batch.as_bytes(), [255, 2, 5, 81, 0, 0, 0, 0, 0b11, 0]);
    assert_eq!(Ping::decode_all(batch.as_bytes(), build!("4.20")).count(), 2);
    Ok::<(), rift_wire::EncodeError>(())
}

#[test]
fn wire_decoder() -> Result<(), rift_wire::DecodeError> {
    use rift_wire::{Decoder, Frames, Sender, build, layout};

    #[layout(command = 7)]
    struct Scores {
        points: Vec<u8>,
    }

    let mut decoder = Decoder::<Scores>::default();
    for packet in [[7, 0, 0, 0, 0, 1, 2], [7, 0, 0, 0, 0, 3, 4]] {
        for frame in Frames::new(&packet, build!("4.20"), Sender::Server) {
            assert_eq!(decoder.decode_frame(&frame?)?.points, packet[5..]);
        }
    }
    Ok::<(), rift_wire::DecodeError>(())
}

#[test]
fn wire_explain() {
    use rift_wire::{Packet, Raw, Sender, build, explain, layout};

    #[layout(command = 7)]
    struct Score {
        kills: u16,
        deaths: u16,
    }

    let cut = &explain(Score::CATALOG, &[7, 0, 0, 0, 0, 3, 0, 1], build!("4.20"), Sender::Server)[0];
    let kills = &cut.fields[2];
    assert_eq!((&*kills.path, kills.offset, kills.value), ("kills", 5, Raw::Int(3)));
    assert_eq!(cut.error.as_ref().map(|error| error.path()), Some("deaths"));
}

#[test]
fn wire_custom() -> Result<(), rift_wire::DecodeError> {
    use deku::{DekuRead, DekuWrite};
    use rift_wire::{Custom, Packet, build, layout};

    #[derive(Clone, Debug, Default, PartialEq, DekuRead, DekuWrite)]
    #[deku(endian = "big")]
    struct Port(u16);

    impl Custom for Port {}

    #[layout(command = 9)]
    struct Redirect {
        port: Port,
    }

    let message = Redirect::decode(&[9, 0, 0, 0, 0, 0x13, 0x88], build!("4.20"))?;
    assert_eq!(message.port, Port(5000));
    Ok::<(), rift_wire::DecodeError>(())
}

#[test]
fn wire_path() {
    use rift_wire::{GridPoint, Origin, Path, Vec2};

    let origin = Origin(Vec2::new(6991.0, 7223.0));
    let path = Path::from(vec![GridPoint::new(0, 0), GridPoint::new(10, -5)]);
    assert_eq!(path.to_world(origin)[1], Vec2::new(7011.0, 7213.0));
}

#[test]
fn wire_text() -> Result<(), rift_wire::TextError> {
    let name: rift_wire::Text<8> = "Annie".parse()?;
    assert_eq!(name, "Annie");
    assert!("Fiddlesticks".parse::<rift_wire::Text<8>>().is_err());
    Ok::<(), rift_wire::TextError>(())
}

#[test]
fn wire_testing() {
    use rift_wire::{layout, testing};

    #[layout(command = 7)]
    struct Score {
        kills: u16,
        #[layout(builds = "4.1..", len = u8)]
        assists: Vec<u32>,
    }

    testing::check::<Score>();
}

#[test]
fn messages() -> Result<(), Box<dyn std::error::Error>> {
    use rift_messages::{LeaveSight, Message, NetId, Packet, build};

    let message = LeaveSight { unit: NetId(0x4000_0019), ..Default::default() };
    let bytes = message.encode(build!("4.20"))?;
    assert_eq!(bytes, [81, 0x19, 0, 0, 0x40]);
    assert_eq!(Message::decode(&bytes, build!("4.20"))?, message.into());
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn messages_client() {
    use rift_messages::client::{Client, Rule};
    use rift_messages::{ClientId, CreateChampion, NetId, build};

    let mut client = Client::new(build!("4.12"), ClientId(0));
    let champion = CreateChampion { champion: NetId(0x4000_0019), ..Default::default() };
    assert_eq!(client.receive(&champion.into(), 1), []);

    assert_eq!(client.own_champion().and_then(|champion| champion.drawn), Some(false));
    assert_eq!(client.finish()[0].rule, Rule::NeverDrawn);
}

#[test]
fn messages_map() {
    assert_eq!(rift_messages::map::object_id("HQ_T1").0, 0xFFF9_7DB5);
}

#[test]
fn messages_server() -> Result<(), rift_messages::server::ServerError> {
    use rift_messages::server::{Server, Unit};
    use rift_messages::{ClientId, NetId, Packet, Side, SpawnUnit, build};

    let mut server = Server::new(build!("1.0.0.126"));
    server.join(ClientId(0), Side::Order)?;

    let ward = NetId(0x4000_0100);
    let creation = SpawnUnit { unit: ward, ward: true, ..Default::default() };
    assert_eq!(server.spawn(Unit::new(creation, Side::Chaos)?)?, []);

    let sent = server.set_side_sight(Side::Order, ward, true)?;
    let names: Vec<_> = sent.iter().map(|delivery| delivery.message.name()).collect();
    assert_eq!(names, ["SpawnUnit", "EnterSight", "EnterLocalSight"]);
    Ok::<(), rift_messages::server::ServerError>(())
}
