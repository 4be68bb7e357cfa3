//! Reflection: looking at a value and changing it without knowing its type.
//!
//! For each struct, `#[layout]` only writes accessors for the fields. `==`, `Debug`, JSON and the
//! rest are written once on top of those, and so are not compiled again for each struct.
//!
//! [`View`] is for reading and [`Edit`] for changing. Each of their variants holds a plain value or
//! one of the small traits below.
#![expect(missing_docs, reason = "users never see these, so only the unobvious has a comment")]

pub(crate) mod compare;
pub(crate) mod residue;
pub(crate) mod unknown;
pub(crate) mod walk;

use std::{any::Any, fmt::Debug};

pub(crate) use self::{residue::Kept, unknown::Unknown};
use crate::{
    base::{Build, NetId},
    codec::Out,
    decl::{Catalog, Layout, Message, shape},
};

/// A byte vector that keeps up to 14 bytes inline, which is as many as fit in the size of a `Vec`.
pub type ShortBytes = tinyvec::TinyVec<[u8; 14]>;

/// A type that a field can have.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot go on the wire",
    label = "not a field type",
    note = "use a type from `rift_wire::field`, put `#[layout]` on it, or derive deku's traits on it and on this struct"
)]
pub trait Value: Debug {
    fn view(&self) -> View<'_>;

    fn edit(&mut self) -> Edit<'_>;

    /// Like `==`, but a NaN is the same as itself, so every decoded value equals its copy.
    #[inline]
    fn same(&self, other: &Self) -> bool
    where
        Self: Sized,
    {
        compare::same(self.view(), other.view())
    }
}

/// A value of any field type, by its kind.
#[derive(Clone, Copy)]
pub enum View<'a> {
    Unsigned(u64),
    Signed(i64),
    Id(NetId),
    Bool(bool),
    F32(f32),
    F64(f64),
    Text(&'a [u8]),
    Bytes(&'a [u8]),
    /// A point, with the names of its coordinates.
    Axes(&'static [&'static str], &'a dyn Entries),
    List(&'a dyn Entries),
    Optional(Option<&'a dyn Value>),
    Record(&'a dyn Record),
    Choice(&'a dyn Choice),
    Packet(&'a dyn AnyPacket),
    Custom(&'a dyn Opaque),
    /// A text, a path or a table of slots, which keeps its own junk.
    Keeper(&'a dyn Keeper),
}

/// A value of any field type, to be changed. It mirrors [`View`].
pub enum Edit<'a> {
    Integer(&'a mut dyn Integer),
    Bool(&'a mut bool),
    F32(&'a mut f32),
    F64(&'a mut f64),
    Text(&'a mut dyn Textual),
    Bytes(&'a mut ShortBytes),
    Axes(&'static [&'static str], &'a mut dyn Entries),
    List(&'a mut dyn Entries),
    Optional(&'a mut dyn Optional),
    Record(&'a mut dyn Record),
    Choice(&'a mut dyn Choice),
    Packet(&'a mut dyn AnyPacket),
    Custom(&'a mut dyn Opaque),
    Keeper(&'a mut dyn Keeper),
}

pub trait Integer {
    /// The type's name, such as `u8`.
    fn name(&self) -> &'static str;

    /// Becomes `value` and returns `true`, unless that is outside the type's range.
    fn set(&mut self, value: i128) -> bool;
}

pub trait Textual {
    /// Becomes the text with these bytes, or says why it cannot.
    fn set(&mut self, bytes: &[u8]) -> Result<(), String>;
}

/// A `Vec`, an array or a point.
pub trait Entries {
    fn count(&self) -> usize;

    fn entry(&self, index: usize) -> Option<&dyn Value>;

    /// A list that can grow gets a default entry when it is asked for the one after its last.
    fn entry_mut(&mut self, index: usize) -> Option<&mut dyn Value>;

    /// Drops the entries from `count` on. An array stays as it is, and a point sets them to zero.
    fn cut(&mut self, count: usize);
}

impl dyn Entries + '_ {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &dyn Value> {
        (0..self.count()).filter_map(|index| self.entry(index))
    }
}

pub trait Optional {
    /// Makes the option present or absent, and returns its value. One that was absent starts as a
    /// default.
    fn set(&mut self, present: bool) -> Option<&mut dyn Value>;

    fn is_present(&self) -> bool;
}

/// A value that keeps its own junk, such as the bytes after a text's zero. If the record around it
/// kept that, replacing the value would leave the old junk behind.
pub trait Keeper {
    /// The value without its junk.
    fn inner(&self) -> View<'_>;

    fn inner_mut(&mut self) -> Edit<'_>;

    /// Whether it has nothing in it. All such values of a type are equal.
    fn is_blank(&self) -> bool;

    /// The junk that would be written on `build`, if any.
    fn junk(&self, build: Build) -> Option<Vec<u8>>;

    /// Restores junk that [`junk`](Self::junk) returned. No bytes given here can change the value
    /// itself.
    fn set_junk(&mut self, junk: &[u8], build: Build);
}

/// A struct: a message or a record.
pub trait Record: Debug {
    fn layout(&self) -> &'static Layout;

    /// The field at this index of the layout's `fields`; `None` if it is [foreign](Self::foreign).
    fn field(&self, index: usize) -> Option<&dyn Value>;

    fn field_mut(&mut self, index: usize) -> Option<&mut dyn Value>;

    /// Whether a field has the value that it reads as on the builds that lack it. It is `true` for
    /// a field that every build sends and that declares no default.
    fn is_default(&self, index: usize) -> bool;

    fn reset(&mut self);

    fn residue(&self) -> &dyn Kept;

    fn residue_mut(&mut self) -> &mut dyn Kept;

    /// The fields whose types only deku knows, if it can have any.
    fn foreign(&self) -> Option<&dyn Foreign> {
        None
    }

    fn foreign_mut(&mut self) -> Option<&mut dyn Foreign> {
        None
    }
}

/// A struct's *foreign* fields: those whose types implement deku's traits and not ours. We cannot
/// look inside such a value, so JSON holds its bytes. The methods are on the struct because a
/// field's deku attributes may refer to its other fields.
pub trait Foreign {
    fn value(&self, index: usize) -> Option<&dyn Plain>;

    /// # Errors
    /// If the value would not be read back as it is.
    fn to_pieces(&self, index: usize, build: Build) -> Result<Pieces, String>;

    /// Sets a field from its bytes. The fields before it must have been set already.
    ///
    /// # Errors
    /// If the bytes are no value of the field's type.
    fn set_pieces(&mut self, index: usize, pieces: Pieces, build: Build) -> Result<(), String>;
}

/// The bytes of a [foreign](Foreign) field, in the shape of its `Option` or `Vec`.
#[derive(Debug)]
pub enum Pieces {
    Absent,
    One(Vec<u8>),
    Many(Vec<Pieces>),
}

/// Any type with `Debug` and `PartialEq`.
#[diagnostic::on_unimplemented(message = "the field's type `{Self}` needs `Debug` and `PartialEq`")]
pub trait Plain: Any + Debug {
    /// Like `==`, but a NaN equals itself; see [`compare::equal`].
    fn equals(&self, other: &dyn Plain) -> bool;
}

impl<T: Any + Debug + PartialEq> Plain for T {
    fn equals(&self, other: &dyn Plain) -> bool {
        (other as &dyn Any).downcast_ref().is_some_and(|other| compare::equal(self, other))
    }
}

/// A [`Custom`](crate::Custom) value.
pub trait Opaque: Plain {
    fn to_bytes(&self) -> Result<Vec<u8>, String>;

    fn set_bytes(&mut self, bytes: &[u8]) -> Result<(), String>;
}

/// An enumeration or a union.
pub trait Choice {
    fn schema(&self) -> &'static shape::Choice;

    /// The index of its arm in the schema, or `Err` with its number if that has no name.
    fn arm(&self) -> Result<usize, i128>;

    /// Becomes that arm, with a default payload. Returns `false` if the type has no such arm.
    fn select(&mut self, arm: Result<usize, i128>) -> bool;

    fn payload(&self) -> Option<&dyn Value>;

    fn payload_mut(&mut self) -> Option<&mut dyn Value>;
}

/// A message, a set of messages, or an unknown one.
pub trait AnyPacket {
    fn held(&self) -> Held<'_>;

    fn held_mut(&mut self) -> HeldMut<'_>;

    fn catalog(&self) -> Catalog;

    /// Becomes the default of the message with this name. Returns `false` if the type has no such
    /// message.
    fn select(&mut self, name: &str) -> bool;

    /// The net id for its header.
    fn subject_on(&self, build: Build) -> NetId;

    /// Appends the header and the body. If the build lacks the message, it reports a loss and
    /// appends nothing.
    fn write_packet(&self, bytes: &mut Vec<u8>, out: Out<'_>);
}

/// The message that a packet holds, however deep in sets it is.
#[derive(Clone, Copy)]
pub enum Held<'a> {
    Message(&'static Message, &'a dyn Record),
    Unknown(&'a Unknown),
}

pub enum HeldMut<'a> {
    Message(&'a mut dyn Record),
    Unknown(&'a mut Unknown),
}

impl<'a> Held<'a> {
    #[inline]
    pub(crate) fn schema(self) -> Option<&'static Message> {
        match self {
            Self::Message(message, _) => Some(message),
            Self::Unknown(_) => None,
        }
    }

    #[inline]
    pub(crate) fn name(self) -> &'static str {
        self.schema().map_or(unknown::NAME, Message::name)
    }

    /// The bytes that followed the last field.
    #[inline]
    pub(crate) fn trailing(self) -> &'a [u8] {
        match self {
            Self::Message(_, record) => record.residue().spilled().trailing,
            Self::Unknown(_) => &[],
        }
    }
}
