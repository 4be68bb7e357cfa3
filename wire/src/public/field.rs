//! The types that a field can have, and the traits that put them on the wire.
//!
//! | Type | On the wire |
//! |---|---|
//! | `u8` to `u64`, `i8` to `i64`, `f32`, `f64` | little-endian |
//! | `bool` | a byte, where anything but zero is true, or one bit of a word |
//! | [`NetId`], [`ClientId`], [`RegionId`], [`Node`] | their number |
//! | [`Vec2`], [`Vec3`] | two or three `f32`; see also [`Ground`] |
//! | [`Text<N>`] | `N` bytes, padded with zeros; see also [`CutShort`] |
//! | [`LongText`] | sized, or [`Terminated`]; see also [`Closed`] |
//! | [`Bytes`] | sized, or all that is left |
//! | [`Words`] | as a `Vec<u32>` with a count |
//! | [`Path`] | [`World`], [`Grid`] or [`Compact`] points |
//! | [`Position`] | a [`World`] or [`Grid`] point with a height |
//! | `[T; N]`, `Vec<T>`, `Option<T>` | entries in order; a part that may be absent |
//! | [`Slots<T>`] | a fixed number of places, of which some are taken |
//! | `Vec` of messages | [`Carried`] |
//! | anything with [`#[layout]`](crate::layout) | as declared |
//! | a [`Custom`] type, or any deku type in a struct that derives deku's traits | as its own impls say |
//!
//! A type without a length of its own runs to the end of its *enclosure*: the packet, or else the
//! nearest carried message or field with a `size` around it.
//!
//! Each trait takes an *encoding*: a marker type, named with `as` in a layout, that picks one of
//! several ways to send the same value. To add one, declare a type and implement [`Number`] or
//! [`Wire`] with it.

pub use crate::{
    base::{
        id::{ClientId, NetId, Node, RegionId},
        point::{GridPoint, Origin, Vec2, Vec3},
    },
    packet::carried::Carried,
    types::{
        bytes::Bytes,
        custom::Custom,
        float::Millis,
        long_text::{Closed, LongText, Terminated},
        path::{Compact, Grid, Path, Points, World},
        point::Ground,
        position::{GridPosition, Position},
        slots::{Slots, Vacant},
        text::{CutShort, Text, TextError, Width},
        traits::{Fixed, Number, Plain, Wire},
        words::Words,
    },
};
