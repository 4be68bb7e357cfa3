//! The events that the codec reports to a *watcher* as it reads. `explain` is built from them, and
//! so are the path and offset of every error. A read without a watcher spends nothing on either.

use std::fmt;

use super::{Part, Shape};
use crate::base::{Bits, Build, Fault, NetId, Sender, text::Escaped};

/// Receives the events of one read.
pub trait Watcher {
    /// Something happened at the start of `rest`, which is what is left of the enclosure.
    fn see(&self, rest: &[u8], event: Event<'_>);

    /// Whether the input may go on after the outermost message, as in a user's own deku struct. If
    /// so, the bytes after its last field are not taken as its trailing bytes.
    fn is_prefix(&self) -> bool;
}

/// One step of a read.
pub enum Event<'a> {
    /// A field or a list's entry starts.
    Enter(Step<'a>),
    /// The innermost field or entry ends.
    Leave,
    /// A header is read: the name and width of each number in it, and the name of the field that
    /// gets its net id.
    Header(&'static [(&'static str, usize)], Option<&'static str>),
    /// A run of fixed-width parts is read at once: the variant's parts from the run's first on, and
    /// the run's length in bytes.
    Block(&'static [Part], usize),
    /// A value of a fixed width is read.
    Fixed(&'a Shape),
    /// One value has been read: its size in bytes, its bits if it has only some of them, and the
    /// value.
    Leaf(usize, Option<Bits>, Raw<'a>),
    /// A union's arm has been chosen: the name of the field, and that of the arm if it has one.
    Arm(&'a str, Option<&'static str>),
    /// The last text stopped short of its width.
    CutShort,
    /// The read fails, in the innermost field.
    Refused(Fault),
    /// A whole message has been read, or the record that was asked for.
    Done,
}

/// One segment of a field's path.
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

/// A body to read under a watcher, with all that the read needs.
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

/// Reads a body only for its events, and returns whether the read succeeded.
pub type Run = fn(&Watch<'_>) -> bool;
