//! The formats that are text.

mod cause;
mod hex;
mod lines;
mod objects;
mod rlp;
mod window;

pub(crate) use hex::Hex;
pub(crate) use rlp::Rlp;

/// Reading the JSON of messages back, as people and programs save it.
pub mod json {
    pub use super::{
        cause::{not_json, without_position},
        objects::Objects,
    };
}
