//! Places in a file.

use std::fmt;

/// A place in a file. Lines, records, frames and packets are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Place {
    /// Of hex or JSON text.
    Line(u64),
    /// Of a `.rlp.json`.
    Record(u64),
    /// Of a capture, as Wireshark numbers them.
    Frame(u64),
    /// An offset in the part of a `.rofl` before its chunks.
    Byte(u64),
    /// In a chunk of a `.rofl`.
    Chunk {
        /// The chunk's id.
        id: u32,
        /// Which of its packets, or 0 for the chunk as a whole.
        packet: u32,
    },
    /// In a keyframe of a `.rofl`.
    Keyframe {
        /// The keyframe's id.
        id: u32,
        /// Which of its packets, or 0 for the keyframe as a whole.
        packet: u32,
    },
}

impl Place {
    /// The id of the keyframe, if this is in one.
    #[must_use]
    pub const fn keyframe(self) -> Option<u32> {
        match self {
            Self::Keyframe { id, .. } => Some(id),
            _ => None,
        }
    }

    /// The number of the line, record, frame or byte, or of the packet within its chunk or keyframe.
    #[must_use]
    pub fn number(self) -> u64 {
        match self {
            Self::Line(number)
            | Self::Record(number)
            | Self::Frame(number)
            | Self::Byte(number) => number,
            Self::Chunk { packet, .. } | Self::Keyframe { packet, .. } => packet.into(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Record(number) => write!(f, "record {number}"),
            Self::Frame(number) => write!(f, "frame {number}"),
            Self::Byte(offset) => write!(f, "byte {offset}"),
            Self::Chunk { id, packet: 0 } => write!(f, "chunk {id}"),
            Self::Chunk { id, packet } => write!(f, "chunk {id}, packet {packet}"),
            Self::Keyframe { id, packet: 0 } => write!(f, "keyframe {id}"),
            Self::Keyframe { id, packet } => write!(f, "keyframe {id}, packet {packet}"),
        }
    }
}
