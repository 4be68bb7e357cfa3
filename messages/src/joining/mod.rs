//! From a client's first message to the loading screen.

mod match_features;
mod register;
mod roster;
mod seat;
mod version_sync;

pub use self::{match_features::*, register::*, roster::*, seat::*, version_sync::*};
