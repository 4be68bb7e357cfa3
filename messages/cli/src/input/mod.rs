//! The file readers. Each streams, holds a bounded amount, and goes on after a bad entry.
#![expect(clippy::missing_errors_doc, reason = "each reader fails only when its sink does")]

mod cause;
mod hex;
mod objects;
mod pcap;
mod rlp;
mod window;

use std::{fmt, io, path::Path};

pub(crate) use cause::{not_json, without_position};
pub use hex::hex;
pub use objects::objects;
pub use pcap::pcap;
use rift_enet::{Silence, Trouble};
pub use rift_wire::json::Envelope;
pub use rlp::rlp;
use window::lines;

/// The longest packet, in bytes.
pub const MAX_PACKET: usize = rift_enet::MAX_PAYLOAD;
/// The longest line or JSON record, in bytes.
pub const MAX_LINE: usize = 8 << 20;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// One packet a line, in hex
    Hex,
    /// An unpacked replay: .rlp.json
    #[value(alias = "rlp.json", alias = "rlp-json", alias = "json")]
    Rlp,
    /// A capture: .pcap or .pcapng
    #[value(alias = "pcapng")]
    Pcap,
}

impl Format {
    /// The format that a file's extension stands for.
    #[must_use]
    pub fn of(path: &Path) -> Self {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "json" | "jsonl" | "ndjson" => Self::Rlp,
            "pcap" | "pcapng" | "cap" => Self::Pcap,
            _ => Self::Hex,
        }
    }
}

/// A place in a file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Of a text.
    Line(u64),
    /// Of a replay.
    Record(u64),
    /// Of a capture, as Wireshark numbers them.
    Frame(u64),
}

impl Place {
    /// The number alone.
    #[must_use]
    pub fn number(self) -> u64 {
        let (Self::Line(number) | Self::Record(number) | Self::Frame(number)) = self;
        number
    }

    /// Another place in the same file.
    #[must_use]
    pub fn at(self, number: u64) -> Self {
        match self {
            Self::Line(_) => Self::Line(number),
            Self::Record(_) => Self::Record(number),
            Self::Frame(_) => Self::Frame(number),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Record(number) => write!(f, "record {number}"),
            Self::Frame(number) => write!(f, "frame {number}"),
        }
    }
}

/// A packet out of a file.
#[derive(Clone, Copy, Debug)]
pub struct Captured<'a> {
    /// Where it is.
    pub place: Place,
    /// When and how it travelled.
    pub envelope: Envelope,
    /// Its bytes, deciphered.
    pub bytes: &'a [u8],
}

/// What is wrong with part of a file.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Flaw {
    #[error("cannot read on: {0}")]
    Unreadable(io::Error),
    #[error("it is over the limit of {MAX_LINE} bytes")]
    LineTooLong,
    #[error("the packet is over the limit of {MAX_PACKET} bytes")]
    PacketTooLong,
    #[error("'{found}' at column {column} is not hex{hint}")]
    NotHex { found: String, column: usize, hint: &'static str },
    #[error("the hex at column {0} has an odd number of digits")]
    OddHex(usize),
    #[error("the line starts with an offset, as a hex dump's do; give a packet a line, bytes only")]
    HexDump,
    #[error("the array that opens here is never closed, so the file is cut off")]
    OpenArray,
    #[error(
        "column {0} has a number of several bytes, whose order is unclear; write them out as sent"
    )]
    HexNumber(usize),
    #[error("{0}")]
    BadRecord(String),
    #[error("the file is cut off here, after {0} bytes")]
    CutOff(u64),
    #[error("this is not a pcap or pcapng file")]
    NotCapture,
    #[error("the capture is damaged here, at byte {0}, or has a block over the limit of {max} bytes", max = pcap::MAX_BLOCK)]
    DamagedCapture(usize),
    #[error("link type {0} is not supported; Ethernet, loopback, Linux cooked and raw IP are")]
    Link(i32),
    #[error(transparent)]
    Trouble(Trouble),
    #[error(transparent)]
    Silence(Silence),
}

/// What a reader hands over.
pub type Item<'a> = Result<Captured<'a>, (Place, Flaw)>;

/// Takes each item. An error stops the reader.
pub type Sink<'s> = &'s mut dyn FnMut(Item<'_>) -> io::Result<()>;
