//! The messages of a file.

use std::{fmt, fs::File, io::Read, iter::FusedIterator, ops::Range, time::Duration};

use rift_wire::{Build, DecodeError, Decoder, Frame, Frames, Header, Packet, Route};

use crate::{
    capture::Capture,
    error::{Error, Flaw},
    place::Place,
};

/// A message, with when and how it travelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Heard<M> {
    /// Where its packet is in the file, which also says whether it is a
    /// [keyframe's](Place::keyframe).
    pub place: Place,
    /// A replay's own clock, or the time since a capture's first frame. Hex has none.
    pub time: Option<Duration>,
    /// Its sender and channel.
    pub route: Route,
    /// Which connection of a capture it is from, counted from 1. Other formats have only one.
    pub connection: u32,
    /// The message.
    pub message: M,
}

impl<M> Heard<M> {
    /// The same with another message, such as a clone of one that is lent.
    pub fn map<N>(self, change: impl FnOnce(M) -> N) -> Heard<N> {
        let Self { place, time, route, connection, message } = self;
        Heard { place, time, route, connection, message: change(message) }
    }

    #[inline]
    fn with<N>(self, message: Result<N, DecodeError>) -> Result<Heard<N>, Error> {
        match message {
            Ok(message) => Ok(self.map(|_| message)),
            Err(error) => Err(Flaw::Decode(error).at(self.place)),
        }
    }
}

/// The messages of a [`Capture`], with batches unwrapped. It goes on after an error.
///
/// As an [`Iterator`] it gives each message to keep. [`next_ref`](Self::next_ref) is faster, and
/// [`next_frame`](Self::next_frame) leaves the decoding to the caller.
pub struct Messages<P, R: Read = File> {
    frames: Splitter<R>,
    decoder: Decoder<P>,
}

impl<R: Read> Capture<R> {
    /// The messages that are still to come, as `P`: a set of messages, such as
    /// `rift_messages::Message`.
    ///
    /// # Errors
    /// As [`detect`](Self::detect), if the build is not known yet.
    pub fn messages<P: Packet>(mut self) -> Result<Messages<P, R>, Error> {
        let build = self.detect::<P>()?.build;
        let frames = Splitter { capture: self, build, batch: None, entries: Vec::new() };
        Ok(Messages { frames, decoder: Decoder::default() })
    }
}

impl<P: Packet, R: Read> Messages<P, R> {
    /// The build that they are read as.
    #[must_use]
    pub fn build(&self) -> Build {
        self.frames.build
    }

    /// The file, for its metadata and progress.
    #[must_use]
    pub fn capture(&self) -> &Capture<R> {
        &self.frames.capture
    }

    /// The next message, lent from memory that is used again, so that nothing is allocated for it.
    #[inline]
    pub fn next_ref(&mut self) -> Option<Result<Heard<&P>, Error>> {
        Some(
            self.frames
                .next()?
                .and_then(|heard| heard.with(self.decoder.decode_frame(&heard.message))),
        )
    }

    /// The next message with only its header read, for a caller that wants few of them.
    #[inline]
    pub fn next_frame(&mut self) -> Option<Result<Heard<Frame<'_>>, Error>> {
        self.frames.next()
    }
}

impl<P: Packet, R: Read> Iterator for Messages<P, R> {
    type Item = Result<Heard<P>, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Some(self.frames.next()?.and_then(|heard| heard.with(P::decode_frame(&heard.message))))
    }
}

impl<P: Packet, R: Read> FusedIterator for Messages<P, R> {}

impl<P, R: Read> fmt::Debug for Messages<P, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Messages").field(&self.frames.capture).finish()
    }
}

/// Splits payloads into frames.
struct Splitter<R: Read> {
    capture: Capture<R>,
    build: Build,
    /// The current payload, while entries of it are left.
    batch: Option<Heard<()>>,
    /// Those entries, last first: each header, and where its body is.
    entries: Vec<Result<(Header, Range<usize>), DecodeError>>,
}

impl<R: Read> Splitter<R> {
    #[inline]
    fn next(&mut self) -> Option<Result<Heard<Frame<'_>>, Error>> {
        if let Some(heard) = self.batch {
            return self.entry(heard);
        }
        let label = match self.capture.advance()? {
            Ok(label) => label,
            Err(error) => return Some(Err(error)),
        };
        let route = match label.on(&[]).route(self.build) {
            Ok(route) => route,
            Err(error) => return Some(Err(error)),
        };
        let heard = Heard {
            place: label.place,
            time: label.time,
            route,
            connection: label.connection,
            message: (),
        };
        if Frames::is_batch(self.capture.bytes(), self.build) {
            self.split(route);
            return self.entry(heard);
        }
        Some(heard.with(Frames::new(self.capture.bytes(), self.build, route).next()?))
    }

    fn split(&mut self, route: Route) {
        let frames = Frames::new(self.capture.bytes(), self.build, route);
        let entry =
            |frame: Frame<'_>| (frame.header, frame.offset..frame.offset + frame.body.len());
        self.entries.extend(frames.map(|frame| frame.map(entry)));
        self.entries.reverse();
    }

    fn entry(&mut self, heard: Heard<()>) -> Option<Result<Heard<Frame<'_>>, Error>> {
        let entry = self.entries.pop()?;
        self.batch = Some(heard).filter(|_| !self.entries.is_empty());
        let (build, sender, bytes) = (self.build, heard.route.sender, self.capture.bytes());
        Some(heard.with(entry.map(|(header, body)| Frame {
            build,
            sender,
            header,
            offset: body.start,
            body: &bytes[body],
        })))
    }
}
