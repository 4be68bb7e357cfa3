//! The examples of `wire/attribute.md`.

#[test]
fn key_builds() -> Result<(), rift_wire::EncodeError> {
    use rift_wire::{Packet, build, layout};

    #[layout(builds = "4.1..", command = 7)]
    struct Score {
        kills: u8,
        #[layout(builds = "4.12..=4.17, 4.20")]
        assists: u8,
    }

    assert_eq!(Score::default().encode(build!("4.18"))?.len(), 6);
    assert_eq!(Score::default().encode(build!("4.20"))?.len(), 7);
    assert!(Score::default().encode(build!("3.15")).is_err());
    Ok::<(), rift_wire::EncodeError>(())
}

#[test]
fn key_command() -> Result<(), rift_wire::EncodeError> {
    use rift_wire::{Packet, build, layout};

    #[layout(command = ["3.01" => 7, "4.1" => 300, "4.20" => none])]
    struct Ping {}

    assert_eq!(Ping::default().encode(build!("3.15"))?, [7, 0, 0, 0, 0]);
    assert_eq!(Ping::default().encode(build!("4.19"))?, [254, 0, 0, 0, 0, 44, 1]);
    Ok::<(), rift_wire::EncodeError>(())
}

#[test]
fn key_fields() -> Result<(), rift_wire::EncodeError> {
    use rift_wire::{Packet, build, layout};

    #[layout(command = 7)]
    #[layout(builds = "..4.1", fields(rank: u16, _: 1, ready))]
    #[layout(builds = "4.1..", fields(u8 { ready, _: 3, rank: 4 }))]
    struct Slot {
        rank: u32,
        ready: bool,
    }

    let slot = Slot { rank: 3, ready: true, ..Default::default() };
    assert_eq!(slot.encode(build!("3.15"))?[5..], [3, 0, 0, 1]);
    assert_eq!(slot.encode(build!("4.20"))?[5..], [0x31]);
    Ok::<(), rift_wire::EncodeError>(())
}

#[test]
fn key_sent() {
    use rift_wire::{Packet, Sender, layout};

    #[layout(command = 7, sent(client, requests, reliable))]
    struct Recall {}

    assert_eq!(Recall::default().schema().unwrap().sender, Sender::Client);
}

#[test]
fn key_default() -> Result<(), rift_wire::DecodeError> {
    use rift_wire::{Packet, build, layout};

    #[layout(command = 7)]
    struct Door {
        #[layout(builds = "4.20", default = true)]
        solid: bool,
    }

    assert!(Door::decode(&[7, 0, 0, 0, 0], build!("4.19"))?.solid);
    Ok::<(), rift_wire::DecodeError>(())
}

#[test]
fn key_header() -> Result<(), rift_wire::EncodeError> {
    use rift_wire::{NetId, Packet, build, layout};

    #[layout(command = 7)]
    struct Tamed {
        #[layout(header = "..4.1")]
        pet: NetId,
        #[layout(header = "4.1..")]
        owner: NetId,
    }

    let tamed = Tamed { pet: NetId(1), owner: NetId(2), ..Default::default() };
    assert_eq!(tamed.encode(build!("3.15"))?, [7, 1, 0, 0, 0, 2, 0, 0, 0]);
    assert_eq!(tamed.encode(build!("4.20"))?, [7, 2, 0, 0, 0, 1, 0, 0, 0]);
    Ok::<(), rift_wire::EncodeError>(())
}

#[test]
fn key_or() -> Result<(), rift_wire::EncodeError> {
    use rift_wire::{NetId, Packet, build, layout};

    #[layout(command = 7)]
    struct Built {
        #[layout(header, or = tower)]
        subject: Option<NetId>,
        tower: NetId,
    }

    let built = Built { tower: NetId(9), ..Default::default() };
    assert_eq!(built.encode(build!("4.20"))?, [7, 9, 0, 0, 0, 9, 0, 0, 0]);
    Ok::<(), rift_wire::EncodeError>(())
}

#[test]
fn key_width() -> Result<(), Box<dyn std::error::Error>> {
    use rift_wire::{Packet, Text, build, layout};

    #[layout(command = 7)]
    struct Named {
        #[layout(width = u8)]
        level: u32,
        #[layout(width = ["0.8.13.26" => 4, "4.1" => 8])]
        name: Text<8>,
    }

    let named = Named { level: 2, name: "Baron".parse()?, ..Default::default() };
    assert_eq!(named.encode(build!("4.20"))?[5..], *b"\x02Baron\0\0\0");
    assert_eq!(named.encode(build!("3.15")).unwrap_err().path(), "name");
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn key_as() -> Result<(), rift_wire::EncodeError> {
    use rift_wire::{Packet, build, field::Millis, layout};

    #[layout(command = 7)]
    struct Wait {
        #[layout(as = Millis)]
        seconds: f64,
    }

    let wait = Wait { seconds: 1.5, ..Default::default() };
    assert_eq!(wait.encode(build!("4.20"))?[5..], 1500_f32.to_le_bytes());
    Ok::<(), rift_wire::EncodeError>(())
}

#[test]
fn key_count() -> Result<(), rift_wire::EncodeError> {
    use rift_wire::{Packet, build, layout};

    #[layout(command = 7)]
    struct Bag {
        #[layout(count = ["0.8.13.26" => 2, "4.1" => 3])]
        slots: Vec<u8>,
    }

    let bag = Bag { slots: vec![5, 6], ..Default::default() };
    assert_eq!(bag.encode(build!("4.20"))?[5..], [5, 6, 0]);
    Ok::<(), rift_wire::EncodeError>(())
}

#[test]
fn key_len() -> Result<(), rift_wire::EncodeError> {
    use rift_wire::{Packet, build, layout};

    #[layout(command = 7)]
    struct Hits {
        #[layout(len = u8)]
        amounts: Vec<u16>,
    }

    let hits = Hits { amounts: vec![5, 6], ..Default::default() };
    assert_eq!(hits.encode(build!("4.20"))?[5..], [2, 5, 0, 6, 0]);
    Ok::<(), rift_wire::EncodeError>(())
}

#[test]
fn key_size() -> Result<(), Box<dyn std::error::Error>> {
    use rift_wire::{LongText, Packet, build, layout};

    #[layout(command = 7)]
    struct Said {
        #[layout(size = u16)]
        words: LongText,
    }

    let said = Said { words: "gg".parse()?, ..Default::default() };
    assert_eq!(said.encode(build!("4.20"))?[5..], *b"\x02\0gg");
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn key_has() -> Result<(), rift_wire::EncodeError> {
    use rift_wire::{Packet, build, layout};

    #[layout(command = 7)]
    struct Shielded {
        #[layout(has = u8)]
        amount: Option<u16>,
    }

    let shielded = Shielded { amount: Some(9), ..Default::default() };
    assert_eq!(shielded.encode(build!("4.20"))?[5..], [1, 9, 0]);
    Ok::<(), rift_wire::EncodeError>(())
}

#[test]
fn key_end() -> Result<(), rift_wire::DecodeError> {
    use rift_wire::{Packet, build, layout};

    #[layout(command = 7)]
    struct Emote {
        kind: u8,
        #[layout(end)]
        seconds: Option<u8>,
    }

    assert_eq!(Emote::decode(&[7, 0, 0, 0, 0, 1], build!("4.20"))?.seconds, None);
    assert_eq!(Emote::decode(&[7, 0, 0, 0, 0, 1, 3], build!("4.20"))?.seconds, Some(3));
    Ok::<(), rift_wire::DecodeError>(())
}

#[test]
fn key_value_other_default() -> Result<(), rift_wire::DecodeError> {
    use rift_wire::{Packet, build, layout};

    #[layout]
    enum Weather {
        #[layout(value = ["0.8.13.26" => 1, "4.18" => 2])]
        Rain,
        #[layout(value = 0, default)]
        Clear,
        #[layout(other)]
        Other(u8),
    }

    #[layout(command = 7)]
    struct Forecast {
        weather: Weather,
    }

    let packet = [7, 0, 0, 0, 0, 2];
    assert_eq!(Forecast::decode(&packet, build!("4.20"))?.weather, Weather::Rain);
    assert_eq!(Forecast::decode(&packet, build!("4.17"))?.weather, Weather::Other(2));
    assert_eq!(Weather::default(), Weather::Clear);
    Ok::<(), rift_wire::DecodeError>(())
}

#[test]
fn key_tag() -> Result<(), Box<dyn std::error::Error>> {
    use rift_wire::{LongText, Packet, build, field::Terminated, layout};

    #[layout]
    enum Prize {
        #[layout(value = 1)]
        Gold(u16),
        #[layout(value = 2, as = Terminated)]
        Title(LongText),
        #[layout(other)]
        Other(u8),
    }

    #[layout(command = 7)]
    struct Won {
        #[layout(tag = u8)]
        prize: Prize,
    }

    let won = Won { prize: Prize::Title("Ace".parse()?), ..Default::default() };
    assert_eq!(won.encode(build!("4.20"))?[5..], *b"\x02Ace\0");
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn key_set() -> Result<(), rift_wire::DecodeError> {
    use rift_wire::{Packet, build, layout};

    #[layout(command = 7)]
    struct Ping {}

    #[layout(set)]
    enum Traffic {
        Ping,
    }

    assert!(matches!(Traffic::decode(&[7, 0, 0, 0, 0], build!("4.20"))?, Traffic::Ping(_)));
    assert!(matches!(Traffic::decode(&[8, 0, 0, 0, 0], build!("4.20"))?, Traffic::Unknown(_)));
    Ok::<(), rift_wire::DecodeError>(())
}

#[test]
fn newtypes_and_deku_types() -> Result<(), rift_wire::EncodeError> {
    use deku::{DekuRead, DekuWrite};
    use rift_wire::{Custom, Packet, build, layout};

    #[layout]
    struct Brush(u8);

    #[derive(Clone, Debug, Default, PartialEq, DekuRead, DekuWrite)]
    #[deku(endian = "big")]
    struct Colour(u16);

    impl Custom for Colour {}

    #[layout(command = 7)]
    struct Painted {
        brush: Brush,
        colour: Colour,
    }

    let painted = Painted { brush: Brush(1), colour: Colour(2), ..Default::default() };
    assert_eq!(painted.encode(build!("4.20"))?[5..], [1, 0, 2]);
    Ok::<(), rift_wire::EncodeError>(())
}
