//! Whole packets: one message, a set of them, and batches.

pub(crate) mod batch;
pub(crate) mod carried;
pub(crate) mod decoder;
pub(crate) mod dispatch;
pub(crate) mod entries;
pub(crate) mod frame;
pub(crate) mod frames;
pub(crate) mod member;
pub(crate) mod nested;
mod set;
pub(crate) mod trace;
pub(crate) mod traits;
mod unknown;

pub(crate) use frame::Frame;
pub(crate) use frames::Frames;
pub use traits::Packet;
