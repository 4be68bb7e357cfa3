//! What stays true after a message has been acted on.
//!
//! The server keeps a [`Record`] of it to tell those who were not there, and the client's model
//! keeps one to show what it was told.

mod ageing;
mod flight;
mod parts;
mod record;
mod view;

pub(crate) use self::{
    flight::{flight_time, follow_in_flight},
    record::{Entry, Record},
    view::{follow_in_view, is_in_view},
};
