//! Splitting a packet into messages, without reading their bodies.

use std::iter::FusedIterator;

use super::{
    entries::{Entries, Note},
    frame::{Frame, is_batch, is_batch_on},
};
use crate::base::{Build, DecodeError, Route};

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
    /// Splits `packet`, which came by a [`Route`] or from a [`Sender`](crate::Sender) on a
    /// game channel.
    #[must_use]
    #[inline(always)]
    pub fn new(packet: &'a [u8], build: Build, route: impl Into<Route>) -> Self {
        let route = route.into();
        let batched = is_batch_on(packet, build, route);
        let state = if batched { State::Batch(Entries::new(packet)) } else { State::Alone(packet) };
        Self { build, route, state }
    }

    /// Whether `packet` is a batch on `build`, if it came on a game channel.
    #[must_use]
    #[inline(always)]
    pub fn is_batch(packet: &[u8], build: Build) -> bool {
        is_batch(packet, build)
    }

    /// The next frame. `note` is called with each number of a batch's own framing.
    #[inline(always)]
    pub(crate) fn next_noting(
        &mut self,
        note: &mut impl FnMut(Note),
    ) -> Option<Result<Frame<'a>, DecodeError>> {
        // Each arm builds its own result. One that they shared would be copied through memory.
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
