//! The five messages in plain, safe slice code: the limit.

use super::by_binrw::{
    Appearance, CreateChampion, EffectStack, EnterSight, HeldItem, Message, Motion, MovementState,
    RegionAdded, SpawnUnit, View,
};
use crate::slices::{Bytes, bits, floats, put, put_movement};

pub fn decode(packet: &[u8]) -> Option<Message> {
    let mut rest = Bytes(packet);
    let (command, subject) = (rest.u8()?, rest.u32()?);
    match command {
        81 => Some(Message::LeaveSight { unit: subject }),
        35 => {
            let mut body = rest.take(57)?;
            let [line_of_sight, grant_sight, reveal_hidden] = Bytes(&body.0[52..]).flags()?;
            Some(Message::RegionAdded(RegionAdded {
                subject,
                side: body.u32()?,
                shape: body.u32()?.cast_signed(),
                object: body.u32()?,
                unit: body.u32()?,
                marker: body.u32()?,
                sight_from: body.u32()?,
                at: body.vec2()?,
                lifetime: body.f32()?,
                line_of_sight_radius: body.f32()?,
                grass_radius: body.f32()?,
                size_multiplier: body.f32()?,
                size_additive: body.f32()?,
                line_of_sight,
                grant_sight,
                reveal_hidden,
                base_radius: body.u8().and_then(|_| body.f32())?,
            }))
        }
        124 => {
            let mut body = rest.take(174)?;
            let [ignore_collision, ward, lane_minion, bot] = Bytes(&body.0[31..]).flags()?;
            Some(Message::SpawnUnit(SpawnUnit {
                spawner: subject,
                unit: body.u32()?,
                owner: body.u32()?,
                node: body.u8()?,
                at: body.vec3()?,
                skin: body.u32()?.cast_signed(),
                clone: body.u32()?,
                side: body.u16()?,
                ignore_collision,
                ward,
                lane_minion,
                bot,
                visibility_size: body.take(5).and_then(|_| body.f32())?,
                name: body.array()?,
                asset: body.array()?,
                level: body.u16()?,
                only_visible_to: body.u32()?,
            }))
        }
        76 => {
            let mut body = rest.take(198)?;
            let ([side, bot], [swap, hidden]) =
                (Bytes(&body.0[10..]).flags()?, Bytes(&body.0[197..]).flags()?);
            Some(Message::CreateChampion(CreateChampion {
                subject,
                champion: body.u32()?,
                client_id: body.u32()?,
                node: body.u8()?,
                skill_level: body.u8()?,
                side,
                bot,
                rank: body.u8().and_then(|_| body.u8())?,
                spawn_index: body.u8()?,
                skin: body.u32()?.cast_signed(),
                name: body.array()?,
                asset: body.array()?,
                stay_down: body.f32()?,
                down_for: body.f32()?,
                death_kind: body.u32()?,
                swap,
                hidden,
            }))
        }
        186 => enter_sight(subject, rest).map(Message::EnterSight),
        _ => None,
    }
}

fn enter_sight(unit: u32, mut body: Bytes<'_>) -> Option<EnterSight> {
    let (size, mut messages) = (body.u16()?, Vec::new());
    let mut carried = body.take(size.into())?;
    while let Some(size) = carried.u16() {
        messages.reserve_exact(1);
        messages.push(decode(carried.take(size.into())?.0)?);
    }
    let count = body.u8()?.into();
    let items = body.list(count, |body| {
        let mut item = body.take(7)?;
        Some(HeldItem {
            slot: item.u8()?,
            in_slot: item.u8()?,
            charges: item.u8()?,
            item: item.u32()?,
        })
    })?;
    let view = if body.0.is_empty() { None } else { Some(view(body)?) };
    Some(EnterSight { unit, messages, items, view })
}

fn view(mut body: Bytes<'_>) -> Option<View> {
    let shields = if body.u8()? == 0 { None } else { Some(body.vec3()?) };
    let count = body.u32()? as usize;
    let appearance = body.list(count, |body| {
        let size = body.u32()? as usize;
        let (asset, skin) = (body.take(size)?.0.to_vec(), body.u32()?);
        let [override_spells, model_only, replace_package] = body.flags()?;
        Some(Appearance {
            asset,
            skin,
            override_spells,
            model_only,
            replace_package,
            layer: body.u32()?,
        })
    })?;
    let (looking_at, look_kind, look, count) =
        (body.u32()?, body.u8()?, body.vec3()?, body.u32()? as usize);
    let effect_stacks =
        body.list(count, |body| Some(EffectStack { slot: body.u8()?, count: body.u32()? }))?;
    let is_champion = body.u8()? != 0;
    let movement = match body.u8() {
        None => None,
        Some(kind) => Some(MovementState { sync_id: body.u32()?, motion: motion(kind, body)? }),
    };
    Some(View {
        shields,
        appearance,
        looking_at,
        look_kind,
        look,
        effect_stacks,
        is_champion,
        movement,
    })
}

fn motion(kind: u8, mut body: Bytes<'_>) -> Option<Motion> {
    if kind == 3 {
        return Some(Motion::Standing { at: body.vec2()?, facing: body.vec2()? });
    }
    (kind == 2).then(|| body.movement().map(Motion::Moving))?
}

/// How many bytes a message takes. Only a carrier has to be written to find out.
pub fn size(message: &Message) -> usize {
    match message {
        Message::LeaveSight { .. } => 5,
        Message::RegionAdded(_) => 62,
        Message::SpawnUnit(_) => 179,
        Message::CreateChampion(_) => 203,
        Message::EnterSight(_) => {
            let mut bytes = Vec::new();
            encode(message, &mut bytes);
            bytes.len()
        }
    }
}

pub fn encode(message: &Message, out: &mut Vec<u8>) {
    match message {
        Message::LeaveSight { unit } => {
            let [a, b, c, d] = unit.to_le_bytes();
            out.extend_from_slice(&[81, a, b, c, d]);
        }
        Message::RegionAdded(m) => {
            let ids = [
                m.subject,
                m.side,
                m.shape.cast_unsigned(),
                m.object,
                m.unit,
                m.marker,
                m.sight_from,
            ]
            .map(u32::to_le_bytes);
            let sizes = floats([
                m.at[0],
                m.at[1],
                m.lifetime,
                m.line_of_sight_radius,
                m.grass_radius,
                m.size_multiplier,
                m.size_additive,
            ]);
            let does = [bits([m.line_of_sight, m.grant_sight, m.reveal_hidden])];
            put!(out: [35], ids.as_flattened(), sizes.as_flattened(), does, m.base_radius.to_le_bytes());
        }
        Message::SpawnUnit(m) => {
            let (ids, at) = ([m.spawner, m.unit, m.owner].map(u32::to_le_bytes), floats(m.at));
            let flags = [bits([m.ignore_collision, m.ward, m.lane_minion, m.bot]), 0, 0, 0, 0];
            put!(out: [124], ids.as_flattened(), [m.node], at.as_flattened(), m.skin.to_le_bytes(), m.clone.to_le_bytes(),
                m.side.to_le_bytes(), flags, m.visibility_size.to_le_bytes(), m.name, m.asset, m.level.to_le_bytes(),
                m.only_visible_to.to_le_bytes());
        }
        Message::CreateChampion(m) => {
            let (ids, times) = (
                [m.subject, m.champion, m.client_id].map(u32::to_le_bytes),
                floats([m.stay_down, m.down_for]),
            );
            let who = [m.node, m.skill_level, bits([m.side, m.bot]), m.rank, m.spawn_index];
            put!(out: [76], ids.as_flattened(), who, m.skin.to_le_bytes(), m.name, m.asset, times.as_flattened(),
                m.death_kind.to_le_bytes(), [bits([m.swap, m.hidden])]);
        }
        Message::EnterSight(m) => write_enter_sight(m, out),
    }
}

/// Writes `inside`, and before it its size.
fn sized(out: &mut Vec<u8>, inside: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len();
    out.extend_from_slice(&[0; 2]);
    inside(out);
    let size = (out.len() - start - 2) as u16;
    out[start..start + 2].copy_from_slice(&size.to_le_bytes());
}

fn write_enter_sight(message: &EnterSight, out: &mut Vec<u8>) {
    put!(out: [186], message.unit.to_le_bytes());
    sized(out, |out| {
        message.messages.iter().for_each(|inner| sized(out, |out| encode(inner, out)))
    });
    out.push(message.items.len() as u8);
    for item in &message.items {
        put!(out: [item.slot, item.in_slot, item.charges], item.item.to_le_bytes());
    }
    let Some(view) = &message.view else { return };
    out.push(view.shields.is_some().into());
    if let Some(shields) = view.shields {
        out.extend_from_slice(floats(shields).as_flattened());
    }
    out.extend_from_slice(&(view.appearance.len() as u32).to_le_bytes());
    for layer in &view.appearance {
        out.extend_from_slice(&(layer.asset.len() as u32).to_le_bytes());
        out.extend_from_slice(&layer.asset);
        let how = [bits([layer.override_spells, layer.model_only, layer.replace_package])];
        put!(out: layer.skin.to_le_bytes(), how, layer.layer.to_le_bytes());
    }
    let look = floats(view.look);
    put!(out: view.looking_at.to_le_bytes(), [view.look_kind], look.as_flattened(), (view.effect_stacks.len() as u32).to_le_bytes());
    for stack in &view.effect_stacks {
        put!(out: [stack.slot], stack.count.to_le_bytes());
    }
    out.push(view.is_champion.into());
    let Some(MovementState { sync_id, motion }) = &view.movement else { return };
    match motion {
        Motion::Standing { at, facing } => {
            let stance = floats([at[0], at[1], facing[0], facing[1]]);
            put!(out: [3], sync_id.to_le_bytes(), stance.as_flattened());
        }
        Motion::Moving(movement) => {
            put!(out: [2], sync_id.to_le_bytes());
            put_movement(movement, out);
        }
    }
}
