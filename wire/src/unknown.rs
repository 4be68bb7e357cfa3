//! Messages that have no layout.

use std::{
    fmt,
    io::{Read, Seek, Write},
};

use deku::{DekuError, reader::Reader, writer::Writer};

use crate::{
    Build, Catalog, Header, Loss, NetId, Packet,
    codec::{Ctx, Out},
    header::Quirks,
    schema,
    value::{Inspect, Value},
};

pub(crate) const NAME: &str = "Unknown";

/// A message whose command has no layout, kept as bytes. It encodes only on the build it was read
/// on, since the same command means something else on another.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Unknown {
    /// Its command.
    pub command: u16,
    /// The net id in its header.
    pub subject: NetId,
    /// All that followed the header.
    pub body: Vec<u8>,
    /// The build it was read on. With `None` it is written as it stands on any build.
    pub build: Option<Build>,
    #[doc(hidden)]
    pub quirks: Quirks,
}

impl Unknown {
    /// Reads it again as a type that has its layout: the way for your own set to open a message
    /// that one of ours carried. `None` if that type has no layout for it either, or if it was
    /// not read on any build.
    ///
    /// # Errors
    /// If the body does not fit the layout. Offsets count from the start of the body.
    pub fn decode_as<P: Packet>(&self) -> Result<Option<P>, crate::DecodeError> {
        let sender = P::CATALOG.usual_sender();
        let known = |build: &Build| P::CATALOG.find(*build, sender, self.command).is_some();
        let header = Header::new(self.command, self.subject, self.quirks);
        let frame = |build| crate::Frame { build, sender, header, body: &self.body, offset: 0 };
        self.build.filter(known).map(|build| P::decode_frame(&frame(build))).transpose()
    }
}

#[expect(clippy::missing_fields_in_debug, reason = "the rest is no part of its value")]
impl fmt::Debug for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(NAME)
            .field("command", &self.command)
            .field("subject", &self.subject)
            .field("body", &format_args!("[{}]", const_hex::encode(&self.body)))
            .finish()
    }
}

impl Packet for Unknown {
    const CATALOG: Catalog = Catalog::Unknown;

    fn schema(&self) -> Option<&'static schema::Message> {
        None
    }

    #[inline]
    fn header(&self, build: Build) -> Result<Header, Loss> {
        match self.build {
            Some(from) if from != build => {
                Err(Loss::UnknownMessage { command: self.command, from })
            }
            _ => Ok(Header::new(self.command, self.subject, self.quirks)),
        }
    }

    fn trailing(&self) -> &[u8] {
        &[]
    }

    #[inline]
    fn read_body<R: Read + Seek>(
        &mut self,
        header: &Header,
        reader: &mut Reader<R>,
        ctx: Ctx,
    ) -> Result<(), DekuError> {
        (self.command, self.subject, self.quirks) = (header.command, header.subject, header.quirks);
        self.build = Some(ctx.build());
        ctx.rest(reader, &mut self.body)
    }

    #[inline]
    fn write_packet<W: Write + Seek>(
        &self,
        writer: &mut Writer<W>,
        out: Out<'_>,
    ) -> Result<(), DekuError> {
        match self.header(out.build()) {
            Ok(header) => header.write(writer, out).and_then(|()| writer.write_bytes(&self.body)),
            Err(loss) => {
                out.lose(loss);
                Ok(())
            }
        }
    }

    #[cfg(feature = "serde")]
    fn from_entries<'de, A: serde::de::MapAccess<'de>>(_: &str, map: A) -> Result<Self, A::Error> {
        crate::json::set::unknown_from_entries(map)
    }
}

impl Inspect for Unknown {
    fn children(&self, each: &mut dyn FnMut(&dyn Inspect)) {
        each(&self.subject);
    }
}

impl Value for Unknown {
    crate::__json!(crate::json::set::unknown_to_json, crate::json::set::packet_from_json);
}

crate::__serde!(Unknown);
