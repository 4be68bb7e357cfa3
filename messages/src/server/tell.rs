//! Messages about a unit's state: who gets each, and in which form.

use rift_wire::{NetId, Packet};

use super::{
    Deliveries, Delivery, Server, ServerError,
    life::{self, Fate},
    secrecy::censored,
};
use crate::{
    FloatingText, InventorySnapshot, Message, SpellSlotChanged, UnitDied, audience::Hearers,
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

impl Message {
    /// The unit that the message is about, and who [`Server::tell`] passes it on to. `None` if it is
    /// not about one unit's state, and so is not for `tell`.
    ///
    /// ```
    /// use rift_messages::{GoldGained, Message, NetId, server::Hearers};
    ///
    /// let gold = Message::from(GoldGained { unit: NetId(7), ..Default::default() });
    /// assert_eq!(gold.audience(), Some((NetId(7), Hearers::Owner)));
    /// ```
    #[must_use]
    pub fn audience(&self) -> Option<(NetId, Hearers)> {
        self.address().unit()
    }
}

impl Server {
    /// Passes on a message about a unit to its [audience](Message::audience).
    ///
    /// In each client's copy, the id of any other unit that the client does not hold becomes zero.
    /// Ids that were never given to [`spawn`](Self::spawn), such as a missile's, stay.
    ///
    /// Use a narrow form on any build to pick its audience: before 4.20 it goes out as the single
    /// form.
    ///
    /// After a death the server forgets the unit, unless it is a champion or one of the map's
    /// turrets or buildings. A client that misses the death or return of one of those is told when
    /// it next sees the unit. `ItemAdded`, `InventorySlot` and the snapshots go into the unit's
    /// state as well. For any other change to that, such as a new path, call
    /// [`update`](Self::update) too.
    ///
    /// # Errors
    /// If the message has no audience, its unit is unknown, the build cannot carry it, or the
    /// [model](crate::client) of a client finds that it would be dropped or misread.
    pub fn tell(&mut self, message: impl Into<Message>) -> Result<Deliveries, ServerError> {
        let message = message.into();
        let (unit, audience) = message.audience().ok_or(ServerError::NotState(message.name()))?;
        let about = &self.tracked(unit)?.unit;
        let (is_champion, owner) = (about.is_champion(), about.client());
        let outlasts_death = is_champion || about.is_landmark();
        let message =
            if self.rules.has_narrow_forms == Some(true) { message } else { single_form(message) };
        let Some(message) = self.fit(&message)? else { return Ok(Vec::new()) };
        if life::killer(&message) == Some(NetId::NONE) {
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

        let (fate, mut sent) = (Fate::of(&message), Vec::new());
        for (&to, seat) in &mut self.seats {
            let Some(told) = seat.held.get_mut(&unit) else { continue };
            let hears = match audience {
                Hearers::Holders => true,
                Hearers::Owner if is_champion => owner == Some(to),
                Hearers::Owner | Hearers::Seers => told.in_sight,
                Hearers::Watchers => told.in_local_sight,
            };
            if hears {
                told.dead = fate.map_or(told.dead, |fate| fate == Fate::Dies);
                let holds = |id| seat.held.contains_key(&id);
                sent.push(Delivery { to, message: censored(&message, &self.used_ids, holds) });
            }
        }
        match fate {
            Some(Fate::Dies) if !outlasts_death => self.forget(unit),
            Some(fate) => self.tracked(unit)?.fate = Some((fate, life::as_news(message))),
            None => {}
        }
        Ok(sent)
    }
}
