//! The parts that a variant's wire order is made of. A `usize` that stands for a field is its index
//! in `Struct::fields`.

use syn::Type;

use crate::parse::{Derived, Rule};

#[derive(PartialEq)]
pub enum Part {
    Word(Word),
    Varint(Derived, usize),
    Magic(Vec<u8>),
    /// More unused bytes than a word holds.
    Unused(usize),
    /// deku's padding, of a length that is no plain number of bytes.
    Padding {
        len: Rule,
        unit: Unit,
    },
    Field(Slot),
    /// Something that must hold of this field. It takes no room.
    Check(usize, Check),
}

#[derive(PartialEq)]
pub enum Unit {
    Bytes,
    /// With their `bit_order`, if one is given.
    Bits(Option<Rule>),
}

impl Part {
    /// How many bytes it takes, if it is read in a block with its neighbours.
    pub fn width(&self) -> Option<usize> {
        match self {
            Self::Word(Word { bytes, .. })
            | Self::Unused(bytes)
            | Self::Field(Slot { reader: Reader::Block(bytes), .. }) => Some(*bytes),
            Self::Magic(magic) => Some(magic.len()),
            _ => None,
        }
    }

    /// Whether it is *handed* to deku, which means that deku's reader and writer process it.
    pub fn is_handed(&self) -> bool {
        matches!(self, Self::Padding { .. } | Self::Field(Slot { reader: Reader::Deku, .. }))
    }

    /// Whether one of deku's expressions or types decides what it accepts, so that the schema's
    /// tables cannot describe it fully.
    pub fn is_decided_by_deku(&self) -> bool {
        match self {
            Self::Field(Slot { bound: Bound::Limit, .. } | Slot { presence: Presence::If, .. })
            | Self::Check(..) => true,
            _ => self.is_handed(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Check {
    Assert,
    AssertEq,
    /// deku's `bool`, which is 0 or 1.
    Strict,
    /// It is not sent, and so has to be its default.
    Skipped,
}

/// An integer whose every bit belongs to one member.
#[derive(PartialEq)]
pub struct Word {
    pub bytes: usize,
    pub big: bool,
    pub members: Vec<(Bits, Role)>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Bits {
    pub shift: usize,
    pub width: usize,
    pub signed: bool,
}

/// What some bits of a word are for; see `rift_wire::schema::Role`.
#[derive(PartialEq)]
pub enum Role {
    Field(usize, Encoding),
    Derived(Derived, usize),
    Stated(Derived, usize),
    Span,
    Constant(u64),
    Unused,
}

/// A field that is a part by itself, and not a member of a word.
#[derive(PartialEq)]
pub struct Slot {
    pub field: usize,
    pub encoding: Encoding,
    pub reader: Reader,
    pub bound: Bound,
    pub presence: Presence,
}

#[derive(Clone, PartialEq)]
pub enum Encoding {
    Plain,
    Named(Box<Type>),
    /// A text, in this many bytes.
    Width(usize),
    F32,
}

/// What reads and writes a field.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    /// It has so many bytes of a *block*: a run of fixed-width parts that are read at once.
    Block(usize),
    /// Its type's own `Wire` or `List` impl.
    Own,
    Deku,
}

/// What says how far a field goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    Shape,
    By(Derived),
    Count(usize),
    /// `Slots` with so many places.
    Table(usize),
    /// The field's `count`, `until` or their like from deku.
    Limit,
}

/// What says whether a field is there.
#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Always,
    /// It is an `Option` that this variant always sends.
    Required,
    By(Derived),
    Ending,
    /// The field's `cond`.
    If,
}
