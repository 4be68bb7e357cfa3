//! Bytes whose structure the message does not know.

use std::{
    fmt,
    ops::{Deref, DerefMut},
};

use super::{Fixed, List, Plain, Wire, list::refill, text::Width, traits::Counted};
use crate::{
    base::{Build, Loss},
    codec::{Input, Out, Read},
    decl::{Raw, Shape},
    value::{Edit, Value, View},
};

/// A run of bytes. It takes the whole of its enclosure, unless it has a `len`, a `size` or a
/// width, to which it is filled up with zeros. Unlike a `Vec<u8>`, it is one value: hex in JSON,
/// and without a width one row in `explain`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bytes(pub Vec<u8>);

impl Deref for Bytes {
    type Target = Vec<u8>;

    fn deref(&self) -> &Vec<u8> {
        &self.0
    }
}

impl DerefMut for Bytes {
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }
}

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

    #[inline]
    fn decode_entries(&mut self, input: &mut Input<'_>, count: usize) -> Read<()> {
        let bytes = input.leaf(count, |bytes| Raw::Bytes(bytes))?;
        refill(&mut self.0, bytes);
        Ok(())
    }

    #[inline]
    fn encode_entries(&self, bytes: &mut Vec<u8>, _: Out<'_>) {
        bytes.extend_from_slice(self);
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
    const SHAPE: &'static Shape = <[u8; W] as Fixed>::SHAPE;

    fn get(bytes: &[u8], _: Build) -> Self {
        Self(bytes.to_vec())
    }

    fn put(&self, bytes: &mut [u8], out: Out<'_>) {
        match bytes.get_mut(..self.len()) {
            Some(start) => start.copy_from_slice(self),
            None => out.lose(Loss::TooLong { len: self.len() as u64, max: W as u64 }),
        }
    }
}

crate::__wire_by_fixed!(Bytes, Width<W>, W, const W: usize);
