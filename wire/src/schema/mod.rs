//! Declarations as data. `#[layout]` writes them beside the codec; `explain`, error locations,
//! descriptions and strategies all read them.
//!
//! Start from [`Packet::CATALOG`](crate::Packet::CATALOG) or
//! [`Packet::schema`](crate::Packet::schema).

mod describe;
mod diff;
mod shape;

pub use describe::Row;
pub use diff::{Change, diff};
pub(crate) use shape::range_of;
pub use shape::{Arm, Choice, Meaning, Opaque, Shape};

pub use crate::codec::bits::Bits;
use crate::{Build, Builds, Channel, Sender, header::Form};

/// A message: its commands, how it travels, and its body.
#[derive(Debug)]
pub struct Message {
    /// The body.
    pub layout: &'static Layout,
    /// Each command with the builds that use it, oldest first.
    pub commands: &'static [(Builds, u16)],
    /// Who sends it.
    pub sender: Sender,
    /// Where it travels.
    pub channel: Channel,
    /// Whether the transport resends it until it arrives.
    pub reliable: bool,
    /// [`commands`](Self::commands) by build index.
    #[doc(hidden)]
    pub by_index: [Option<u16>; 128],
}

impl Message {
    /// The struct's name.
    #[must_use]
    pub const fn name(&self) -> &'static str {
        self.layout.name
    }

    /// The builds that have it.
    #[must_use]
    pub const fn builds(&self) -> Builds {
        self.layout.builds
    }

    /// Its command on `build`, if it exists there.
    #[must_use]
    #[inline]
    pub const fn command(&self, build: Build) -> Option<u16> {
        self.by_index[build.index()]
    }

    #[inline]
    pub(crate) const fn answers_to(&self, build: Build, sender: Sender, command: u16) -> bool {
        matches!(self.command(build), Some(own) if own == command)
            && self.sender as u8 == sender as u8
    }

    /// Its builds, cut wherever the header's form, a layout at any depth or an enumeration's
    /// numbers change. Within one stretch only the command differs.
    #[must_use]
    pub fn eras(&self) -> Vec<Builds> {
        let forms = Form::TABLE.iter().map(|(builds, _)| builds.edges());
        let edges = forms.collect::<Builds>().union(Shape::Record(self.layout).edges());
        let mut eras: Vec<Builds> = Vec::new();
        for build in self.builds().iter() {
            match eras.last_mut().filter(|_| !edges.contains(build)) {
                Some(era) => *era = era.union(Builds::only(build)),
                None => eras.push(Builds::only(build)),
            }
        }
        eras
    }

    /// Spreads `commands` into [`by_index`](Self::by_index).
    #[doc(hidden)]
    #[must_use]
    pub const fn index(mut commands: &[(Builds, u16)]) -> [Option<u16>; 128] {
        let mut table = [None; 128];
        while let [(builds, command), rest @ ..] = commands {
            spread(&mut table, *builds, Some(*command));
            commands = rest;
        }
        table
    }
}

/// Turns a table of ranges into one that a build's index looks up.
#[doc(hidden)]
#[must_use]
pub const fn by_index<T: Copy>(mut rows: &[(Builds, T)], otherwise: T) -> [T; 128] {
    let mut table = [otherwise; 128];
    while let [(builds, value), rest @ ..] = rows {
        spread(&mut table, *builds, *value);
        rows = rest;
    }
    table
}

const fn spread<T: Copy>(table: &mut [T; 128], builds: Builds, value: T) {
    let mut bits = builds.to_bits();
    while bits != 0 {
        table[bits.trailing_zeros() as usize] = value;
        bits &= bits - 1;
    }
}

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
}

impl Layout {
    /// How it is sent on `build`, if it exists there.
    #[must_use]
    pub fn variant(&self, build: Build) -> Option<&'static Variant> {
        self.variants.iter().find(|variant| variant.builds.contains(build))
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

/// A piece of a [`Variant`].
#[derive(Debug)]
pub enum Part {
    /// A little-endian integer, shared out among its members.
    Word {
        /// Its width.
        bytes: usize,
        /// Every bit of it, lowest first.
        members: &'static [(Bits, Role)],
    },
    /// A field that is not part of a word.
    Field {
        /// Its name.
        name: &'static str,
        /// What it is made of.
        shape: &'static Shape,
        /// What says how far it goes.
        bound: Bound,
    },
}

/// What some bits of a word are for.
#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// The field with this name.
    Field(&'static str, Meaning),
    /// A number that is worked out from the field with this name, which comes later.
    Derived(Derived, &'static str),
    /// Nothing.
    Unused,
}

impl Role {
    /// Its name in a field path: `side`, `len(items)` or `unused`.
    pub(crate) fn name(self) -> impl std::fmt::Display {
        RoleName(self)
    }
}

struct RoleName(Role);

impl std::fmt::Display for RoleName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 {
            Role::Field(name, _) => f.write_str(name),
            Role::Derived(derived, name) => write!(f, "{}({name})", derived.name()),
            Role::Unused => f.write_str("unused"),
        }
    }
}

/// A number that describes a field and is never set by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Derived {
    /// How many entries it has.
    Len,
    /// How many bytes it takes.
    Size,
    /// Whether it is present.
    Has,
    /// Which arm of a union it is.
    Tag,
}

impl Derived {
    /// Its spelling in a layout.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Len => "len",
            Self::Size => "size",
            Self::Has => "has",
            Self::Tag => "tag",
        }
    }
}

/// What says how far a field goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Its own shape.
    Shape,
    /// An earlier number.
    By(Derived),
    /// It has this many entries.
    Count(usize),
    /// It is there only if bytes remain.
    Ending,
}
