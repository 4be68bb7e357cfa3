//! A list of 32-bit words that is usually short.

use std::fmt;

use tinyvec::TinyVec;

use super::{List, Plain, Wire, list, short_list::short_list, traits::Counted};
use crate::{
    codec::{Input, Out, Read},
    decl::Shape,
    value::{Edit, Entries, Value, View},
};

/// A `Vec<u32>` on the wire and in JSON, but up to three entries are kept in place, with no
/// allocation. It needs a `len` or deku's `count`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Words(TinyVec<[u32; 3]>);

impl Words {
    /// Appends a word.
    #[inline]
    pub fn push(&mut self, word: u32) {
        self.0.push(word);
    }
}

short_list!(Words, u32);

impl fmt::Debug for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Entries for Words {
    fn count(&self) -> usize {
        self.len()
    }

    fn entry(&self, index: usize) -> Option<&dyn Value> {
        Some(self.get(index)?)
    }

    fn entry_mut(&mut self, index: usize) -> Option<&mut dyn Value> {
        if index == self.len() {
            self.push(0);
        }
        Some(self.get_mut(index)?)
    }

    fn cut(&mut self, count: usize) {
        self.0.truncate(count);
    }
}

impl Value for Words {
    fn view(&self) -> View<'_> {
        View::List(self)
    }

    fn edit(&mut self) -> Edit<'_> {
        Edit::List(self)
    }

    #[inline]
    fn same(&self, other: &Self) -> bool {
        self == other
    }
}

impl Counted for Words {
    #[inline]
    fn counted(&self) -> usize {
        self.len()
    }
}

impl List for Words {
    const SHAPE: &'static Shape = <Vec<u32> as List>::SHAPE;

    #[inline]
    fn decode_entries(&mut self, input: &mut Input<'_>, count: usize) -> Read<()> {
        self.0.clear();
        // The count is untrusted, so reserve no more entries than the remaining bytes could hold.
        self.0.reserve(count.min(input.rest.len() / size_of::<u32>()));
        for index in 0..count {
            self.push(list::entry(input, index, |input| <u32 as Wire>::decode(input, None))?);
        }
        Ok(())
    }

    #[inline]
    fn encode_entries(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        list::encode_entries::<u32, Plain>(self, bytes, out);
    }
}
