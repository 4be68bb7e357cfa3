//! Keeping the units that a client does not hold, and the places of those that it does not see,
//! out of what it is sent.

use rift_wire::{NetId, Packet};

use super::{Delivery, field::Field, life, seat::Seat};
use crate::{Attack, AttackFrom, Message, SpellCast, View, map};

/// What one client may know.
#[derive(Clone, Copy)]
pub(super) struct Censor<'a> {
    pub seat: &'a Seat,
    pub field: &'a Field,
}

impl Censor<'_> {
    pub(super) fn holds(self, id: NetId) -> bool {
        let is_corpse = |holders: &[_]| holders.contains(&self.seat.client);
        self.seat.held.contains_key(&id) || self.field.corpses.holders(id).is_some_and(is_corpse)
    }

    /// Whether `id` is that of an object which the client does not hold. Every client has the
    /// map's objects from its own files.
    fn is_secret(self, id: NetId) -> bool {
        self.field.has_used(id) && !map::is_object_id(id) && !self.holds(id)
    }

    /// Whether `id` is that of an object whose place the client does not know.
    fn is_hidden(self, id: NetId) -> bool {
        self.seat.held.get(&id).map_or_else(|| self.is_secret(id), |told| !told.in_sight)
    }

    /// `id`, or zero if the client must not learn of it.
    pub(super) fn id(self, id: NetId) -> NetId {
        if self.is_secret(id) { NetId::NONE } else { id }
    }

    /// For a field that must name a held unit, or none.
    pub(super) fn scrub(self, id: &mut NetId) {
        if !self.holds(*id) {
            *id = NetId::NONE;
        }
    }

    /// `message` as the client may have it.
    pub(super) fn message(self, message: Message) -> Message {
        self.about(NetId::NONE, message)
    }

    /// The same, addressed to the client.
    pub(super) fn delivery(self, message: Message) -> Delivery {
        Delivery { to: self.seat.client, message: self.message(message) }
    }

    /// As [`message`](Self::message), for a client that is known to have the object `subject`.
    pub(super) fn about(self, subject: NetId, mut message: Message) -> Message {
        if let Some(killer) = life::killer(&message)
            && !self.holds(killer)
            && !map::is_object_id(killer)
        {
            let victim = message.audience().and_then(|(unit, _)| self.field.units.get(&unit));
            let side = victim.map(|victim| victim.unit.side).unwrap_or_default();
            let death = life::without_killer(message, side, &self.field.rules);
            message = self.field.conform(&death).unwrap_or(death);
        }
        self.scrub_fields(&mut message);
        // Hiding a place, or ageing the message, may have set a field that the build lacks.
        if matches!(message, Message::MissileState(_) | Message::ParticlesCreated(_)) {
            message = self.field.conform(&message).unwrap_or(message);
        }
        // The field on which a call is rehearsed has no objects, and so no secrets.
        if !self.field.used_ids.is_empty() {
            message.replace_ids(|id| if id == subject { id } else { self.id(id) });
        }
        message
    }

    /// Deals with the fields that must name a held unit, and those that give a unit's place.
    fn scrub_fields(self, message: &mut Message) {
        match message {
            Message::SpawnUnit(it) => {
                for id in [&mut it.spawner, &mut it.owner, &mut it.clone, &mut it.only_visible_to] {
                    self.scrub(id);
                }
            }
            Message::SpawnPet(it) => self.scrub(&mut it.clone),
            Message::SpawnTurret(it) => self.scrub(&mut it.owner),
            Message::GoldGained(it) => {
                self.scrub(&mut it.source);
                it.subject = it.subject.map(|id| if self.holds(id) { id } else { NetId::NONE });
            }
            Message::BotTargets(it) => it.targets.iter_mut().for_each(|id| self.scrub(id)),
            Message::BuildingDied(it) => {
                self.scrub(&mut it.attacker);
                self.scrub(&mut it.last_champion);
            }
            Message::Attack(Attack { strike, .. })
            | Message::AttackFrom(AttackFrom { strike, .. })
                if self.is_hidden(strike.target) =>
            {
                (strike.target_at, strike.target_on_grid) = <_>::default();
            }
            Message::UnitLookAt(it) if self.is_hidden(it.target) => it.look = <_>::default(),
            Message::SpellCastAnswer(it) => self.scrub_hits(&mut it.cast),
            Message::MissileState(it) => {
                self.scrub_hits(&mut it.cast);
                if self.is_hidden(it.cast.caster) {
                    (it.caster_at, it.unit_at, it.start, it.cast.launch) =
                        (it.at, it.at, it.at, it.at);
                }
            }
            Message::MissileHits(it) => it.targets.retain(|id| !self.is_secret(*id)),
            Message::ParticlesCreated(it) => {
                for particle in it.groups.iter_mut().flat_map(|group| &mut group.particles) {
                    let at = particle.at;
                    if self.is_hidden(particle.target) {
                        particle.toward = at;
                    }
                    // Most builds do not say who made it.
                    if particle.caster == NetId::NONE || self.is_hidden(particle.caster) {
                        particle.owner_at = at;
                    }
                }
            }
            _ => {}
        }
    }

    fn scrub_hits(self, cast: &mut SpellCast) {
        cast.hits.retain(|hit| self.holds(hit.unit));
        for hit in cast.hits.iter_mut().filter(|hit| self.is_hidden(hit.unit)) {
            hit.at = <_>::default();
        }
    }

    /// Blanks the place that a view looks at, if that is a hidden unit's.
    pub(super) fn scrub_gaze(self, view: &mut View) {
        if self.is_hidden(view.looking_at) {
            view.look = <_>::default();
        }
        self.scrub(&mut view.looking_at);
    }
}
