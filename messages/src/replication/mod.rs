//! Gold and levels.

mod gold_gained;
mod level_up;

pub use self::{gold_gained::*, level_up::*};
