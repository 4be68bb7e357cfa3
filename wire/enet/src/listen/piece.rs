//! What a channel is made of.

use super::sighting::{Moment, OVERHEAD};
use crate::datagram::Fragment;

/// A command with a payload or a fragment, which has a place in its channel's order.
pub struct Piece {
    pub moment: Moment,
    pub sequence: u16,
    pub kind: Kind,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Reliable,
    Fragment(Fragment),
    /// With its count.
    Unreliable(u16),
}

impl Piece {
    /// About how many bytes it takes to keep.
    pub fn cost(&self) -> usize {
        self.bytes.len() + OVERHEAD
    }

    pub fn is_reliable(&self) -> bool {
        !matches!(self.kind, Kind::Unreliable(_))
    }
}
