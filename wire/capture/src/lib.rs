#![doc = include_str!("../manual.md")]
//!
//! # Limits
//!
//! Past a limit, the entry or the file is refused with an error.
//!
//! | What | Limit |
//! |---|---|
//! | a packet | [`MAX_PACKET`], 256 KiB |
//! | a line, a JSON record or object, a replay's header | [`MAX_LINE`], 8 MiB |
//! | a frame or block of a capture | [`MAX_BLOCK`], 1 MiB |
//! | a `.rofl` | [`MAX_REPLAY`], 256 MiB, and [`MAX_ENTRIES`], 65,536 |
//! | a chunk or keyframe, inflated | [`MAX_ENTRY`], 16 MiB |
//! | a whole `.rofl`, inflated | 32 MiB and [`MAX_INFLATION`], 32, times the bytes read so far |
//!
//! The other formats are streamed in bounded memory, and may be of any length.

#![expect(clippy::inline_always, reason = "the step to a replay's next packet must not be a call")]

mod ahead;
mod capture;
mod detect;
mod error;
mod format;
mod limits;
mod messages;
mod options;
mod payload;
mod pcap;
mod place;
mod progress;
mod reader;
mod rofl;
mod source;
mod text;

pub use rift_enet::Key;

pub use crate::{
    capture::Capture,
    detect::Detected,
    error::{Error, Flaw},
    format::{Foreign, Format},
    limits::*,
    messages::{Heard, Messages},
    options::{Keyframes, Options},
    payload::Payload,
    place::Place,
    progress::Progress,
    rofl::{Metadata, Participant},
    text::json,
};
