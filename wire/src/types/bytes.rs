//! Bytes whose structure the message does not know.

use std::fmt;

use tinyvec::{ArrayVec, TinyVec};

use super::{
    Fixed, List, Plain, Wire, list::refill, short_list::short_list, text::Width, traits::Counted,
};
use crate::{
    base::{Build, Loss},
    codec::{Input, Out, Read},
    decl::{Raw, Shape},
    value::{Edit, ShortBytes, Value, View},
};

/// A run of bytes. It takes the whole of its [enclosure](crate::field), unless it has a `len`, a
/// `size` or a width, which it must fill exactly. Unlike a `Vec<u8>`, it is one value: hex in JSON,
/// and one row in `explain`.
///
/// Up to 14 bytes are kept in place, with no allocation.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bytes(ShortBytes);

impl Bytes {
    /// Appends a byte.
    #[inline]
    pub fn push(&mut self, byte: u8) {
        self.0.push(byte);
    }

    /// Appends some bytes.
    #[inline]
    pub fn extend_from_slice(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// Drops the bytes from `len` on.
    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }
}

short_list!(Bytes, u8);

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}]", const_hex::display(&self.0))
    }
}

impl Value for Bytes {
    fn view(&self) -> View<'_> {
        View::Bytes(&self.0)
    }

    fn edit(&mut self) -> Edit<'_> {
        Edit::Bytes(&mut self.0)
    }

    #[inline]
    fn same(&self, other: &Self) -> bool {
        self == other
    }
}

impl Counted for Bytes {
    #[inline]
    fn counted(&self) -> usize {
        self.len()
    }
}

impl List for Bytes {
    const SHAPE: &'static Shape = &Shape::Bytes;

    // Both methods copy the whole inline array and then set the length, because a copy of a fixed
    // size needs no branch. The bytes past the length are never looked at.

    #[inline]
    fn decode_entries(&mut self, input: &mut Input<'_>, count: usize) -> Read<()> {
        let ahead = input.rest.first_chunk();
        let bytes = input.leaf(count, |bytes| Raw::Bytes(bytes))?;
        match (&mut self.0, ahead.filter(|ahead| count <= ahead.len())) {
            (TinyVec::Heap(own), _) => refill(own, bytes),
            (TinyVec::Inline(own), Some(ahead)) => *own = ArrayVec::from_array_len(*ahead, count),
            (own, None) => *own = bytes.into(),
        }
        Ok(())
    }

    #[inline]
    fn encode_entries(&self, bytes: &mut Vec<u8>, _: Out<'_>) {
        match &self.0 {
            TinyVec::Heap(own) => bytes.extend_from_slice(own),
            TinyVec::Inline(own) => {
                let end = bytes.len() + own.len();
                bytes.extend_from_slice(own.as_inner());
                bytes.truncate(end);
            }
        }
    }
}

impl Wire for Bytes {
    const SHAPE: &'static Shape = &Shape::Bytes;

    crate::__by_slices!(Plain);

    #[inline]
    fn decode(input: &mut Input<'_>, spare: Option<&mut Self>) -> Read<Self> {
        super::traits::anew(spare, |bytes| bytes.decode_entries(input, input.rest.len()))
    }

    #[inline]
    fn encode(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        self.encode_entries(bytes, out);
        out.end();
    }
}

impl<const W: usize> Fixed<Width<W>> for Bytes {
    const WIDTH: usize = W;
    const SHAPE: &'static Shape = &Shape::FixedBytes(W);

    fn get(bytes: &[u8], _: Build) -> Self {
        Self::from(bytes)
    }

    fn put(&self, bytes: &mut [u8], out: Out<'_>) {
        if self.len() == W {
            bytes.copy_from_slice(self);
        } else {
            out.lose(Loss::Custom(format!("it has {} bytes and this build takes {W}", self.len())));
        }
    }
}

crate::__wire_by_fixed!(Bytes, Width<W>, W, const W: usize);
