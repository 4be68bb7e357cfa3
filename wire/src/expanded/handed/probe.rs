//! Picks code by the traits that a field's type has. The macro cannot, since it sees only the
//! type's name.
//!
//! Rust has no specialisation, but it does prefer the method that needs fewer dereferences, and an
//! inherent item to a trait's. Both work wherever the type is concrete, as it is in expanded code.

use std::marker::PhantomData;

use deku::{DekuReader, DekuWriter, ctx::Endian};

use super::{
    reading::{Limit, Reading},
    writing::Writing,
};
use crate::{
    codec::Read,
    decl::Shape,
    expanded::body::Body,
    types::{Plain, Wire, list::encode_entries},
    value::Value,
};

/// A field of type `T` with deku's context `A`. Call `read` or `write` on `&&&&Codec`.
pub struct Codec<T, A>(A, PhantomData<T>);

impl<T, A> Codec<T, A> {
    pub fn new(args: A) -> Self {
        Self(args, PhantomData)
    }
}

/// First choice: a record of ours that takes this context.
pub trait ByBody<T> {
    fn read(&self, from: &mut Reading<'_, '_>) -> Read<T>;
    fn write(&self, to: &mut Writing<'_>, value: &T);
}

impl<T: Body<Plain, A>, A: Copy> ByBody<T> for &&&Codec<T, A> {
    fn read(&self, from: &mut Reading<'_, '_>) -> Read<T> {
        from.body(self.0)
    }

    fn write(&self, to: &mut Writing<'_>, value: &T) {
        to.body(value, self.0);
    }
}

/// Second: one of our field types, with no context.
pub trait ByWire<T> {
    fn read(&self, from: &mut Reading<'_, '_>) -> Read<T>;
    fn write(&self, to: &mut Writing<'_>, value: &T);
}

impl<T: Wire> ByWire<T> for &&Codec<T, ()> {
    fn read(&self, from: &mut Reading<'_, '_>) -> Read<T> {
        from.native(Endian::Little)
    }

    fn write(&self, to: &mut Writing<'_>, value: &T) {
        to.native(value, Endian::Little);
    }
}

/// Third: deku's own traits.
pub trait ByDeku<T, A> {
    fn read(&self, from: &mut Reading<'_, '_>) -> Read<T>;

    fn write(&self, to: &mut Writing<'_>, value: &T)
    where
        T: DekuWriter<A>;
}

impl<T: for<'a> DekuReader<'a, A>, A: Copy> ByDeku<T, A> for &Codec<T, A> {
    fn read(&self, from: &mut Reading<'_, '_>) -> Read<T> {
        from.deku(|reader| T::from_reader_with_ctx(reader, self.0))
    }

    fn write(&self, to: &mut Writing<'_>, value: &T)
    where
        T: DekuWriter<A>,
    {
        to.value(value, self.0);
    }
}

/// Last: one of our field types under an `endian`.
pub trait ByOrderedWire<T> {
    fn read(&self, from: &mut Reading<'_, '_>) -> Read<T>;
    fn write(&self, to: &mut Writing<'_>, value: &T);
}

impl<T: Wire> ByOrderedWire<T> for Codec<T, Endian> {
    fn read(&self, from: &mut Reading<'_, '_>) -> Read<T> {
        from.native(self.0)
    }

    fn write(&self, to: &mut Writing<'_>, value: &T) {
        to.native(value, self.0);
    }
}

/// Gives access to the traits that `T` may have. If `T` has the trait, `Kind::<T>::item` is the
/// inherent item below. If not, it is the fallback in [`Otherwise`].
pub struct Kind<T>(PhantomData<T>);

impl<T: Wire> Kind<T> {
    pub const SHAPE: Option<&'static Shape> = Some(T::SHAPE);

    /// Reads a list without deku, if it can.
    #[inline]
    pub fn read_list(from: &mut Reading<'_, '_>, limit: Limit) -> Option<Read<Vec<T>>> {
        from.own_list(limit)
    }

    /// Writes the field `name` without deku, if it can. Our types need no reading back.
    #[inline]
    pub fn write(to: &mut Writing<'_>, name: &str, value: &T) -> bool {
        to.own(name, |bytes, out| value.encode(bytes, out))
    }

    #[inline]
    pub fn write_list(to: &mut Writing<'_>, name: &str, list: &[T]) -> bool {
        to.own(name, |bytes, out| encode_entries(list, bytes, out))
    }
}

impl<T: Value> Kind<T> {
    pub fn value(value: &T) -> Option<&dyn Value> {
        Some(value)
    }

    pub fn value_mut(value: &mut T) -> Option<&mut dyn Value> {
        Some(value)
    }
}

impl<T: Default> Kind<T> {
    #[must_use]
    pub fn blank() -> Option<T> {
        Some(T::default())
    }
}

pub trait Otherwise<T> {
    const SHAPE: Option<&'static Shape> = None;

    #[must_use]
    fn read_list(_: &mut Reading<'_, '_>, _: Limit) -> Option<Read<Vec<T>>> {
        None
    }

    #[must_use]
    fn write(_: &mut Writing<'_>, _: &str, _: &T) -> bool {
        false
    }

    #[must_use]
    fn write_list(_: &mut Writing<'_>, _: &str, _: &[T]) -> bool {
        false
    }

    #[must_use]
    fn value(_: &T) -> Option<&dyn Value> {
        None
    }

    #[must_use]
    fn value_mut(_: &mut T) -> Option<&mut dyn Value> {
        None
    }

    #[must_use]
    fn blank() -> Option<T> {
        None
    }
}

impl<T> Otherwise<T> for Kind<T> {}

/// The shape of one of our own types if it is `known`, or else the placeholder for a `deku` type.
#[must_use]
pub const fn shape_or(known: Option<&'static Shape>, deku: &'static Shape) -> &'static Shape {
    match known {
        Some(shape) => shape,
        None => deku,
    }
}
