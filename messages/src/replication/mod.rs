//! A unit's figures: gold, levels, health and the scoreboard.

mod champion_stats;
mod gold_gained;
mod health_bar;
mod level_up;
mod values;

pub use self::{champion_stats::*, gold_gained::*, health_bar::*, level_up::*, values::*};
