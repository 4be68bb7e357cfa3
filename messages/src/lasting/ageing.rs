//! What the passing of time does to a message that is sent again.

use crate::{Message, PropChange, UnitDied};

/// What is left of `whole` once `spent` has gone.
pub(super) fn left(whole: f32, spent: f32) -> f32 {
    (whole - spent).max(0.0)
}

impl Message {
    /// What to send `seconds` later, to leave a client as this would have left it by then.
    #[expect(clippy::cast_possible_truncation, reason = "the messages count time less finely")]
    pub(crate) fn aged(&self, seconds: f64) -> Self {
        let (mut message, spent) = (self.clone(), seconds as f32);
        if spent <= 0.0 {
            return message;
        }
        let count_down = |time: &mut f32| *time = left(*time, spent);
        match &mut message {
            Self::EffectAdded(it) => it.running_for += spent,
            Self::SpellCooldown(it) => count_down(&mut it.time_left),
            Self::SpellCharges(it) => count_down(&mut it.recharge_for),
            Self::SpellTargeterShown(it) => count_down(&mut it.duration),
            Self::FadeTo(it) => count_down(&mut it.time),
            Self::FadeMinions(it) => count_down(&mut it.time),
            Self::FadeSounds(it) => count_down(&mut it.seconds),
            Self::ScreenTint(it) => count_down(&mut it.time),
            Self::DeathTimer(it) => count_down(&mut it.stay_down),
            Self::ChampionDied(it) => count_down(&mut it.stay_down),
            Self::ForceDeath(it) => count_down(&mut it.stay_down),
            Self::UnitDied(UnitDied { death, .. }) => count_down(&mut death.stay_down),
            Self::InhibitorState(it) if it.duration > 0 => {
                it.duration = (it.duration - seconds as i64).max(1);
            }
            // It is to be removed when the animation ends.
            Self::MapPropChanged(it) if it.change == PropChange::Animate && it.option != 0 => {
                it.lasts = left(it.lasts, spent).max(it.lasts.min(f32::EPSILON));
            }
            Self::MarkerMoved(it) if it.speed > 0.0 => {
                let part = it.speed * spent / it.from.distance(it.to);
                if part < 1.0 {
                    it.from = it.from.lerp(it.to, part);
                } else {
                    // It is put at the goal, and still turns the way that it came.
                    it.speed = -1.0;
                }
            }
            Self::MissileState(it) => {
                it.age += spent;
                it.at.x += it.velocity.x * spent;
                it.at.z += it.velocity.z * spent;
            }
            Self::ParticlesCreated(it) => {
                for group in &mut it.groups {
                    for particle in &mut group.particles {
                        particle.running_for += spent;
                    }
                }
            }
            _ => {}
        }
        message
    }
}
