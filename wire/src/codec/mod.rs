//! The state that travels with a read or a write. You need it only to write an
//! [encoding](crate::field) of your own.

pub(crate) mod bits;
#[doc(hidden)]
pub(crate) mod block;
pub(crate) mod ctx;
pub(crate) mod io;
pub(crate) mod nested;
mod out;
#[doc(hidden)]
pub(crate) mod place;

pub use ctx::Ctx;
pub(crate) use out::Report;
pub use out::{Out, Target};

/// How deep carried messages may nest. Real servers go one deep.
pub const MAX_DEPTH: u8 = 4;
