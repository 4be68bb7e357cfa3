//! The formats that `--format` names.

pub use rift_capture::{MAX_LINE, MAX_PACKET, Place};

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
    /// A spectator's replay: .rofl
    Rofl,
}

impl From<Format> for rift_capture::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Hex => Self::Hex,
            Format::Rlp => Self::Rlp,
            Format::Pcap => Self::Pcap,
            Format::Rofl => Self::Rofl,
        }
    }
}
