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
//! # Terms
//!
//! - A *message* is a struct with a command, and a *record* is one without, which can be a field.
//! - A *set* is an enum of messages, and decodes whichever of them a packet is.
//! - *Junk* is what a packet holds besides its value: unused bits, padding, bytes after a text's
//!   zero or after the last field. It is kept out of sight, so that a decoded packet encodes to the
//!   same bytes on the same build.
//!
//! # Features
//!
//! - `serde`: `Serialize` and `Deserialize` for everything that `#[layout]` declares.
//! - `proptest`: the `testing` module, with strategies, round-trip checks and fuzz oracles.

// The code that `#[layout]` writes calls the codec with constant offsets and widths, which fold
// away only if every call is inlined. The optimiser does not go that far by itself, and decoding
// then takes twice as long. Functions that are called for every field are not forced inline in a
// debug build, where that would only slow the compiler.
#![allow(clippy::inline_always)]

extern crate self as rift_wire;

// Folders are layers. From the lowest: `base`, `decl`, `codec`, `value`, `types`, `expanded`,
// `packet`, `inspect`, `json`, `testing`. Each imports only from those before it.
mod base;
pub mod codec;
mod decl;
mod expanded;
mod inspect;
#[cfg(feature = "serde")]
pub mod json;
mod packet;
#[cfg(feature = "proptest")]
pub mod testing;
mod types;
mod value;

// These three modules define nothing. They re-export items of the layers.
#[doc(hidden)]
#[path = "public/rt.rs"]
pub mod __rt;
#[path = "public/field.rs"]
pub mod field;
#[path = "public/schema.rs"]
pub mod schema;

pub use rift_builds::{Build, BuildError, Builds, Channel, Delivery, Family, Route, Sender};
pub use rift_macros::layout;

pub use crate::{
    base::{
        error::{DecodeError, EncodeError, Fault, Loss},
        id::{ClientId, NetId, Node, RegionId},
        point::{GridPoint, Origin, Vec2, Vec3},
    },
    codec::{header::Header, out::Target},
    decl::{catalog::Catalog, watch::Raw},
    inspect::{
        brief::Brief,
        carried::for_each_carried,
        convert::{ConvertError, Converted, convert, reopen},
        detect::{Detector, Fit},
        explain::{Explanation, explain},
    },
    packet::{
        Packet, batch::Batch, decoder::Decoder, frame::Frame, frames::Frames, trace::Annotation,
    },
    types::{
        bytes::Bytes,
        custom::Custom,
        long_text::LongText,
        path::{Path, Points},
        position::{GridPosition, Position},
        slots::Slots,
        text::{Text, TextError},
    },
    value::unknown::Unknown,
};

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
        $crate::Builds($crate::__rt::builds_bits!($text))
    };
}

#[doc = include_str!("../attribute.md")]
pub mod attribute {}
