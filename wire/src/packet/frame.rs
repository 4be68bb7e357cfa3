//! Splitting a packet into messages, without reading their bodies.

use std::iter::FusedIterator;

use super::{
    batch::{Entries, Note},
    trace::Trace,
};
use crate::{
    base::{BATCH, Build, DecodeError, EXTENDED, Family, Fault, Form, Route, Sender},
    codec::{Header, Input, header::BATCHING, input::Scope},
    decl::{Catalog, Event, Watcher},
};

/// One message of a packet: its header, and its body still in bytes.
#[derive(Clone, Copy, Debug)]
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

    /// The `rest` of its body, `depth` carriers deep.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn input(&self, rest: &'a [u8], depth: u8) -> Input<'a> {
        let scope = Scope { depth, watcher: None };
        Input { rest, build: self.build, sender: self.sender, scope }
    }

    /// Whether it has no junk to keep, now that its fields have been taken from `input`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_clean(&self, input: &Input<'_>) -> bool {
        !input.has_more() && self.header.quirks == 0
    }

    /// Reads the header of a packet, if it is the usual one. That of a batch is not.
    #[inline(always)]
    pub(super) fn usual(packet: &'a [u8], build: Build, route: Route) -> Option<Self> {
        let (header, body) = Header::split_usual(packet, route.channel.family(build), build)?;
        Some(Self { build, sender: route.sender, header, body, offset: packet.len() - body.len() })
    }

    /// Reads the header of a packet that must not be a batch.
    #[inline(always)]
    pub(crate) fn only(packet: &'a [u8], build: Build, route: Route) -> Result<Self, DecodeError> {
        if Frames::is_batch_on(packet, build, route) {
            return Err(DecodeError::new(build, "Batch", "", 0, Fault::IsBatch));
        }
        Self::alone(packet, build, route)
    }

    /// Reads the header of a packet that is not a batch.
    #[inline(always)]
    pub(crate) fn alone(packet: &'a [u8], build: Build, route: Route) -> Result<Self, DecodeError> {
        let (sender, family) = (route.sender, route.channel.family(build));
        let Some((header, body)) = Header::split(packet, family, build) else {
            return Err(header_error(packet, build, family));
        };
        Ok(Self { build, sender, header, body, offset: packet.len() - body.len() })
    }
}

/// What to tell a watcher of the header at the start of `packet`.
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

/// Says where a packet that is shorter than its header stops.
#[cold]
fn header_error(packet: &[u8], build: Build, family: Family) -> DecodeError {
    let trace = Trace::new(packet, 0, build, None);
    trace.see(packet, header_event(Catalog::Unknown, packet, build, Sender::Server, family));
    let stop = trace.into_notes().stop.expect("the header's numbers add up to its length");
    stop.into_error(build, "Header")
}

/// The messages of a packet: each entry of a batch, or else just the one. It stops after an
/// error.
#[derive(Clone, Debug)]
pub struct Frames<'a> {
    build: Build,
    route: Route,
    state: State<'a>,
}

#[derive(Clone, Debug)]
enum State<'a> {
    Alone(&'a [u8]),
    Batch(Entries<'a>),
    Done,
}

impl<'a> Frames<'a> {
    /// Splits `packet`, which came by a [`Route`] or from a [`Sender`] on a game channel.
    #[must_use]
    #[inline(always)]
    pub fn new(packet: &'a [u8], build: Build, route: impl Into<Route>) -> Self {
        let route = route.into();
        let batched = Self::is_batch_on(packet, build, route);
        let state = if batched { State::Batch(Entries::new(packet)) } else { State::Alone(packet) };
        Self { build, route, state }
    }

    /// Whether `packet` is a batch on `build`, if it came on a game channel.
    #[must_use]
    #[inline(always)]
    pub fn is_batch(packet: &[u8], build: Build) -> bool {
        packet.first() == Some(&BATCH) && BATCHING.contains(build)
    }

    #[inline(always)]
    pub(crate) fn is_batch_on(packet: &[u8], build: Build, route: Route) -> bool {
        Self::is_batch(packet, build) && route.channel.family(build) == Family::Game
    }

    /// The next frame. Each number of a batch's own is passed to `note`.
    #[inline(always)]
    pub(crate) fn next_noting(
        &mut self,
        note: &mut impl FnMut(Note),
    ) -> Option<Result<Frame<'a>, DecodeError>> {
        // Each arm returns for itself. A result that they shared would go through memory.
        match &mut self.state {
            &mut State::Alone(packet) => {
                self.state = State::Done;
                Some(Frame::alone(packet, self.build, self.route))
            }
            State::Batch(entries) => match entries.next(self.build, self.route.sender, note)? {
                Ok(frame) => Some(Ok(frame)),
                Err(error) => {
                    self.state = State::Done;
                    Some(Err(error))
                }
            },
            State::Done => None,
        }
    }
}

impl<'a> Iterator for Frames<'a> {
    type Item = Result<Frame<'a>, DecodeError>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.next_noting(&mut |_| {})
    }
}

impl FusedIterator for Frames<'_> {}
