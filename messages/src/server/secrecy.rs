//! Keeping the units that a client does not hold out of what it is sent.

use rift_wire::{NetId, Packet};
use rustc_hash::FxHashSet;

use crate::{
    Attack, AttackFrom, Message, SpellChange, SpellSlotChanged, SpellSlotChangedForOwner, UnitDied,
    UnitDiedOnMap, map,
};

/// `message` without any of the match's `units` that the client does not hold, in whichever field.
pub(super) fn censored(
    message: &Message,
    units: &FxHashSet<NetId>,
    holds: impl Fn(NetId) -> bool,
) -> Message {
    // Every client has the map's objects from its own files.
    let is_hidden = |id| !holds(id) && units.contains(&id) && !map::is_object_id(id);
    let mut message = scrubbed(message.clone(), &holds);
    // An attack also says where its target is.
    if let Message::Attack(Attack { strike, .. }) | Message::AttackFrom(AttackFrom { strike, .. }) =
        &mut message
        && is_hidden(strike.target)
    {
        (strike.target_at, strike.target_on_grid) = <_>::default();
    }
    message.replace_ids(|id| if is_hidden(id) { NetId::NONE } else { id });
    message
}

pub(super) fn scrub(id: &mut NetId, holds: impl Fn(NetId) -> bool) {
    if !holds(*id) {
        *id = NetId::NONE;
    }
}

/// Deals with the fields that must name a held unit, and with those where a zero would not do.
pub(super) fn scrubbed(mut message: Message, holds: impl Fn(NetId) -> bool) -> Message {
    let scrub_all =
        |ids: &mut dyn Iterator<Item = &mut NetId>| ids.for_each(|id| scrub(id, &holds));
    match &mut message {
        Message::SpawnUnit(it) => {
            scrub_all(
                &mut [&mut it.spawner, &mut it.owner, &mut it.clone, &mut it.only_visible_to]
                    .into_iter(),
            );
        }
        Message::SpawnPet(it) => scrub(&mut it.clone, &holds),
        Message::SpawnTurret(it) => scrub(&mut it.owner, &holds),
        Message::GoldGained(it) => scrub_all(&mut it.subject.iter_mut().chain([&mut it.source])),
        Message::BotTargets(it) => scrub_all(&mut it.targets.iter_mut()),
        // A hit also says where its unit is.
        Message::SpellCastAnswer(it) => it.cast.hits.retain(|hit| holds(hit.unit)),
        // A death without a killer is not applied, so the unit stands in for an unseen one.
        Message::UnitDied(UnitDied { unit, death, .. })
        | Message::UnitDiedOnMap(UnitDiedOnMap { unit, death, .. })
            if !holds(death.killer) =>
        {
            death.killer = *unit;
        }
        Message::ChampionDied(it) if !holds(it.killer) => it.killer = it.champion,
        Message::BuildingDied(it) => {
            scrub_all(&mut [&mut it.attacker, &mut it.last_champion].into_iter());
        }
        Message::SpellSlotChanged(SpellSlotChanged { spell, .. })
        | Message::SpellSlotChangedForOwner(SpellSlotChangedForOwner { spell, .. }) => {
            if let SpellChange::Targets(targets) = &mut spell.change {
                scrub_all(&mut targets.units.iter_mut());
            }
        }
        _ => {}
    }
    message
}
