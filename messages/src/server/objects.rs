//! Putting objects on the field, saying who sees them, and taking them off.

use rift_wire::{ClientId, NetId, Packet};

use super::{
    Deliveries, Delivery, Server, ServerError, Unit, UnitState,
    life::{self, Life},
    route::Route,
    seat::{Presence, beliefs_about},
    tracked::Tracked,
    unit::Sort,
};
use crate::{
    ChampionRemoved, Death, DestroyMissile, KillParticle, LeaveLocalSight, LeaveSight, Message,
    Side, TeamChanged, UnitDied, audience::Hearers,
};

#[expect(clippy::missing_errors_doc, reason = "`ServerError` lists them")]
impl Server {
    /// Puts a unit or another object on the field. A pet kills its owner's earlier one.
    pub fn spawn(&mut self, mut unit: Unit) -> Result<Deliveries, ServerError> {
        let id = unit.id;
        self.prepare(&mut unit)?;
        let (owner, mut sent) = (unit.pet_owner(), self.deliveries());
        let earlier = owner.map(|owner| self.field.get(owner)).transpose()?.and_then(|it| it.pet);
        if let Some(earlier) = earlier.filter(|earlier| self.field.get(*earlier).is_ok()) {
            let death = Death { killer: earlier, ..Death::default() };
            sent = self.pass_on(UnitDied { unit: earlier, death, ..UnitDied::default() }.into())?;
        }
        if let Some(owner) = owner.and_then(|owner| self.field.units.get_mut(&owner)) {
            owner.pet = Some(id);
        }
        self.insert(unit);
        self.catch_up(id, &mut sent);
        Ok(sent)
    }

    /// Checks that `unit` can go on the field, and fits it to the build.
    pub(super) fn prepare(&mut self, unit: &mut Unit) -> Result<(), ServerError> {
        let id = unit.id;
        if id == NetId::NONE || self.field.has_used(id) {
            return Err(ServerError::IdUsed(id));
        }
        if let Some(client) = unit.client() {
            let seat = self.seat(client).filter(|seat| seat.is_present());
            if self.champion_of(client).is_some() {
                return Err(ServerError::SeatTaken(client));
            } else if seat.is_some_and(|seat| seat.side != Some(unit.side)) {
                return Err(ServerError::WrongSide(client));
            }
        }
        if unit.map_turret().is_some_and(|name| self.turrets.contains(&name)) {
            return Err(ServerError::TurretTaken(id));
        }
        self.check_anchor(unit)?;
        unit.write_side(&self.field.rules);
        unit.creation = unit.creation.as_ref().map(|it| self.fit_whole(it)).transpose()?;
        self.fit_state(unit)
    }

    /// Starts to follow a unit that has been [prepared](Self::prepare), and tells nobody.
    pub(super) fn insert(&mut self, unit: Unit) {
        let (id, anchor) = (unit.id, unit.anchor);
        if let Some(client) = unit.client() {
            self.champions.push((client, id));
            self.reserve(client, Some(unit.side));
        }
        if self.field.rules.turrets.builds != Some(true) {
            self.turrets.extend(unit.map_turret());
        }
        let age = self.field.next_change();
        let mut tracked = Tracked::new(unit, age, self.field.now);
        tracked.route = tracked.motion().and_then(|it| Route::of(it, self.field.target.origin()));
        tracked.ends_at = tracked.landing();
        let start = tracked.unit.creation.clone().and_then(|it| Unit::made_by(it, Side::None).ok());
        if start.is_some_and(|it| it.state.view.movement != tracked.unit.state.view.movement) {
            tracked.path_changed = age;
        }
        if let Some(anchor) = self.field.units.get_mut(&anchor) {
            anchor.attached.push(id);
        }
        self.field.used_ids.insert(id);
        self.field.units.insert(id, tracked);
    }

    /// Changes what a client is told of a unit that comes into sight. Nothing is sent now: those
    /// who see the unit are told at the next [`tick`](Self::tick).
    pub fn update(
        &mut self,
        unit: NetId,
        change: impl FnOnce(&mut UnitState),
    ) -> Result<(), ServerError> {
        let mut state = self.field.get(unit)?.unit.state.clone();
        change(&mut state);
        self.set_state(unit, state)
    }

    pub(super) fn set_state(&mut self, id: NetId, state: UnitState) -> Result<(), ServerError> {
        let tracked = self.field.get(id)?;
        let is_behind = |last| state.view.movement.as_ref().is_some_and(|it| it.is_behind(last));
        if tracked.sync_id().is_some_and(is_behind) {
            return Err(ServerError::StaleMovement(id));
        }
        let mut unit = Unit { state, ..tracked.unit.clone() };
        self.fit_state(&mut unit)?;

        let (origin, change) = (self.field.target.origin(), self.field.next_change());
        let tracked = self.field.get_mut(id)?;
        let old = std::mem::replace(&mut tracked.unit.state, unit.state);
        let new = &tracked.unit.state;
        let has_moved = old.view.movement != new.view.movement;
        let new_view = has_moved || old.view != new.view || old.items != new.items;
        let new_vitals = old.vitals != new.vitals;
        if has_moved {
            tracked.route = tracked.motion().and_then(|motion| Route::of(motion, origin));
            tracked.path_changed = change;
        }
        for told in beliefs_about(id, &mut self.seats) {
            told.old_view |= new_view;
            told.old_vitals |= new_vitals;
        }
        if new_vitals {
            self.copy_vitals_to_values(id);
        }
        Ok(())
    }

    /// Says whether `side` can now see an object.
    pub fn set_side_sight(
        &mut self,
        side: Side,
        unit: NetId,
        sees: bool,
    ) -> Result<Deliveries, ServerError> {
        let seen_by = &mut self.field.get_mut(unit)?.seen_by;
        if seen_by.contains(&side) == sees {
            return Ok(Vec::new());
        }
        seen_by.retain(|other| *other != side);
        seen_by.extend(sees.then_some(side));
        let (tracked, mut sent) = (&self.field.units[&unit], self.deliveries());
        // A spectator is told what each side sees.
        for seat in self.seats.iter_mut().filter(|seat| seat.side.is_none_or(|own| own == side)) {
            seat.catch_up(tracked, &self.field, &mut sent);
        }
        Ok(sent)
    }

    /// Says whether one client has a unit in its own view. That is all that its side sees, until
    /// you say otherwise, and never more. It holds for the client's later connections too.
    pub fn set_client_sight(
        &mut self,
        client: ClientId,
        unit: NetId,
        sees: bool,
    ) -> Result<Deliveries, ServerError> {
        self.field.get(unit)?;
        let place = self.seat_place(client)?;
        let (seat, mut sent) = (&mut self.seats[place], Vec::new());
        if sees {
            seat.overlooked.remove(&unit)
        } else {
            seat.overlooked.insert(unit)
        };
        seat.catch_up(&self.field.units[&unit], &self.field, &mut sent);
        Ok(sent)
    }

    /// Moves a unit to another side. Its old side stops seeing it, unless you have said that it
    /// does. A player goes with their champion, and from then on sees what the new side sees.
    pub fn change_side(&mut self, unit: NetId, side: Side) -> Result<Deliveries, ServerError> {
        let about = &self.field.get(unit)?.unit;
        if matches!(about.sort, Sort::Missile | Sort::Particle) {
            return Err(ServerError::WrongKind(unit, "change sides"));
        }
        let player = about.client().and_then(|client| self.seat_place(client).ok());
        let message = self.fit_whole(&TeamChanged { unit, side, ..<_>::default() }.into())?;
        let tracked = self.field.get_mut(unit)?;
        (tracked.unit.side, tracked.defected) = (side, true);
        if let Some(place) = player {
            self.seats[place].side = Some(side);
        }
        let mut sent = self.to_holders(unit, &message);
        self.catch_up(unit, &mut sent);
        if let Some(place) = player {
            self.brief(place, &mut sent);
        }
        Ok(sent)
    }

    /// Takes an object off the field without a death.
    ///
    /// Missiles and particles are removed, and so is a champion where the build can do that. Other
    /// units leave sight for good. No message takes away a marker, a follower or a prop, so clients
    /// that come later are still shown the last two.
    pub fn remove(&mut self, unit: NetId) -> Result<Deliveries, ServerError> {
        let (build, mut sent) = (self.build(), self.deliveries());
        let tracked = self.field.get_mut(unit)?;
        let sort = tracked.unit.sort;
        let removal = removal(unit, sort).filter(|it| it.header(build).is_ok());
        tracked.gone = true;
        if let Some(removal) = removal {
            self.champions.retain(|(_, champion)| *champion != unit);
            sent = self.to_holders(unit, &removal);
        } else {
            self.catch_up(unit, &mut sent);
        }
        if !self.field.units[&unit].is_there() {
            self.forget(unit, &mut sent);
        }
        Ok(sent)
    }

    pub(super) fn to_holders(&self, unit: NetId, message: &Message) -> Deliveries {
        let mut sent = Vec::new();
        for seat in &self.seats {
            if seat.hears(Hearers::Holders, &self.field.units[&unit]) {
                sent.push(Delivery { to: seat.client, message: message.clone() });
            }
        }
        sent
    }

    /// Stops following an object, what is attached to it, and the regions that move with it.
    pub(super) fn forget(&mut self, id: NetId, sent: &mut Deliveries) {
        self.end_regions(&|region| region.unit == id, sent);
        let Some(tracked) = self.field.units.remove(&id) else { return };
        if let Some(anchor) = self.field.units.get_mut(&tracked.unit.anchor) {
            anchor.attached.retain(|other| *other != id);
        } else if tracked.fleeting {
            self.loose_particles.retain(|other| *other != id);
        }
        let (endings, mut holders) = (self.endings(&tracked), Vec::new());
        for seat in &mut self.seats {
            seat.overlooked.remove(&id);
            if let Some(told) = seat.held.remove(&id)
                && seat.presence != Presence::Expected
            {
                holders.push(seat.client);
                // A death is repeated only where the unit's creation is known to have arrived. A
                // client that lacks the unit might still credit the killer.
                for ending in
                    endings.iter().filter(|it| told.arrived || Life::told_by(it).is_none())
                {
                    seat.keep_ending(ending.clone());
                }
            }
        }
        if matches!(tracked.unit.sort, Sort::Missile | Sort::Particle) {
            if tracked.gone {
                holders.clear();
            }
            self.field.strays.push(id, holders, self.field.now);
        } else if tracked.life == Life::Dead {
            self.field.corpses.push(id, holders, self.field.now);
        }
        for attached in tracked.attached {
            self.forget(attached, sent);
        }
    }

    /// What tells a returning client that an object has gone, on builds where nothing sweeps it up.
    fn endings(&self, tracked: &Tracked) -> Vec<Message> {
        let (unit, rules) = (tracked.unit.id, &self.field.rules);
        let mut endings = Vec::new();
        if rules.joining.resynchronises != Some(true) {
            return endings;
        }
        if tracked.unit.has_sight() {
            // It leaves sight first, since it may have died where this client could not see it.
            endings.push(LeaveSight { unit, ..LeaveSight::default() }.into());
            endings.push(LeaveLocalSight { unit, ..LeaveLocalSight::default() }.into());
        } else if tracked.unit.sort == Sort::Particle && (tracked.gone || !tracked.fleeting) {
            endings.extend(removal(unit, Sort::Particle));
        }
        if tracked.life == Life::Dead {
            let death = UnitDied { unit, ..UnitDied::default() }.into();
            endings.push(life::without_killer(death, tracked.unit.side, rules));
        }
        endings
    }
}

/// The message that removes an object of this `sort`, on the builds that have it.
fn removal(id: NetId, sort: Sort) -> Option<Message> {
    Some(match sort {
        Sort::Champion => ChampionRemoved { champion: id, ..<_>::default() }.into(),
        Sort::Missile => DestroyMissile { missile: id, ..<_>::default() }.into(),
        Sort::Particle => KillParticle { particle: id, ..<_>::default() }.into(),
        _ => return None,
    })
}
