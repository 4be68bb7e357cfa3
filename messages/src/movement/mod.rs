//! Where a unit is and where it is going, and a player's orders to it.

mod motion;
mod move_order;
mod speed;
mod walk;

pub use motion::{Motion, MovementState, Stance};
pub use move_order::{MoveOrder, OrderKind};
pub use speed::SpeedParams;
pub use walk::{Movement, MovementAtSpeed};
