//! Client builds, and sets of them.
//!
//! `#[layout]` reads build ranges while compiling and the codec reads builds while running, so
//! the table of builds lives in this crate, below both. Use it through `rift-wire`.

mod build;
mod builds;
mod known;

pub use build::{Build, BuildError};
pub use builds::Builds;

/// The first byte of a header whose command follows the net id. No message has this command.
pub const EXTENDED: u8 = 254;
/// The first byte of a batch. No message has this command.
pub const BATCH: u8 = 255;
