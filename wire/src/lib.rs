//! Declare a game message once, and read or write it on any client build.
//!
//! [`#[layout]`](layout) turns a struct into a [`Packet`]. This crate holds what that code calls:
//! field types, headers, batches, errors and the [`schema`]. It knows no message; those are in
//! `rift-messages`.
//!
//! ```
//! use rift_wire::{NetId, Packet, build, layout};
//!
//! /// Tells a client how fast a unit now walks.
//! #[layout(builds = "1.0.0.110..=1.0.0.121", command = 205)]
//! #[layout(builds = "1.0.0.122..", command = 208)]
//! pub struct Hasted {
//!     #[layout(header)]
//!     pub unit: NetId,
//!     #[layout(builds = "4.1..")]
//!     pub stacks: u8,
//! }
//!
//! let message = Hasted { unit: NetId(7), stacks: 2, ..Default::default() };
//! assert_eq!(message.encode(build!("4.20"))?, [208, 7, 0, 0, 0, 2]);
//!
//! let error = message.encode(build!("1.0.0.110")).unwrap_err();
//! assert_eq!(error.to_string(), "Hasted.stacks on 1.0.0.110: it is set, and this build has no such field");
//! # Ok::<(), rift_wire::EncodeError>(())
//! ```
//!
//! # Features
//!
//! - `serde`: `Serialize` and `Deserialize` for everything that `#[layout]` declares.
//! - `proptest`: the `testing` module, with strategies, round-trip checks and fuzz oracles.
//! - `transport`: the `transport` module, which turns captured datagrams into packets.

// Expanded code calls the codec with constants, which fold only once everything is inlined. Left
// to itself the optimiser stops short, at twice the cost. What is called for every field is not
// inlined in a debug build, where that would only slow the compiler.
#![allow(clippy::inline_always)]

extern crate self as rift_wire;

mod batch;
mod catalog;
pub mod codec;
mod convert;
#[doc(hidden)]
mod declared;
mod decoder;
mod detect;
mod error;
mod explain;
pub mod field;
mod frame;
mod header;
mod impls;
#[cfg(feature = "serde")]
#[doc(hidden)]
mod json;
mod packet;
#[doc(hidden)]
mod residue;
mod route;
pub mod schema;
mod set;
#[cfg(feature = "proptest")]
pub mod testing;
#[cfg(feature = "transport")]
pub mod transport;
mod unknown;
#[doc(hidden)]
mod value;

pub use batch::Batch;
pub use catalog::Catalog;
pub use codec::Target;
pub use convert::{ConvertError, Converted, convert};
pub use decoder::Decoder;
pub use detect::{Detector, Fit};
pub use error::{DecodeError, EncodeError, Fault, Loss};
pub use explain::{Annotation, Explanation, Raw, explain};
pub use field::{
    ClientId, Custom, GridPoint, LongText, NetId, Node, Origin, Path, Points, RegionId, Text,
    TextError, Vec2, Vec3,
};
pub use frame::{Frame, Frames};
pub use header::Header;
pub use packet::Packet;
pub use rift_builds::{Build, BuildError, Builds};
pub use rift_macros::layout;
pub use route::{Channel, Sender};
pub use unknown::Unknown;

/// A [`Build`] that is checked while compiling: `build!("4.20")`.
#[macro_export]
macro_rules! build {
    ($text:literal) => {
        $crate::Build::from_bits($crate::__rt::build_bits!($text))
    };
}

/// [`Builds`] that are checked while compiling: `builds!("1.0.0.126, 4.1..=4.17")`.
#[macro_export]
macro_rules! builds {
    ($text:literal) => {
        $crate::Builds::from_bits($crate::__rt::builds_bits!($text))
    };
}

/// What expanded code calls. No part of the public interface.
#[doc(hidden)]
pub mod __rt {
    /// Lets the macro give a type the span of the field that it is for.
    pub type Same<T> = T;

    pub use std::{
        hint::select_unpredictable as select,
        io::{Read, Seek, Write},
    };

    pub use deku::{
        DekuError, DekuReader, DekuWriter, ctx::ByteSize, reader::Reader, writer::Writer,
    };
    pub use rift_macros::{build_bits, builds_bits, layout_via_messages};
    #[cfg(feature = "serde")]
    pub use serde;

    #[cfg(feature = "serde")]
    pub use crate::json::{choice::*, integer::from_json as integer_from_json, record::*, set::*};
    pub use crate::{
        Build, Builds, Catalog, Channel, Header, Loss, NetId, Packet, Sender,
        catalog::Dispatch,
        codec::{Ctx, Out, bits::Bits, block::*, nested::*, place::*},
        declared::*,
        field::{Fixed, Number, Plain, Union, Width, Wire},
        residue::*,
        schema::{self, by_index},
        value::*,
    };
}

#[doc = include_str!("../attribute.md")]
pub mod attribute {}
