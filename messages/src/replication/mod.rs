//! A unit's figures: gold, levels, health and the scoreboard.

mod bars;
mod gold;
mod levels;
mod scoreboard;
mod updates;
mod value_groups;

pub use self::{bars::*, gold::*, levels::*, scoreboard::*, updates::*, value_groups::*};
