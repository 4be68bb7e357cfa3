//! The five messages in deku's own attributes. It reads hex lines, checks that each comes back,
//! and prints the values and its times as JSON.

use std::{
    hint::black_box,
    io::{Cursor, Read, Seek, Write},
};

use deku::{ctx::Order, prelude::*};
use rift_peers::{movement, shown, stopwatch::race};
use serde::Serialize;

fn main() {
    let packets: Vec<_> =
        std::io::stdin().lines().map(|line| const_hex::decode(line.unwrap()).unwrap()).collect();
    let decode = |packet: &Vec<u8>| Message::from_bytes((packet, 0)).unwrap().1;
    let messages: Vec<_> = packets.iter().map(decode).collect();
    assert!(messages.iter().map(|message| message.to_bytes().unwrap()).eq(packets.iter().cloned()));

    let mut bytes = Vec::new();
    let times = race([
        &mut || packets.iter().for_each(|packet| _ = black_box(decode(packet))),
        &mut || {
            for message in &messages {
                bytes.clear();
                message.to_writer(&mut Writer::new(Cursor::new(&mut bytes)), ()).unwrap();
                black_box(&bytes);
            }
        },
    ]);
    println!("{}", serde_json::json!({ "values": messages, "times": times }));
}

#[derive(DekuRead, DekuWrite, Serialize)]
#[deku(id_type = "u8")]
#[serde(tag = "message")]
enum Message {
    #[deku(id = 81)]
    LeaveSight { unit: u32 },
    #[deku(id = 35)]
    RegionAdded(RegionAdded),
    #[deku(id = 124)]
    SpawnUnit(SpawnUnit),
    #[deku(id = 76)]
    CreateChampion(CreateChampion),
    #[deku(id = 186)]
    EnterSight(EnterSight),
}

// deku counts bits from the highest, so each word's flags are listed in reverse.
#[derive(DekuRead, DekuWrite, Serialize)]
struct RegionAdded {
    subject: u32,
    #[serde(serialize_with = "shown::side")]
    side: u32,
    #[serde(serialize_with = "shown::shape")]
    shape: i32,
    object: u32,
    unit: u32,
    marker: u32,
    sight_from: u32,
    #[serde(serialize_with = "shown::ground")]
    at: [f32; 2],
    lifetime: f32,
    line_of_sight_radius: f32,
    grass_radius: f32,
    size_multiplier: f32,
    size_additive: f32,
    #[deku(pad_bits_before = "5", bits = 1)]
    reveal_hidden: bool,
    #[deku(bits = 1)]
    grant_sight: bool,
    #[deku(bits = 1)]
    line_of_sight: bool,
    base_radius: f32,
}

#[derive(DekuRead, DekuWrite, Serialize)]
struct SpawnUnit {
    spawner: u32,
    unit: u32,
    owner: u32,
    node: u8,
    #[serde(serialize_with = "shown::vec3")]
    at: [f32; 3],
    skin: i32,
    clone: u32,
    #[serde(serialize_with = "shown::side")]
    side: u16,
    #[deku(pad_bits_before = "4", bits = 1)]
    bot: bool,
    #[deku(bits = 1)]
    lane_minion: bool,
    #[deku(bits = 1)]
    ward: bool,
    #[deku(bits = 1)]
    ignore_collision: bool,
    #[deku(pad_bytes_before = "4")]
    visibility_size: f32,
    #[serde(serialize_with = "shown::text")]
    name: [u8; 64],
    #[serde(serialize_with = "shown::text")]
    asset: [u8; 64],
    level: u16,
    only_visible_to: u32,
}

#[derive(DekuRead, DekuWrite, Serialize)]
struct CreateChampion {
    subject: u32,
    champion: u32,
    client_id: u32,
    node: u8,
    skill_level: u8,
    #[deku(pad_bits_before = "6", bits = 1)]
    bot: bool,
    #[deku(bits = 1)]
    #[serde(serialize_with = "shown::is_order")]
    side: bool,
    rank: u8,
    spawn_index: u8,
    skin: i32,
    #[serde(serialize_with = "shown::text")]
    name: [u8; 128],
    #[serde(serialize_with = "shown::text")]
    asset: [u8; 40],
    stay_down: f32,
    down_for: f32,
    death_kind: u32,
    #[deku(pad_bits_before = "6", bits = 1)]
    hidden: bool,
    #[deku(bits = 1)]
    swap: bool,
}

#[derive(DekuRead, DekuWrite, Serialize)]
struct EnterSight {
    unit: u32,
    #[serde(skip)]
    carried: u16,
    #[deku(bytes_read = "carried")]
    messages: Vec<Carried>,
    #[serde(skip)]
    item_count: u8,
    #[deku(count = "item_count")]
    items: Vec<HeldItem>,
    #[deku(reader = "optional(deku::reader)")]
    view: Option<View>,
}

fn optional<T: for<'a> DekuReader<'a>, R: Read + Seek>(
    reader: &mut Reader<R>,
) -> Result<Option<T>, DekuError> {
    (!reader.end()).then(|| T::from_reader_with_ctx(reader, ())).transpose()
}

#[derive(DekuRead, DekuWrite, Serialize)]
#[serde(transparent)]
struct Carried {
    #[serde(skip)]
    size: u16,
    message: Message,
}

#[derive(DekuRead, DekuWrite, Serialize)]
struct HeldItem {
    slot: u8,
    in_slot: u8,
    charges: u8,
    item: u32,
}

#[derive(DekuRead, DekuWrite, Serialize)]
struct View {
    #[serde(skip)]
    has_shields: u8,
    #[deku(cond = "*has_shields != 0")]
    #[serde(serialize_with = "shown::shields")]
    shields: Option<[f32; 3]>,
    #[serde(skip)]
    appearance_count: u32,
    #[deku(count = "appearance_count")]
    appearance: Vec<Appearance>,
    looking_at: u32,
    look_kind: u8,
    #[serde(serialize_with = "shown::vec3")]
    look: [f32; 3],
    #[serde(skip)]
    stack_count: u32,
    #[deku(count = "stack_count")]
    effect_stacks: Vec<EffectStack>,
    is_champion: bool,
    #[deku(reader = "optional(deku::reader)")]
    movement: Option<MovementState>,
}

#[derive(DekuRead, DekuWrite, Serialize)]
struct Appearance {
    #[serde(skip)]
    size: u32,
    #[deku(count = "size")]
    #[serde(serialize_with = "shown::text")]
    asset: Vec<u8>,
    skin: u32,
    #[deku(pad_bits_before = "5", bits = 1)]
    replace_package: bool,
    #[deku(bits = 1)]
    model_only: bool,
    #[deku(bits = 1)]
    override_spells: bool,
    layer: u32,
}

#[derive(DekuRead, DekuWrite, Serialize)]
struct EffectStack {
    slot: u8,
    count: u32,
}

#[derive(DekuRead, DekuWrite, Serialize)]
struct MovementState {
    #[serde(skip)]
    kind: u8,
    sync_id: u32,
    #[deku(ctx = "*kind")]
    motion: Motion,
}

#[derive(DekuRead, DekuWrite, Serialize)]
#[deku(ctx = "kind: u8", id = "kind")]
#[serde(rename_all = "snake_case")]
enum Motion {
    #[deku(id = 2)]
    Moving {
        #[deku(bits = 7)]
        #[serde(skip)]
        count: u8,
        #[deku(bits = 1)]
        #[serde(skip)]
        has_token: bool,
        unit: u32,
        #[deku(cond = "*has_token")]
        teleport_token: Option<u8>,
        #[deku(
            reader = "read_path(deku::reader, *count)",
            writer = "write_path(deku::writer, path)"
        )]
        #[serde(serialize_with = "shown::path")]
        path: Vec<[i16; 2]>,
    },
    #[deku(id = 3)]
    Standing {
        #[serde(serialize_with = "shown::vec2")]
        at: [f32; 2],
        #[serde(serialize_with = "shown::vec2")]
        facing: [f32; 2],
    },
}

fn read_path<R: Read + Seek>(
    reader: &mut Reader<R>,
    count: u8,
) -> Result<Vec<[i16; 2]>, DekuError> {
    let (later, mut flags) = (usize::from(count.saturating_sub(1)), [0; 32]);
    reader.read_bytes(later.div_ceil(4), &mut flags, Order::Msb0)?;
    let mut points = vec![<[i16; 2]>::from_reader_with_ctx(reader, ())?; later + 1];
    for flag in 0..2 * later {
        points[flag / 2 + 1][flag % 2] = if flags[flag / 8] >> (flag % 8) & 1 == 0 {
            i16::from_reader_with_ctx(reader, ())?
        } else {
            points[flag / 2][flag % 2].wrapping_add(i8::from_reader_with_ctx(reader, ())?.into())
        };
    }
    Ok(points)
}

fn write_path<W: Write + Seek>(
    writer: &mut Writer<W>,
    points: &[[i16; 2]],
) -> Result<(), DekuError> {
    writer.write_bytes(&movement::step_flags(points)[..(points.len() - 1).div_ceil(4)])?;
    points[0].to_writer(writer, ())?;
    let mut moves = points.windows(2).flat_map(|pair| pair[0].into_iter().zip(pair[1]));
    moves.try_for_each(|(last, next)| match movement::step(last, next) {
        Some(step) => step.to_writer(writer, ()),
        None => next.to_writer(writer, ()),
    })
}
