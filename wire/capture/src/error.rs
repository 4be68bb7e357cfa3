//! What can be wrong with a file, and where.

use std::{fmt, io};

use rift_enet::{Silence, Trouble};
use rift_wire::{Build, Builds, DecodeError};

use crate::{
    format::{Foreign, Format},
    limits::{MAX_BLOCK, MAX_ENTRIES, MAX_ENTRY, MAX_INFLATION, MAX_LINE, MAX_PACKET, MAX_REPLAY},
    place::Place,
};

/// A [`Flaw`] and its [`Place`]. It prints as one line, such as `line 3: the hex at column 4 has an
/// odd number of digits`.
#[derive(Debug)]
pub struct Error(Box<Parts>);

#[derive(Debug)]
struct Parts {
    place: Option<Place>,
    flaw: Flaw,
    /// The text of another error, which may explain this one.
    quoted: Option<String>,
}

impl Error {
    /// Where it is; `None` if it is about the whole file.
    #[must_use]
    pub fn place(&self) -> Option<Place> {
        self.0.place
    }

    /// What is wrong.
    #[must_use]
    pub fn flaw(&self) -> &Flaw {
        &self.0.flaw
    }

    /// The same, by value.
    #[must_use]
    pub fn into_flaw(self) -> Flaw {
        self.0.flaw
    }

    /// Whether the file is sound here, and merely lacks what its recorder or unpacker left out.
    #[must_use]
    pub fn is_gap(&self) -> bool {
        matches!(
            self.flaw(),
            Flaw::Trouble(Trouble::Missing { .. } | Trouble::MissingLast { .. })
                | Flaw::MissingChunks { .. }
                | Flaw::EndsEarly(_)
                | Flaw::SpoiltIds
                | Flaw::SkippedLink(_)
                | Flaw::NoPackets
                | Flaw::TimeInDoubt
        )
    }

    /// Whether packets may be missing or spoilt because of it. If not, all of them still come, and
    /// what is counted from them is whole.
    #[must_use]
    pub fn is_loss(&self) -> bool {
        !matches!(
            self.flaw(),
            Flaw::RepeatedEntry
                | Flaw::BadMetadata(_)
                | Flaw::BuildInDoubt { .. }
                | Flaw::TimeUnit
                | Flaw::TimeInDoubt
        )
    }

    pub(crate) fn quoting(mut self, other: Option<&Self>) -> Self {
        self.0.quoted = other.map(Self::to_string);
        self
    }
}

impl From<Flaw> for Error {
    #[cold]
    fn from(flaw: Flaw) -> Self {
        Self(Box::new(Parts { place: None, flaw, quoted: None }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place() {
            Some(place) => write!(f, "{place}: {}", self.flaw()),
            None => self.flaw().fmt(f),
        }?;
        self.0.quoted.as_ref().map_or(Ok(()), |other| write!(f, " ({other})"))
    }
}

impl std::error::Error for Error {}

/// What is wrong with a file, or with a part of it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Flaw {
    // Any file.
    #[error("cannot read {}: {cause}", path.display())]
    CannotOpen { path: std::path::PathBuf, cause: io::Error },
    #[error("cannot read on: {0}")]
    Unreadable(io::Error),
    #[error(transparent)]
    Foreign(Foreign),
    #[error("this is {found}, and not {given}")]
    OtherFormat { given: Format, found: Format },
    #[error("the file is cut off here, after {0} bytes")]
    CutOff(u64),
    #[error("the packet is over the limit of {MAX_PACKET} bytes")]
    PacketTooLong,

    // The build and the messages.
    #[error("too few packets fit the layouts of any one build to tell which it is")]
    NoBuild,
    #[error("the packets fit {0} equally well, and those builds do not read them alike")]
    SeveralBuilds(Builds),
    #[error(
        "the build was taken to be {taken} from the file's start, but {other} fits that as well and reads this packet otherwise"
    )]
    BuildInDoubt { taken: Build, other: Build },
    #[error("{build} has no channel {number}")]
    NoChannel { number: u8, build: Build },
    #[error(transparent)]
    Decode(DecodeError),

    // Text.
    #[error("it is over the limit of {MAX_LINE} bytes")]
    LineTooLong,
    #[error("'{found}' at column {column} is not hex")]
    NotHex { found: String, column: usize },
    #[error("the hex at column {0} has an odd number of digits")]
    OddHex(usize),
    #[error(
        "the line starts with an offset, so this is a hex dump (xxd, hexdump, od or Wireshark); give a packet a line, bytes only"
    )]
    HexDump,
    #[error(
        "column {0} has a number of several bytes, whose order is unclear; write them out as sent"
    )]
    HexNumber(usize),
    #[error("the number at column {0} may be decimal; write each byte of the array with 0x")]
    MaybeDecimal(usize),
    #[error("the digits at column {0} may be letters of the string; write each byte with \\x")]
    AmongEscapes(usize),
    #[error("the quote at column {0} is never closed")]
    OpenQuote(usize),
    #[error("the comment that opens here is never closed")]
    OpenComment,
    #[error("the array that opens here is never closed, so the file is cut off")]
    OpenArray,
    #[error("{0}")]
    BadRecord(String),
    #[error(
        "this record has flags or too late a time for seconds, so the file is a player's and its times are milliseconds; those before it were taken for a spectator's seconds"
    )]
    TimeUnit,
    #[error(
        "the records have no Flags, and their times are read as milliseconds but may be a spectator's seconds; give each Flags of 0 for seconds, or 128 for milliseconds"
    )]
    TimeInDoubt,
    #[error(
        "the unpacker has spoilt some of this spectator's net ids, by reading steps back as steps forward; read the .rofl itself"
    )]
    SpoiltIds,

    // A `.rofl`.
    #[error("the replay is of {recorded}, and not of {given}")]
    OtherBuild { given: Build, recorded: Build },
    #[error("the replay's header is damaged: {0}")]
    BadHeader(&'static str),
    #[error("the replay is cut off here, before its first chunk")]
    CutHeader,
    #[error("the replay's metadata cannot be read: {0}")]
    BadMetadata(String),
    #[error("the replay is over the limit of {MAX_REPLAY} bytes or {MAX_ENTRIES} entries")]
    ReplayTooLong,
    #[error("the table of entries is damaged: {0}")]
    BadEntry(&'static str),
    #[error("the table of entries lists this twice, and it is read once")]
    RepeatedEntry,
    #[error("it holds no packets")]
    NoPackets,
    #[error(
        "the table of entries has {0} that are neither chunk nor keyframe, the first of them here"
    )]
    UnknownEntries(usize),
    #[error("the replay lacks this chunk{}", if *more > 0 { format!(" and the {more} after it") } else { String::new() })]
    MissingChunks { more: u32 },
    #[error("the replay lacks its last chunks: it stops {0} seconds before the match's end")]
    EndsEarly(u64),
    #[error("its data is damaged ({0}), so its packets may be wrong or missing")]
    DamagedEntry(String),
    #[error(
        "the packet is damaged ({0}), so those after it up to the next chunk or keyframe are lost"
    )]
    BadBlock(&'static str),
    #[error("it inflates past the limit of {MAX_ENTRY} bytes")]
    EntryTooLong,
    #[error("the replay inflates past the limit of {MAX_INFLATION} times its size")]
    TooInflated,

    // A pcap or pcapng capture.
    #[error("a capture is enciphered, and no key was given")]
    NoKey,
    #[error("this is not a pcap or pcapng file")]
    NotCapture,
    #[error(
        "the capture is damaged here, at byte {0}, or has a block over the limit of {MAX_BLOCK} bytes"
    )]
    DamagedCapture(u64),
    #[error("the frame is from interface {0}, which the capture does not describe")]
    NoInterface(u32),
    #[error("the capture describes more than the limit of {0} interfaces")]
    TooManyInterfaces(usize),
    #[error("link type {0} is not supported; Ethernet, loopback, Linux cooked, PPP and raw IP are")]
    Link(u16),
    #[error("link type {0} is not supported, so the frames of such interfaces are passed over")]
    SkippedLink(u16),
    #[error(transparent)]
    Trouble(Trouble),
    #[error(transparent)]
    Silence(Silence),
}

impl Flaw {
    /// This flaw at `place`.
    #[cold]
    #[must_use]
    pub fn at(self, place: Place) -> Error {
        Error(Box::new(Parts { place: Some(place), flaw: self, quoted: None }))
    }
}
