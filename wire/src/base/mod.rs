//! The lowest layer: the ids, points, bit fields and errors that all the others use.

pub(crate) mod bits;
pub(crate) mod error;
pub(crate) mod id;
pub(crate) mod point;
pub(crate) mod text;

pub use rift_builds::{
    BATCH, Build, Builds, Channel, Delivery, EXTENDED, Family, Form, Route, Sender,
};

pub(crate) use self::{
    bits::Bits,
    error::{DecodeError, EncodeError, Fault, Loss, MAX_DEPTH, Trail},
    id::NetId,
};
