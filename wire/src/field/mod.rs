//! The types that a field can have, and the traits that put them on the wire.
//!
//! | Type | On the wire |
//! |---|---|
//! | `u8` to `u64`, `i8` to `i64`, `f32`, `f64` | little-endian |
//! | `bool` | a byte, where anything but zero is true, or one bit of a word |
//! | [`NetId`], [`ClientId`], [`RegionId`], [`Node`] | their number |
//! | [`Vec2`], [`Vec3`] | two or three `f32`; see also [`Ground`] |
//! | [`Text<N>`] | `N` bytes, padded with zeros; see also [`CutShort`] |
//! | [`LongText`] | sized, or [`Terminated`]; see also [`Closed`] |
//! | [`Path`] | [`World`], [`Grid`] or [`Compact`] points |
//! | `[T; N]`, `Vec<T>`, `Option<T>` | entries in order; a part that may be absent |
//! | `Vec` of messages | [`Carried`] |
//! | anything with [`#[layout]`](crate::layout) | as declared |
//! | a [`Custom`] type | as its own deku impls say |
//!
//! Each trait takes an *encoding*: a marker type, named with `as` in a layout, that picks one of
//! several ways to send the same value. To add one, declare a type and implement [`Number`] or
//! [`Wire`] with it.

mod carried;
mod compact;
pub(crate) mod custom;
mod float;
mod geometry;
mod id;
mod list;
mod long_text;
mod number;
mod path;
mod text;

use std::io::{Read, Seek, Write};

pub use carried::Carried;
pub(crate) use compact::MAX_COMPACT;
pub use custom::Custom;
use deku::{DekuError, reader::Reader, writer::Writer};
pub use float::Millis;
pub use geometry::{GridPoint, Ground, Origin, Vec2, Vec3};
pub use id::{ClientId, NetId, Node, RegionId};
pub(crate) use list::{read_entries, write_entries};
pub use long_text::{Closed, LongText, Terminated};
pub use path::{Compact, Grid, Path, Points, World};
pub use text::{CutShort, Text, TextError, Width};
pub(crate) use text::{Escaped, until_zero};

use crate::{
    Build,
    codec::{Ctx, Out},
    schema::{Meaning, Shape},
};

/// The encoding of a field that names none.
#[derive(Debug)]
pub enum Plain {}

/// A value that reads and writes itself.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot go on the wire as `{As}`",
    label = "not a field type, or not in this encoding",
    note = "use a type from `rift_wire::field`, put `#[layout]` on it, or derive deku's traits and implement `rift_wire::Custom`",
    note = "a union needs `tag`, and a path needs `len` and an encoding"
)]
pub trait Wire<As = Plain>: Default {
    /// Its bytes, as `explain` and the strategies understand them.
    const SHAPE: &'static Shape;

    /// Reads a value into `self`, which holds a default or an earlier value whose memory it may
    /// reuse. In place, a large value is never moved.
    ///
    /// # Errors
    /// Any error will do: the cause is worked out again from [`SHAPE`](Self::SHAPE).
    fn read<R: Read + Seek>(&mut self, reader: &mut Reader<R>, ctx: Ctx) -> Result<(), DekuError>;

    /// Writes it.
    ///
    /// # Errors
    /// If the writer fails. A value that does not fit is reported with [`Out::lose`].
    fn write<W: Write + Seek>(&self, writer: &mut Writer<W>, out: Out<'_>)
    -> Result<(), DekuError>;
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
pub trait List<As = Plain>: Sized {
    /// Its bytes, as `explain` and the strategies understand them.
    const SHAPE: &'static Shape;

    /// How many entries it has.
    fn count(&self) -> usize;

    /// Reads `count` entries.
    fn read_entries<R: Read + Seek>(
        &mut self,
        reader: &mut Reader<R>,
        ctx: Ctx,
        count: usize,
    ) -> Result<(), DekuError>;

    /// Writes its entries.
    fn write_entries<W: Write + Seek>(
        &self,
        writer: &mut Writer<W>,
        out: Out<'_>,
    ) -> Result<(), DekuError>;
}

/// An enum whose tag is sent apart from its payload. `#[layout]` implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a union",
    note = "`tag` takes an enum with `#[layout]` whose variants hold values"
)]
#[expect(clippy::missing_errors_doc, reason = "as for `Wire`")]
pub trait Union<As = Plain>: Sized {
    /// Its arms.
    const SHAPE: &'static Shape;

    /// The number of its arm.
    fn tag(&self, out: Out<'_>) -> i128;

    /// Reads the payload of the arm numbered `tag`.
    fn read_arm<R: Read + Seek>(
        &mut self,
        reader: &mut Reader<R>,
        ctx: Ctx,
        tag: i128,
    ) -> Result<(), DekuError>;

    /// Writes its payload.
    fn write_arm<W: Write + Seek>(
        &self,
        writer: &mut Writer<W>,
        out: Out<'_>,
    ) -> Result<(), DekuError>;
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
            const SHAPE: &'static $crate::schema::Shape = <Self as $crate::__rt::Fixed<$as>>::SHAPE;

            $crate::__wire!(
                $crate::__rt::read_fixed::<Self, $as, { $width }, _>,
                $crate::__rt::write_fixed::<Self, $as, { $width }, _>
            );
        }
    };
}
