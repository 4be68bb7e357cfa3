//! The types that a field can have, and the traits that put them on the wire.

pub(crate) mod bytes;
pub(crate) mod compact;
pub(crate) mod custom;
pub(crate) mod float;
pub(crate) mod junk;
pub(crate) mod list;
pub(crate) mod long_text;
pub(crate) mod number;
pub(crate) mod path;
pub(crate) mod point;
pub(crate) mod position;
mod short_list;
pub(crate) mod slots;
pub(crate) mod text;
pub(crate) mod traits;
pub(crate) mod words;
mod world_or_grid;

pub(crate) use traits::{Fixed, List, Number, Plain, Wire};
