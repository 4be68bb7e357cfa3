//! Whole messages inside another.

use super::{Frame, Packet, member::watch};
use crate::{
    base::{Bits, Family, Fault, MAX_DEPTH},
    codec::{Header, Input, Out, Read, input::Refused},
    decl::{Event, Shape, Step},
    expanded::{length::Hole, place},
    types::{
        Plain, Wire,
        list::{empty, grow},
        traits::anew,
    },
};

/// Sends a `Vec` of game messages, each behind its size as a `u16`, to the end of the
/// [enclosure](crate::field). They nest at most [`MAX_DEPTH`] deep.
#[derive(Debug)]
pub enum Carried {}

impl<P: Packet> Wire<Carried> for Vec<P> {
    // The catalog is behind a function because the set usually includes the carrying message, and a
    // constant cannot refer to itself.
    const SHAPE: &'static Shape = &Shape::List(&Shape::Carried(|| P::CATALOG));

    crate::__by_slices!(Carried);

    #[inline]
    fn decode(input: &mut Input<'_>, spare: Option<&mut Self>) -> Read<Self> {
        anew(spare, |list| Wire::<Carried>::decode_over(list, input))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode_over(&mut self, input: &mut Input<'_>) -> Read<()> {
        let mut count = 0;
        while input.has_more() {
            input.see(|| Event::Enter(Step::Index(count)));
            let frame = next_frame::<P>(input)?;
            let depth = input.scope.depth + 1;
            if let Some(watcher) = input.scope.watcher {
                watch(P::CATALOG, &frame, depth, watcher)?;
            }
            if count == self.len() {
                // Reserve one entry and not `Vec`'s usual four: there is seldom a second, and each
                // is large.
                if count == 0 {
                    empty(self, 1);
                }
                grow(self);
            }
            self[count].reread(&frame, depth).map_err(|_| Refused)?;
            input.leave();
            count += 1;
        }
        self.truncate(count);
        Ok(())
    }

    #[inline]
    fn encode(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        for (index, message) in self.iter().enumerate() {
            let (losses, at) = (out.losses(), bytes.len());
            bytes.extend_from_slice(&[0; 2]);
            out.deeper(|| message.write_packet(bytes, out));
            if bytes.len() == at + 2 {
                // The build lacks this message, so its size goes too.
                bytes.truncate(at);
            } else {
                let size = Hole { at, len: 2, big: false, bits: Bits::new(0, 16, false) };
                size.fill("", at + 2, bytes, out);
            }
            out.blame_entry(losses, index);
        }
        out.end();
    }
}

/// Takes a size and the message that fills it, and reads its header.
#[inline(always)]
fn next_frame<'a, P: Packet>(input: &mut Input<'a>) -> Read<Frame<'a>> {
    let size = place::read::<Plain, u16>(input, "size", None)?;
    let (packet, Input { build, sender, .. }) = (input.take(size.into())?, *input);
    if input.scope.depth == MAX_DEPTH {
        return input.refuse(|| Fault::TooDeep);
    }
    let split = Header::split(packet, Family::Game, build);
    input.see_at(packet, || {
        super::frame::header_event(P::CATALOG, packet, build, sender, Family::Game)
    });
    split.map(|(header, body)| Frame { build, sender, header, body, offset: 0 }).ok_or(Refused)
}
