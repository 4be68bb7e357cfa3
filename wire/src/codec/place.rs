//! The ways in which a field outside a block is bounded, and the deku fields that apply them.

use std::{
    io::{Read, Seek, Write},
    marker::PhantomData,
};

use deku::{DekuError, DekuReader, DekuWriter, reader::Reader, writer::Writer};

use super::{Ctx, Out, bits::Bits, ctx::invalid};
use crate::{
    Loss,
    field::{List, Union, Wire, write_entries},
    schema::Shape,
    value::Value,
};

/// Reads and writes a `T`, given the number that an earlier word derives from it, if any.
pub trait Place<T> {
    const SHAPE: &'static Shape;

    fn read<R: Read + Seek>(reader: &mut Reader<R>, ctx: Ctx, given: i128) -> Result<T, DekuError>;

    fn write<W: Write + Seek>(
        value: &T,
        writer: &mut Writer<W>,
        out: Out<'_>,
    ) -> Result<(), DekuError>;

    /// The length, size, flag or tag that goes into `bits`.
    fn derive(_value: &T, _bits: Bits, _out: Out<'_>) -> u64 {
        0
    }
}

/// The derived number of field `name`, shifted into its word.
#[inline]
pub fn derive<T, P: Place<T>>(bits: Bits, name: &str, value: &T, out: Out<'_>) -> u64 {
    out.field(name, || P::derive(value, bits, out)) << bits.shift
}

/// A length from the wire. One that `usize` cannot hold is more than any input has.
#[inline]
pub(crate) fn length(given: i128) -> usize {
    usize::try_from(given).unwrap_or(usize::MAX)
}

/// Reads a value that must fill its enclosure.
#[inline]
pub(crate) fn read_whole<T: Wire<As>, As, R: Read + Seek>(
    reader: &mut Reader<R>,
    ctx: Ctx,
) -> Result<T, DekuError> {
    let value = T::read(reader, ctx)?;
    if ctx.left(reader) == 0 { Ok(value) } else { Err(invalid("bytes are left over")) }
}

/// Declares a marker type and its [`Place`], without spelling out each signature.
macro_rules! place {
    (
        $(#[$doc:meta])* $name:ident $(<const $n:ident>)? for $ty:ty where [$($bound:tt)*],
        shape: $shape:expr,
        read($reader:pat, $ctx:pat, $given:pat) $read:block
        write($value:pat, $writer:pat, $out:pat) $write:block
        $(derive($of:pat, $bits:pat, $to:pat) $derive:block)?
    ) => {
        $(#[$doc])*
        pub struct $name<As $(, const $n: usize)?>(PhantomData<As>);

        impl<T, As $(, const $n: usize)?> Place<$ty> for $name<As $(, $n)?> where $($bound)* {
            const SHAPE: &'static Shape = $shape;

            #[inline]
            fn read<R: Read + Seek>(
                $reader: &mut Reader<R>,
                $ctx: Ctx,
                $given: i128,
            ) -> Result<$ty, DekuError> $read

            #[inline]
            fn write<W: Write + Seek>(
                $value: &$ty,
                $writer: &mut Writer<W>,
                $out: Out<'_>,
            ) -> Result<(), DekuError> $write

            $(#[inline] fn derive($of: &$ty, $bits: Bits, $to: Out<'_>) -> u64 $derive)?
        }
    };
}

place! {
    /// The value finds its own end.
    Bare for T where [T: Wire<As>],
    shape: T::SHAPE,
    read(reader, ctx, _) { T::read(reader, ctx) }
    write(value, writer, out) { value.write(writer, out) }
}

place! {
    /// `len(field)`: so many entries.
    ByLen for T where [T: List<As>],
    shape: T::SHAPE,
    read(reader, ctx, len) { T::read_entries(reader, ctx, length(len)) }
    write(list, writer, out) { list.write_entries(writer, out) }
    derive(list, bits, out) { out.length(list.count() as u64, bits.width) }
}

place! {
    /// `size(field)`: so many bytes.
    BySize for T where [T: Wire<As>],
    shape: T::SHAPE,
    read(reader, ctx, size) {
        let ctx = ctx.within(reader, length(size))?;
        read_whole(reader, ctx)
    }
    write(value, writer, out) { out.enclosed(|| value.write(writer, out)) }
    derive(value, bits, out) {
        out.length(out.measure(|counter| value.write(counter, out)), bits.width)
    }
}

place! {
    /// `tag(field)`: that arm of a union.
    ByTag for T where [T: Union<As>],
    shape: T::SHAPE,
    read(reader, ctx, tag) { T::read_arm(reader, ctx, tag) }
    write(value, writer, out) { value.write_arm(writer, out) }
    derive(value, bits, out) { out.narrow(value.tag(out), bits.width, bits.signed) }
}

place! {
    /// `has(field)`: present if the flag is set.
    ByFlag for Option<T> where [T: Wire<As>],
    shape: T::SHAPE,
    read(reader, ctx, flag) { (flag != 0).then(|| T::read(reader, ctx)).transpose() }
    write(value, writer, out) { value.as_ref().map_or(Ok(()), |value| value.write(writer, out)) }
    derive(value, _, _) { value.is_some().into() }
}

place! {
    /// After `end`: present while bytes remain.
    Ending for Option<T> where [T: Wire<As>],
    shape: T::SHAPE,
    read(reader, ctx, _) { (ctx.left(reader) > 0).then(|| T::read(reader, ctx)).transpose() }
    write(value, writer, out) {
        match value {
            Some(_) if out.has_ended() => out.lose(Loss::AfterEnd),
            Some(value) => value.write(writer, out)?,
            None => out.end(),
        }
        Ok(())
    }
}

place! {
    /// Optional on other builds, always sent on this one: `None` goes out as the default.
    Required for Option<T> where [T: Wire<As> + Default],
    shape: T::SHAPE,
    read(reader, ctx, _) { T::read(reader, ctx).map(Some) }
    write(value, writer, out) {
        match value {
            Some(value) => value.write(writer, out),
            None => T::default().write(writer, out),
        }
    }
}

place! {
    /// Always `N` entries: a shorter list is filled up with defaults.
    Exactly<const N> for Vec<T> where [T: Wire<As> + Value],
    shape: &Shape::List(T::SHAPE),
    read(reader, ctx, _) { crate::field::read_entries(reader, ctx, N) }
    write(list, writer, out) {
        let blank = T::default();
        for (index, _) in list.iter().enumerate().skip(N).filter(|(_, entry)| !entry.same(&blank)) {
            out.entry(index, || out.lose(Loss::NoEntry(N)));
        }
        write_entries(list.iter().chain(std::iter::repeat(&blank)).take(N), writer, out)
    }
}

/// A field of a variant's deku struct, as it is read.
pub struct Owned<T, P>(pub T, PhantomData<P>);

impl<T, P: Place<T>> DekuReader<'_, (Ctx, i128)> for Owned<T, P> {
    #[inline]
    fn from_reader_with_ctx<R: Read + Seek>(
        reader: &mut Reader<R>,
        (ctx, given): (Ctx, i128),
    ) -> Result<Self, DekuError> {
        P::read(reader, ctx, given).map(|value| Self(value, PhantomData))
    }
}

/// A field of a variant's deku struct, as it is written.
pub struct Borrowed<'a, T, P>(&'static str, &'a T, PhantomData<P>);

impl<'a, T, P> Borrowed<'a, T, P> {
    #[inline]
    pub fn new(name: &'static str, value: &'a T) -> Self {
        Self(name, value, PhantomData)
    }
}

impl<T, P: Place<T>> DekuWriter<Out<'_>> for Borrowed<'_, T, P> {
    #[inline]
    fn to_writer<W: Write + Seek>(
        &self,
        writer: &mut Writer<W>,
        out: Out<'_>,
    ) -> Result<(), DekuError> {
        out.field(self.0, || P::write(self.1, writer, out))
    }
}
