//! Reading a struct through deku.

use std::io::{Seek, SeekFrom};

use deku::{
    DekuError, DekuReader,
    ctx::{BitSize, Endian, Order},
    reader::Reader,
};

use super::{MAX_NESTING, Nesting};
use crate::{
    base::{Bits, Build, Fault, NetId},
    codec::{
        Input, Read,
        input::{Refused, Scope},
        io::{Source, realign},
    },
    decl::{Event, Layout, Raw, Shape, Step},
    expanded::body::Body,
    types::{Plain, Wire, list::decode_entries, traits::anew},
    value::{
        Value, View,
        residue::{Spill, Spilled},
    },
};

/// How far a list goes.
#[derive(Clone, Copy)]
pub enum Limit {
    Count(usize),
    Bits(usize),
    End,
}

/// An [`Input`] and deku's reader over the same bytes, so that each field can use either. The two
/// are brought back in step as needed. When deku is in the middle of a byte, the input is at the
/// start of that byte.
pub struct Reading<'i, 'a> {
    input: &'i mut Input<'a>,
    /// The struct's bytes from its start, which is where deku counts offsets from.
    body: &'a [u8],
    reader: Reader<Source<'a>>,
    /// The contents of each padding so far, which are junk. A bit of padding takes a byte here.
    padding: Vec<u8>,
    nesting: Nesting,
}

impl<'i, 'a> Reading<'i, 'a> {
    /// For a struct that began at `body`.
    #[inline]
    pub fn new(input: &'i mut Input<'a>, body: &'a [u8]) -> Self {
        let (reader, nesting) = (Reader::new(Source::new(body)), Nesting::enter(input.build));
        Self { input, body, reader, padding: Vec::new(), nesting }
    }

    /// The input, to note a position in or to fail with, but not to read from.
    #[must_use]
    pub fn peek(&self) -> &Input<'a> {
        self.input
    }

    /// How many bits of the struct have been read. It also moves deku's reader up to the input.
    #[inline]
    pub fn position(&mut self) -> usize {
        let at = self.input.since(self.body);
        if at != self.reader.bits_read / 8 {
            // The position is inside the slice, so this cannot fail.
            let _ = self.reader.as_mut().seek(SeekFrom::Start(at as u64));
            self.reader.bits_read = 8 * at;
        }
        self.reader.bits_read
    }

    #[inline]
    fn is_aligned(&self) -> bool {
        let bits = self.reader.bits_read;
        bits.is_multiple_of(8) || bits / 8 != self.input.since(self.body)
    }

    /// The input, for reading the field `name` without deku. It fails in the middle of a byte.
    pub fn aligned(&mut self, name: &str) -> Read<&mut Input<'a>> {
        if self.is_aligned() {
            Ok(self.input)
        } else {
            self.input.reject(self.input.rest, name, Fault::Unaligned)
        }
    }

    /// Runs `read`, and tells the watcher that this is the field `name`.
    pub fn field<T>(&mut self, name: &str, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        self.input.enter(name);
        let value = read(self)?;
        self.input.leave();
        Ok(value)
    }

    /// Runs `read` on deku's reader, and moves the input past what that took. The watcher is shown
    /// what `raw` makes of the value, or else its bytes.
    fn call<T>(
        &mut self,
        raw: fn(&T) -> Option<Raw<'static>>,
        read: impl FnOnce(&mut Reader<Source<'a>>) -> Result<T, DekuError>,
    ) -> Read<T> {
        if self.nesting.is_too_deep() {
            return self
                .input
                .refuse(|| Fault::Custom(format!("it nests over {MAX_NESTING} deep")));
        }
        let (start, mark) = (self.position(), self.input.rest);
        let result = read(&mut self.reader);
        // deku's `bits_read` is wrong after a seek, so the position is taken from the slice.
        let is_aligned = realign(&mut self.reader);
        let left = self.reader.as_mut().rest().len();
        let value = result
            .or_else(|error| self.input.refuse(|| Fault::of_deku(&error, mark.len(), left)))?;
        let spare = if is_aligned { 0 } else { 8 - self.reader.bits_read % 8 };
        let end = (8 * (self.body.len() - left)).saturating_sub(spare);
        (self.reader.bits_read, self.input.rest) = (end, &self.body[end / 8..]);

        self.input.see_at(mark, || {
            let size = end.div_ceil(8).saturating_sub(start / 8);
            let bits = u32::try_from(spare).ok().zip(u32::try_from(end.saturating_sub(start)).ok());
            let bits = bits.filter(|(_, width)| *width as usize != 8 * size);
            let bits = bits.map(|(shift, width)| Bits::new(shift, width, false));
            Event::Leaf(size, bits, raw(&value).unwrap_or(Raw::Bytes(&mark[..size])))
        });
        Ok(value)
    }

    /// Reads a value of any type with deku's reader.
    pub fn deku<T>(
        &mut self,
        read: impl FnOnce(&mut Reader<Source<'a>>) -> Result<T, DekuError>,
    ) -> Read<T> {
        self.call(|_| None, read)
    }

    /// A number, a `bool` or an array of them.
    pub fn primitive<T: Value + DekuReader<'a, A>, A>(&mut self, args: A) -> Read<T> {
        let raw = |value: &T| match value.view() {
            View::Unsigned(value) => Some(Raw::Int(value.into())),
            View::Signed(value) => Some(Raw::Int(value.into())),
            View::Bool(value) => Some(Raw::Int(value.into())),
            View::F32(value) => Some(Raw::F32(value)),
            View::F64(value) => Some(Raw::F64(value)),
            _ => None,
        };
        self.call(raw, |reader| T::from_reader_with_ctx(reader, args))
    }

    fn bytes(&mut self, len: usize) -> Read<Vec<u8>> {
        let left = self.input.rest.len() - usize::from(!self.is_aligned());
        if len > left {
            return self.input.refuse(|| Fault::Short { needed: len, left });
        }
        let mut bytes = vec![0; len];
        if len > 0 {
            self.deku(|reader| reader.read_bytes(len, &mut bytes, Order::Msb0))?;
        }
        Ok(bytes)
    }

    /// A run of fixed-width parts, as [`Input::block`] gives it, wherever in a byte it starts.
    pub fn block<const N: usize>(&mut self, layout: &Layout, place: usize) -> Read<[u8; N]> {
        if self.is_aligned() {
            let block = self.input.block(N, layout, place);
            return block.and_then(|block| block.try_into().ok()).ok_or(Refused);
        }
        self.input.enter(&layout.parts(self.input.build)[place].to_string());
        let bytes = self.bytes(N)?;
        self.input.leave();
        Ok(std::array::from_fn(|at| bytes[at]))
    }

    /// Runs `read` on a copy of a value's bytes, which have been shifted to a byte boundary or put
    /// in little-endian order. The watcher has seen the originals already.
    fn moved<T>(&self, bytes: &[u8], read: impl FnOnce(&mut Input<'_>) -> Read<T>) -> Read<T> {
        read(&mut Input { rest: bytes, scope: Scope::TOP, ..*self.input })
            .or_else(|_| self.input.refuse(|| Fault::Custom("its type refuses it".into())))
    }

    /// Reads one of our own field types. One of a fixed width may be big-endian, or start in the
    /// middle of a byte.
    pub(super) fn native<T: Wire>(&mut self, endian: Endian) -> Read<T> {
        match T::SHAPE.width() {
            Some(width) if endian.is_be() || !self.is_aligned() => {
                let mut bytes = self.bytes(width)?;
                reorder(&mut bytes, T::SHAPE, endian);
                self.moved(&bytes, |input| T::decode(input, None))
            }
            _ => T::decode(self.aligned("")?, None),
        }
    }

    /// Reads a list of one of our own field types without deku. `None` if only deku can read it: it
    /// starts in the middle of a byte, is limited in bits, or is nested too deep.
    #[inline]
    pub(super) fn own_list<T: Wire>(&mut self, limit: Limit) -> Option<Read<Vec<T>>> {
        let count = match limit {
            Limit::Count(count) => Some(count),
            Limit::End => None,
            Limit::Bits(_) => return None,
        };
        (self.is_aligned() && !self.nesting.is_too_deep())
            .then(|| anew(None, |list| decode_entries(self.input, count, list)))
    }

    /// A record, with deku's context.
    pub(super) fn body<T: Body<Plain, A>, A>(&mut self, args: A) -> Read<T> {
        if self.nesting.is_too_deep() {
            return self.deku(|_| unreachable!("it is refused first"));
        }
        if !self.is_aligned()
            && let Some(width) = T::LAYOUT.width(self.input.build)
        {
            let bytes = self.bytes(width)?;
            return self.moved(&bytes, |input| T::read(input, NetId::NONE, args, None));
        }
        T::read(self.aligned("")?, NetId::NONE, args, None)
    }

    /// Checks the count of a list that deku will read by itself, before deku reserves memory for
    /// it. No entry is smaller than a bit.
    pub fn count(&mut self, count: usize) -> Read<usize> {
        let left = self.input.rest.len();
        if count / 8 > left {
            return self.input.refuse(|| Fault::Short { needed: count, left });
        }
        Ok(count)
    }

    /// Reads entries up to `limit`, or up to and including the first one that `is_last`.
    pub fn list<T>(
        &mut self,
        limit: Limit,
        mut is_last: impl FnMut(&T) -> bool,
        mut read: impl FnMut(&mut Self) -> Read<T>,
    ) -> Read<Vec<T>> {
        // A count comes from the wire, so it is trusted only for a little memory.
        let room = if let Limit::Count(count @ ..=256) = limit {
            count.min(self.input.rest.len())
        } else {
            0
        };
        let (start, mut list) = (self.position(), Vec::with_capacity(room));
        loop {
            let before = self.position();
            match limit {
                Limit::Count(count) if list.len() == count => return Ok(list),
                Limit::End if !self.input.has_more() => return Ok(list),
                Limit::Bits(bits) if before - start == bits => return Ok(list),
                Limit::Bits(bits) if before - start > bits => {
                    let why =
                        format!("its entries take {} bits, and it has {bits}", before - start);
                    return self.input.refuse(|| Fault::Custom(why));
                }
                _ => {}
            }
            self.input.see(|| Event::Enter(Step::Index(list.len())));
            let entry = read(self)?;
            if self.position() <= before {
                return self.input.refuse(|| Fault::EmptyEntry);
            }
            self.input.leave();
            let is_last = is_last(&entry);
            list.push(entry);
            if is_last {
                return Ok(list);
            }
        }
    }

    /// A value that fills `size` bytes.
    pub fn within<T>(
        &mut self,
        size: usize,
        read: impl FnOnce(&mut Reading<'_, 'a>) -> Read<T>,
    ) -> Read<T> {
        let input = self.aligned("")?;
        let (after, body) = (input.narrow(size)?, input.rest);
        let value = read(&mut Reading::new(input, body))?;
        input.widen(after).map(|()| value)
    }

    pub fn pad_bytes(&mut self, len: usize) -> Read<()> {
        self.input.enter("padding");
        let bytes = self.bytes(len)?;
        self.padding.extend(bytes);
        self.input.leave();
        Ok(())
    }

    /// Reads `len` bits of padding. `U` is always `u8`. It is a parameter because `u8` has this
    /// trait only with deku's `bits` feature, and this crate has to compile without that.
    pub fn pad_bits<U>(&mut self, len: usize, order: Order) -> Read<()>
    where
        U: DekuReader<'a, (Endian, BitSize, Order)> + Into<u8>,
    {
        self.input.enter("padding");
        let bit =
            |reader: &mut _| U::from_reader_with_ctx(reader, (Endian::Big, BitSize(1), order));
        let mut bits = Vec::new();
        self.deku(|reader| {
            (0..len).try_for_each(|_| bit(reader).map(|bit| bits.push(bit.into())))
        })?;
        self.padding.extend(bits);
        self.input.leave();
        Ok(())
    }

    /// Ends the struct: skips the unread bits of its last byte, which deku reads in `order`.
    /// Returns those bits and the contents of the paddings as the struct's spilled junk.
    pub fn finish<S: Spill>(mut self, order: Order) -> Read<S> {
        let (spare, mut last_byte) = ((8 - self.position().to_le_bytes()[0] % 8) % 8, [0; 2]);
        if let (1.., Some((byte, rest))) = (spare, self.input.rest.split_first()) {
            let is_junk = self.reader.rest().contains(&true);
            let (low, high) = (byte & !(0xff << spare), byte & !(0xff >> spare));
            // A type inside the struct may have had an order of its own.
            let junk = if order == Order::Lsb0 && high != 0 || low == 0 { high } else { low };
            if is_junk {
                last_byte = [junk, spare];
            }
            self.input.rest = rest;
        }
        if last_byte == [0; 2] && self.padding.is_empty() {
            return Ok(S::default());
        }
        // The junk starts with two bytes: the unread bits of the last byte, and how many they are.
        // `Writing::new` takes it apart again.
        self.padding.splice(..0, last_byte);
        match self.padding.iter().rposition(|byte| *byte != 0) {
            None => Ok(S::default()),
            Some(last) => S::of(Spilled { padding: &self.padding[..=last], ..Spilled::default() })
                .or_else(|fault| self.input.reject(self.body, "padding", fault)),
        }
    }
}

/// Reverses the bytes of each number in a value of this `shape`, if `endian` is big.
pub(super) fn reorder(bytes: &mut [u8], shape: &Shape, endian: Endian) {
    match *shape {
        Shape::Int { .. } | Shape::Float { .. } if endian.is_be() => bytes.reverse(),
        Shape::Axes(_, entry) | Shape::Array(entry, _) => {
            let width = entry.width().unwrap_or(1).max(1);
            bytes.chunks_mut(width).for_each(|bytes| reorder(bytes, entry, endian));
        }
        Shape::Mixed([(_, first), others @ ..]) => {
            let (own, rest) = bytes.split_at_mut(first.width().unwrap_or(0));
            reorder(own, first, endian);
            reorder(rest, &Shape::Mixed(others), endian);
        }
        _ => {}
    }
}

/// Runs `read` on `bytes` from `start` on, with no watcher. Also returns the bit of `bytes` at
/// which it stopped.
pub(super) fn alone<T>(
    bytes: &[u8],
    start: usize,
    build: Build,
    read: impl FnOnce(&mut Reading<'_, '_>) -> Read<T>,
) -> (Read<T>, usize) {
    let mut input = Input::unwatched(&bytes[start..], build);
    let mut reading = Reading::new(&mut input, bytes);
    let result = read(&mut reading);
    let end = if result.is_ok() {
        reading.position()
    } else {
        8 * (bytes.len() - reading.reader.as_mut().rest().len())
    };
    (result, end)
}
