//! What the codec tells whoever watches it read. `explain` and every error's place come from this,
//! so the codec itself spends nothing on names and offsets.

use std::fmt;

use super::{Part, Shape};
use crate::base::{Bits, Build, Fault, NetId, Sender, text::Escaped};

/// Follows a read.
pub trait Watcher {
    /// Something happened at the start of `rest`, which is what is left of the enclosure.
    fn see(&self, rest: &[u8], event: Event<'_>);

    /// Whether what follows the outermost message's last field belongs to someone else.
    fn is_shared(&self) -> bool;
}

/// One move of the codec.
pub enum Event<'a> {
    /// It goes into a field or an entry.
    Enter(Step<'a>),
    /// It comes out again.
    Leave,
    /// It takes a header with these numbers, and the net id is the field of this name.
    Header(&'static [(&'static str, usize)], Option<&'static str>),
    /// It takes the first so many bytes' worth of these parts in one piece.
    Block(&'static [Part], usize),
    /// It takes a value of a fixed width.
    Fixed(&'a Shape),
    /// It has made this of so many bytes, or of some bits of them.
    Leaf(usize, Option<Bits>, Raw<'a>),
    /// The tag of the union with this name has chosen this arm, if it has one.
    Arm(&'a str, Option<&'static str>),
    /// The last text stopped short of its width.
    CutShort,
    /// It gives up on what it went into last.
    Refused(Fault),
    /// It has read a whole message, or the struct that it was asked for.
    Done,
}

/// A piece of a field's path.
#[derive(Clone, Copy)]
pub enum Step<'a> {
    Name(&'a str),
    Index(usize),
}

/// A value as it was sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Raw<'a> {
    /// An integer.
    Int(i128),
    /// A byte or bit that means no if it is zero, otherwise yes.
    YesNo(i128),
    /// An `f32`.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// A text, up to its first zero.
    Text(&'a [u8]),
    /// Bytes with no known structure.
    Bytes(&'a [u8]),
}

impl fmt::Display for Raw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) | Self::YesNo(value) => write!(f, "{value}"),
            Self::F32(value) => write!(f, "{value:?}"),
            Self::F64(value) => write!(f, "{value:?}"),
            Self::Text(text) => write!(f, "{}", Escaped(text)),
            Self::Bytes(bytes) => write!(f, "{} byte(s)", bytes.len()),
        }
    }
}

/// A body to read while someone watches.
pub struct Watch<'a> {
    pub(crate) body: &'a [u8],
    pub(crate) build: Build,
    pub(crate) sender: Sender,
    /// The net id in its header.
    pub(crate) subject: NetId,
    /// How many messages carry it.
    pub(crate) depth: u8,
    pub(crate) watcher: &'a dyn Watcher,
}

/// Reads a body, throws the value away, and says whether there was one.
pub type Run = fn(&Watch<'_>) -> bool;
