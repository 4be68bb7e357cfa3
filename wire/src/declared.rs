//! What `#[layout]` states about a declaration, and the logic that works from it.

use std::{
    convert::Infallible,
    fmt,
    io::{Read, Seek, Write},
};

use deku::{DekuError, reader::Reader, writer::Writer};

pub use crate::packet::{
    decode_member, read_carried, read_member, read_nested_packet, replace, write_carried,
    write_member,
};
use crate::{
    Build, Header, Loss, NetId,
    codec::{Ctx, Out},
    residue::{ResidueMut, ResidueRef},
    schema,
    value::{Inspect, Value},
};

/// Looks at a field beside the same field of another value.
pub trait Visitor {
    type Error;

    /// # Errors
    /// To stop the visit.
    fn field<T: Value>(&mut self, index: usize, value: &T, other: &T) -> Result<(), Self::Error>;
}

/// Fills in one field, or the payload of one arm.
pub trait Filler {
    type Output;

    fn fill<T: Value>(self, value: &mut T) -> Self::Output;

    /// There is no such field, or the arm has no payload.
    fn nothing(self) -> Self::Output;
}

/// A struct: a message or a record.
pub trait Record: Sized + Default {
    const LAYOUT: &'static schema::Layout;

    fn visit<V: Visitor>(&self, other: &Self, visitor: &mut V) -> Result<(), V::Error>;
    fn fill<F: Filler>(&mut self, index: usize, filler: F) -> F::Output;
    fn residue(&self) -> ResidueRef<'_>;
    fn residue_mut(&mut self) -> ResidueMut<'_>;

    /// `subject` is the net id in a message's header.
    fn read_fields<R: Read + Seek>(
        &mut self,
        subject: NetId,
        reader: &mut Reader<R>,
        ctx: Ctx,
    ) -> Result<(), DekuError>;

    fn write_fields<W: Write + Seek>(
        &self,
        writer: &mut Writer<W>,
        out: Out<'_>,
    ) -> Result<(), DekuError>;
}

/// A struct with a command.
pub trait Message: Record {
    const SCHEMA: &'static schema::Message;

    fn subject(&self, build: Build) -> NetId;
}

/// An enumeration or a union.
pub trait Choice: Value {
    const SCHEMA: &'static schema::Choice;

    /// The arm's place in the schema, or else the unnamed value.
    fn arm(&self) -> Result<usize, i128>;

    /// The inverse of [`arm`](Self::arm), with a default payload.
    fn from_arm(arm: Result<usize, i128>) -> Self;

    /// Visits the payloads, if both values are in the same arm and it has one.
    fn visit<V: Visitor>(&self, other: &Self, visitor: &mut V) -> Result<(), V::Error>;
    fn fill<F: Filler>(&mut self, filler: F) -> F::Output;
}

/// Stops at the first field that differs.
pub struct Compare;

impl Visitor for Compare {
    type Error = ();

    #[inline]
    fn field<T: Value>(&mut self, _: usize, value: &T, other: &T) -> Result<(), ()> {
        if value.same(other) { Ok(()) } else { Err(()) }
    }
}

/// Hands each field to a closure.
pub struct Children<'a>(pub &'a mut dyn FnMut(&dyn Inspect));

impl Visitor for Children<'_> {
    type Error = Infallible;

    fn field<T: Value>(&mut self, _: usize, value: &T, _: &T) -> Result<(), Infallible> {
        (self.0)(value);
        Ok(())
    }
}

/// Hands the keepers of one field to a closure.
pub struct Keepers<'a>(pub &'a mut dyn FnMut(&mut dyn crate::value::Keeper));

impl Filler for Keepers<'_> {
    type Output = ();

    fn fill<T: Value>(self, value: &mut T) {
        value.keepers_mut(self.0);
    }

    fn nothing(self) {}
}

/// Whether to leave a field out of `Debug` and JSON: the build that the record was read on lacks
/// it, and nobody has set it since.
#[inline]
pub(crate) fn is_hidden<T: Value>(
    field: &schema::Field,
    source: Option<Build>,
    value: &T,
    default: &T,
) -> bool {
    source.is_some_and(|build| !field.builds.contains(build)) && value.same(default)
}

/// # Errors
/// As `Debug::fmt`.
pub fn debug<T: Record>(record: &T, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    struct Show<'a, 'b>(fmt::DebugStruct<'a, 'b>, &'static schema::Layout, Option<Build>);

    impl Visitor for Show<'_, '_> {
        type Error = fmt::Error;

        fn field<T: Value>(&mut self, index: usize, value: &T, default: &T) -> fmt::Result {
            let field = &self.1.fields[index];
            if !is_hidden(field, self.2, value, default) {
                self.0.field(field.name, value);
            }
            Ok(())
        }
    }

    let mut show = Show(f.debug_struct(T::LAYOUT.name), T::LAYOUT, record.residue().build);
    record.visit(&T::default(), &mut show)?;
    show.0.finish()
}

/// # Errors
/// If the build lacks the message.
#[inline(always)]
pub fn header_of<M: Message>(message: &M, build: Build) -> Result<Header, Loss> {
    let Some(command) = M::SCHEMA.command(build) else {
        return Err(Loss::NoMessage(M::LAYOUT.name));
    };
    let residue = message.residue();
    let quirks = residue
        .framing
        .filter(|_| residue.build == Some(build))
        .map_or(0, |framing| framing.header);
    Ok(Header::new(command, message.subject(build), quirks))
}

/// # Errors
/// If the header is another message's, or the body does not fit.
#[inline(always)]
pub fn read_message<M: Message, R: Read + Seek>(
    message: &mut M,
    header: &Header,
    reader: &mut Reader<R>,
    ctx: Ctx,
) -> Result<(), DekuError> {
    if !M::SCHEMA.answers_to(ctx.build(), ctx.sender(), header.command) {
        return Err(DekuError::IdVariantNotFound);
    }
    message.read_fields(header.subject, reader, ctx)?;
    message.residue_mut().framing.map_or(Ok(()), |framing| framing.read(header, reader, ctx))
}

/// # Errors
/// If the writer fails.
#[inline(always)]
pub fn write_message<M: Message, W: Write + Seek>(
    message: &M,
    writer: &mut Writer<W>,
    out: Out<'_>,
) -> Result<(), DekuError> {
    match header_of(message, out.build()) {
        Ok(header) => header.write(writer, out)?,
        Err(loss) => {
            out.lose(loss);
            return Ok(());
        }
    }
    message.write_fields(writer, out)?;
    let residue = message.residue();
    residue
        .framing
        .map_or(Ok(()), |framing| framing.write_trailing(writer, out.read_on(residue.build)))
}

#[must_use]
#[inline]
pub fn trailing_of<M: Message>(message: &M) -> &[u8] {
    message.residue().framing.map_or(&[], |framing| &framing.trailing)
}

/// The tag of an arm that has no number on this build, or of an unnamed value.
#[cold]
#[must_use]
pub fn stray_tag<C: Choice>(choice: &C, out: Out<'_>) -> i128 {
    match choice.arm() {
        Ok(arm) => {
            out.lose(Loss::NoValue(C::SCHEMA.arms[arm].name));
            0
        }
        Err(value) => {
            // A reader would look for that arm's payload.
            if let Some(arm) = C::SCHEMA.arm(out.build(), value).filter(|arm| arm.payload.is_some())
            {
                out.lose(Loss::Named { value, name: arm.name });
            }
            out.unnamed(value)
        }
    }
}
