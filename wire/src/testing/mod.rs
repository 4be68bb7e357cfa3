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
mod dice;
pub mod fuzz;
mod generate;
mod leaves;
mod oracle;
mod search;
mod strategy;

pub use check::{Check, Failure, check};
pub use leaves::Style;
pub use strategy::{packets, values};
