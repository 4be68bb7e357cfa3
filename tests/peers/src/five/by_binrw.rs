//! The five messages in binrw.

use std::io::Cursor;

use binrw::{BinRead, BinResult, BinWrite, binrw, io::NoSeek};
use serde::Serialize;

use super::by_hand;
use crate::{movement::Movement, shown, slices::bits};

pub fn decode(packet: &[u8]) -> BinResult<Message> {
    Message::read_le(&mut Cursor::new(packet))
}

pub fn encode(message: &Message, bytes: &mut Vec<u8>) -> BinResult<()> {
    message.write_le(&mut NoSeek::new(bytes))
}

#[binrw]
#[br(return_unexpected_error)]
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "message")]
pub enum Message {
    #[brw(magic = 81_u8)]
    LeaveSight { unit: u32 },
    #[brw(magic = 35_u8)]
    RegionAdded(RegionAdded),
    #[brw(magic = 124_u8)]
    SpawnUnit(SpawnUnit),
    #[brw(magic = 76_u8)]
    CreateChampion(CreateChampion),
    #[brw(magic = 186_u8)]
    EnterSight(EnterSight),
}

#[binrw]
#[derive(Debug, PartialEq, Serialize)]
pub struct RegionAdded {
    pub subject: u32,
    #[serde(serialize_with = "shown::side")]
    pub side: u32,
    #[serde(serialize_with = "shown::shape")]
    pub shape: i32,
    pub object: u32,
    pub unit: u32,
    pub marker: u32,
    pub sight_from: u32,
    #[serde(serialize_with = "shown::ground")]
    pub at: [f32; 2],
    pub lifetime: f32,
    pub line_of_sight_radius: f32,
    pub grass_radius: f32,
    pub size_multiplier: f32,
    pub size_additive: f32,
    #[bw(calc = bits([*line_of_sight, *grant_sight, *reveal_hidden]))]
    does: u8,
    #[br(calc = does & 1 != 0)]
    #[bw(ignore)]
    pub line_of_sight: bool,
    #[br(calc = does & 2 != 0)]
    #[bw(ignore)]
    pub grant_sight: bool,
    #[br(calc = does & 4 != 0)]
    #[bw(ignore)]
    pub reveal_hidden: bool,
    pub base_radius: f32,
}

#[binrw]
#[derive(Debug, PartialEq, Serialize)]
pub struct SpawnUnit {
    pub spawner: u32,
    pub unit: u32,
    pub owner: u32,
    pub node: u8,
    #[serde(serialize_with = "shown::vec3")]
    pub at: [f32; 3],
    pub skin: i32,
    pub clone: u32,
    #[serde(serialize_with = "shown::side")]
    pub side: u16,
    #[bw(calc = bits([*ignore_collision, *ward, *lane_minion, *bot]))]
    flags: u8,
    #[br(calc = flags & 1 != 0)]
    #[bw(ignore)]
    pub ignore_collision: bool,
    #[br(calc = flags & 2 != 0)]
    #[bw(ignore)]
    pub ward: bool,
    #[br(calc = flags & 4 != 0)]
    #[bw(ignore)]
    pub lane_minion: bool,
    #[br(calc = flags & 8 != 0)]
    #[bw(ignore)]
    pub bot: bool,
    #[brw(pad_before = 4)]
    pub visibility_size: f32,
    #[serde(serialize_with = "shown::text")]
    pub name: [u8; 64],
    #[serde(serialize_with = "shown::text")]
    pub asset: [u8; 64],
    pub level: u16,
    pub only_visible_to: u32,
}

#[binrw]
#[derive(Debug, PartialEq, Serialize)]
pub struct CreateChampion {
    pub subject: u32,
    pub champion: u32,
    pub client_id: u32,
    pub node: u8,
    pub skill_level: u8,
    #[bw(calc = bits([*side, *bot]))]
    who: u8,
    #[br(calc = who & 1 != 0)]
    #[bw(ignore)]
    #[serde(serialize_with = "shown::is_order")]
    pub side: bool,
    #[br(calc = who & 2 != 0)]
    #[bw(ignore)]
    pub bot: bool,
    pub rank: u8,
    pub spawn_index: u8,
    pub skin: i32,
    #[serde(serialize_with = "shown::text")]
    pub name: [u8; 128],
    #[serde(serialize_with = "shown::text")]
    pub asset: [u8; 40],
    pub stay_down: f32,
    pub down_for: f32,
    pub death_kind: u32,
    #[bw(calc = bits([*swap, *hidden]))]
    how: u8,
    #[br(calc = how & 1 != 0)]
    #[bw(ignore)]
    pub swap: bool,
    #[br(calc = how & 2 != 0)]
    #[bw(ignore)]
    pub hidden: bool,
}

#[binrw]
#[derive(Debug, PartialEq, Serialize)]
pub struct EnterSight {
    pub unit: u32,
    #[br(parse_with = read_carried)]
    #[bw(write_with = write_carried)]
    pub messages: Vec<Message>,
    #[bw(try_calc = items.len().try_into())]
    item_count: u8,
    #[br(count = item_count)]
    pub items: Vec<HeldItem>,
    #[br(try)]
    pub view: Option<View>,
}

#[binrw::parser(reader, endian)]
fn read_carried() -> BinResult<Vec<Message>> {
    let end = u64::from(u16::read_options(reader, endian, ())?) + reader.stream_position()?;
    let mut messages = Vec::new();
    while reader.stream_position()? < end {
        let next = u64::from(u16::read_options(reader, endian, ())?) + reader.stream_position()?;
        messages.reserve_exact(1);
        messages.push(Message::read_options(reader, endian, ())?);
        reader.seek(std::io::SeekFrom::Start(next))?;
    }
    Ok(messages)
}

#[binrw::writer(writer, endian)]
fn write_carried(messages: &Vec<Message>) -> BinResult<()> {
    let total: usize = messages.iter().map(|message| 2 + by_hand::size(message)).sum();
    (total as u16).write_options(writer, endian, ())?;
    for message in messages {
        (by_hand::size(message) as u16).write_options(writer, endian, ())?;
        message.write_options(writer, endian, ())?;
    }
    Ok(())
}

#[binrw]
#[derive(Debug, PartialEq, Serialize)]
pub struct HeldItem {
    pub slot: u8,
    pub in_slot: u8,
    pub charges: u8,
    pub item: u32,
}

#[binrw]
#[derive(Debug, PartialEq, Serialize)]
pub struct View {
    #[bw(calc = shields.is_some().into())]
    has_shields: u8,
    #[br(if(has_shields != 0))]
    #[serde(serialize_with = "shown::shields")]
    pub shields: Option<[f32; 3]>,
    #[bw(try_calc = appearance.len().try_into())]
    appearance_count: u32,
    #[br(count = appearance_count)]
    pub appearance: Vec<Appearance>,
    pub looking_at: u32,
    pub look_kind: u8,
    #[serde(serialize_with = "shown::vec3")]
    pub look: [f32; 3],
    #[bw(try_calc = effect_stacks.len().try_into())]
    stack_count: u32,
    #[br(count = stack_count)]
    pub effect_stacks: Vec<EffectStack>,
    #[br(map = |byte: u8| byte != 0)]
    #[bw(map = |yes| u8::from(*yes))]
    pub is_champion: bool,
    #[br(try)]
    pub movement: Option<MovementState>,
}

#[binrw]
#[derive(Debug, PartialEq, Serialize)]
pub struct Appearance {
    #[bw(try_calc = asset.len().try_into())]
    size: u32,
    #[br(count = size)]
    #[serde(serialize_with = "shown::text")]
    pub asset: Vec<u8>,
    pub skin: u32,
    #[bw(calc = bits([*override_spells, *model_only, *replace_package]))]
    how: u8,
    #[br(calc = how & 1 != 0)]
    #[bw(ignore)]
    pub override_spells: bool,
    #[br(calc = how & 2 != 0)]
    #[bw(ignore)]
    pub model_only: bool,
    #[br(calc = how & 4 != 0)]
    #[bw(ignore)]
    pub replace_package: bool,
    pub layer: u32,
}

#[binrw]
#[derive(Debug, PartialEq, Serialize)]
pub struct EffectStack {
    pub slot: u8,
    pub count: u32,
}

#[binrw]
#[derive(Debug, PartialEq, Serialize)]
pub struct MovementState {
    #[bw(calc = if let Motion::Moving(_) = motion { 2 } else { 3 })]
    kind: u8,
    pub sync_id: u32,
    #[br(args(kind))]
    pub motion: Motion,
}

/// The two kinds that servers send.
#[binrw]
#[br(import(kind: u8), return_unexpected_error)]
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    #[br(pre_assert(kind == 2))]
    Moving(Movement),
    #[br(pre_assert(kind == 3))]
    Standing {
        #[serde(serialize_with = "shown::vec2")]
        at: [f32; 2],
        #[serde(serialize_with = "shown::vec2")]
        facing: [f32; 2],
    },
}
