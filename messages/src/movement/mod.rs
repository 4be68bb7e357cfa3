//! Where a unit is and where it is going, and a player's orders to it.
//!
//! A player asks with [`MoveOrder`]. The server decides the way and sends it in a
//! [`WaypointGroup`], or in a [`WaypointGroupAtSpeed`] for a dash or a knock-back, and each client
//! confirms with [`WaypointAck`]. Clients then move the unit themselves, so no message comes
//! until its path changes. [`Path`] and [`PathWithSpeed`] do the same for a single unit in world
//! units, and are all that 0.8.13.26 has.
//!
//! # Sync ids
//!
//! A [`WaypointGroup`] can arrive out of order, so whatever places a unit has a `sync_id`.
//! A client remembers the latest for each unit, starting at `u32::MAX`, and drops an update that
//! [is behind](MovementState::is_behind) it. All these messages share that one number with
//! [`EnterSight`](crate::EnterSight) and [`SpellCastAnswer`](crate::SpellCastAnswer).

mod draw_path;
mod facing;
mod limits;
mod motion;
mod move_order;
mod path;
mod speed;
mod walk;
mod waypoints;

pub use self::{
    draw_path::*,
    facing::*,
    limits::*,
    motion::*,
    move_order::*,
    path::*,
    speed::*,
    walk::{Movement, MovementAtSpeed},
    waypoints::*,
};
