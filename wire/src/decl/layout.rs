//! A struct's fields, and their order on the wire.

use std::fmt;

pub use rift_builds::Derived;

use super::{Meaning, Shape, watch::Run};
use crate::base::{Bits, Build, Builds};

/// A record, or a message's body.
#[derive(Debug)]
pub struct Layout {
    /// The struct's name.
    pub name: &'static str,
    /// The builds that have it.
    pub builds: Builds,
    /// The struct's fields, in its order.
    pub fields: &'static [Field],
    /// Each distinct way it is sent.
    pub variants: &'static [Variant],
    /// For each build's index, the index in `variants`, or 255 if the build has none.
    #[doc(hidden)]
    pub by_build: &'static [u8; Build::SLOTS],
    /// Runs the codec under a watcher. Every message has it. A record has it only if deku's
    /// expressions decide what it accepts, so that these tables alone cannot.
    #[doc(hidden)]
    pub run: Option<Run>,
}

impl Layout {
    /// How it is sent on `build`, if it exists there.
    #[must_use]
    pub fn variant(&self, build: Build) -> Option<&'static Variant> {
        self.variants.get(self.place(build))
    }

    /// The index of that variant in `variants`.
    #[doc(hidden)]
    #[must_use]
    #[inline]
    pub const fn place(&self, build: Build) -> usize {
        self.by_build[build.index()] as usize
    }

    /// What is on the wire on `build`.
    pub(crate) fn parts(&self, build: Build) -> &'static [Part] {
        self.variant(build).map_or(&[], |variant| variant.parts)
    }

    /// How many bytes it takes on `build`, if every value takes the same.
    pub(crate) fn width(&self, build: Build) -> Option<usize> {
        let of_part = |part: &Part| match *part {
            Part::Word { bytes, .. } | Part::Unused(bytes) => Some(bytes),
            Part::Magic(magic) => Some(magic.len()),
            Part::Assertion(..) => Some(0),
            Part::Field { shape, bound: Bound::Shape, presence: Presence::Always, .. } => {
                if let Shape::Record(layout) = shape {
                    layout.width(build)
                } else {
                    shape.width()
                }
            }
            _ => None,
        };
        self.parts(build).iter().map(of_part).sum()
    }

    /// The shape, bound and presence of the field `name` on `build`, unless it is in a word.
    pub(crate) fn slot(&self, name: &str, build: Build) -> Option<(&Shape, Bound, Presence)> {
        self.parts(build).iter().find_map(|part| match *part {
            Part::Field { name: own, shape, bound, presence } if own == name => {
                Some((shape, bound, presence))
            }
            _ => None,
        })
    }
}

/// A field of a struct.
#[derive(Debug)]
pub struct Field {
    /// Its name.
    pub name: &'static str,
    /// The builds that send it.
    pub builds: Builds,
}

/// One way in which a struct is sent.
#[derive(Debug)]
pub struct Variant {
    /// The builds that send it this way.
    pub builds: Builds,
    /// For a message, the field that travels as the header's net id.
    pub header: Option<&'static str>,
    /// What is on the wire, in order.
    pub parts: &'static [Part],
}

/// One item in the wire order of a [`Variant`].
#[derive(Debug)]
#[non_exhaustive]
pub enum Part {
    /// An integer whose bits are divided among one or more members.
    Word {
        /// Its width.
        bytes: usize,
        /// Whether its highest byte comes first.
        big: bool,
        /// What each range of its bits is for. Together they cover the word.
        members: &'static [(Bits, Role)],
    },
    /// A derived number in LEB128.
    Varint(Role),
    /// Bytes that must be exactly these.
    Magic(&'static [u8]),
    /// So many bytes that mean nothing.
    Unused(usize),
    /// As many bytes or bits as this expression says, which mean nothing.
    Padding(&'static str),
    /// A field that is not part of a word.
    Field {
        /// Its name.
        name: &'static str,
        /// What it is made of.
        shape: &'static Shape,
        /// What says how far it goes.
        bound: Bound,
        /// What says whether it is there.
        presence: Presence,
    },
    /// A field's name, and an expression that must hold for it. It takes no bytes.
    Assertion(&'static str, &'static str),
}

/// Its name in a field path, or that of its first member.
impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word { members: [(_, role), ..], .. } | Self::Varint(role) => role.fmt(f),
            Self::Word { .. } | Self::Unused(_) => f.write_str("unused"),
            Self::Magic(_) => f.write_str("magic"),
            Self::Padding(_) => f.write_str("padding"),
            Self::Field { name, .. } | Self::Assertion(name, _) => f.write_str(name),
        }
    }
}

/// What some bits of a word are for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Role {
    /// The field with this name.
    Field(&'static str, Meaning),
    /// A number that is worked out from the field with this name, and that reading depends on.
    Derived(Derived, &'static str),
    /// A number that is worked out from the field with this name, but that reading does not depend
    /// on. A wrong one is accepted, and kept as junk.
    Stated(Derived, &'static str),
    /// The size of the struct itself, in bytes.
    Span,
    /// A number that should always be this. Any other is accepted, and kept as junk.
    Constant(u64),
    /// They mean nothing, and are kept as junk.
    Unused,
}

/// Its name in a field path: `side`, `len(items)` or `unused`.
impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(name, _) => f.write_str(name),
            Self::Derived(how, name) | Self::Stated(how, name) => {
                write!(f, "{}({name})", how.name())
            }
            Self::Span => f.write_str("size(self)"),
            Self::Constant(_) | Self::Unused => f.write_str("unused"),
        }
    }
}

/// What says how far a field goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bound {
    /// Its own shape.
    Shape,
    /// An earlier number.
    By(Derived),
    /// It has this many entries.
    Count(usize),
    /// One of deku's attributes, as it is written: `count = *len`.
    Rule(&'static str),
}

/// What says whether a field is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Presence {
    /// It always is.
    Always,
    /// An earlier flag: [`Derived::Has`] or [`Derived::Lacks`].
    By(Derived),
    /// It is there if bytes remain.
    Ending,
    /// It is there if this expression holds.
    If(&'static str),
}
