//! A message without a layout, as a packet.

use super::{Frame, Packet, traits::Reread};
use crate::{
    base::{Build, DecodeError, Loss, NetId},
    codec::{Header, Out},
    decl::Catalog,
    types::list::refilled,
    value::{AnyPacket, Edit, Held, HeldMut, Unknown, Value, View, unknown::NAME},
};

impl Unknown {
    /// Reads it again as a type that has its layout: the way for your own set to open a message
    /// that one of ours carried. `None` if that type has no layout for it either, or if it was
    /// not read on any build.
    ///
    /// # Errors
    /// If the body does not fit the layout. Offsets count from the start of the body.
    pub fn decode_as<P: Packet>(&self) -> Result<Option<P>, DecodeError> {
        let (sender, header) = (self.sender, self.own_header());
        let known = |build: &Build| P::CATALOG.under(*build, sender, header.key()).is_some();
        let frame = |build| Frame { build, sender, header, body: &self.body, offset: 0 };
        self.build.filter(known).map(|build| P::decode_frame(&frame(build))).transpose()
    }

    #[inline]
    fn own_header(&self) -> Header {
        let Self { command, subject, family, quirks, .. } = *self;
        Header { command, subject, family, quirks }
    }

    #[inline]
    pub(super) fn header_on(&self, build: Build) -> Result<Header, Loss> {
        match self.build {
            Some(from) if from != build => {
                Err(Loss::UnknownMessage { command: self.command, from })
            }
            _ => Ok(self.own_header()),
        }
    }

    #[inline]
    fn of(frame: &Frame<'_>, spare: Option<&mut Vec<u8>>) -> Self {
        let Frame { build, sender, header: Header { command, subject, family, quirks }, .. } =
            *frame;
        let body = refilled(spare, frame.body);
        Self { command, subject, body, build: Some(build), sender, family, quirks }
    }
}

impl Value for Unknown {
    fn view(&self) -> View<'_> {
        View::Packet(self)
    }

    fn edit(&mut self) -> Edit<'_> {
        Edit::Packet(self)
    }
}

impl AnyPacket for Unknown {
    #[inline]
    fn held(&self) -> Held<'_> {
        Held::Unknown(self)
    }

    #[inline]
    fn held_mut(&mut self) -> HeldMut<'_> {
        HeldMut::Unknown(self)
    }

    fn catalog(&self) -> Catalog {
        Self::CATALOG
    }

    fn select(&mut self, name: &str) -> bool {
        *self = Self::default();
        name == NAME
    }

    #[inline]
    fn subject_on(&self, _: Build) -> NetId {
        self.subject
    }

    fn write_packet(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        match self.header_on(out.build()) {
            Ok(header) => {
                out.admit(self.family, std::slice::from_ref(&self.sender));
                header.write(bytes, out);
                bytes.extend_from_slice(&self.body);
            }
            Err(loss) => out.lose(loss),
        }
    }
}

impl Packet for Unknown {
    const CATALOG: Catalog = Catalog::Unknown;

    #[inline]
    fn read_frame(frame: &Frame<'_>, _: u8) -> Result<Self, DecodeError> {
        Ok(Self::of(frame, None))
    }

    fn rereader(_: &Frame<'_>) -> (usize, Reread<Self>) {
        (0, |unknown, _, frame, _| {
            *unknown = Self::of(frame, Some(&mut unknown.body));
            Ok(())
        })
    }
}
