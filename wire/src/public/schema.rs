//! Declarations as data. `#[layout]` writes these tables beside each codec. Describing a message,
//! comparing two builds and generating test values all work from them.
//!
//! Start from [`Packet::CATALOG`](crate::Packet::CATALOG) or
//! [`Packet::schema`](crate::Packet::schema).

pub use crate::{
    base::bits::Bits,
    decl::{
        layout::{Bound, Derived, Field, Layout, Part, Presence, Role, Variant},
        message::{Message, Sent},
        shape::{Arm, Choice, Meaning, Opaque, Shape},
    },
    inspect::{
        describe::Row,
        diff::{Change, diff},
    },
};
