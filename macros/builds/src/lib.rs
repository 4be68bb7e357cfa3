//! Client builds, and sets of them.
//!
//! `#[layout]` reads build ranges while compiling and the codec reads builds while running, so
//! the table of builds lives in this crate, below both. Use it through `rift-wire`.

mod build;
mod builds;
mod known;

pub use build::{Build, BuildError};
pub use builds::Builds;
