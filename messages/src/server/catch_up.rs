//! Bringing a client's idea of an object into line with what it should see.

use rift_wire::{NetId, Text, Vec2, Vec3};

use super::{
    Deliveries, Delivery,
    field::Field,
    life::Life,
    route::Route,
    seat::{Presence, Seat, Told},
    secrecy::Censor,
    tracked::Tracked,
    unit::Sort,
};
use crate::{
    EnterLocalSight, EnterSight, EnterTeamSight, FollowerMaster, HeldItem, LeaveLocalSight,
    LeaveSight, LeaveTeamSight, Message, Motion, ParticleEnterTeamSight, ParticleLeaveTeamSight,
    RegionRemoved, Revived, Side, SideIndex, SpawnBot, SpawnPet, SpawnUnit, TeamChanged,
    UnitStopped,
    trace::{Topic, Trace},
};

/// One client, being told of one object.
pub(super) struct Briefing<'a> {
    pub seat: &'a Seat,
    pub field: &'a Field,
    pub tracked: &'a Tracked,
    pub told: Told,
    pub sent: &'a mut Deliveries,
}

impl Seat {
    fn sees(&self, tracked: &Tracked, field: &Field) -> bool {
        let Some(side) = self.side else { return tracked.is_there() };
        let is_viewer = |viewer| {
            field.units.get(&viewer).is_some_and(|it| it.unit.client() == Some(self.client))
        };
        match field.units.get(&tracked.unit.anchor) {
            Some(anchor) => tracked.is_there() && self.sees(anchor, field),
            None => {
                field.side_sees(side, tracked) && tracked.unit.only_viewer().is_none_or(is_viewer)
            }
        }
    }

    /// Sends whatever the client lacks of an object, and of all that is attached to it.
    pub(super) fn catch_up(&mut self, tracked: &Tracked, field: &Field, sent: &mut Deliveries) {
        if !self.is_present() {
            return;
        }
        let (unit, sees) = (&tracked.unit, self.sees(tracked, field));
        let is_loading = self.presence == Presence::Loading;
        let in_sight = sees && (!is_loading || unit.sort == Sort::Prop);
        let is_known = in_sight
            || unit.known_to_all && !tracked.gone
            || sees && (unit.is_champion() || unit.sort == Sort::Landmark);
        // While the briefing has what the client was told, the censor needs to find the object
        // held, since its own messages name it.
        let meanwhile = Told { in_sight, ..Told::default() };
        let (is_new, told) = match self.held.get_mut(&unit.id) {
            Some(told) => (false, std::mem::replace(told, meanwhile)),
            None if is_known => (true, self.held.insert(unit.id, meanwhile).unwrap_or_default()),
            None => return,
        };
        let mut briefing = Briefing { seat: self, field, tracked, told, sent };
        briefing.run(is_new, in_sight);
        let told = briefing.told;
        self.held.insert(unit.id, told);

        for attached in &tracked.attached {
            self.catch_up(&field.units[attached], field, sent);
        }
        if is_new {
            self.catch_up_regions(field, sent);
        }
    }

    /// Adds the regions that the client lacks, and removes those that are no longer for it.
    pub(super) fn catch_up_regions(&mut self, field: &Field, sent: &mut Deliveries) {
        if self.presence != Presence::Playing {
            return;
        }
        for region in &field.regions {
            let is_due =
                self.side.is_none_or(|side| region.is_for(self.client, side, &field.rules))
                    && (region.unit == NetId::NONE || self.held.contains_key(&region.unit));
            let place = self.regions.iter().position(|held| held.0 == region.serial);
            let message = match (is_due, place, region.id) {
                (true, None, id) => {
                    self.regions.push((region.serial, id));
                    Censor { seat: self, field }.message(region.at(field.now))
                }
                (false, Some(place), Some(region)) => {
                    self.regions.remove(place);
                    let ending =
                        Message::from(RegionRemoved { region, ..RegionRemoved::default() });
                    self.keep_ending(ending.clone());
                    ending
                }
                _ => continue,
            };
            sent.push(Delivery { to: self.client, message });
        }
    }
}

impl Briefing<'_> {
    pub(super) fn censor(&self) -> Censor<'_> {
        Censor { seat: self.seat, field: self.field }
    }

    fn push(&mut self, message: Message) {
        self.sent.push(Delivery { to: self.seat.client, message });
    }

    /// Sends as much of `message` as the build has and the client may know.
    pub(super) fn send(&mut self, message: &Message) {
        if let Some(message) = self.field.conform(message) {
            self.push(self.censor().message(message));
        }
    }

    fn run(&mut self, is_new: bool, in_sight: bool) {
        let (tracked, rules) = (self.tracked, &self.field.rules);
        let unit = &tracked.unit;
        let enters = in_sight && (!self.told.in_sight || self.told.in_doubt || self.told.old_view);
        let mut introduction = Vec::new();
        if is_new {
            self.told = self.first_beliefs();
            introduction = self.introduction();
        } else if std::mem::take(&mut self.told.may_be_lost) || enters && unit.sort == Sort::Missile
        {
            introduction = self.reminder();
        }
        if !(enters && unit.has_sight() && unit.is_carried(rules)) {
            let to = self.seat.client;
            self.sent.extend(introduction.drain(..).map(|message| Delivery { to, message }));
        }
        // A return to life comes first, so that `EnterSight` has the last word on where the unit
        // is.
        if in_sight {
            self.restate_return();
        }
        if unit.has_sight() {
            self.restate_sight(in_sight, enters, introduction);
        }
        self.told.in_sight = in_sight;
        if in_sight {
            self.restate_death();
            self.restate_items();
        }
        self.restate_master();
        self.restate_record();
        self.restate_team_sight();
        self.told.in_doubt &= !in_sight;
    }

    /// What the object's creation alone makes a client believe.
    fn first_beliefs(&self) -> Told {
        let (tracked, rules) = (self.tracked, &self.field.rules);
        let other = |id| self.seat.held.get(id);
        let mut told =
            Told { life: tracked.first_life(), master: tracked.unit.anchor, ..Told::default() };
        told.old_values = tracked.values.as_ref().map(|it| it.now.names()).unwrap_or_default();
        told.arrived = tracked.unit.creation.is_none();
        told.created_after = self.seat.awaited;
        let original = match &tracked.unit.creation {
            Some(Message::SpawnUnit(it)) => other(&it.clone),
            Some(Message::SpawnPet(it)) => {
                let owner = other(&it.owner).filter(|_| !self.would_go_wrong(it));
                if rules.pets.takes_sight == Some(true) {
                    told.teams = owner.map_or(0, |owner| owner.teams);
                }
                owner.filter(|_| it.copy_inventory)
            }
            _ => None,
        };
        // A client may give a copy the items of its original, so each of those slots is in doubt.
        for item in original.iter().flat_map(|it| &it.items).filter(|item| item.in_slot > 0) {
            told.items.push(HeldItem { in_slot: u8::MAX, ..item.clone() });
        }
        told
    }

    /// What makes a client hold the object.
    fn introduction(&self) -> Vec<Message> {
        let (tracked, field) = (self.tracked, self.field);
        let mut messages = Vec::with_capacity(1);
        if let Some(creation) = &tracked.unit.creation {
            let mut creation = creation.aged(field.now - tracked.since);

            if let Message::SpawnPet(pet) = &creation
                && self.would_go_wrong(pet)
            {
                creation = stand_in(pet, tracked.unit.side).into();
            }
            // A client that first sees the unit later must not learn where it was created.
            if let Some(now) = tracked.position().filter(|_| tracked.path_changed > 0)
                && let Message::SpawnUnit(SpawnUnit { at, .. })
                | Message::SpawnPet(SpawnPet { at, .. }) = &mut creation
            {
                (at.x, at.z) = (now.x, now.z);
            }
            if let Message::SpawnBot(SpawnBot { at, .. }) | Message::SpawnUnit(SpawnUnit { at, .. }) =
                &mut creation
                && !self.seat.sees(tracked, field)
            {
                *at = Vec3::default();
            }
            messages.push(self.censor().message(creation));
        }
        messages.extend(self.defection());
        messages
    }

    /// The introduction again, for a client that may have missed it. The creation is left out where
    /// a client that did get it would create the object twice.
    fn reminder(&self) -> Vec<Message> {
        let rules = &self.field.rules;
        let is_harmless = match &self.tracked.unit.creation {
            Some(Message::SpawnFromBarracks(_)) => rules.joining.resync_skips_minion,
            Some(Message::SpawnUnit(_)) => rules.joining.resync_skips_unit,
            Some(Message::CreateNeutral(_)) => rules.joining.resync_skips_monster,
            Some(Message::MissileState(_)) => Some(true),
            _ => None,
        };
        let is_stale =
            self.tracked.unit.sort == Sort::Missile && !self.seat.sees(self.tracked, self.field);
        if is_harmless == Some(true) && !is_stale {
            self.introduction()
        } else {
            self.defection().into_iter().collect()
        }
    }

    /// The `TeamChanged` of a unit that is no longer on the side that it was created on.
    fn defection(&self) -> Option<Message> {
        let (unit, side) = (self.tracked.unit.id, self.tracked.unit.side);
        self.tracked.defected.then(|| TeamChanged { unit, side, ..<_>::default() }.into())
    }

    /// Whether the pet has to be sent as a plain unit. A client creates no pet whose owner it
    /// lacks, and on some builds puts a pet on its owner's side, whatever side it is really on.
    fn would_go_wrong(&self, pet: &SpawnPet) -> bool {
        let owner = self.field.units.get(&pet.owner);
        let is_other_side = owner.is_none_or(|owner| owner.unit.side != self.tracked.unit.side);
        !self.seat.held.contains_key(&pet.owner)
            || is_other_side && self.field.rules.pets.takes_side == Some(true)
    }

    fn restate_sight(&mut self, in_sight: bool, enters: bool, carried: Vec<Message>) {
        let (tracked, unit) = (self.tracked, self.tracked.unit.id);
        let Told { in_sight: was, in_local_sight: was_local, in_doubt, old_vitals, .. } = self.told;
        let in_local_sight = in_sight && !self.seat.overlooked.contains(&unit);
        if enters {
            self.enter_sight(carried);
        }
        if in_local_sight && (!was_local || in_doubt || old_vitals) {
            let vitals = tracked.unit.creation.is_some().then(|| tracked.vitals());
            self.push(EnterLocalSight { unit, vitals, ..EnterLocalSight::default() }.into());
        }
        if was && !in_sight {
            self.push(LeaveSight { unit, ..LeaveSight::default() }.into());
            self.told.path_due = None;
        }
        // `EnterSight` draws a unit, so one that is overlooked has to be hidden again.
        if (was_local || enters) && !in_local_sight {
            self.push(LeaveLocalSight { unit, ..LeaveLocalSight::default() }.into());
        }
        (self.told.in_local_sight, self.told.old_view, self.told.old_vitals) =
            (in_local_sight, false, false);
    }

    fn enter_sight(&mut self, carried: Vec<Message>) {
        let (tracked, field, unit) = (self.tracked, self.field, self.tracked.unit.id);
        let mut message = tracked.unit.state.enter_sight(unit);
        if field.rules.sight.states_items != Some(true) {
            message.items.clear();
        }
        message.view = message.view.filter(|_| tracked.unit.creation.is_some());
        let route = tracked.route.as_ref();
        if let Some(view) = &mut message.view {
            self.censor().scrub_gaze(view);
            if let Some(movement) = &mut view.movement {
                if let Some(route) = route {
                    movement.motion =
                        if field.can_group(route) { route.motion(unit) } else { route.stance() };
                }
                if let Motion::MovingAtSpeed(dash) = &mut movement.motion {
                    self.censor().scrub(&mut dash.terms.follows);
                }
            }
        }
        if route.is_some()
            && let Some(Message::EnterSight(fitted)) = field.conform(&message.clone().into())
        {
            message = fitted;
        }
        self.push(EnterSight { messages: carried, ..message }.into());
        self.told.path_due = None;

        // Places and paths that this build's `EnterSight` cannot carry follow in messages of their
        // own.
        let sync_id = tracked.sync_id().unwrap_or_default();
        if field.rules.sight.reads_body != Some(true)
            && let Some(at) = tracked.position().filter(|_| tracked.path_changed > 0)
        {
            let facing = match route.map(Route::stance).as_ref().or(tracked.motion()) {
                Some(Motion::Standing(stance)) => stance.facing,
                _ => Vec2::default(),
            };
            let (at, facing) = (on_ground(at), on_ground(facing));
            self.send(&UnitStopped { unit, at, facing, sync_id, ..<_>::default() }.into());
        }
        if let Some(route) = route.filter(|it| !it.has_ended() && !field.can_group(it)) {
            self.send(&route.message(unit, sync_id));
        }
    }

    /// Tells the client of a return to life that it has missed.
    fn restate_return(&mut self) {
        let tracked = self.tracked;
        let may_be_dead =
            self.told.life != Life::Alive || self.told.in_doubt && tracked.revival.is_some();
        let is_known = self.told.life == tracked.life && !self.told.in_doubt;
        let missed_return = std::mem::take(&mut self.told.missed_return);
        if !may_be_dead || !missed_return && (is_known || tracked.life == Life::Dead) {
            return;
        }
        let plain = || Revived { champion: tracked.unit.id, ..Revived::default() }.into();
        let mut revival = tracked.revival.as_deref().cloned().unwrap_or_else(plain);
        if let (Message::Revived(it), Some(at)) = (&mut revival, tracked.position()) {
            (it.at.x, it.at.z) = (at.x, at.z);
        }
        if tracked.life == Life::Alive || tracked.death.is_some() {
            self.send(&revival);
            self.told.hear(Trace::ClearsAll(Topic::DeathTimer), None);
            (self.told.life, self.told.old_vitals) = (Life::Alive, true);
        }
    }

    fn restate_death(&mut self) {
        let tracked = self.tracked;
        if let Some((death, since)) = tracked.death.as_deref()
            && tracked.life != Life::Alive
            && (self.told.life != tracked.life || self.told.in_doubt)
        {
            self.send(&death.aged(self.field.now - since));
            self.told.life = tracked.life;
        }
    }

    /// Tells the client whom a follower follows: nobody, if the client does not hold its master.
    fn restate_master(&mut self) {
        let unit = &self.tracked.unit;
        let mut master = unit.anchor;
        self.censor().scrub(&mut master);
        if unit.sort == Sort::Follower && (master != self.told.master || self.told.in_doubt) {
            self.send(&FollowerMaster { follower: unit.id, master, ..<_>::default() }.into());
            self.told.master = master;
        }
    }

    /// A spectator sees everything, and learns from these what each side sees.
    fn restate_team_sight(&mut self) {
        let (unit, sort) = (self.tracked.unit.id, self.tracked.unit.sort);
        let has_team_sight =
            self.tracked.unit.has_sight() || matches!(sort, Sort::Missile | Sort::Particle);
        if self.seat.side.is_some() || self.seat.presence != Presence::Playing || !has_team_sight {
            return;
        }
        for (team, side) in [(Side::Order, SideIndex::ORDER), (Side::Chaos, SideIndex::CHAOS)] {
            let (sees, bit) = (self.field.side_sees(team, self.tracked), 1 << side.0);
            if sees == (self.told.teams & bit != 0) && !self.told.in_doubt {
                continue;
            }
            self.told.teams = if sees { self.told.teams | bit } else { self.told.teams & !bit };
            let particle = unit;
            self.send(&match (sort == Sort::Particle, sees) {
                (false, true) => EnterTeamSight { unit, side, ..<_>::default() }.into(),
                (false, false) => LeaveTeamSight { unit, side, ..<_>::default() }.into(),
                (true, true) => ParticleEnterTeamSight { particle, side, ..<_>::default() }.into(),
                (true, false) => ParticleLeaveTeamSight { particle, side, ..<_>::default() }.into(),
            });
        }
    }
}

fn on_ground(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.z)
}

/// An ordinary unit that looks like `pet`.
fn stand_in(pet: &SpawnPet, side: Side) -> SpawnUnit {
    let SpawnPet { pet: unit, node, at, skin, .. } = *pet;
    // A name too long for the narrower field gives way to the character's.
    let asset = Text::from_bytes(pet.asset.as_bytes()).unwrap_or_default();
    let name = Text::from_bytes(pet.name.as_bytes()).unwrap_or(asset);
    SpawnUnit { unit, node, at, skin, side, name, asset, ..SpawnUnit::default() }
}
