//! Where a unit is and where it is going: the records that sight messages carry.

mod motion;
mod speed;
mod walk;

pub use motion::{Motion, MovementState, Stance};
pub use speed::SpeedParams;
pub use walk::{Movement, MovementAtSpeed};
