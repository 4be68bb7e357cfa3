//! The protocol's identifiers.

use std::fmt;

/// Names an object in a match.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NetId(pub u32);

/// Names a player's client: 0 to 252, given out by the server.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(pub u32);

/// Names a region of sight. Regions are numbered apart from objects.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegionId(pub u32);

/// The network node that owns an object: a client id plus one, or zero for nobody.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(pub u8);

impl NetId {
    /// No object.
    pub const NONE: Self = Self(0);
}

impl ClientId {
    /// No client, as for a bot's champion.
    pub const NONE: Self = Self(u32::MAX);
}

macro_rules! ids {
    ($($ty:ident => $format:literal),*) => {$(
        impl fmt::Display for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, $format, self.0)
            }
        }

        impl fmt::Debug for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

// The top byte of a net id or a region id says who gave it out, which shows in hex.
ids!(NetId => "{:#x}", RegionId => "{:#x}", ClientId => "{}", Node => "{}");
