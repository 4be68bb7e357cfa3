//! The traits that put a value on the wire.

use std::io::{self, Cursor, Seek, Write};

use deku::{DekuError, reader::Reader, writer::Writer};

use crate::{
    base::{Build, Fault, Loss},
    codec::{
        Ctx, Input, Out, Read,
        ctx::invalid,
        input::Scope,
        io::{Source, realign},
    },
    decl::{Event, Meaning, Raw, Shape},
};

/// The encoding of a field that names none.
#[derive(Debug)]
pub enum Plain {}

/// A value that reads and writes itself, with deku's reader and writer.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot go on the wire as `{As}`",
    label = "not a field type, or not in this encoding",
    note = "use a type from `rift_wire::field`, put `#[layout]` on it, or derive deku's traits on it and on this struct",
    note = "a union needs `tag`, and a path needs `len` and an encoding"
)]
pub trait Wire<As = Plain>: Default {
    /// Its bytes, as `explain` and the strategies understand them.
    const SHAPE: &'static Shape;

    /// [`Fixed::get`], for a type that has it. A list uses it to read all of its entries in one
    /// pass.
    #[doc(hidden)]
    const GET: Option<fn(&[u8], Build) -> Self> = None;

    /// Reads a value into `self`, which holds a default.
    ///
    /// # Errors
    /// If the bytes are no such value. The error is reported with the field's path and offset.
    fn read<R: io::Read + Seek>(
        &mut self,
        reader: &mut Reader<R>,
        ctx: Ctx,
    ) -> Result<(), DekuError>;

    /// Writes it.
    ///
    /// # Errors
    /// If the writer fails. A value that does not fit is reported with [`Out::lose`].
    fn write<W: Write + Seek>(&self, writer: &mut Writer<W>, out: Out<'_>)
    -> Result<(), DekuError>;

    // The codec calls `decode`, `decode_over` and `encode`, which work on slices. For a user's type
    // they default to calling `read` and `write`. Our own types go the other way: they implement
    // these, and get `read` and `write` from `__by_slices!`.

    /// Reads a new value, which may take over the buffers of `spare`, an earlier one.
    #[doc(hidden)]
    fn decode(input: &mut Input<'_>, _spare: Option<&mut Self>) -> Read<Self> {
        let Input { rest, build, sender, scope } = *input;
        let (mut reader, mut value) = (Reader::new(Source::new(rest)), Self::default());
        let ctx = Ctx { build, sender, depth: scope.depth, end: rest.len() };
        if let Err(error) = <Self as Wire<As>>::read(&mut value, &mut reader, ctx) {
            let left = reader.as_mut().rest().len();
            return input.refuse(|| Fault::of_deku(&error, rest.len(), left));
        }
        if !realign(&mut reader) {
            return input.refuse(|| Fault::Custom("it ends in the middle of a byte".into()));
        }
        let (shape, len) = (<Self as Wire<As>>::SHAPE, rest.len() - reader.as_mut().rest().len());
        input.see(|| match shape.width() {
            Some(width) if width == len => Event::Fixed(shape),
            _ => Event::Leaf(len, None, Raw::Bytes(&rest[..len])),
        });
        input.take(len).map(|_| value)
    }

    /// Overwrites `self` with the next value, and reuses its buffers.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode_over(&mut self, input: &mut Input<'_>) -> Read<()> {
        *self = Self::decode(input, Some(self))?;
        Ok(())
    }

    /// [`write`](Self::write), to the end of `bytes`.
    #[doc(hidden)]
    fn encode(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        // The type may seek, so it gets a buffer of its own.
        let mut own = Vec::new();
        let mut writer = Writer::new(Cursor::new(&mut own));
        match <Self as Wire<As>>::write(self, &mut writer, out).and_then(|()| writer.finalize()) {
            Ok(()) => bytes.extend(own),
            Err(error) => out.lose(Loss::Custom(error.to_string())),
        }
    }
}

/// Turns a read that overwrites into one that returns its value. It starts from `spare`, or else
/// from a default.
///
/// # Errors
/// If `read_over` fails.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn anew<T: Default>(
    spare: Option<&mut T>,
    read_over: impl FnOnce(&mut T) -> Read<()>,
) -> Read<T> {
    let mut value = spare.map(std::mem::take).unwrap_or_default();
    read_over(&mut value)?;
    Ok(value)
}

/// [`Wire::read`] for a type that gives `decode`.
///
/// # Errors
/// If the bytes are no such value.
pub fn read_by_decode<T: Wire<As>, As, R: io::Read + Seek>(
    value: &mut T,
    reader: &mut Reader<R>,
    ctx: Ctx,
) -> Result<(), DekuError> {
    // A read without a watcher does not say why it fails. For a fixed width we can tell beforehand
    // that the bytes are too few, and give deku's own error for that.
    if T::SHAPE.width().is_some() {
        ctx.within(reader, T::SHAPE.least())?;
    }
    let scope = Scope { depth: ctx.depth, watcher: None };
    *value = ctx.sliced(reader, |rest| {
        let mut input = Input { rest, build: ctx.build, sender: ctx.sender, scope };
        let value =
            T::decode(&mut input, None).map_err(|_| invalid("a field is cut short or wrong"))?;
        Ok((value, input.since(rest)))
    })?;
    Ok(())
}

/// [`Wire::write`] for a type that gives `encode`.
///
/// # Errors
/// If the writer fails.
pub fn write_by_encode<T: Wire<As>, As, W: Write + Seek>(
    value: &T,
    writer: &mut Writer<W>,
    out: Out<'_>,
) -> Result<(), DekuError> {
    let mut bytes = Vec::new();
    value.encode(&mut bytes, out);
    writer.write_bytes(&bytes)
}

/// `read` and `write` for an impl of `Wire<$as>` that gives `decode` and `encode`.
#[doc(hidden)]
#[macro_export]
macro_rules! __by_slices {
    ($as:ty) => {
        fn read<__R: $crate::__rt::IoRead + $crate::__rt::Seek>(
            &mut self,
            reader: &mut $crate::__rt::Reader<__R>,
            ctx: $crate::__rt::Ctx,
        ) -> $crate::__rt::Deku<()> {
            $crate::__rt::read_by_decode::<Self, $as, __R>(self, reader, ctx)
        }

        fn write<__W: $crate::__rt::Write + $crate::__rt::Seek>(
            &self,
            writer: &mut $crate::__rt::Writer<__W>,
            out: $crate::__rt::Out<'_>,
        ) -> $crate::__rt::Deku<()> {
            $crate::__rt::write_by_encode::<Self, $as, __W>(self, writer, out)
        }
    };
}

impl Ctx {
    /// Reads a value.
    ///
    /// # Errors
    /// If the bytes are no such value.
    pub fn value<T: Wire, R: io::Read + Seek>(
        self,
        reader: &mut Reader<R>,
    ) -> Result<T, DekuError> {
        let mut value = T::default();
        value.read(reader, self).map(|()| value)
    }
}

/// A value of a set width, which is read together with its neighbours.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no fixed width as `{As}`",
    note = "if this type only shares its name with one of `rift_wire`, write it with its path"
)]
pub trait Fixed<As = Plain>: Sized {
    /// How many bytes it takes.
    const WIDTH: usize;
    /// Its bytes, as `explain` and the strategies understand them.
    const SHAPE: &'static Shape;

    /// The value of [`WIDTH`](Self::WIDTH) bytes.
    fn get(bytes: &[u8], build: Build) -> Self;

    /// Fills [`WIDTH`](Self::WIDTH) bytes, which start as zeros.
    fn put(&self, bytes: &mut [u8], out: Out<'_>);
}

/// Reads a value of a fixed width by itself.
///
/// # Errors
/// If the enclosure ends first.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn decode_fixed<T: Fixed<As>, As>(input: &mut Input<'_>) -> Read<T> {
    Ok(T::get(input.fixed(T::WIDTH, T::SHAPE)?, input.build))
}

/// Appends a value whose width is `N`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn encode_fixed<T: Fixed<As>, As, const N: usize>(
    value: &T,
    bytes: &mut Vec<u8>,
    out: Out<'_>,
) {
    let mut own = [0; N];
    value.put(&mut own, out);
    bytes.extend_from_slice(&own);
}

/// Implements [`Wire`] for a type by way of its [`Fixed`], for use outside a block.
#[doc(hidden)]
#[macro_export]
macro_rules! __wire_by_fixed {
    ($ty:ty, $as:ty) => {
        $crate::__wire_by_fixed!($ty, $as, <$ty as $crate::__rt::Fixed<$as>>::WIDTH,);
    };
    ($ty:ty, $as:ty, $width:expr, $($generics:tt)*) => {
        impl<$($generics)*> $crate::__rt::Wire<$as> for $ty {
            const SHAPE: &'static $crate::__rt::Shape = <Self as $crate::__rt::Fixed<$as>>::SHAPE;
            const GET: ::core::option::Option<fn(&[u8], $crate::Build) -> Self> =
                ::core::option::Option::Some(<Self as $crate::__rt::Fixed<$as>>::get);

            $crate::__by_slices!($as);

            #[inline]
            fn decode(
                input: &mut $crate::__rt::Input<'_>,
                _: $crate::__rt::Spare<'_, Self>,
            ) -> $crate::__rt::Read<Self> {
                $crate::__rt::decode_fixed::<Self, $as>(input)
            }

            #[inline]
            fn encode(&self, bytes: &mut $crate::__rt::Buffer, out: $crate::__rt::Out<'_>) {
                $crate::__rt::encode_fixed::<Self, $as, { $width }>(self, bytes, out);
            }
        }
    };
}

/// A value that is sent as an integer, at whatever width the layout says.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be sent as an integer",
    note = "an integer width or a place in a bit word takes an integer, a `bool`, an id or an enumeration"
)]
pub trait Number<As = Plain>: Sized {
    /// Which integers it stands for.
    const MEANING: Meaning;

    /// The value that `raw` stands for on `build`.
    fn from_raw(raw: i128, build: Build) -> Self;

    /// The integer for this value. The caller checks that it fits the width.
    fn to_raw(&self, out: Out<'_>) -> i128;
}

/// A value whose number of entries is sent apart from it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list as `{As}`",
    note = "`len` counts the entries of a `Vec` or of a `Path` with an encoding; to count bytes, use `size`"
)]
#[expect(clippy::missing_errors_doc, reason = "as for `Wire`")]
pub trait List<As = Plain>: Counted + Sized {
    /// Its bytes, without the count.
    const SHAPE: &'static Shape;

    /// Reads `count` entries over an earlier value.
    fn decode_entries(&mut self, input: &mut Input<'_>, count: usize) -> Read<()>;

    /// Appends the entries, without their count.
    fn encode_entries(&self, bytes: &mut Vec<u8>, out: Out<'_>);
}

/// A value that `len` can be asked of: the entries of a list, or the bytes of a text.
pub trait Counted {
    /// How many there are.
    fn counted(&self) -> usize;
}

/// An absent list has no entries.
impl<T: Counted> Counted for Option<T> {
    #[inline]
    fn counted(&self) -> usize {
        self.as_ref().map_or(0, T::counted)
    }
}
