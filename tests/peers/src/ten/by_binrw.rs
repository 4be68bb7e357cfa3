//! The ten messages in binrw.

use std::io::Cursor;

use binrw::{BinRead, BinResult, BinWrite, NullString, binrw, io::NoSeek};
use serde::Serialize;

use crate::{movement::Movement, shown, slices::bits};

pub fn decode(packet: &[u8]) -> BinResult<Message> {
    Message::read_le(&mut Cursor::new(packet))
}

pub fn encode(message: &Message, bytes: &mut Vec<u8>) -> BinResult<()> {
    message.write_le(&mut NoSeek::new(bytes))
}

/// binrw tries the variants in order, so the commonest come first.
#[binrw]
#[br(return_unexpected_error)]
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "message")]
pub enum Message {
    #[brw(magic = 228_u8)]
    GoldEarned { subject: u32, champion: u32, amount: f32 },
    #[brw(magic = 224_u8)]
    EnterTeamSight { unit: u32, side: u8 },
    #[brw(magic = 96_u8)]
    WaypointGroup {
        subject: u32,
        sync_id: u32,
        #[bw(try_calc = movements.len().try_into())]
        count: u16,
        #[br(count = count)]
        movements: Vec<Movement>,
    },
    #[brw(magic = 149_u8)]
    SeatLoadProgress {
        subject: u32,
        client_id: u32,
        player: i64,
        percent: f32,
        seconds_left: f32,
        steps: u16,
        #[bw(calc = ping | u16::from(*loaded) << 15)]
        status: u16,
        #[br(calc = status & 0x7fff)]
        #[bw(ignore)]
        ping: u16,
        #[br(calc = status >> 15 != 0)]
        #[bw(ignore)]
        loaded: bool,
    },
    #[brw(magic = 23_u8)]
    SpellSlotChanged { unit: u32, spell: SlotChange },
    #[brw(magic = 109_u8)]
    MissileLaunched { caster: u32, missile: u32 },
    #[brw(magic = 51_u8)]
    StopAttack {
        unit: u32,
        #[bw(calc = bits([*keep_animating, *force_cast, *force_stop, *summoner_spell, *destroy_missile]))]
        how: u8,
        #[br(calc = how & 1 != 0)]
        #[bw(ignore)]
        keep_animating: bool,
        #[br(calc = how & 2 != 0)]
        #[bw(ignore)]
        force_cast: bool,
        #[br(calc = how & 4 != 0)]
        #[bw(ignore)]
        force_stop: bool,
        #[br(calc = how & 8 != 0)]
        #[bw(ignore)]
        summoner_spell: bool,
        #[br(calc = how & 16 != 0)]
        #[bw(ignore)]
        destroy_missile: bool,
    },
    #[brw(magic = 26_u8)]
    AttackFrom {
        attacker: u32,
        strike: Strike,
        #[serde(serialize_with = "shown::ground")]
        from: [f32; 2],
    },
    #[brw(magic = 133_u8)]
    SpellCooldown {
        unit: u32,
        #[bw(calc = slot | bits([*summoner_spell, *speak_when_ready]) << 6)]
        which: u8,
        #[br(calc = which & 63)]
        #[bw(ignore)]
        slot: u8,
        #[br(calc = which & 64 != 0)]
        #[bw(ignore)]
        summoner_spell: bool,
        #[br(calc = which & 128 != 0)]
        #[bw(ignore)]
        speak_when_ready: bool,
        time_left: f32,
    },
    #[brw(magic = 196_u8)]
    Replication {
        subject: u32,
        sync_id: u32,
        #[bw(try_calc = units.len().try_into())]
        count: u8,
        #[br(count = count)]
        units: Vec<ReplicatedUnit>,
    },
}

#[binrw]
#[derive(Debug, PartialEq, Serialize)]
pub struct SlotChange {
    #[bw(calc = slot | u8::from(*summoner_spell) << 6)]
    which: u8,
    #[br(calc = which & 63)]
    #[bw(ignore)]
    pub slot: u8,
    #[br(calc = which & 64 != 0)]
    #[bw(ignore)]
    pub summoner_spell: bool,
    pub change: SpellChange,
}

#[binrw]
#[br(return_unexpected_error)]
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SpellChange {
    #[brw(magic = 3_u8)]
    Icon(u8),
    #[brw(magic = 0_u8)]
    Targeting(u8),
    #[brw(magic = 1_u8)]
    Name(#[serde(serialize_with = "name")] NullString),
    #[brw(magic = 2_u8)]
    Range(f32),
    #[brw(magic = 4_u8)]
    Targets {
        #[bw(try_calc = units.len().try_into())]
        count: u8,
        #[br(count = count)]
        units: Vec<u32>,
    },
}

fn name<S: serde::Serializer>(name: &NullString, to: S) -> Result<S::Ok, S::Error> {
    shown::text(&name.0, to)
}

#[binrw]
#[derive(Debug, PartialEq, Serialize)]
pub struct Strike {
    pub target: u32,
    #[br(map = seconds)]
    #[bw(map = |timing| hundredths(*timing))]
    pub timing: f32,
    pub missile: u32,
    pub slot: u8,
}

pub fn seconds(hundredths: u8) -> f32 {
    (f32::from(hundredths) - 128.0) / 100.0
}

pub fn hundredths(seconds: f32) -> u8 {
    ((seconds * 100.0).round() + 128.0) as u8
}

#[binrw]
#[derive(Debug, PartialEq, Serialize)]
pub struct ReplicatedUnit {
    #[bw(calc = bits([group0, group1, group2, group3, group4, group5].map(Option::is_some)))]
    present: u8,
    pub unit: u32,
    #[br(if(present & 1 != 0))]
    pub group0: Option<ValueRun>,
    #[br(if(present & 2 != 0))]
    pub group1: Option<ValueRun>,
    #[br(if(present & 4 != 0))]
    pub group2: Option<ValueRun>,
    #[br(if(present & 8 != 0))]
    pub group3: Option<ValueRun>,
    #[br(if(present & 32 != 0))]
    pub group5: Option<ValueRun>,
    #[br(if(present & 16 != 0))]
    pub group4: Option<ValueRun>,
}

#[binrw]
#[derive(Debug, PartialEq, Serialize)]
pub struct ValueRun {
    pub which: u32,
    #[bw(try_calc = packed.len().try_into())]
    len: u8,
    #[br(count = len)]
    #[serde(serialize_with = "shown::hex")]
    pub packed: Vec<u8>,
}
