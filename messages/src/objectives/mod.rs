//! Camps, capture points and the score.

mod world_event;

pub use self::world_event::*;
