//! The reader of each format, behind one pair of calls.

use std::io::Read;

use crate::{
    error::{Error, Flaw},
    format::{Foreign, Format},
    options::Options,
    payload::Label,
    pcap::Pcap,
    rofl::Rofl,
    source::Source,
    text::{Hex, Rlp},
};

/// Every reader has `advance`, which moves to the next payload or error, and `bytes`, which lends
/// that payload. Each holds a bounded amount, and goes on after a bad entry if it can.
pub(crate) enum Reader<R: Read> {
    Hex(Box<Hex<Source<R>>>),
    Rlp(Box<Rlp<Source<R>>>),
    Pcap(Box<Pcap<Source<R>>>),
    Rofl(Box<Rofl<Source<R>>>),
}

impl<R: Read> Reader<R> {
    pub(crate) fn new(mut source: Source<R>, options: &Options) -> Result<Self, Error> {
        let format = match (options.format, source.format()?) {
            (Some(given), Ok(found @ (Format::Pcap | Format::Rofl))) if given != found => {
                return Err(Flaw::OtherFormat { given, found }.into());
            }
            (Some(format), Ok(_) | Err(Foreign::Binary)) | (None, Ok(format)) => format,
            (_, Err(foreign)) => return Err(Flaw::Foreign(foreign).into()),
        };
        Ok(match format {
            Format::Hex => Self::Hex(Hex::new(source, options).into()),
            Format::Rlp => Self::Rlp(Rlp::new(source).into()),
            Format::Pcap => Self::Pcap(Pcap::new(source, options)?.into()),
            Format::Rofl => Self::Rofl(Rofl::new(source, options)?.into()),
        })
    }

    pub(crate) fn format(&self) -> Format {
        match self {
            Self::Hex(_) => Format::Hex,
            Self::Rlp(_) => Format::Rlp,
            Self::Pcap(_) => Format::Pcap,
            Self::Rofl(_) => Format::Rofl,
        }
    }

    pub(crate) fn advance(&mut self) -> Option<Result<Label, Error>> {
        match self {
            Self::Hex(reader) => reader.advance(),
            Self::Rlp(reader) => reader.advance(),
            Self::Pcap(reader) => reader.advance(),
            Self::Rofl(reader) => reader.advance(),
        }
    }

    /// [`advance`](Self::advance) within the chunk of a replay that is at hand; otherwise `None`.
    #[inline(always)]
    pub(crate) fn advance_in_memory(&mut self) -> Option<Result<Label, Error>> {
        if let Self::Rofl(reader) = self { reader.advance_in_entry() } else { None }
    }

    #[inline(always)]
    pub(crate) fn bytes(&self) -> &[u8] {
        match self {
            Self::Hex(reader) => reader.bytes(),
            Self::Rlp(reader) => reader.bytes(),
            Self::Pcap(reader) => reader.bytes(),
            Self::Rofl(reader) => reader.bytes(),
        }
    }
}
