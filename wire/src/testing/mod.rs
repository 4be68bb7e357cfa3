//! Property tests and fuzzing for your own layouts. It needs the `proptest` feature.
//!
//! ```
//! use rift_wire::{layout, testing};
//!
//! #[layout(command = 7)]
//! struct Score {
//!     kills: u16,
//!     #[layout(builds = "4.1..", len = u8)]
//!     assists: Vec<u32>,
//! }
//!
//! testing::check::<Score>();
//! ```

mod check;
pub mod fuzz;
mod leaves;
mod oracle;
mod strategy;

pub use check::{Check, Failure, check};
pub use strategy::{Style, packets, values};
