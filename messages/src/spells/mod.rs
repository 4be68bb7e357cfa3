//! A unit's spell slots, and its casts.

mod spell_cast;
mod spell_charges;
mod spell_cooldown;
mod spell_slot_changed;

pub use self::{spell_cast::*, spell_charges::*, spell_cooldown::*, spell_slot_changed::*};
