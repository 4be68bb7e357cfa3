//! The objects that units make: followers, particles and missiles.

use rift_wire::NetId;

use super::{
    Deliveries, Delivery, Server, ServerError, Unit, secrecy::Censor, tracked::Tracked, unit::Sort,
};
use crate::{
    FollowerMaster, KillParticle, Message, ParticleGroup, ParticlesCreated, Side,
    audience::Hearers,
    lasting::{flight_time, follow_in_flight},
    map,
};

/// How many of the latest particles from `tell` are kept on each unit, to be shown to latecomers.
const PARTICLES_ON_UNIT: usize = 16;
/// The same for those that are on no unit.
const LOOSE_PARTICLES: usize = 128;

const SIDES: [Side; 3] = [Side::Order, Side::Chaos, Side::Neutral];

impl Tracked {
    /// The time at which a missile ends its flight; never, for anything else.
    pub(super) fn landing(&self) -> f64 {
        let Some(Message::MissileState(it)) = &self.unit.creation else { return f64::INFINITY };
        self.since + flight_time(it)
    }
}

impl Server {
    /// Checks that an object's anchor can carry it. A particle on anything else is seen by itself.
    pub(super) fn check_anchor(&self, unit: &mut Unit) -> Result<(), ServerError> {
        let anchor = self.field.get(unit.anchor).map(|anchor| anchor.unit.sort);
        match (unit.sort, anchor) {
            (Sort::Follower, _) => self.check_master(unit.anchor)?,
            (_, Ok(Sort::Particle) | Err(_)) => unit.anchor = NetId::NONE,
            _ => {}
        }
        Ok(())
    }

    fn check_master(&self, master: NetId) -> Result<(), ServerError> {
        match self.field.get(master)?.unit.sort {
            Sort::Follower | Sort::Missile | Sort::Particle => {
                Err(ServerError::WrongKind(master, "be followed"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn add_follower(&mut self, creation: Message) -> Result<Deliveries, ServerError> {
        if self.fit(&creation)?.is_none() {
            return Ok(Vec::new());
        }
        self.spawn(Unit::made_by(creation, Side::None)?)
    }

    pub(super) fn change_master(&mut self, it: &FollowerMaster) -> Result<Deliveries, ServerError> {
        let (follower, master) = (it.follower, it.master);
        if self.fit(&it.clone().into())?.is_none() {
            return Ok(Vec::new());
        }
        self.check_master(master)?;
        let unit = &mut self.field.get_mut(follower)?.unit;
        let Some(Message::CreateFollower(creation)) = &mut unit.creation else {
            return Err(ServerError::WrongKind(follower, "follow a unit"));
        };
        let old = std::mem::replace(&mut unit.anchor, master);
        creation.master = master;
        if let Some(old) = self.field.units.get_mut(&old) {
            old.attached.retain(|other| *other != follower);
        }
        self.field.get_mut(master)?.attached.push(follower);
        Ok(self.caught_up(follower))
    }

    /// The side of a new missile or particle, and the sides that see it. Both are those of the
    /// first of `makers` that the server knows. If it knows none, every side sees it.
    fn witnesses(&self, makers: &[NetId]) -> (Side, Vec<Side>) {
        let mut sides = Vec::new();
        let Some(&maker) = makers.iter().find(|id| self.field.has_used(**id)) else {
            return (Side::None, SIDES.to_vec());
        };
        let tracked = self.field.units.get(&maker);
        for side in SIDES {
            // A unit that is gone was last seen by those who hold its corpse.
            let holders = self.field.corpses.holders(maker).unwrap_or_default();
            let saw = || holders.iter().any(|client| self.side_of(*client) == Some(side));
            if tracked.map_or_else(
                || saw() || map::is_object_id(maker),
                |it| self.field.side_sees(side, it),
            ) {
                sides.push(side);
            }
        }
        (tracked.map_or(Side::None, |it| it.unit.side), sides)
    }

    pub(super) fn add_particles(
        &mut self,
        it: &ParticlesCreated,
    ) -> Result<Deliveries, ServerError> {
        let (mut units, mut sent) = (Vec::<(Unit, Vec<Side>)>::new(), Vec::new());
        let Some(Message::ParticlesCreated(fitted)) = self.fit(&it.clone().into())? else {
            return Ok(sent);
        };
        for (single, makers) in singles(it) {
            let (side, seen_by) = self.witnesses(&makers);
            // Each build has only one of the message's two lists, and drops a particle of the
            // other.
            let Some(Ok(mut unit)) = self.fit(&single.into())?.map(|it| Unit::made_by(it, side))
            else {
                continue;
            };
            let is_repeat = units.iter().any(|(other, _)| other.id == unit.id);
            if unit.id == NetId::NONE || is_repeat || self.field.has_used(unit.id) {
                return Err(ServerError::IdUsed(unit.id));
            }
            self.check_anchor(&mut unit)?;
            units.push((unit, seen_by));
        }

        let mut ids = Vec::new();
        for (unit, seen_by) in units {
            let id = unit.id;
            if unit.anchor == NetId::NONE {
                self.loose_particles.push(id);
            }
            self.insert(unit);
            let tracked = self.field.get_mut(id)?;
            (tracked.seen_by, tracked.fleeting) = (seen_by, true);
            ids.push(id);
        }
        // Each client gets the particles that it sees in one message, as the game gave them.
        for seat in &mut self.seats {
            let mut singly = Vec::new();
            ids.iter()
                .for_each(|id| seat.catch_up(&self.field.units[id], &self.field, &mut singly));
            if !singly.is_empty() {
                let mut part = fitted.clone();
                part.named.retain(|it| seat.held.contains_key(&it.id));
                part.groups.retain_mut(|group| {
                    group.particles.retain(|it| seat.held.contains_key(&it.id));
                    !group.particles.is_empty()
                });
                sent.push(Censor { seat, field: &self.field }.delivery(part.into()));
                singly.retain(|it| !matches!(it.message, Message::ParticlesCreated(_)));
                sent.append(&mut singly);
            }
        }
        for id in ids {
            self.thin_particles(id, &mut sent);
        }
        Ok(sent)
    }

    /// Forgets the oldest of the fleeting particles around `latest`, if there are too many.
    fn thin_particles(&mut self, latest: NetId, sent: &mut Deliveries) {
        let units = &self.field.units;
        let (others, most) = match units.get(&latest).and_then(|it| units.get(&it.unit.anchor)) {
            Some(anchor) => (&anchor.attached, PARTICLES_ON_UNIT),
            None => (&self.loose_particles, LOOSE_PARTICLES),
        };
        let mut fleeting = others.clone();
        fleeting.retain(|id| units[id].fleeting);
        for &oldest in &fleeting[..fleeting.len().saturating_sub(most)] {
            self.forget(oldest, sent);
        }
    }

    pub(super) fn kill_particle(&mut self, it: &KillParticle) -> Result<Deliveries, ServerError> {
        let (id, mut sent) = (it.particle, Vec::new());
        match self.field.get(id).map(|tracked| tracked.unit.sort) {
            Ok(Sort::Particle) => return self.remove(id),
            Ok(_) => return Err(ServerError::WrongKind(id, "be removed as a particle")),
            Err(error) if !self.field.has_used(id) => return Err(error),
            Err(_) => {}
        }
        // If the server no longer knows who holds it, all are told: a bare id gives nothing away.
        let holders = self.field.strays.holders(id);
        let message = Message::from(KillParticle { particle: id, ..KillParticle::default() });
        for seat in self.seats.iter().filter(|seat| seat.is_present()) {
            if holders.is_none_or(|holders| holders.contains(&seat.client)) {
                sent.push(Delivery { to: seat.client, message: message.clone() });
            }
        }
        Ok(sent)
    }

    /// Takes a `MissileState`, which starts a missile or states one anew.
    pub(super) fn launch_missile(
        &mut self,
        id: NetId,
        message: Message,
    ) -> Result<Deliveries, ServerError> {
        let Some(Message::MissileState(state)) = self.fit(&message)? else { return Ok(Vec::new()) };
        if self.field.units.contains_key(&id) {
            return self.steer_missile(id, &message);
        } else if id == NetId::NONE
            || self.field.has_used(id) && self.field.strays.holders(id).is_none()
        {
            return Err(ServerError::IdUsed(id));
        }
        let caster = if let Message::MissileState(it) = message { it.cast.caster } else { id };
        let (side, seen_by) = self.witnesses(&[caster]);
        self.insert(Unit::made_by(Message::MissileState(state), side)?);
        self.field.get_mut(id)?.seen_by = seen_by;
        Ok(self.caught_up(id))
    }

    /// Notes who has been `sent` a cast or an attack, since they make its missile themselves.
    pub(super) fn follow_missile(&mut self, message: &Message, sent: &Deliveries) {
        let missile = match message {
            Message::SpellCastAnswer(it) => it.cast.missile,
            Message::Attack(it) => it.strike.missile,
            Message::AttackFrom(it) => it.strike.missile,
            _ => return,
        };
        if missile != NetId::NONE && !self.field.has_used(missile) {
            let mut holders = Vec::new();
            sent.iter().for_each(|delivery| holders.push(delivery.to));
            self.field.strays.push(missile, holders, self.field.now);
        }
    }

    /// Passes on a message about a missile in flight.
    pub(super) fn steer_missile(
        &mut self,
        id: NetId,
        message: &Message,
    ) -> Result<Deliveries, ServerError> {
        let mut sent = Vec::new();
        let Some(message) = self.fit(message)? else { return Ok(sent) };
        let (tracked, strays) = (self.field.units.get(&id), self.field.strays.holders(id));
        let is_end = matches!(message, Message::DestroyMissile(_));
        match (tracked, strays) {
            (Some(it), _) if it.unit.sort != Sort::Missile => {
                return Err(ServerError::WrongKind(id, "fly"));
            }
            // The route of a chain can come ahead of its missile.
            (None, None) if !matches!(message, Message::ChainTargets(_)) => {
                return Err(ServerError::NoUnit(id));
            }
            _ => {}
        }
        for seat in self.seats.iter().filter(|seat| seat.is_present()) {
            let from_cast = strays.is_some_and(|holders| holders.contains(&seat.client));
            let hearers = if is_end { Hearers::Holders } else { Hearers::Seers };
            let hears = match (tracked, &message) {
                (Some(it), _) => seat.hears(hearers, it) || is_end && from_cast,
                (None, Message::ChainTargets(it)) if strays.is_none() => {
                    seat.hears(Hearers::Seers, self.field.get(it.caster)?)
                }
                (None, _) => from_cast,
            };
            if hears {
                let censor = Censor { seat, field: &self.field };
                sent.push(Delivery { to: seat.client, message: censor.about(id, message.clone()) });
            }
        }

        let now = self.field.now;
        let Some(tracked) = self.field.units.get_mut(&id) else { return Ok(sent) };
        if is_end {
            tracked.gone = true;
            self.forget(id, &mut sent);
        } else if let Some(mut creation) =
            tracked.unit.creation.as_ref().map(|it| it.aged(now - tracked.since))
        {
            if let Message::MissileState(state) = &mut creation {
                follow_in_flight(state, &message);
            }
            (tracked.unit.creation, tracked.since) = (Some(creation), now);
            tracked.ends_at = tracked.landing();
        }
        Ok(sent)
    }
}

/// Each particle of `message` as a message of its own, with the units that may have made it.
fn singles(message: &ParticlesCreated) -> Vec<(ParticlesCreated, [NetId; 4])> {
    let mut singles = Vec::new();
    for group in &message.groups {
        for it in &group.particles {
            let groups = vec![ParticleGroup { particles: vec![it.clone()], ..group.clone() }];
            let makers = [it.bound_to, it.caster, it.settings_from, it.target];
            singles.push((ParticlesCreated { groups, ..<_>::default() }, makers));
        }
    }
    for it in &message.named {
        let makers = [it.bound_to, it.target, NetId::NONE, NetId::NONE];
        singles.push((ParticlesCreated { named: vec![it.clone()], ..<_>::default() }, makers));
    }
    singles
}
