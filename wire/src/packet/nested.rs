//! Messages and records under deku's traits, for a user's own deku struct and for `from_bytes`.
#![expect(clippy::missing_errors_doc, reason = "each fails as `decode` or `encode` would")]

use std::io::{Cursor, Read, Seek, Write};

use deku::{DekuReader, ctx::ByteSize, reader::Reader, writer::Writer};

use super::{Frame, Packet, member::watch, trace::Trace};
use crate::{
    base::{Build, Fault, NetId, Sender},
    codec::{
        Ctx, Input, Report,
        ctx::{STARTS_MID_BYTE, incomplete, invalid},
        input::Scope,
    },
    decl::Watcher,
    expanded::{body::Body, handed::current_build, place::Deku},
    types::Plain,
};

const NOT_THAT_PACKET: &str = "the bytes are not that packet";
const DOES_NOT_FIT: &str =
    "a field contradicts its layout or does not fit the build; `encode` says which";

/// Runs `read` on the start of `bytes` under a watcher, and returns its value with how many bytes
/// it took.
fn watched<T>(
    bytes: &[u8],
    build: Build,
    read: impl FnOnce(&dyn Watcher) -> Option<T>,
) -> Deku<(T, usize)> {
    let trace = Trace::of_prefix(bytes, build);
    let value = read(&trace);
    let notes = trace.into_notes();
    value.zip(notes.end).ok_or_else(|| match notes.stop.map(|stop| stop.fault) {
        Some(Fault::Short { needed, .. }) => incomplete(needed),
        // deku's error cannot hold the field's path and offset. `decode` gives those.
        _ => invalid("the bytes do not fit the layout"),
    })
}

/// Reads a packet. With a `size` it takes that many bytes; without, it stops after its last field.
pub fn read_packet<P: Packet, R: Read + Seek>(
    reader: &mut Reader<R>,
    build: Build,
    size: Option<usize>,
) -> Deku<P> {
    let (ctx, route) = (Ctx::over(reader, build, size)?, P::CATALOG.usual_route(build));
    if size.is_some() {
        let mut bytes = Vec::new();
        ctx.rest(reader, &mut bytes)?;
        return P::decode(&bytes, build).map_err(|_| invalid(NOT_THAT_PACKET));
    }
    ctx.sliced(reader, |bytes| {
        // Read it once to find where it ends, and then again for the value.
        let frame = Frame::alone(bytes, build, route).ok();
        let ((), len) = watched(bytes, build, |trace| watch(P::CATALOG, &frame?, 0, trace).ok())?;
        Ok((P::decode_on(&bytes[..len], build, route).map_err(|_| invalid(NOT_THAT_PACKET))?, len))
    })
}

/// Writes a whole packet, or nothing.
pub fn write_packet<P: Packet, W: Write + Seek>(
    packet: &P,
    writer: &mut Writer<W>,
    build: Build,
    size: Option<usize>,
) -> Deku<()> {
    write_sized(&packet.encode(build).map_err(|_| invalid(DOES_NOT_FIT))?, size, writer)
}

fn write_sized<W: Write + Seek>(bytes: &[u8], size: Option<usize>, to: &mut Writer<W>) -> Deku<()> {
    if size.is_some_and(|size| size != bytes.len()) {
        return Err(invalid("the value is not of the stated size"));
    }
    to.write_bytes(bytes)
}

/// The build to use when deku's context names none: that of the `#[layout]` struct that is being
/// read or written around this one, or else this one's newest.
#[must_use]
pub fn implied_build<T: Body<Plain, A>, A>() -> Build {
    current_build().or(T::LAYOUT.builds.last()).unwrap_or(Build::NEWEST)
}

/// Reads a record, or a message's body. With a `size` it must take exactly that many bytes.
pub fn read_body<T: Body<Plain, A>, A: Copy, R: Read + Seek>(
    reader: &mut Reader<R>,
    build: Build,
    size: Option<usize>,
    args: A,
) -> Deku<T> {
    if !T::LAYOUT.builds.contains(build) {
        return Err(invalid("this build has no such layout"));
    }
    let ctx = Ctx::over(reader, build, size)?;
    let value = ctx.sliced(reader, |rest| {
        watched(rest, build, |trace| {
            let scope = Scope { depth: 0, watcher: Some(trace) };
            let mut input = Input { rest, build, sender: Sender::Server, scope };
            let value = T::read(&mut input, NetId::NONE, args, None).ok()?;
            input.done();
            Some(value)
        })
    })?;
    if size.is_some() && ctx.left(reader) > 0 {
        Err(invalid("bytes are left over"))
    } else {
        Ok(value)
    }
}

/// Writes a record, or a message's body.
pub fn write_body<T: Body<Plain, A>, A, W: Write + Seek>(
    value: &T,
    writer: &mut Writer<W>,
    build: Build,
    size: Option<usize>,
    args: A,
) -> Deku<()> {
    let (report, mut bytes) = (Report::new(build.into()), Vec::new());
    value.write(args, &mut bytes, report.out());
    if !report.is_clean() || !T::LAYOUT.builds.contains(build) {
        return Err(invalid(DOES_NOT_FIT));
    }
    write_sized(&bytes, size, writer)
}

/// deku's `from_reader`.
pub fn from_reader<T: for<'a> DekuReader<'a>, R: Read + Seek>(
    (inner, skipped): (&mut R, usize),
) -> Deku<(usize, T)> {
    let mut reader = Reader::new(inner);
    if !skipped.is_multiple_of(8) {
        return Err(invalid(STARTS_MID_BYTE));
    }
    reader.seek_relative(i64::try_from(skipped / 8)?)?;
    T::from_reader_with_ctx(&mut reader, ()).map(|value| (reader.bits_read, value))
}

/// deku's `from_bytes`.
pub fn from_bytes<T: for<'a> DekuReader<'a>>(
    (bytes, skipped): (&[u8], usize),
) -> Deku<((&[u8], usize), T)> {
    let (bits, value) = from_reader((&mut Cursor::new(bytes), skipped))?;
    Ok(((bytes.get(bits / 8..).unwrap_or_default(), 0), value))
}

/// deku's `try_from`.
pub fn from_all_bytes<T: for<'a> DekuReader<'a>>(bytes: &[u8]) -> Deku<T> {
    match from_bytes((bytes, 0))? {
        (([], _), value) => Ok(value),
        _ => Err(invalid("bytes are left over")),
    }
}

/// Implements deku's reader and writer traits for the context type `$ctx_ty`, by calling the
/// functions `$read` and `$write` of this module with `$args`.
#[doc(hidden)]
#[macro_export]
macro_rules! __deku {
    (
        [$($params:tt)*] $ty:ty [$($bounds:tt)*]
        $ctx:pat => $ctx_ty:ty, $read:ident, $write:ident($($args:expr),*)
    ) => {
        impl<$($params)*> __rt::DekuReader<'_, $ctx_ty> for $ty where $($bounds)* {
            fn from_reader_with_ctx<__R: __rt::IoRead + __rt::Seek>(
                reader: &mut __rt::Reader<__R>,
                $ctx: $ctx_ty,
            ) -> __rt::Deku<Self> {
                __rt::nested::$read(reader, $($args),*)
            }
        }

        impl<$($params)*> __rt::DekuWriter<$ctx_ty> for $ty where $($bounds)* {
            fn to_writer<__W: __rt::Write + __rt::Seek>(
                &self,
                writer: &mut __rt::Writer<__W>,
                $ctx: $ctx_ty,
            ) -> __rt::Deku<()> {
                __rt::nested::$write(self, writer, $($args),*)
            }
        }
    };
}

/// A context for deku's traits: the build, alone or with a size.
pub trait OnBuild: Copy {
    /// The build.
    fn build(self) -> Build;

    /// How many bytes the value takes, if that is given.
    fn size(self) -> Option<usize> {
        None
    }
}

impl OnBuild for Build {
    fn build(self) -> Build {
        self
    }
}

impl OnBuild for (Build, ByteSize) {
    fn build(self) -> Build {
        self.0
    }

    fn size(self) -> Option<usize> {
        Some(self.1.0)
    }
}

/// The rest of what deku's derives give a struct that needs no context.
#[doc(hidden)]
#[macro_export]
macro_rules! __container {
    ([$($params:tt)*] $ty:ty [$($bounds:tt)*]) => {
        impl<'__a, $($params)*> __rt::DekuContainerRead<'__a> for $ty where $($bounds)* {
            fn from_reader<__R: __rt::IoRead + __rt::Seek>(
                input: (&'__a mut __R, usize),
            ) -> __rt::Deku<(usize, Self)> {
                __rt::nested::from_reader(input)
            }

            fn from_bytes(
                input: (&'__a [u8], usize),
            ) -> __rt::Deku<((&'__a [u8], usize), Self)> {
                __rt::nested::from_bytes(input)
            }
        }

        impl<$($params)*> __rt::DekuContainerWrite for $ty where $($bounds)* {}

        impl<$($params)*> ::core::convert::TryFrom<&[u8]> for $ty where $($bounds)* {
            type Error = __rt::DekuError;

            fn try_from(bytes: &[u8]) -> __rt::Deku<Self> {
                __rt::nested::from_all_bytes(bytes)
            }
        }

        impl<$($params)*> ::core::convert::TryFrom<$ty> for ::std::vec::Vec<u8> where $($bounds)* {
            type Error = __rt::DekuError;

            fn try_from(value: $ty) -> __rt::Deku<Self> {
                __rt::DekuContainerWrite::to_bytes(&value)
            }
        }
    };
}
