//! A unit's spells, its casts, and the missiles that they launch.
//!
//! A player casts with [`CastSpell`], and the server starts the cast with [`SpellCastAnswer`]. The
//! [`SpellCast`] in that answer comes again in [`MissileState`], which shows a client a missile
//! that is already under way. A spell point is spent with [`UpgradeSpell`] and confirmed by
//! [`SpellUpgraded`].
//!
//! Spells are named by slot. Slots 0 to 3 hold a champion's four abilities, and where a message has
//! `summoner_spell` set, its slot counts among the summoner spells instead.

mod aiming;
mod autocast;
mod cast_spell;
mod missile_flight;
mod missile_report;
mod missile_state;
mod ranks;
mod spell_cast;
mod spell_charges;
mod spell_cooldown;
mod spell_numbers;
mod spell_settings;
mod spell_slot_changed;

pub use self::{
    aiming::*, autocast::*, cast_spell::*, missile_flight::*, missile_report::*, missile_state::*,
    ranks::*, spell_cast::*, spell_charges::*, spell_cooldown::*, spell_numbers::*,
    spell_settings::*, spell_slot_changed::*,
};
