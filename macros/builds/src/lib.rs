//! Client builds, the headers and channels that change with them, and the names of derived numbers.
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
#[doc(hidden)]
pub use form::Form;
pub use form::{BATCH, EXTENDED};
pub use route::{Channel, Delivery, Family, Route, Sender};
