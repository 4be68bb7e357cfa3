//! Buffs and debuffs, particles, animations, and other changes to how things look.
//!
//! An *effect* is what players call a buff or a debuff. Each unit has numbered slots for them:
//! [`EffectAdded`] fills one, [`EffectCount`] and [`EffectReplaced`] update it, and
//! [`EffectRemoved`] empties it. Each of the four has a `Group` form for many units at once.
//!
//! A *particle* is a piece of visual art, such as an explosion or an aura. It is an object with a
//! net id of its own, from [`ParticlesCreated`] until it ends or [`KillParticle`] removes it.
//!
//! Effects and particles are named by [`NameHash`](crate::NameHash), and animations and models by
//! text. A unit takes all of these while it is out of sight, too.

mod animation;
mod appearance;
mod effect;
mod effect_group;
mod fade;
mod particle_control;
mod particles_created;
mod scenery;

pub use self::{
    animation::*, appearance::*, effect::*, effect_group::*, fade::*, particle_control::*,
    particles_created::*, scenery::*,
};
