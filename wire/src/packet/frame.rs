//! A message whose header has been read, and whose body has not.

use super::trace::Trace;
use crate::{
    base::{BATCH, Build, DecodeError, EXTENDED, Family, Fault, Form, Route, Sender},
    codec::{Header, Input, header::BATCHING, input::Scope},
    decl::{Catalog, Event, Watcher},
};

/// One message of a packet: its header, and its body still in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame<'a> {
    /// The build that the packet is read as.
    pub build: Build,
    /// Who sent the packet.
    pub sender: Sender,
    /// The command and the net id.
    pub header: Header,
    /// All that follows the header.
    pub body: &'a [u8],
    /// Where the body starts in the packet.
    pub offset: usize,
}

impl<'a> Frame<'a> {
    /// How long its header is outside a batch.
    #[must_use]
    pub fn header_len(&self) -> usize {
        let fields = Form::of(self.header.family, self.build).fields(self.header.is_extended());
        fields.iter().map(|(_, size)| size).sum()
    }

    /// An input over `rest`, which is all or the end of its body, for a message carried `depth`
    /// deep.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn input(&self, rest: &'a [u8], depth: u8) -> Input<'a> {
        let scope = Scope { depth, watcher: None };
        Input { rest, build: self.build, sender: self.sender, scope }
    }

    /// Whether there is no junk to keep, given `input` after the last field: no trailing bytes, and
    /// nothing odd in the header.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_clean(&self, input: &Input<'_>) -> bool {
        !input.has_more() && self.header.quirks == 0
    }

    /// Reads the header of a packet, if that is one byte of command and a net id. It is `None` for
    /// any other header, and for a batch.
    #[inline(always)]
    pub(super) fn usual(packet: &'a [u8], build: Build, route: Route) -> Option<Self> {
        let (header, body) = Header::split_usual(packet, route.channel.family(build), build)?;
        Some(Self { build, sender: route.sender, header, body, offset: packet.len() - body.len() })
    }

    /// Reads the header of a packet, and fails if the packet is a batch.
    #[inline(always)]
    pub(crate) fn only(packet: &'a [u8], build: Build, route: Route) -> Result<Self, DecodeError> {
        if is_batch_on(packet, build, route) {
            return Err(DecodeError::new(build, "Batch", "", 0, Fault::IsBatch));
        }
        Self::alone(packet, build, route)
    }

    /// Reads the header of a packet that the caller knows not to be a batch.
    #[inline(always)]
    pub(crate) fn alone(packet: &'a [u8], build: Build, route: Route) -> Result<Self, DecodeError> {
        let (sender, family) = (route.sender, route.channel.family(build));
        let Some((header, body)) = Header::split(packet, family, build) else {
            return Err(header_error(packet, build, family));
        };
        Ok(Self { build, sender, header, body, offset: packet.len() - body.len() })
    }
}

/// Whether `packet` is a batch, if it came on a game channel.
#[inline(always)]
pub(super) fn is_batch(packet: &[u8], build: Build) -> bool {
    packet.first() == Some(&BATCH) && BATCHING.contains(build)
}

/// Whether `packet`, which came by `route`, is a batch.
#[inline(always)]
pub(crate) fn is_batch_on(packet: &[u8], build: Build, route: Route) -> bool {
    is_batch(packet, build) && route.channel.family(build) == Family::Game
}

/// The event that describes the header at the start of `packet` to a watcher.
#[cold]
pub(crate) fn header_event(
    catalog: Catalog,
    packet: &[u8],
    build: Build,
    sender: Sender,
    family: Family,
) -> Event<'static> {
    let message = Header::split(packet, family, build)
        .and_then(|(header, _)| catalog.under(build, sender, header.key()));
    let subject = message.and_then(|message| message.layout.variant(build)?.header);
    Event::Header(Form::of(family, build).fields(packet.first() == Some(&EXTENDED)), subject)
}

/// The error for a packet that is shorter than its header, which names the number that is cut off.
#[cold]
fn header_error(packet: &[u8], build: Build, family: Family) -> DecodeError {
    let trace = Trace::new(packet, 0, build, None);
    trace.see(packet, header_event(Catalog::Unknown, packet, build, Sender::Server, family));
    let stop = trace.into_notes().stop.expect("the header's numbers add up to its length");
    stop.into_error(build, "Header")
}
