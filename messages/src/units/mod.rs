//! Putting objects on the field, changing them and taking them off.

mod bot_debug;
mod bot_state;
mod bot_targets;
mod champion_removed;
mod character_preload;
mod create_champion;
mod create_follower;
mod create_neutral;
mod create_turret;
mod follower_master;
mod map_prop;
mod map_prop_changed;
mod marker_moved;
mod place_turret;
mod spawn_bot;
mod spawn_from_barracks;
mod spawn_marker;
mod spawn_pet;
mod spawn_turret;
mod spawn_unit;
mod targetable_changed;
mod team_changed;

pub use self::{
    bot_debug::*, bot_state::*, bot_targets::*, champion_removed::*, character_preload::*,
    create_champion::*, create_follower::*, create_neutral::*, create_turret::*,
    follower_master::*, map_prop::*, map_prop_changed::*, marker_moved::*, place_turret::*,
    spawn_bot::*, spawn_from_barracks::*, spawn_marker::*, spawn_pet::*, spawn_turret::*,
    spawn_unit::*, targetable_changed::*, team_changed::*,
};
