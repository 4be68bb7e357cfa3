//! Equality, in which junk does not count and a NaN equals itself.

use std::fmt::Debug;

use super::{Entries, Held, Record, View, walk};

/// Whether two values of one type are the same.
#[expect(clippy::float_cmp, reason = "a value is to come back exactly")]
pub(crate) fn same(a: View<'_>, b: View<'_>) -> bool {
    match (a, b) {
        (View::Unsigned(a), View::Unsigned(b)) => a == b,
        (View::Signed(a), View::Signed(b)) => a == b,
        (View::Id(a), View::Id(b)) => a == b,
        (View::Bool(a), View::Bool(b)) => a == b,
        (View::F32(a), View::F32(b)) => a == b || a.to_bits() == b.to_bits(),
        (View::F64(a), View::F64(b)) => a == b || a.to_bits() == b.to_bits(),
        (View::Text(a), View::Text(b)) | (View::Bytes(a), View::Bytes(b)) => a == b,
        (View::Axes(_, a), View::Axes(_, b)) | (View::List(a), View::List(b)) => same_entries(a, b),
        (View::Optional(Some(a)), View::Optional(Some(b))) => same(a.view(), b.view()),
        (View::Optional(None), View::Optional(None)) => true,
        (View::Record(a), View::Record(b)) => same_records(a, b),
        (View::Choice(a), View::Choice(b)) => {
            a.arm() == b.arm() && same(View::Optional(a.payload()), View::Optional(b.payload()))
        }
        (View::Packet(a), View::Packet(b)) => same_messages(a.held(), b.held()),
        (View::Custom(a), View::Custom(b)) => a.equals(b),
        (View::Keeper(a), View::Keeper(b)) => {
            a.is_blank() && b.is_blank() || same(a.inner(), b.inner())
        }
        _ => false,
    }
}

fn same_entries(a: &dyn Entries, b: &dyn Entries) -> bool {
    a.count() == b.count() && a.iter().zip(b.iter()).all(|(a, b)| same(a.view(), b.view()))
}

/// Whether two values of one struct are the same.
#[must_use]
pub fn same_records(a: &dyn Record, b: &dyn Record) -> bool {
    let same_field = |index| match (a.field(index), b.field(index)) {
        (Some(a), Some(b)) => same(a.view(), b.view()),
        _ => walk::foreign(a, index).zip(walk::foreign(b, index)).is_none_or(|(a, b)| a.equals(b)),
    };
    (0..a.layout().fields.len()).all(same_field) && walk::payload(a) == walk::payload(b)
}

/// Whether two packets hold the same message with the same value.
#[must_use]
pub fn same_messages(a: Held<'_>, b: Held<'_>) -> bool {
    match (a, b) {
        (Held::Message(one, a), Held::Message(other, b)) => {
            (one.name(), one.module) == (other.name(), other.module) && same_records(a, b)
        }
        (Held::Unknown(a), Held::Unknown(b)) => a == b,
        _ => false,
    }
}

/// `==` for any type, but a NaN equals itself. We cannot see the floats inside such a type, so
/// values with a NaN are compared by their `Debug` text.
pub fn equal<T: Debug + PartialEq + ?Sized>(a: &T, b: &T) -> bool {
    #[expect(clippy::eq_op, reason = "only a value with a NaN in it differs from itself")]
    let has_nan = || a != a;
    a == b || has_nan() && format!("{a:?}") == format!("{b:?}")
}

/// Whether a value is all zeros, empty or absent.
pub(crate) fn is_blank(view: View<'_>) -> bool {
    match view {
        View::Unsigned(0) | View::Signed(0) | View::Bool(false) | View::Optional(None) => true,
        View::Id(id) => id.0 == 0,
        View::F32(value) => value == 0.0,
        View::F64(value) => value == 0.0,
        View::Text(bytes) | View::Bytes(bytes) => bytes.is_empty(),
        View::Axes(_, entries) | View::List(entries) => {
            entries.iter().all(|it| is_blank(it.view()))
        }
        View::Keeper(keeper) => keeper.is_blank(),
        View::Record(record) => (0..record.layout().fields.len())
            .all(|index| record.field(index).is_some_and(|it| is_blank(it.view()))),
        View::Choice(choice) => {
            let is_zero =
                |place: usize| choice.schema().arms[place].values.iter().all(|it| it.1 == 0);
            choice.payload().is_none() && choice.arm().map_or_else(|value| value == 0, is_zero)
        }
        _ => false,
    }
}
