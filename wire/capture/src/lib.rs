//! Reads replays and captures, as timed and routed messages.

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
