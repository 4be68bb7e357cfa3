//! Messages and records as fields of a user's own deku struct.

use std::io::{Read, Seek, SeekFrom, Write};

use deku::{DekuError, reader::Reader, writer::Writer};

use super::{Ctx, Report, ctx::invalid};
use crate::{Build, Packet, Sender, field::Wire};

/// Gives back the byte that deku's `end()` reads ahead, and refuses to go on in mid-byte.
pub(crate) fn realign<R: Read + Seek>(reader: &mut Reader<R>) -> Result<(), DekuError> {
    if !reader.bits_read.is_multiple_of(8) {
        return Err(invalid("a field starts and ends on a whole byte"));
    }
    // Only a read that stops in mid-byte leaves anything else behind.
    if let Some(deku::reader::Leftover::Byte(_)) = reader.leftover.take() {
        reader.as_mut().seek_relative(-1)?;
    }
    Ok(())
}

/// A context for the next `size` bytes of any reader, or for all that it has left.
///
/// # Errors
/// If there are fewer than `size`.
pub fn enclose<R: Read + Seek>(
    reader: &mut Reader<R>,
    build: Build,
    sender: Sender,
    size: Option<usize>,
) -> Result<Ctx, DekuError> {
    realign(reader)?;
    let here = reader.as_mut().stream_position()?;
    let end = reader.as_mut().seek(SeekFrom::End(0))?;
    reader.as_mut().seek(SeekFrom::Start(here))?;
    let ctx = Ctx::new(build, sender, reader, end.saturating_sub(here).try_into()?);
    size.map_or(Ok(ctx), |size| ctx.within(reader, size))
}

/// Writes a whole packet, or nothing.
///
/// # Errors
/// If the build cannot carry it. deku's error has no room for the reason, which `encode` gives.
pub fn write_nested_packet<P: Packet, W: Write + Seek>(
    packet: &P,
    writer: &mut Writer<W>,
    build: Build,
) -> Result<(), DekuError> {
    writer.write_bytes(&packet.encode(build).map_err(|_| invalid(DOES_NOT_FIT))?)
}

/// Writes a record.
///
/// # Errors
/// If the build cannot carry it.
pub fn write_nested_record<T: Wire, W: Write + Seek>(
    record: &T,
    writer: &mut Writer<W>,
    build: Build,
) -> Result<(), DekuError> {
    let report = Report::new(build.into());
    record.write(writer, report.out())?;
    if report.is_clean() { Ok(()) } else { Err(invalid(DOES_NOT_FIT)) }
}

const DOES_NOT_FIT: &str = "this build cannot carry the value";

/// The error for a read or write on a build that a layout lacks.
#[cold]
#[must_use]
pub fn no_layout() -> DekuError {
    invalid("this build has no such layout")
}

/// Reads a record. With a `size` it must take exactly that many bytes.
///
/// # Errors
/// If the bytes are not that record.
pub fn read_nested_record<T: Wire, R: Read + Seek>(
    reader: &mut Reader<R>,
    build: Build,
    size: Option<usize>,
) -> Result<T, DekuError> {
    let ctx = enclose(reader, build, Sender::Server, size)?;
    let mut record = T::default();
    match size {
        Some(_) => super::place::read_whole(&mut record, reader, ctx)?,
        None => record.read(reader, ctx)?,
    }
    Ok(record)
}

/// Runs `write`, which must take `size` bytes.
///
/// # Errors
/// If it fails, or takes any other number.
pub fn write_sized<W: Write + Seek>(
    writer: &mut Writer<W>,
    size: usize,
    write: impl FnOnce(&mut Writer<W>) -> Result<(), DekuError>,
) -> Result<(), DekuError> {
    let start = writer.bits_written;
    write(writer)?;
    let written = (writer.bits_written - start) / 8;
    if written == size { Ok(()) } else { Err(invalid("the value is not of the stated size")) }
}
