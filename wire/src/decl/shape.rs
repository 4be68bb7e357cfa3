//! What a field is made of.

use super::{Bound, Catalog, Layout, Part, Presence, Role};
use crate::base::{Build, Builds};

/// The bytes of a field.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Shape {
    /// A little-endian integer.
    Int {
        /// Its width.
        bytes: u32,
        /// Whether it is in two's complement.
        signed: bool,
        /// What it stands for.
        meaning: Meaning,
    },
    /// An IEEE float.
    Float {
        /// 4 or 8.
        bytes: usize,
    },
    /// Text padded with zeros.
    Text {
        /// Its width.
        width: usize,
        /// Whether a body may stop after its zero.
        cut_short: bool,
    },
    /// Text up to a zero.
    Terminated {
        /// The most bytes it takes, with the zero.
        max: usize,
    },
    /// Text to the end of its [enclosure](crate::field).
    OpenText {
        /// Whether its last byte is a zero.
        closed: bool,
    },
    /// Bytes to the end of its enclosure.
    Bytes,
    /// So many bytes, which are one value.
    FixedBytes(usize),
    /// A value for each of these names.
    Axes(&'static [&'static str], &'static Shape),
    /// Named values of different shapes, each of a fixed width.
    Mixed(&'static [(&'static str, &'static Shape)]),
    /// So many entries.
    Array(&'static Shape, usize),
    /// As many entries as the field's bound says, or else as its enclosure holds.
    List(&'static Shape),
    /// A [compact](crate::field::Compact) path.
    CompactPath {
        /// Whether it can have no points.
        may_be_empty: bool,
    },
    /// A record.
    Record(&'static Layout),
    /// The payload of the arm that the field's tag names.
    Union(&'static Choice),
    /// A `u16` size, then a whole message of this catalog.
    Carried(fn() -> Catalog),
    /// Bytes that only their own type understands.
    Opaque(Opaque),
    /// Whatever deku reads for the type of this name, under the field's attributes.
    Deku(&'static str),
}

/// What is known of a [`Custom`](crate::Custom) type.
#[derive(Clone, Copy, Debug)]
pub struct Opaque {
    /// The type's name.
    pub name: fn() -> &'static str,
    /// How many of these bytes it takes, or why it refuses them.
    pub measure: fn(&[u8]) -> Result<usize, String>,
    /// Some bytes that it writes.
    pub examples: fn() -> Vec<Vec<u8>>,
}

/// What an integer on the wire stands for.
#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// Itself, in a type with these limits.
    Integer {
        /// The least value.
        min: i128,
        /// The greatest.
        max: i128,
    },
    /// No if it is zero, otherwise yes.
    YesNo,
    /// A value of an enumeration.
    Named(&'static Choice),
}

/// An enumeration or a union.
#[derive(Debug)]
pub struct Choice {
    /// The enum's name.
    pub name: &'static str,
    /// Its named variants.
    pub arms: &'static [Arm],
    /// The integer type of the variant that holds unnamed values.
    pub unnamed: &'static Meaning,
}

/// A named variant of a [`Choice`].
#[derive(Debug)]
pub struct Arm {
    /// Its name in snake case, as JSON spells it.
    pub name: &'static str,
    /// Each of its numbers, with the builds that use it.
    pub values: &'static [(Builds, i128)],
    /// What follows the tag, in a union.
    pub payload: Option<&'static Shape>,
}

impl Arm {
    /// Its number on `build`, if it exists there.
    #[must_use]
    #[inline]
    pub fn value(&self, build: Build) -> Option<i128> {
        build.look_up(self.values)
    }
}

impl Choice {
    /// The arm that `value` names on `build`.
    #[must_use]
    pub fn arm(&self, build: Build, value: i128) -> Option<&'static Arm> {
        self.arms.iter().find(|arm| arm.value(build) == Some(value))
    }

    fn edges(&self) -> Builds {
        let numbers = self.arms.iter().flat_map(|arm| arm.values).map(|(builds, _)| builds.edges());
        numbers.chain(self.arms.iter().filter_map(|arm| arm.payload).map(Shape::edges)).collect()
    }
}

impl Meaning {
    fn edges(self) -> Builds {
        if let Self::Named(choice) = self { choice.edges() } else { Builds::NONE }
    }
}

impl Shape {
    /// How many bytes it takes, if that is the same for every value and build.
    #[must_use]
    pub const fn width(&self) -> Option<usize> {
        match *self {
            Self::Int { bytes, .. } => Some(bytes as usize),
            Self::Float { bytes } | Self::Text { width: bytes, .. } | Self::FixedBytes(bytes) => {
                Some(bytes)
            }
            Self::Axes(names, shape) => Self::Array(shape, names.len()).width(),
            Self::Mixed([]) => Some(0),
            Self::Mixed([(_, first), rest @ ..]) => {
                match (first.width(), Self::Mixed(rest).width()) {
                    (Some(first), Some(rest)) => Some(first + rest),
                    _ => None,
                }
            }
            Self::Array(shape, count) => match shape.width() {
                Some(width) => Some(width * count),
                None => None,
            },
            _ => None,
        }
    }

    /// No value takes fewer bytes than this.
    pub(crate) const fn least(&self) -> usize {
        match (self, self.width()) {
            (Self::Text { cut_short: true, .. } | Self::Terminated { .. }, _) => 1,
            (_, Some(width)) => width,
            (Self::Record(layout), _) => {
                let mut least = usize::MAX;
                each!(variant in layout.variants => {
                    let mut sum = 0;
                    each!(part in variant.parts => sum += match part {
                        Part::Word { bytes, .. } | Part::Unused(bytes) => *bytes,
                        Part::Field {
                            shape, bound: Bound::Shape, presence: Presence::Always, ..
                        } => shape.least(),
                        _ => 0,
                    });
                    least = if sum < least { sum } else { least };
                });
                least
            }
            _ => 0,
        }
    }

    /// Whether it is a record with a field whose type only deku knows, at any depth. That type may
    /// have no `Default`, and then the record's own is a search, which is slow and may panic.
    pub(crate) const fn has_foreign_field(&self) -> bool {
        match self {
            Self::Deku(_) => true,
            Self::Array(entry, _) => entry.has_foreign_field(),
            Self::Record(layout) => {
                each!(variant in layout.variants => {
                    each!(part in variant.parts => if let Part::Field { shape, .. } = part
                        && shape.has_foreign_field()
                    {
                        return true;
                    });
                });
                false
            }
            _ => false,
        }
    }

    /// The builds on which it, or anything inside it, is sent otherwise than on the build before.
    pub(super) fn edges(&self) -> Builds {
        let of_part = |part: &Part| match part {
            Part::Field { shape, .. } => shape.edges(),
            Part::Word { members, .. } => members
                .iter()
                .map(|(_, role)| match role {
                    Role::Field(_, meaning) => meaning.edges(),
                    _ => Builds::NONE,
                })
                .collect(),
            _ => Builds::NONE,
        };
        match self {
            Self::Int { meaning, .. } => meaning.edges(),
            Self::Array(shape, _) | Self::List(shape) => shape.edges(),
            Self::Union(choice) => choice.edges(),
            Self::Record(layout) => layout
                .variants
                .iter()
                .map(|variant| {
                    let inner: Builds = variant.parts.iter().map(of_part).collect();
                    inner.intersection(variant.builds).union(variant.builds.edges())
                })
                .collect(),
            _ => Builds::NONE,
        }
    }
}
