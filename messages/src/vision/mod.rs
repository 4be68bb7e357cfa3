//! Telling a client what it sees.

mod enter_local_sight;
mod enter_sight;
mod enter_team_sight;
mod fog_set;
mod fog_toggled;
mod leave_local_sight;
mod leave_sight;
mod leave_team_sight;
mod particle_enter_team_sight;
mod particle_leave_team_sight;
mod region_added;
mod region_attached;
mod region_moved;
mod region_removed;
mod view;

pub use self::{
    enter_local_sight::*, enter_sight::*, enter_team_sight::*, fog_set::*, fog_toggled::*,
    leave_local_sight::*, leave_sight::*, leave_team_sight::*, particle_enter_team_sight::*,
    particle_leave_team_sight::*, region_added::*, region_attached::*, region_moved::*,
    region_removed::*, view::*,
};
