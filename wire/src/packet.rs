//! The trait that users call.

use std::io::{Read, Seek, Write};

use deku::{DekuError, reader::Reader, writer::Writer};

use crate::{
    Build, Catalog, DecodeError, EncodeError, Frame, Frames, Header, Loss, NetId, Sender, Target,
    codec::{
        Ctx, Out, Report,
        io::{Sink, Source},
        nested::enclose,
    },
    explain, schema,
    value::{self, Value},
};

/// A message, or a set of messages: something that travels whole, header and body.
/// [`#[layout]`](crate::layout) implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a message or a set of messages",
    note = "a message is a struct with `#[layout(command = ...)]`"
)]
pub trait Packet: Value {
    /// The messages that this type can be, with their schemas.
    const CATALOG: Catalog;

    /// Reads one message. A set reads it as the server's; see [`decode_from`](Self::decode_from).
    ///
    /// # Errors
    /// If the bytes are cut short, are some other message, or are a batch.
    #[inline]
    fn decode(packet: &[u8], build: Build) -> Result<Self, DecodeError> {
        Self::decode_from(packet, build, Self::CATALOG.usual_sender())
    }

    /// Reads one message from `sender`.
    ///
    /// # Errors
    /// As [`decode`](Self::decode).
    #[inline(always)]
    fn decode_from(packet: &[u8], build: Build, sender: Sender) -> Result<Self, DecodeError> {
        Self::decode_frame(&Frame::only(packet, build, sender)?)
    }

    /// Reads each message of a packet that may be a batch. For a client's, or to look before
    /// decoding, use [`Frames`].
    #[inline]
    #[must_use]
    fn decode_all(packet: &[u8], build: Build) -> impl Iterator<Item = Result<Self, DecodeError>> {
        let frames = Frames::new(packet, build, Self::CATALOG.usual_sender());
        frames.map(|frame| Self::decode_frame(&frame?))
    }

    /// Reads the body of a message whose header has been read.
    ///
    /// # Errors
    /// As [`decode`](Self::decode).
    #[inline]
    fn decode_frame(frame: &Frame<'_>) -> Result<Self, DecodeError> {
        decode_member::<Self, Self>(frame)
    }

    /// The packet's bytes on `build`.
    ///
    /// # Errors
    /// If the build cannot carry the whole value.
    #[inline]
    fn encode(&self, build: Build) -> Result<Vec<u8>, EncodeError> {
        let mut bytes = Vec::with_capacity(64);
        self.encode_into(build, &mut bytes).map(|()| bytes)
    }

    /// Appends the packet to `bytes`.
    ///
    /// # Errors
    /// As [`encode`](Self::encode). `bytes` is then as it was.
    #[inline]
    fn encode_into(&self, build: Build, bytes: &mut Vec<u8>) -> Result<(), EncodeError> {
        self.encode_with(build.into(), bytes).map(drop)
    }

    /// Appends the packet to `bytes`, and lists what a [lossy](Target::lossy) target dropped. If
    /// that is the whole message, nothing is appended.
    ///
    /// # Errors
    /// On a loss that the target does not allow. `bytes` is then as it was.
    #[inline]
    fn encode_with(
        &self,
        target: Target,
        bytes: &mut Vec<u8>,
    ) -> Result<Vec<EncodeError>, EncodeError> {
        let (start, report) = (bytes.len(), Report::new(target));
        self.write_to(bytes, report.out());
        if report.is_clean() {
            // It owns no memory, which the optimiser cannot know.
            std::mem::forget(report);
            return Ok(Vec::new());
        }
        report.verdict(self.name()).inspect_err(|_| bytes.truncate(start))
    }

    /// The declaration of this message; `None` if it is [unknown](crate::Unknown).
    fn schema(&self) -> Option<&'static schema::Message>;

    /// The message's name, or `"Unknown"`.
    #[inline]
    fn name(&self) -> &'static str {
        self.schema().map_or(crate::unknown::NAME, schema::Message::name)
    }

    /// The header that the message has on `build`.
    ///
    /// # Errors
    /// If the message does not exist there.
    fn header(&self, build: Build) -> Result<Header, Loss>;

    /// The bytes that followed the last field when it was read.
    fn trailing(&self) -> &[u8];

    /// Whether `id` is in the header or in any field, those of carried messages included.
    fn mentions(&self, id: NetId) -> bool {
        let mut mentioned = false;
        value::net_ids(self, &mut |found| mentioned |= found == id);
        mentioned
    }

    #[doc(hidden)]
    fn read_body<R: Read + Seek>(
        &mut self,
        header: &Header,
        reader: &mut Reader<R>,
        ctx: Ctx,
    ) -> Result<(), DekuError>;

    /// [`decode_frame`](Self::decode_frame) in place. After an error the value is any value.
    #[doc(hidden)]
    #[inline(always)]
    fn read_frame(&mut self, frame: &Frame<'_>) -> Result<(), DecodeError> {
        read_frame(self, frame)
    }

    /// [`write_packet`](Self::write_packet) into a buffer.
    #[doc(hidden)]
    #[inline(always)]
    fn write_to(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        if let Err(error) = self.write_packet(&mut Writer::new(Sink(bytes)), out) {
            out.lose(Loss::Custom(error.to_string()));
        }
    }

    #[doc(hidden)]
    fn write_packet<W: Write + Seek>(
        &self,
        writer: &mut Writer<W>,
        out: Out<'_>,
    ) -> Result<(), DekuError>;

    /// Reads the rest of a JSON object whose `"message"` was `name`.
    #[doc(hidden)]
    #[cfg(feature = "serde")]
    fn from_entries<'de, A: serde::de::MapAccess<'de>>(
        name: &str,
        map: A,
    ) -> Result<Self, A::Error>;
}

// A set calls the next three from functions of its own, so that its codec is compiled once, in its
// own crate.

/// Decodes a frame as member `M` of set `P`.
///
/// # Errors
/// As [`Packet::decode_frame`].
#[inline(never)]
pub fn decode_member<M: Packet, P: From<M>>(frame: &Frame<'_>) -> Result<P, DecodeError> {
    let mut member = M::default();
    member.read_frame(frame)?;
    Ok(member.into())
}

/// [`Packet::read_frame`] as a function of its own, which keeps a set's `match` a plain jump.
///
/// # Errors
/// As [`Packet::decode_frame`].
#[inline(never)]
pub fn read_member<M: Packet>(member: &mut M, frame: &Frame<'_>) -> Result<(), DecodeError> {
    member.read_frame(frame)
}

/// [`Packet::read_body`] likewise.
///
/// # Errors
/// If the bytes are not that message.
#[inline(never)]
pub fn read_carried<M: Packet, R: Read + Seek>(
    member: &mut M,
    header: &Header,
    reader: &mut Reader<R>,
    ctx: Ctx,
) -> Result<(), DekuError> {
    member.read_body(header, reader, ctx)
}

/// For a set that holds some other member than the frame's.
///
/// # Errors
/// As [`Packet::decode_frame`].
#[cold]
pub fn replace<P: Packet>(set: &mut P, frame: &Frame<'_>) -> Result<(), DecodeError> {
    P::decode_frame(frame).map(|decoded| *set = decoded)
}

#[inline(always)]
fn read_frame<P: Packet>(packet: &mut P, frame: &Frame<'_>) -> Result<(), DecodeError> {
    let mut reader = Reader::new(Source::new(frame.body));
    let ctx = Ctx::new(frame.build, frame.sender, &reader, frame.body.len());
    packet
        .read_body(&frame.header, &mut reader, ctx)
        .map_err(|error| explain::locate(P::CATALOG, frame, &error))
}

/// [`Packet::write_packet`] likewise.
///
/// # Errors
/// If the writer fails.
#[inline(never)]
pub fn write_carried<M: Packet, W: Write + Seek>(
    member: &M,
    writer: &mut Writer<W>,
    out: Out<'_>,
) -> Result<(), DekuError> {
    member.write_packet(writer, out)
}

/// [`Packet::write_to`] likewise.
#[inline(never)]
pub fn write_member<M: Packet>(member: &M, bytes: &mut Vec<u8>, out: Out<'_>) {
    member.write_to(bytes, out);
}

/// Reads a packet as a field of a deku struct. With a `size` it takes that many bytes; without,
/// it stops after its last field.
///
/// # Errors
/// If the bytes are not that packet.
pub fn read_nested_packet<P: Packet, R: Read + Seek>(
    reader: &mut Reader<R>,
    build: Build,
    size: Option<usize>,
) -> Result<P, DekuError> {
    let ctx = enclose(reader, build, P::CATALOG.usual_sender(), size)?;
    let (header, mut packet) = (Header::read(reader, ctx)?, P::default());
    packet.read_body(&header, reader, if size.is_none() { ctx.shared() } else { ctx })?;
    Ok(packet)
}
