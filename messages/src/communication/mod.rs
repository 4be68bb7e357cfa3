//! What players say to each other.

mod chat;

pub use chat::*;
