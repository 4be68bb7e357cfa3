//! Deaths.

mod unit_died;

pub use unit_died::*;
