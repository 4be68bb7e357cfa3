//! The checks that depend on a field's type. The macro sees only the type's name, so it writes
//! calls of these into constants, and a panic here is a compile error at the user's field.

use super::{Bound, Derived, Layout, Meaning, Part, Presence, Role, Shape, sentence::Sentence};
use crate::base::{Bits, Builds};

/// Checks one field wherever it is sent. Each of `places` is the index of a variant and the index
/// of the field's part in it.
///
/// # Panics
/// If a type does not suit where it is. That is a compile error at the caller.
#[track_caller]
pub const fn check_field(layout: &Layout, places: &[(usize, usize)]) {
    each!((variant, place) in places => {
        let variant = &layout.variants[*variant];
        let (before, rest) = variant.parts.split_at(*place);
        let [Part::Field { name, shape, bound, .. }, after @ ..] = rest else { unreachable!() };
        check_payload(shape, variant.builds, name);
        if takes_room(after) && is_open(shape, *bound, variant.builds) {
            let advice = "so nothing can follow it; put it last, or give it a `len` or a `size`";
            Sentence::of(&["`", name, "` reads on while bytes remain, ", advice]).panic();
        }
        if let Shape::List(entry) | Shape::Array(entry, _) = shape
            && is_open(entry, Bound::Shape, variant.builds)
        {
            let advice = "give what ends the entry a `len` or a `size`";
            Sentence::of(&["each entry of `", name, "` would read on into the next; ", advice])
                .panic();
        }
        if let Shape::Union(choice) = shape {
            each!(part in before => if let Part::Word { members, .. } = part {
                each!((bits, role) in members => if let Role::Derived(Derived::Tag, of) = role
                    && same_text(of, name)
                {
                    check_width(*choice.unnamed, *bits, name);
                });
            });
        }
    });
}

/// Checks that the records in the field or arm `name` exist on all of `builds`.
///
/// # Panics
/// As [`check_field`].
#[track_caller]
pub const fn check_payload(shape: &Shape, builds: Builds, name: &str) {
    match shape {
        Shape::Array(entry, _) | Shape::List(entry) => check_payload(entry, builds, name),
        Shape::Record(layout) => {
            if let Some(build) = builds.difference(layout.builds).first() {
                let mut text = Sentence::of(&["the record in `", name, "` has no layout on "]);
                text.build(build).push("; add a variant to it, or send this on fewer builds");
                text.panic();
            }
        }
        _ => {}
    }
}

/// Checks that the type of the field `name` has a value for all that `bits` can hold.
///
/// # Panics
/// As [`check_field`].
#[track_caller]
pub const fn check_width(meaning: Meaning, bits: Bits, name: &str) {
    let (least, most) = bits.range();
    match meaning {
        Meaning::Named(choice) => check_width(*choice.unnamed, bits, name),
        Meaning::Integer { min, max } if least < min || max < most => {
            let advice = "widen the type, or its `other` variant";
            Sentence::of(&[
                "the type of `",
                name,
                "` cannot hold every value of its width; ",
                advice,
            ])
            .panic();
        }
        _ => {}
    }
}

const fn takes_room(parts: &[Part]) -> bool {
    let mut any = false;
    each!(part in parts => any |= !matches!(part, Part::Assertion(..)));
    any
}

/// Whether, on any of `builds`, a field of this shape reads on while bytes remain.
const fn is_open(shape: &Shape, bound: Bound, builds: Builds) -> bool {
    let mut open = false;
    match (shape, bound) {
        _ if builds.is_empty() => {}
        (_, Bound::By(Derived::Size | Derived::Len) | Bound::Count(_) | Bound::Rule(_)) => {}
        (
            Shape::List(_)
            | Shape::Bytes
            | Shape::OpenText { .. }
            | Shape::Text { cut_short: true, .. },
            _,
        ) => open = true,
        (Shape::Record(layout), _) => {
            each!(variant in layout.variants => {
                let builds = builds.intersection(variant.builds);
                open |= !builds.is_empty() && ends_open(variant.parts, builds);
            });
        }
        (Shape::Union(choice), _) => {
            each!(arm in choice.arms => if let Some(payload) = arm.payload {
                open |= is_open(payload, Bound::Shape, builds);
            });
        }
        _ => {}
    }
    open
}

/// Whether a struct of these parts reads on while bytes remain.
const fn ends_open(parts: &[Part], builds: Builds) -> bool {
    let mut open = false;
    each!(part in parts => match part {
        Part::Word { members: [(_, Role::Span)], .. } => return false,
        Part::Field { presence: Presence::Ending, .. } => open = true,
        _ => {}
    });
    match parts.last() {
        Some(Part::Field { shape, bound, .. }) => open || is_open(shape, *bound, builds),
        _ => open,
    }
}

pub(super) const fn same_text(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b)
        && *x == *y
    {
        (a, b) = (a_rest, b_rest);
    }
    a.is_empty() && b.is_empty()
}
