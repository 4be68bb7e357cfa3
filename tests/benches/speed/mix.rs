//! Varied packets of the five messages, shaped like those of real matches.

use fastrand::Rng;
use rift_messages::{
    Appearance, Build, ClientId, CreateChampion, EffectStack, EnterSight, GridPoint, HeldItem,
    ItemId, LeaveSight, Message, Motion, Movement, NetId, Packet, RegionAdded, RegionId, Shields,
    Side, SpawnUnit, Vec3, View, build,
};

pub const BUILD: Build = build!("4.20");

pub type Maker = fn(&mut Rng) -> Message;

pub const FIVE: [(&str, Maker); 5] = [
    ("LeaveSight", |rng| LeaveSight { unit: id(rng), ..Default::default() }.into()),
    ("RegionAdded", region),
    ("SpawnUnit", unit),
    ("CreateChampion", champion),
    ("EnterSight", sight),
];

/// Packets that lie one after another in memory, as those of a replay or a socket do.
pub struct Packets {
    bytes: Vec<u8>,
    lengths: Vec<usize>,
}

impl Packets {
    /// `count` packets, evenly shared between `makers` and shuffled.
    pub fn new(makers: &[(&str, Maker)], count: usize) -> Self {
        let mut rng = Rng::with_seed(7);
        let mut messages: Vec<_> =
            makers.iter().cycle().take(count).map(|(_, make)| make(&mut rng)).collect();
        rng.shuffle(&mut messages);
        messages.iter().map(|message| message.encode(BUILD).unwrap()).collect()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        let mut rest = &self.bytes[..];
        self.lengths.iter().map(move |len| rest.split_off(..*len).unwrap())
    }
}

impl FromIterator<Vec<u8>> for Packets {
    fn from_iter<I: IntoIterator<Item = Vec<u8>>>(packets: I) -> Self {
        let packets = Vec::from_iter(packets);
        Self { bytes: packets.concat(), lengths: packets.iter().map(Vec::len).collect() }
    }
}

fn id(rng: &mut Rng) -> NetId {
    NetId(0x4000_0000 + rng.u32(..5000))
}

fn distance(rng: &mut Rng) -> f32 {
    f32::from(rng.u16(..56_000)) / 4.0
}

fn place(rng: &mut Rng) -> Vec3 {
    Vec3::new(distance(rng), 50.0, distance(rng))
}

fn name<T: std::str::FromStr<Err: std::fmt::Debug>>(rng: &mut Rng) -> T {
    (0..rng.usize(3..20)).map(|_| rng.alphabetic()).collect::<String>().parse().unwrap()
}

fn side(rng: &mut Rng) -> Side {
    if rng.bool() { Side::Order } else { Side::Chaos }
}

fn some<T>(rng: &mut Rng, count: std::ops::Range<usize>, make: impl Fn(&mut Rng) -> T) -> Vec<T> {
    (0..rng.usize(count)).map(|_| make(rng)).collect()
}

fn region(rng: &mut Rng) -> Message {
    RegionAdded {
        side: side(rng),
        unit: id(rng),
        marker: RegionId(id(rng).0),
        at: Vec3 { y: 0.0, ..place(rng) },
        lifetime: distance(rng),
        base_radius: distance(rng),
        grant_sight: rng.bool(),
        line_of_sight: rng.bool(),
        ..Default::default()
    }
    .into()
}

fn unit(rng: &mut Rng) -> Message {
    SpawnUnit {
        spawner: id(rng),
        unit: id(rng),
        at: place(rng),
        side: side(rng),
        ward: rng.bool(),
        name: name(rng),
        asset: name(rng),
        level: rng.u16(..18),
        ..Default::default()
    }
    .into()
}

fn champion(rng: &mut Rng) -> Message {
    CreateChampion {
        champion: id(rng),
        client_id: ClientId(rng.u32(..10)),
        side: side(rng),
        bot: rng.bool(),
        skin: rng.i32(0..9),
        name: name(rng),
        asset: name(rng),
        ..Default::default()
    }
    .into()
}

fn sight(rng: &mut Rng) -> Message {
    let motion = if rng.bool() {
        Motion::standing(place(rng).ground())
    } else {
        let points = some(rng, 2..7, |rng| GridPoint::new(rng.i16(-150..150), rng.i16(-150..150)));
        Motion::Moving(Movement { unit: id(rng), path: points.into(), ..Default::default() })
    };
    let view = View {
        shields: (rng.u8(..4) == 0).then(|| Shields { any: distance(rng), ..Default::default() }),
        appearance: some(rng, 0..2, |rng| Appearance {
            asset: name(rng),
            skin: rng.u32(..9),
            ..Default::default()
        }),
        effect_stacks: some(rng, 0..3, |rng| EffectStack {
            slot: rng.u8(..64),
            count: rng.u32(2..9),
            ..Default::default()
        }),
        look: place(rng),
        ..motion.into()
    };
    EnterSight {
        unit: id(rng),
        messages: Vec::from_iter((rng.u8(..3) == 0).then(|| unit(rng))),
        items: some(rng, 0..7, |rng| HeldItem {
            slot: rng.u8(..9),
            in_slot: 1,
            item: ItemId(rng.u32(1001..4000)),
            ..Default::default()
        }),
        view: Some(view),
        ..Default::default()
    }
    .into()
}
