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

    fn read<R: Read + Seek>(
        value: &mut T,
        reader: &mut Reader<R>,
        ctx: Ctx,
        given: i128,
    ) -> Result<(), DekuError>;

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
#[inline(always)]
pub fn derive<T, P: Place<T>>(bits: Bits, name: &str, value: &T, out: Out<'_>) -> u64 {
    out.field(
        name,
        #[inline(always)]
        || P::derive(value, bits, out),
    ) << bits.shift
}

/// A length from the wire. One that `usize` cannot hold is more than any input has.
#[inline(always)]
pub(crate) fn length(given: i128) -> usize {
    usize::try_from(given).unwrap_or(usize::MAX)
}

/// Reads a value that must fill its enclosure.
#[inline(always)]
pub(crate) fn read_whole<T: Wire<As>, As, R: Read + Seek>(
    value: &mut T,
    reader: &mut Reader<R>,
    ctx: Ctx,
) -> Result<(), DekuError> {
    value.read(reader, ctx)?;
    if ctx.left(reader) == 0 { Ok(()) } else { Err(invalid("bytes are left over")) }
}

#[inline(always)]
fn read_if<T: Wire<As>, As, R: Read + Seek>(
    present: bool,
    value: &mut Option<T>,
    reader: &mut Reader<R>,
    ctx: Ctx,
) -> Result<(), DekuError> {
    if present {
        return value.get_or_insert_default().read(reader, ctx);
    }
    *value = None;
    Ok(())
}

/// Declares a marker type and its [`Place`], without spelling out each signature.
macro_rules! place {
    (
        $(#[$doc:meta])* $name:ident $(<const $n:ident>)? for $ty:ty where [$($bound:tt)*],
        shape: $shape:expr,
        read($into:pat, $reader:pat, $ctx:pat, $given:pat) $read:block
        write($value:pat, $writer:pat, $out:pat) $write:block
        $(derive($of:pat, $bits:pat, $to:pat) $derive:block)?
    ) => {
        $(#[$doc])*
        pub struct $name<As $(, const $n: usize)?>(PhantomData<As>);

        impl<T, As $(, const $n: usize)?> Place<$ty> for $name<As $(, $n)?> where $($bound)* {
            const SHAPE: &'static Shape = $shape;

            #[inline(always)]
            fn read<R: Read + Seek>(
                $into: &mut $ty,
                $reader: &mut Reader<R>,
                $ctx: Ctx,
                $given: i128,
            ) -> Result<(), DekuError> $read

            #[inline(always)]
            fn write<W: Write + Seek>(
                $value: &$ty,
                $writer: &mut Writer<W>,
                $out: Out<'_>,
            ) -> Result<(), DekuError> $write

            $(#[inline(always)] fn derive($of: &$ty, $bits: Bits, $to: Out<'_>) -> u64 $derive)?
        }
    };
}

place! {
    /// The value finds its own end.
    Bare for T where [T: Wire<As>],
    shape: T::SHAPE,
    read(value, reader, ctx, _) { value.read(reader, ctx) }
    write(value, writer, out) { value.write(writer, out) }
}

place! {
    /// `len(field)`: so many entries.
    ByLen for T where [T: List<As>],
    shape: T::SHAPE,
    read(list, reader, ctx, len) { list.read_entries(reader, ctx, length(len)) }
    write(list, writer, out) { list.write_entries(writer, out) }
    derive(list, bits, out) { out.length(list.count() as u64, bits.width) }
}

place! {
    /// `size(field)`: so many bytes.
    BySize for T where [T: Wire<As>],
    shape: T::SHAPE,
    read(value, reader, ctx, size) {
        let ctx = ctx.within(reader, length(size))?;
        read_whole(value, reader, ctx)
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
    read(value, reader, ctx, tag) { value.read_arm(reader, ctx, tag) }
    write(value, writer, out) { value.write_arm(writer, out) }
    derive(value, bits, out) { out.narrow(value.tag(out), bits.width, bits.signed) }
}

place! {
    /// `has(field)`: present if the flag is set.
    ByFlag for Option<T> where [T: Wire<As>],
    shape: T::SHAPE,
    read(value, reader, ctx, flag) { read_if(flag != 0, value, reader, ctx) }
    write(value, writer, out) { value.as_ref().map_or(Ok(()), |value| value.write(writer, out)) }
    derive(value, _, _) { value.is_some().into() }
}

place! {
    /// After `end`: present while bytes remain.
    Ending for Option<T> where [T: Wire<As>],
    shape: T::SHAPE,
    read(value, reader, ctx, _) { read_if(ctx.left(reader) > 0, value, reader, ctx) }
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
    Required for Option<T> where [T: Wire<As>],
    shape: T::SHAPE,
    read(value, reader, ctx, _) { read_if(true, value, reader, ctx) }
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
    read(list, reader, ctx, _) { crate::field::read_entries(list, reader, ctx, N) }
    write(list, writer, out) {
        let blank = T::default();
        for (index, _) in list.iter().enumerate().skip(N).filter(|(_, entry)| !entry.same(&blank)) {
            out.entry(index, #[inline(always)] || out.lose(Loss::NoEntry(N)));
        }
        write_entries(list.iter().chain(std::iter::repeat(&blank)).take(N), writer, out)
    }
}

/// A field of a variant's deku struct, as it is read. The value goes straight to its place in
/// the user's struct, which the context points to.
pub struct Filled<T, P>(PhantomData<(T, P)>);

impl<T, P: Place<T>> DekuReader<'_, (Ctx, i128, &mut T)> for Filled<T, P> {
    #[inline(always)]
    fn from_reader_with_ctx<R: Read + Seek>(
        reader: &mut Reader<R>,
        (ctx, given, value): (Ctx, i128, &mut T),
    ) -> Result<Self, DekuError> {
        P::read(value, reader, ctx, given).map(|()| Self(PhantomData))
    }
}

/// A field of a variant's deku struct, as it is written.
pub struct Borrowed<'a, T, P>(&'static str, &'a T, PhantomData<P>);

impl<'a, T, P> Borrowed<'a, T, P> {
    #[inline(always)]
    pub fn new(name: &'static str, value: &'a T) -> Self {
        Self(name, value, PhantomData)
    }
}

impl<T, P: Place<T>> DekuWriter<Out<'_>> for Borrowed<'_, T, P> {
    #[inline(always)]
    fn to_writer<W: Write + Seek>(
        &self,
        writer: &mut Writer<W>,
        out: Out<'_>,
    ) -> Result<(), DekuError> {
        out.field(
            self.0,
            #[inline(always)]
            || P::write(self.1, writer, out),
        )
    }
}
