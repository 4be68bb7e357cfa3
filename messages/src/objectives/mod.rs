//! What the sides fight over: monster camps, capture points and the score.
//!
//! A camp is announced by [`CampMarker`] on late builds, and then alternates between [`CampOpened`]
//! and [`CampCleared`]. Its monsters come separately, in [`CreateNeutral`](crate::CreateNeutral).
//!
//! In Dominion, [`CapturePointChanged`] ties each point to a unit and [`TeamScore`] keeps the
//! score. In every mode, [`WorldEvent`] carries the announcements.

mod camps;
mod capture_points;
mod respawn_point;
mod score;
mod world_event;

pub use self::{camps::*, capture_points::*, respawn_point::*, score::*, world_event::*};
