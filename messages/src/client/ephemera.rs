//! Particles and missiles, which come and go too fast to be kept as objects.

use rift_wire::NetId;

use super::Client;
use crate::{
    Message, MissileState, NameHash,
    lasting::{flight_time, follow_in_flight},
};

/// How many of the latest are sure to be kept. There are never over twice as many.
const PARTICLES: usize = 512;
const MISSILES: usize = 128;

/// A particle that a client has made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeldParticle {
    /// Its id.
    pub id: NetId,
    /// Its art.
    pub name: NameHash,
    /// The unit that carries it, if any.
    pub bound_to: Option<NetId>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ephemera {
    particles: Vec<HeldParticle>,
    missiles: Vec<Flight>,
}

#[derive(Clone, Debug)]
struct Flight {
    id: NetId,
    /// A `MissileState`, which was exact at the time `since`.
    state: Message,
    since: f64,
    lands_at: f64,
}

impl Ephemera {
    pub(super) fn land_missiles(&mut self, now: f64) {
        self.missiles.retain(|flight| flight.lands_at > now);
    }

    pub(super) fn drop_particles_of(&mut self, unit: NetId) {
        self.particles.retain(|particle| particle.bound_to != Some(unit));
    }

    fn add_particle(&mut self, id: NetId, name: NameHash, bound_to: NetId) {
        if self.particles.len() == 2 * PARTICLES {
            self.particles.drain(..PARTICLES);
        }
        let bound_to = Some(bound_to).filter(|unit| *unit != NetId::NONE);
        self.particles.push(HeldParticle { id, name, bound_to });
    }

    fn steer(&mut self, id: NetId, message: &Message, now: f64) {
        let Some(flight) = self.missiles.iter_mut().rfind(|flight| flight.id == id) else { return };
        (flight.state, flight.since) = (flight.state.aged(now - flight.since), now);
        if let Message::MissileState(state) = &mut flight.state {
            follow_in_flight(state, message);
            flight.lands_at = now + flight_time(state);
        }
    }
}

impl Client {
    /// The particles that it has made and not been told to remove, oldest first. Only their art says
    /// when they end by themselves, so at least the latest 512 are kept.
    #[must_use]
    pub fn particles(&self) -> &[HeldParticle] {
        &self.ephemera.particles
    }

    /// The missiles from a `MissileState` that have yet to reach their goal, as they now are.
    #[must_use]
    pub fn missiles(&self) -> Vec<MissileState> {
        let mut missiles = Vec::new();
        for flight in &self.ephemera.missiles {
            if let Message::MissileState(state) = flight.state.aged(self.now - flight.since) {
                missiles.push(*state);
            }
        }
        missiles
    }

    pub(super) fn follow_ephemera(&mut self, message: &Message) {
        let (held, now) = (&mut self.ephemera, self.now);
        match message {
            Message::ParticlesCreated(it) => {
                for group in &it.groups {
                    for particle in &group.particles {
                        held.add_particle(particle.id, group.name, particle.bound_to);
                    }
                }
                for particle in &it.named {
                    let name = NameHash::of(&String::from_utf8_lossy(particle.name.as_bytes()));
                    held.add_particle(particle.id, name, particle.bound_to);
                }
            }
            Message::KillParticle(it) => {
                if let Some(place) = held.particles.iter().rposition(|old| old.id == it.particle) {
                    held.particles.remove(place);
                }
            }
            Message::MissileState(it) => {
                held.missiles.retain(|flight| flight.id != it.missile);
                if held.missiles.len() == 2 * MISSILES {
                    held.missiles.drain(..MISSILES);
                }
                let (state, lands_at) = (message.clone(), now + flight_time(it));
                held.missiles.push(Flight { id: it.missile, state, since: now, lands_at });
            }
            Message::MissileRetarget(it) => held.steer(it.missile, message, now),
            Message::MissileSpeed(it) => held.steer(it.missile, message, now),
            Message::BounceMissile(it) => held.steer(it.missile, message, now),
            Message::DestroyMissile(it) => held.missiles.retain(|flight| flight.id != it.missile),
            _ => {}
        }
    }
}
