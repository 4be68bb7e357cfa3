//! Declarations as data. `#[layout]` writes them beside the codec, and descriptions, differences
//! and strategies are read off them.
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
