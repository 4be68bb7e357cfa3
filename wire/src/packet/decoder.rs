//! Decoding a stream without allocating for each message.

use super::{Frame, Packet, traits::usual_route};
use crate::base::{Build, DecodeError};

/// Decodes one message after another into memory that it keeps.
///
/// It holds a value of each kind of message that it has met and reads the next of that kind over
/// it, so lists and texts keep their buffers. Clone a message to keep it.
///
/// ```
/// use rift_wire::{Decoder, Frames, Sender, build, layout};
///
/// #[layout(command = 7)]
/// struct Scores {
///     points: Vec<u8>,
/// }
///
/// let mut decoder = Decoder::<Scores>::default();
/// for packet in [[7, 0, 0, 0, 0, 1, 2], [7, 0, 0, 0, 0, 3, 4]] {
///     for frame in Frames::new(&packet, build!("4.20"), Sender::Server) {
///         assert_eq!(decoder.decode_frame(&frame?)?.points, packet[5..]);
///     }
/// }
/// # Ok::<(), rift_wire::DecodeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Decoder<P> {
    /// The latest value of each member of a set, by the member's index.
    values: Vec<P>,
}

impl<P> Default for Decoder<P> {
    fn default() -> Self {
        Self { values: Vec::new() }
    }
}

impl<P: Packet> Decoder<P> {
    /// As [`Packet::decode`].
    ///
    /// # Errors
    /// Likewise.
    #[inline(always)]
    pub fn decode(&mut self, packet: &[u8], build: Build) -> Result<&P, DecodeError> {
        match Frame::usual(packet, build, usual_route::<P>(build)) {
            Some(frame) => self.decode_frame(&frame),
            None => self.decode_unusual(packet, build),
        }
    }

    #[cold]
    #[inline(never)]
    fn decode_unusual(&mut self, packet: &[u8], build: Build) -> Result<&P, DecodeError> {
        self.decode_frame(&Frame::only(packet, build, usual_route::<P>(build))?)
    }

    /// As [`Packet::decode_frame`].
    ///
    /// # Errors
    /// Likewise.
    #[inline(always)]
    pub fn decode_frame(&mut self, frame: &Frame<'_>) -> Result<&P, DecodeError> {
        let (place, reread) = P::rereader(frame);
        if place >= self.values.len() {
            self.make_room(place);
        }
        let value = &mut self.values[place];
        reread(value, frame.body, frame, 0).map(|()| &*value)
    }

    #[cold]
    fn make_room(&mut self, place: usize) {
        self.values.resize_with(place + 1, P::default);
    }
}
