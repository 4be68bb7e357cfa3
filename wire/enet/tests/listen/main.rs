//! The listener, on traffic that is written here.
#![expect(clippy::cast_possible_truncation, reason = "tests keep within each field's width")]

mod connections;
mod gaps;
mod keys;
mod model;
mod simulation;
mod traffic;
