//! A unit's spell slots.

mod spell_charges;
mod spell_cooldown;
mod spell_slot_changed;

pub use self::{spell_charges::*, spell_cooldown::*, spell_slot_changed::*};
