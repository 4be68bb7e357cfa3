//! Client builds, the framing that changes with them, and the words of a layout.
//!
//! `#[layout]` needs these facts while compiling and the codec needs them while running, so they
//! live in this crate, below both. Use it through `rift-wire`.

mod build;
mod builds;
mod derived;
mod form;
mod known;
mod route;

pub use build::{Build, BuildError};
pub use builds::Builds;
pub use derived::Derived;
pub use form::{BATCH, EXTENDED, Form};
pub use route::{Channel, Delivery, Family, Route, Sender};
