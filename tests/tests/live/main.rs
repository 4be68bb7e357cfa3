//! The host and the guest, against each other and against real traffic.
#![expect(clippy::float_cmp, reason = "a value must come back exactly")]

mod captures;
mod guards;
mod guest;
mod links;
mod play;
mod returning;
mod table;
