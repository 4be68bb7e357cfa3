//! Messages about a unit's state: who gets each, and in which form.

use rift_wire::{NetId, Packet};

use super::{Deliveries, Delivery, Server, ServerError};
use crate::{
    FloatingText, InventorySnapshot, Message, SpellChange, SpellSlotChanged, UnitDied,
    audience::Hearers,
};

/// The one form that serves both audiences on builds without the narrow ones.
fn single_form(message: Message) -> Message {
    match message {
        Message::UnitDiedOnMap(it) => {
            UnitDied { unit: it.unit, death: it.death, ..<_>::default() }.into()
        }
        Message::InventorySnapshotOnMap(it) => {
            InventorySnapshot { unit: it.unit, inventory: it.inventory, ..<_>::default() }.into()
        }
        Message::FloatingTextOnMap(it) => {
            FloatingText { unit: it.unit, caption: it.caption, ..<_>::default() }.into()
        }
        Message::SpellSlotChangedForOwner(it) => {
            SpellSlotChanged { unit: it.unit, spell: it.spell, ..<_>::default() }.into()
        }
        other => other,
    }
}

impl Server {
    /// Passes on a message about a unit to those who should have it.
    ///
    /// | Message | Goes to |
    /// |---|---|
    /// | `GoldGained`, `SpellCooldown`, `SpellCharges`, `ShopEnabled`, `SpellSlotChangedForOwner` | a champion's own client; for other units, as the next row |
    /// | `UnitDiedOnMap`, `InventorySnapshotOnMap`, `InventorySlot`, `ItemAdded`, `LevelUp`, `SpellCastAnswer`, `MarkerMoved`, the bot messages | those who see the unit |
    /// | `FloatingText`, `FloatingTextOnMap` | those who have it in their own view |
    /// | `UnitDied`, `InventorySnapshot`, `SpellSlotChanged`, `TargetableChanged`, `MapPropChanged`, `ChampionStats`, `HealthBar` | all who hold it |
    ///
    /// Use a narrow form on any build to pick its audience: before 4.20 it goes out as the single
    /// form. After a death the server forgets the unit, unless it is a champion or one of the
    /// map's turrets or buildings. A change of items goes into the unit's state as well.
    ///
    /// # Errors
    /// If the message is not in the table, its unit is unknown, the build cannot carry it, or a
    /// client would drop or misread it.
    pub fn tell(&mut self, message: impl Into<Message>) -> Result<Deliveries, ServerError> {
        let message = message.into();
        let (unit, audience) =
            message.address().unit().ok_or(ServerError::NotState(message.name()))?;
        let about = &self.tracked(unit)?.unit;
        let (is_champion, owner) = (about.is_champion(), about.client());
        let outlasts_death = is_champion || about.is_landmark();
        let message =
            if self.rules.has_narrow_forms == Some(true) { message } else { single_form(message) };
        let Some(message) = self.fit(&message)? else { return Ok(Vec::new()) };
        let death = match &message {
            Message::UnitDied(message) => Some(&message.death),
            Message::UnitDiedOnMap(message) => Some(&message.death),
            _ => None,
        };
        if death.is_some_and(|death| death.killer == NetId::NONE) {
            return Err(ServerError::NoKiller(unit));
        }

        // A client that cannot see the unit would drop text, and is sent none.
        let about = &self.units[&unit].unit;
        if about.has_sight() || !matches!(audience, Hearers::Watchers) {
            let items = self.rehearse(about, Some(&message))?;
            if self.rules.sight_states_items == Some(true) && about.walks() {
                self.tracked(unit)?.unit.state.items = items;
            }
        }

        let mut sent = Vec::new();
        for (&to, seat) in &mut self.seats {
            let Some(told) = seat.held.get_mut(&unit) else { continue };
            let hears = match audience {
                Hearers::Holders => true,
                Hearers::Owner if is_champion => owner == Some(to),
                Hearers::Owner | Hearers::Seers => told.in_sight,
                Hearers::Watchers => told.in_local_sight,
            };
            if hears {
                told.dead |= death.is_some();
                sent.push(Delivery {
                    to,
                    message: scrubbed(message.clone(), |id| seat.held.contains_key(&id)),
                });
            }
        }
        match death {
            Some(death) if outlasts_death => self.tracked(unit)?.death = Some(death.clone()),
            Some(_) => self.forget(unit),
            None => {}
        }
        Ok(sent)
    }
}

pub(super) fn scrub(id: &mut NetId, holds: impl Fn(NetId) -> bool) {
    if !holds(*id) {
        *id = NetId::NONE;
    }
}

/// `message` without any mention of a second unit that the client does not hold.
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
        // The cast's other ids can be those of objects that it is about to make.
        Message::SpellCastAnswer(it) => it.cast.hits.retain(|hit| holds(hit.unit)),
        // A death without a killer is not applied, so the unit stands in for an unseen one.
        Message::UnitDied(UnitDied { unit, death, .. })
        | Message::UnitDiedOnMap(crate::UnitDiedOnMap { unit, death, .. })
            if !holds(death.killer) =>
        {
            death.killer = *unit;
        }
        Message::SpellSlotChanged(SpellSlotChanged { spell, .. })
        | Message::SpellSlotChangedForOwner(crate::SpellSlotChangedForOwner { spell, .. }) => {
            if let SpellChange::Targets(targets) = &mut spell.change {
                scrub_all(&mut targets.units.iter_mut());
            }
        }
        _ => {}
    }
    message
}
