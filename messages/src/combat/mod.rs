//! Deaths.

mod death_history;
mod unit_died;

pub use unit_died::*;
pub use self::death_history::*;
