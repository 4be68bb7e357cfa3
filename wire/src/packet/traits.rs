//! The trait that users call.

use super::{Frame, Frames};
use crate::{
    base::{Build, DecodeError, EncodeError, Loss, NetId, Route, Sender},
    codec::{Header, Report, Target},
    decl::{Catalog, Message},
    value::{AnyPacket, Held, Kept, Unknown, Value, walk},
};

/// A message, or a set of messages: something that travels whole, header and body.
/// [`#[layout]`](crate::layout) implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a message or a set of messages",
    note = "a message is a struct with `#[layout(command = ...)]`"
)]
pub trait Packet: AnyPacket + Value + Default + PartialEq {
    /// The messages that this type can be, with their schemas.
    const CATALOG: Catalog;

    /// Reads one message. A set reads it as the server's, from a game channel; see
    /// [`decode_on`](Self::decode_on).
    ///
    /// # Errors
    /// If the bytes are cut short, are some other message, or are a batch.
    #[inline]
    fn decode(packet: &[u8], build: Build) -> Result<Self, DecodeError> {
        Self::decode_on(packet, build, usual_route::<Self>(build))
    }

    /// Reads one message from `sender`.
    ///
    /// # Errors
    /// As [`decode`](Self::decode).
    #[inline(always)]
    fn decode_from(packet: &[u8], build: Build, sender: Sender) -> Result<Self, DecodeError> {
        Self::decode_on(packet, build, Route { sender, ..usual_route::<Self>(build) })
    }

    /// Reads one message that came by `route`, whose channel decides its header and what its
    /// command means.
    ///
    /// # Errors
    /// As [`decode`](Self::decode).
    #[inline(always)]
    fn decode_on(packet: &[u8], build: Build, route: Route) -> Result<Self, DecodeError> {
        match Frame::usual(packet, build, route) {
            Some(frame) => Self::decode_frame(&frame),
            None => decode_unusual(packet, build, route),
        }
    }

    /// Reads each message of a packet that may be a batch. For any other route than `decode`'s, or
    /// to look before decoding, use [`Frames`].
    #[inline]
    #[must_use]
    fn decode_all(packet: &[u8], build: Build) -> impl Iterator<Item = Result<Self, DecodeError>> {
        let frames = Frames::new(packet, build, usual_route::<Self>(build));
        frames.map(|frame| Self::decode_frame(&frame?))
    }

    /// Reads the body of a message whose header has been read.
    ///
    /// # Errors
    /// As [`decode`](Self::decode).
    #[inline(always)]
    fn decode_frame(frame: &Frame<'_>) -> Result<Self, DecodeError> {
        Self::read_frame(frame, 0)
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

    /// How many bytes [`encode`](Self::encode) gives, which it finds by encoding.
    ///
    /// # Errors
    /// As [`encode`](Self::encode).
    fn encoded_len(&self, build: Build) -> Result<usize, EncodeError> {
        self.encode(build).map(|bytes| bytes.len())
    }

    /// Appends the packet to `bytes`.
    ///
    /// # Errors
    /// As [`encode`](Self::encode). `bytes` is then as it was.
    #[inline]
    fn encode_into(&self, build: Build, bytes: &mut Vec<u8>) -> Result<(), EncodeError> {
        // A strict target drops nothing, so the list is empty. Forgetting it leaks nothing, and
        // saves the check that its drop would make.
        self.encode_with(build.into(), bytes).map(std::mem::forget)
    }

    /// Appends the packet to `bytes`, and lists what a [lossy](Target::lossy) target dropped. If
    /// that is the whole message, nothing is appended.
    ///
    /// # Errors
    /// On a loss that the target does not allow. `bytes` is then as it was.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn encode_with(
        &self,
        target: Target,
        bytes: &mut Vec<u8>,
    ) -> Result<Vec<EncodeError>, EncodeError> {
        encode(self, target, bytes)
    }

    /// The declaration of this message; `None` if it is [unknown](Unknown).
    #[inline]
    fn schema(&self) -> Option<&'static Message> {
        self.held().schema()
    }

    /// The message as bytes, if it has no layout.
    #[inline]
    fn as_unknown(&self) -> Option<&Unknown> {
        match self.held() {
            Held::Message(..) => None,
            Held::Unknown(unknown) => Some(unknown),
        }
    }

    /// The message's name, or `"Unknown"`.
    #[inline]
    fn name(&self) -> &'static str {
        self.held().name()
    }

    /// The header that the message has on `build`.
    ///
    /// # Errors
    /// If the message does not exist there.
    #[inline]
    fn header(&self, build: Build) -> Result<Header, Loss> {
        match self.held() {
            Held::Message(schema, it) => {
                header_of(schema, it.residue(), self.subject_on(build), build)
            }
            Held::Unknown(unknown) => unknown.header_on(build),
        }
    }

    /// The bytes that followed the last field when it was read. After an arm of a union that has no
    /// name they are its payload, and otherwise they are junk.
    #[inline]
    fn trailing(&self) -> &[u8] {
        self.held().trailing()
    }

    /// Whether `id` is in the header or in any field, those of carried messages included.
    fn mentions(&self, id: NetId) -> bool {
        let mut mentioned = false;
        walk::net_ids(&self.view(), &mut |found| mentioned |= found == id);
        mentioned
    }

    /// Replaces each id that [`mentions`](Self::mentions) looks at with what `replace` returns for
    /// it.
    ///
    /// ```
    /// use rift_wire::{NetId, Packet, layout};
    ///
    /// #[layout(command = 7)]
    /// struct Hits {
    ///     units: Vec<NetId>,
    /// }
    ///
    /// let mut hits = Hits { units: vec![NetId(1), NetId(2)], ..Default::default() };
    /// hits.replace_ids(|id| if id == NetId(2) { NetId(9) } else { id });
    /// assert_eq!(hits.units, [NetId(1), NetId(9)]);
    /// ```
    fn replace_ids(&mut self, mut replace: impl FnMut(NetId) -> NetId) {
        walk::replace_ids(self, &mut replace);
    }

    /// Reads a message that is carried `depth` deep. An error has its path and offset only at depth
    /// 0.
    #[doc(hidden)]
    fn read_frame(frame: &Frame<'_>, depth: u8) -> Result<Self, DecodeError>;

    /// Like [`read_frame`](Self::read_frame), but overwrites `self` and reuses its memory. After an
    /// error, `self` is valid but unspecified.
    #[doc(hidden)]
    #[inline]
    fn reread(&mut self, frame: &Frame<'_>, depth: u8) -> Result<(), DecodeError> {
        Self::rereader(frame).1(self, frame.body, frame, depth)
    }

    /// The index of the member that `frame` belongs to, and the function that
    /// [rereads](Self::reread) it. A `Decoder` keeps a value for each index.
    #[doc(hidden)]
    fn rereader(frame: &Frame<'_>) -> (usize, Reread<Self>);
}

/// Reads a frame over an earlier value. It takes that value, the frame's body, the frame, and how
/// many messages carry it. The body is passed apart from the frame so that it arrives in registers.
pub type Reread<P> = fn(&mut P, &[u8], &Frame<'_>, u8) -> Result<(), DecodeError>;

/// The header of a `message` that has this `residue`.
pub(super) fn header_of(
    message: &Message,
    residue: &dyn Kept,
    subject: NetId,
    build: Build,
) -> Result<Header, Loss> {
    let Some((command, sent)) = message.on(build) else {
        return Err(Loss::NoMessage(message.name()));
    };
    let quirks = match residue.build() {
        Some(from) if from == build => residue.spilled().header,
        Some(from) if message.local.contains(from) && from.index() != build.index() => {
            return Err(Loss::Local { from });
        }
        _ => 0,
    };
    Ok(Header { command, subject, family: sent.family, quirks })
}

#[cold]
#[inline(never)]
fn decode_unusual<P: Packet>(packet: &[u8], build: Build, route: Route) -> Result<P, DecodeError> {
    P::decode_frame(&Frame::only(packet, build, route)?)
}

/// The route that `decode` assumes. A set has the same on every build, and it is worked out while
/// compiling, because the optimiser cannot see into the set's static.
#[inline(always)]
pub(super) fn usual_route<P: Packet>(build: Build) -> Route {
    match P::CATALOG {
        Catalog::Message(_) => P::CATALOG.usual_route(build),
        _ => const { P::CATALOG.usual_route(Build::NEWEST) },
    }
}

/// The body of [`Packet::encode_with`], which also serves `dyn AnyPacket`. It is inlined because a
/// call would double the time for a small message.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn encode<P: AnyPacket + ?Sized>(
    packet: &P,
    target: Target,
    bytes: &mut Vec<u8>,
) -> Result<Vec<EncodeError>, EncodeError> {
    let (start, report) = (bytes.len(), Report::new(target));
    packet.write_packet(bytes, report.out());
    if report.is_clean() {
        // A clean report owns no memory. Forgetting it saves the check that its drop would make.
        std::mem::forget(report);
        return Ok(Vec::new());
    }
    report.verdict(packet.held().name()).inspect_err(|_| bytes.truncate(start))
}
