//! Whole messages inside another.

use std::io::{Read, Seek, Write};

use deku::{DekuError, reader::Reader, writer::Writer};

use super::{Wire, list::read_to_end};
use crate::{
    Header, Packet,
    codec::{Ctx, Out},
    schema::Shape,
};

/// Sends a `Vec` of messages, each behind its size as a `u16`, to the end of the enclosure. They
/// nest at most [`MAX_DEPTH`](crate::codec::MAX_DEPTH) deep.
#[derive(Debug)]
pub enum Carried {}

impl<P: Packet> Wire<Carried> for Vec<P> {
    // A function, because the set usually includes the message that carries it.
    const SHAPE: &'static Shape = &Shape::List(&Shape::Carried(|| P::CATALOG));

    #[inline]
    fn read<R: Read + Seek>(&mut self, reader: &mut Reader<R>, ctx: Ctx) -> Result<(), DekuError> {
        read_to_end(self, reader, ctx, |message, reader| {
            let size: u16 = ctx.value(reader)?;
            let inner = ctx.within(reader, size.into())?.deeper()?;
            message.read_body(&Header::read(reader, inner)?, reader, inner)
        })
    }

    #[inline]
    fn write<W: Write + Seek>(
        &self,
        writer: &mut Writer<W>,
        out: Out<'_>,
    ) -> Result<(), DekuError> {
        for (index, message) in self.iter().enumerate() {
            out.entry(
                index,
                #[inline(always)]
                || out.deeper(|| write_one(message, writer, out)),
            )?;
        }
        out.end();
        Ok(())
    }
}

fn write_one<P: Packet, W: Write + Seek>(
    message: &P,
    writer: &mut Writer<W>,
    out: Out<'_>,
) -> Result<(), DekuError> {
    if let Err(loss) = message.header(out.build()) {
        out.lose(loss);
        return Ok(());
    }
    let size = out.length(out.measure(|counter| message.write_packet(counter, out)), u16::BITS);
    writer.write_bytes(&size.to_le_bytes()[..2])?;
    out.enclosed(|| message.write_packet(writer, out))
}
