//! Constructors for the rows of a declaration's tables, which keep the macro's output short.

use crate::{
    base::{Bits, Builds},
    decl::{
        Bound, Part, Presence, Role, Shape,
        layout::{Field, Variant},
    },
};

#[must_use]
pub const fn field(name: &'static str, builds: Builds) -> Field {
    Field { name, builds }
}

#[must_use]
pub const fn variant(
    builds: Builds,
    header: Option<&'static str>,
    parts: &'static [Part],
) -> Variant {
    Variant { builds, header, parts }
}

/// A field that is always sent, and whose own type knows where it ends.
#[must_use]
pub const fn plain(name: &'static str, shape: &'static Shape) -> Part {
    slot(name, shape, Bound::Shape, Presence::Always)
}

#[must_use]
pub const fn slot(
    name: &'static str,
    shape: &'static Shape,
    bound: Bound,
    presence: Presence,
) -> Part {
    Part::Field { name, shape, bound, presence }
}

/// A word that these members share.
#[must_use]
pub const fn shared(bytes: usize, big: bool, members: &'static [(Bits, Role)]) -> Part {
    Part::Word { bytes, big, members }
}
