//! The ten messages in plain, safe slice code: the limit.

use binrw::NullString;

use super::by_binrw::{
    Message, ReplicatedUnit, SlotChange, SpellChange, Strike, ValueRun, hundredths, seconds,
};
use crate::slices::{Bytes, bits, floats, put, put_movement};

pub fn decode(packet: &[u8]) -> Option<Message> {
    let mut body = Bytes(packet);
    let (command, subject) = (body.u8()?, body.u32()?);
    Some(match command {
        228 => Message::GoldEarned { subject, champion: body.u32()?, amount: body.f32()? },
        224 => Message::EnterTeamSight { unit: subject, side: body.u8()? },
        96 => {
            let (sync_id, count) = (body.u32()?, body.u16()?.into());
            let movements = body.list(count, Bytes::movement)?;
            Message::WaypointGroup { subject, sync_id, movements }
        }
        149 => {
            let mut body = body.take(24)?;
            let status = Bytes(&body.0[22..]).u16()?;
            Message::SeatLoadProgress {
                subject,
                client_id: body.u32()?,
                player: i64::from_le_bytes(body.array()?),
                percent: body.f32()?,
                seconds_left: body.f32()?,
                steps: body.u16()?,
                ping: status & 0x7fff,
                loaded: status >> 15 != 0,
            }
        }
        23 => {
            let which = body.u8()?;
            let (slot, summoner_spell, change) = (which & 63, which & 64 != 0, change(body)?);
            let spell = SlotChange { slot, summoner_spell, change };
            Message::SpellSlotChanged { unit: subject, spell }
        }
        109 => Message::MissileLaunched { caster: subject, missile: body.u32()? },
        51 => {
            let [keep_animating, force_cast, force_stop, summoner_spell, destroy_missile] =
                body.flags()?;
            Message::StopAttack {
                unit: subject,
                keep_animating,
                force_cast,
                force_stop,
                summoner_spell,
                destroy_missile,
            }
        }
        26 => {
            let mut body = body.take(18)?;
            let (target, timing) = (body.u32()?, seconds(body.u8()?));
            let strike = Strike { target, timing, missile: body.u32()?, slot: body.u8()? };
            Message::AttackFrom { attacker: subject, strike, from: body.vec2()? }
        }
        133 => {
            let which = body.u8()?;
            Message::SpellCooldown {
                unit: subject,
                slot: which & 63,
                summoner_spell: which & 64 != 0,
                speak_when_ready: which & 128 != 0,
                time_left: body.f32()?,
            }
        }
        196 => {
            let (sync_id, count) = (body.u32()?, body.u8()?.into());
            Message::Replication { subject, sync_id, units: body.list(count, replicated)? }
        }
        _ => return None,
    })
}

fn change(mut body: Bytes<'_>) -> Option<SpellChange> {
    Some(match body.u8()? {
        0 => SpellChange::Targeting(body.u8()?),
        1 => {
            let len = body.0.iter().position(|byte| *byte == 0)?;
            SpellChange::Name(NullString(body.0[..len].to_vec()))
        }
        2 => SpellChange::Range(body.f32()?),
        3 => SpellChange::Icon(body.u8()?),
        4 => {
            let count = body.u8()?.into();
            SpellChange::Targets { units: body.list(count, Bytes::u32)? }
        }
        _ => return None,
    })
}

fn replicated(body: &mut Bytes<'_>) -> Option<ReplicatedUnit> {
    let (present, unit) = (body.u8()?, body.u32()?);
    let mut run = |group: u8| {
        if present >> group & 1 == 0 {
            return Some(None);
        }
        let (which, len) = (body.u32()?, body.u8()?);
        Some(Some(ValueRun { which, packed: body.take(len.into())?.0.to_vec() }))
    };
    Some(ReplicatedUnit {
        unit,
        group0: run(0)?,
        group1: run(1)?,
        group2: run(2)?,
        group3: run(3)?,
        group5: run(5)?,
        group4: run(4)?,
    })
}

pub fn encode(message: &Message, out: &mut Vec<u8>) {
    let word = |number: &u32| number.to_le_bytes();
    match message {
        Message::GoldEarned { subject, champion, amount } => {
            put!(out: [228], word(subject), word(champion), amount.to_le_bytes());
        }
        Message::EnterTeamSight { unit, side } => put!(out: [224], word(unit), [*side]),
        Message::WaypointGroup { subject, sync_id, movements } => {
            put!(out: [96], word(subject), word(sync_id), (movements.len() as u16).to_le_bytes());
            movements.iter().for_each(|movement| put_movement(movement, out));
        }
        Message::SeatLoadProgress {
            subject,
            client_id,
            player,
            percent,
            seconds_left,
            steps,
            ping,
            loaded,
        } => {
            let progress = floats([*percent, *seconds_left]);
            let status = (ping | u16::from(*loaded) << 15).to_le_bytes();
            put!(out: [149], word(subject), word(client_id), player.to_le_bytes(),
                progress.as_flattened(), steps.to_le_bytes(), status);
        }
        Message::SpellSlotChanged { unit, spell } => {
            put!(out: [23], word(unit), [spell.slot | u8::from(spell.summoner_spell) << 6]);
            put_change(&spell.change, out);
        }
        Message::MissileLaunched { caster, missile } => {
            put!(out: [109], word(caster), word(missile));
        }
        &Message::StopAttack {
            ref unit,
            keep_animating,
            force_cast,
            force_stop,
            summoner_spell,
            destroy_missile,
        } => {
            let how = [keep_animating, force_cast, force_stop, summoner_spell, destroy_missile];
            put!(out: [51], word(unit), [bits(how)]);
        }
        Message::AttackFrom { attacker, strike, from } => {
            let (timing, from) = (hundredths(strike.timing), floats(*from));
            put!(out: [26], word(attacker), word(&strike.target), [timing], word(&strike.missile),
                [strike.slot], from.as_flattened());
        }
        Message::SpellCooldown { unit, slot, summoner_spell, speak_when_ready, time_left } => {
            let which = slot | bits([*summoner_spell, *speak_when_ready]) << 6;
            put!(out: [133], word(unit), [which], time_left.to_le_bytes());
        }
        Message::Replication { subject, sync_id, units } => {
            put!(out: [196], word(subject), word(sync_id), [units.len() as u8]);
            units.iter().for_each(|unit| put_replicated(unit, out));
        }
    }
}

fn put_change(change: &SpellChange, out: &mut Vec<u8>) {
    match change {
        SpellChange::Targeting(targeting) => put!(out: [0, *targeting]),
        SpellChange::Name(name) => put!(out: [1], name.0, [0]),
        SpellChange::Range(range) => put!(out: [2], range.to_le_bytes()),
        SpellChange::Icon(icon) => put!(out: [3, *icon]),
        SpellChange::Targets { units } => {
            put!(out: [4, units.len() as u8]);
            out.extend(units.iter().flat_map(|unit| unit.to_le_bytes()));
        }
    }
}

fn put_replicated(it: &ReplicatedUnit, out: &mut Vec<u8>) {
    let ReplicatedUnit { unit, group0, group1, group2, group3, group5, group4 } = it;
    let present = bits([group0, group1, group2, group3, group4, group5].map(Option::is_some));
    put!(out: [present], unit.to_le_bytes());
    for run in [group0, group1, group2, group3, group5, group4].into_iter().flatten() {
        put!(out: run.which.to_le_bytes(), [run.packed.len() as u8]);
        out.extend_from_slice(&run.packed);
    }
}
