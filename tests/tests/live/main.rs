//! The host and the guest, against each other and against real traffic.

mod captures;
mod guards;
mod guest;
mod links;
mod play;
mod returning;
mod table;
