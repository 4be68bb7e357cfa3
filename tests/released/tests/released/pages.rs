//! The examples of the README and of the pages under `docs`.

#[test]
fn readme_declaration() {
    use rift_messages::{NetId, layout};

    #[layout(builds = "1.0.0.110..=1.0.0.121", command = 205)]
    #[layout(builds = "1.0.0.122..", command = 208)]
    pub struct Hasted {
        #[layout(header)]
        pub unit: NetId,
        #[layout(builds = "4.1..")]
        pub stacks: u8,
    }
}

#[test]
fn readme_champion() -> Result<(), Box<dyn std::error::Error>> {
    use rift_messages::{CreateChampion, EnterSight, Motion, NetId, Packet, Side, Vec2, build};

    fn main() -> Result<(), Box<dyn std::error::Error>> {
        let (id, name, asset) = (NetId(0x4000_0019), "Player".parse()?, "Annie".parse()?);
        let create = CreateChampion { champion: id, side: Side::Order, name, asset, ..Default::default() };
        let view = Some(Motion::standing(Vec2::new(26.0, 280.0)).into());
        let show = EnterSight { unit: id, view, ..Default::default() };
        for build in [build!("1.0.0.70"), build!("4.20")] {
            println!("{build}: {:02x?}, {:02x?}", create.encode(build)?, show.encode(build)?);
        }
        Ok(())
    }
    main()
}

#[test]
fn guide_from_a_table() -> Result<(), Box<dyn std::error::Error>> {
    use rift_messages::{NetId, Packet, Text, build, layout};

    /// A unit regains health.
    #[layout(builds = "1.0.0.110..=1.0.0.121", command = 250)]
    #[layout(builds = "1.0.0.110..=1.0.0.121", fields(amount, spell, u8 { critical }))]
    pub struct Healed {
        #[layout(header)]
        pub unit: NetId,
        pub amount: u16,
        pub spell: Text<16>,
        pub critical: bool,
    }

    let healed = Healed { unit: NetId(7), amount: 80, spell: "Heal".parse()?, ..Default::default() };
    let bytes = healed.encode(build!("1.0.0.110"))?;
    assert_eq!(Healed::decode(&bytes, build!("1.0.0.110"))?, healed);
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn guide_a_second_build() -> Result<(), Box<dyn std::error::Error>> {
    use rift_messages::{NetId, Packet, Target, Text, build, layout, wire::testing};

    /// A unit regains health.
    #[layout(command = ["1.0.0.110" => 250, "1.0.0.122" => 251, "3.01" => none])]
    #[layout(builds = "1.0.0.110..=1.0.0.121", fields(amount: u16, spell, u8 { critical }))]
    #[layout(builds = "1.0.0.122..3.01", fields(healer, spell, u8 { critical }, amount))]
    pub struct Healed {
        #[layout(header)]
        pub unit: NetId,
        pub healer: NetId,
        pub amount: u32,
        pub spell: Text<16>,
        pub critical: bool,
    }

    // The old build has no room for a healer, and says so.
    let healed = Healed { healer: NetId(9), amount: 80, ..Default::default() };
    assert_eq!(healed.encode(build!("1.0.0.110")).unwrap_err().path(), "healer");

    // A lossy target drops it, and lists what it dropped.
    let dropped = healed.encode_with(Target::new(build!("1.0.0.110")).lossy(), &mut Vec::new())?;
    assert_eq!(dropped.len(), 1);

    // In a #[test]: round trips, truncations and the schema, on every variant.
    testing::check::<Healed>();
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn guide_a_set() -> Result<(), Box<dyn std::error::Error>> {
    use rift_messages::{Message, Packet, build, layout};

    #[layout(builds = "4.20", command = 4000)]
    pub struct Cheered {
        pub loudness: u8,
    }

    #[layout(set)]
    pub enum Traffic {
        Cheered,
        Rift(Message),
    }

    let packet = [0xfe, 0, 0, 0, 0, 0xa0, 0x0f, 11];
    // `decode_all` also unwraps a batch.
    for message in Traffic::decode_all(&packet, build!("4.20")) {
        assert!(matches!(message?, Traffic::Cheered(Cheered { loudness: 11, .. })));
    }
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn json() -> Result<(), Box<dyn std::error::Error>> {
    use rift_messages::{Message, Packet, build};

    let message: Message = serde_json::from_str(r#"{"message": "LeaveSight", "unit": 7}"#)?;
    assert_eq!(message.encode(build!("4.20"))?, [81, 7, 0, 0, 0]);
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn behaviour() -> Result<(), Box<dyn std::error::Error>> {
    use rift_messages::client::Client;
    use rift_messages::server::{Server, Unit};
    use rift_messages::{ClientId, CreateChampion, NetId, Side, build};

    let (build, id) = (build!("1.0.0.126"), ClientId(0));
    let (mut server, mut client) = (Server::new(build), Client::new(build, id));

    let champion = CreateChampion { champion: NetId(0x4000_0019), client_id: id, ..Default::default() };
    server.spawn(Unit::new(champion, Side::Order)?)?;
    for delivery in server.join(id, Side::Order)? {
        assert_eq!(client.receive(&delivery.message, 0), []);
    }
    assert_eq!(client.own_champion().unwrap().drawn, Some(true));
    Ok::<(), Box<dyn std::error::Error>>(())
}
