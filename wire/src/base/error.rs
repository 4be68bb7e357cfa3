//! The errors of decoding and encoding, each with its build, message and field.

use std::fmt;

use deku::DekuError;
use rift_builds::Build;

/// How deep carried messages may nest. Real servers go one deep.
pub const MAX_DEPTH: u8 = 4;

/// Bytes that are not a message on this build.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} on {}, at byte {}: {}", Trail(.0.message, &.0.path), .0.build, .0.offset, .0.fault)]
pub struct DecodeError(Box<Located>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Located {
    build: Build,
    message: &'static str,
    path: String,
    offset: usize,
    fault: Fault,
}

impl DecodeError {
    #[cold]
    pub(crate) fn new(
        build: Build,
        message: &'static str,
        path: impl Into<String>,
        offset: usize,
        fault: Fault,
    ) -> Self {
        Self(Box::new(Located { build, message, path: path.into(), offset, fault }))
    }

    /// The build that the bytes were read as.
    #[must_use]
    pub fn build(&self) -> Build {
        self.0.build
    }

    /// The message's name; `Header` or `Batch` if reading stopped before a message was known.
    #[must_use]
    pub fn message(&self) -> &'static str {
        self.0.message
    }

    /// The field that could not be read, such as `view.appearance[1].asset`.
    #[must_use]
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// Where that field starts, in bytes from the start of the packet.
    #[must_use]
    pub fn offset(&self) -> usize {
        self.0.offset
    }

    /// What is wrong there.
    #[must_use]
    pub fn fault(&self) -> &Fault {
        &self.0.fault
    }
}

/// The cause of a [`DecodeError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Fault {
    #[error("cut short: it takes {needed} byte(s) and {left} remain")]
    Short { needed: usize, left: usize },
    #[error("the text has no closing zero")]
    Unterminated,
    #[error("the text is over {max} bytes long, counting its closing zero")]
    TextTooLong { max: usize },
    #[error("a compact path has 1 to 128 points, not {0}")]
    PathLength(usize),
    #[error("carried messages nest more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("{0} byte(s) are left over")]
    LeftOver(usize),
    #[error("a list's entry takes no room")]
    EmptyEntry,
    #[error("command {0} from this sender is some other message")]
    OtherCommand(u16),
    #[error("this packet is a batch; read it with `decode_all`")]
    IsBatch,
    #[error("{0}")]
    BadBatch(&'static str),
    #[error("`{0}` does not hold")]
    Assertion(&'static str),
    #[error("it must be {0}")]
    NotEqual(String),
    #[error("it must be the bytes {}", const_hex::display(.0))]
    Magic(&'static [u8]),
    #[error("`{0}` is negative or too large here, so it is no length")]
    BadLength(&'static str),
    #[error("the size is {size}, and the {least} byte(s) up to it count too")]
    SizeTooSmall { size: usize, least: usize },
    #[error("the varint is longer than its value needs, or over 64 bits")]
    Varint,
    #[error("it starts in the middle of a byte, which only a field of fixed width can")]
    Unaligned,
    #[error("{len} bytes of junk must be kept, and a `Copy` struct has room for {room}")]
    NoRoom { len: usize, room: usize },
    /// The complaint of deku, or of a type that implements its traits.
    #[error("{0}")]
    Custom(String),
}

impl Fault {
    /// Converts deku's `error`. `had` bytes were unread where the field started, and `left` when
    /// deku failed. deku reports how many bytes its last read needed, whereas a [`Fault::Short`]
    /// counts from the start of the field.
    pub(crate) fn of_deku(error: &DekuError, had: usize, left: usize) -> Self {
        let short = |more: usize| Self::Short {
            needed: more.saturating_add(had.saturating_sub(left)),
            left: had,
        };
        match error {
            DekuError::Incomplete(need) => short(need.bit_size().div_ceil(8)),
            DekuError::Io(std::io::ErrorKind::UnexpectedEof) => short(left + 1),
            error => Self::Custom(error.to_string()),
        }
    }
}

/// A value that this build cannot carry.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{} on {}: {}", Trail(.0.message, &.0.path), .0.build, .0.loss)]
pub struct EncodeError(Box<Named>);

#[derive(Clone, Debug, PartialEq)]
struct Named {
    build: Build,
    message: &'static str,
    path: String,
    loss: Loss,
}

impl EncodeError {
    #[cold]
    pub(crate) fn new(build: Build, message: &'static str, path: String, loss: Loss) -> Self {
        Self(Box::new(Named { build, message, path, loss }))
    }

    /// The build that was asked for.
    #[must_use]
    pub fn build(&self) -> Build {
        self.0.build
    }

    /// The message's name.
    #[must_use]
    pub fn message(&self) -> &'static str {
        self.0.message
    }

    /// The field that does not fit, such as `items[8]`; empty if it is the whole message.
    #[must_use]
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// What would be lost.
    #[must_use]
    pub fn loss(&self) -> &Loss {
        &self.0.loss
    }
}

/// The cause of an [`EncodeError`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Loss {
    #[error("this build has no {0} message")]
    NoMessage(&'static str),
    #[error("it is set, and this build has no such field")]
    NoField,
    #[error("it is set, and this build has only {0} entries")]
    NoEntry(usize),
    #[error("command {command} was read on {from} and has no layout, so it fits no other build")]
    UnknownMessage { command: u16, from: Build },
    #[error("its stored bytes do not fit the layout of its command: {0}")]
    Misfit(DecodeError),
    #[error("this build has no number for `{0}`")]
    NoValue(&'static str),
    #[error("{value} was read on {from} and has no name, so it may mean something else here")]
    Unnamed { value: i128, from: Build },
    #[error("{value} is `{name}` on this build; use that")]
    Named { value: i128, name: &'static str },
    #[error("the text is {len} bytes long and {max} fit")]
    TextTooLong { len: usize, max: usize },
    #[error("{value} is outside {min}..={max}")]
    TooWide { value: i128, min: i128, max: i128 },
    #[error("{0} is too large for an f32")]
    FloatTooWide(f64),
    #[error("its length is {len} and at most {max} fits")]
    TooLong { len: u64, max: u64 },
    #[error("it has {len} entries and this build takes exactly {count}")]
    TooFew { len: usize, count: usize },
    #[error("it takes no bytes, so it would be read as absent")]
    Empty,
    #[error("no taken place follows it, so it would be read as a place that is not in use")]
    Vacant,
    #[error("it was absent on {from}, and this build cannot leave it out")]
    NotOptional { from: Build },
    #[error("it was read on {from}, and means something else on any other build")]
    Local { from: Build },
    #[error("its {0} trailing byte(s) belong to the build they came from")]
    Trailing(usize),
    #[error("{0}")]
    Contradiction(String),
    #[error("it is from another sender or family than the packet that would hold it")]
    OtherRoute,
    #[error("it is present after an absent part")]
    AfterEnd,
    #[error("this build sends {0} points, and converting to them takes a map's origin")]
    PathKind(&'static str),
    #[error("a compact path has 1 to 128 points, not {0}")]
    PathLength(usize),
    #[error("a point lies off the map's grid")]
    OffGrid,
    #[error("carried messages nest more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("command {0} is reserved or does not fit this build's header")]
    BadCommand(u16),
    #[error("{0}")]
    Batch(&'static str),
    /// The complaint of an encoding, or of a type that implements deku's traits itself.
    #[error("{0}")]
    Custom(String),
}

impl Loss {
    /// Whether lossy encoding leaves the value out and goes on. It does so for what the build
    /// cannot send at all, and never alters a value to make it fit.
    #[must_use]
    pub fn can_be_dropped(&self) -> bool {
        matches!(
            self,
            Self::NoMessage(_)
                | Self::NoField
                | Self::NoEntry(_)
                | Self::UnknownMessage { .. }
                | Self::Misfit(_)
                | Self::Vacant
                | Self::NotOptional { .. }
                | Self::Local { .. }
                | Self::Trailing(_)
        )
    }
}

/// Two parts of a field path, with a dot between them where one belongs.
pub(crate) struct Trail<'a>(pub &'a str, pub &'a str);

impl fmt::Display for Trail<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(outer, inner) = *self;
        let bare = outer.is_empty() || inner.is_empty() || inner.starts_with('[');
        write!(f, "{outer}{}{inner}", if bare { "" } else { "." })
    }
}
