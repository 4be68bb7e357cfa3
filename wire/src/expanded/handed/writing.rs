//! Writing a struct through deku.

use std::{
    cell::RefCell,
    fmt::Debug,
    io::{self, Cursor, Seek, SeekFrom, Write},
    rc::Rc,
};

use deku::{
    DekuError, DekuWriter,
    ctx::{BitSize, Endian, Order},
    writer::Writer,
};

use super::{
    Nesting,
    reading::{Reading, alone, reorder},
};
use crate::{
    base::{Fault, Loss},
    codec::{Out, Read},
    expanded::body::Body,
    types::{Plain, Wire, custom::READS_OTHERWISE},
    value::{compare::equal, residue::Spilled},
};

/// The most padding that an expression may ask for.
const MAX_PADDING: usize = 1 << 24;
/// How many bytes a buffer starts with, so that most never grow.
const ROOM: usize = 128;

/// A buffer with two owners. deku's writer keeps whatever it writes to, so we keep a second handle
/// to get the bytes out.
#[derive(Clone)]
pub struct Shared(Rc<RefCell<Cursor<Vec<u8>>>>);

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Shared {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.borrow_mut().seek(to)
    }
}

/// Appends a struct to a buffer, some parts directly and others through deku's writer. Whenever
/// deku has to write, the bytes written directly so far are passed through its writer first, which
/// keeps them in order. [`finish`](Self::finish) moves the whole back.
pub struct Writing<'a> {
    /// deku's writer and what it has written, once it has been needed.
    deku: Option<(Writer<Shared>, Shared)>,
    /// The caller's buffer. From `start` on, it has the bytes that have not gone to deku's writer.
    bytes: &'a mut Vec<u8>,
    start: usize,
    /// How many bits of the struct have gone to deku's writer. We count them ourselves, because
    /// deku's count leaves out an unfinished byte.
    bits: usize,
    /// The junk bits for the struct's last byte, and how many they are.
    spare: [u8; 2],
    /// The junk for the paddings that are still to be written.
    padding: &'a [u8],
    /// Whether one of our own field types has been written. Those may fill in blanks, so what is
    /// read back need not equal what was written.
    has_ours: bool,
    out: Out<'a>,
    _nesting: Nesting,
}

impl<'a> Writing<'a> {
    #[must_use]
    #[inline]
    pub fn new(bytes: &'a mut Vec<u8>, junk: Option<Spilled<'a>>, out: Out<'a>) -> Self {
        let padding = junk.unwrap_or_default().padding;
        Self {
            deku: None,
            start: bytes.len(),
            bytes,
            bits: 0,
            spare: [0, 1].map(|at| padding.get(at).copied().unwrap_or(0)),
            padding: padding.get(2..).unwrap_or_default(),
            has_ours: false,
            out,
            _nesting: Nesting::enter(out.build()),
        }
    }

    /// How many bits of the struct have been written.
    #[must_use]
    pub fn position(&self) -> usize {
        self.bits + 8 * (self.bytes.len() - self.start)
    }

    /// The buffer for a run of fixed-width parts, which may start in the middle of a byte.
    pub fn bytes(&mut self) -> &mut Vec<u8> {
        self.bytes
    }

    /// The buffer for writing the field `name` without deku. In the middle of a byte this reports a
    /// loss, because the field could not be read from there.
    pub fn aligned(&mut self, name: &str) -> &mut Vec<u8> {
        if !self.bits.is_multiple_of(8) {
            self.out.lose_field(name, Loss::Custom(Fault::Unaligned.to_string()));
        }
        self.bytes
    }

    /// Runs `write` on deku's writer.
    pub fn deku(&mut self, write: impl FnOnce(&mut Writer<Shared>) -> Result<(), DekuError>) {
        self.bits = self.position();
        let ours = &self.bytes[self.start..];
        let (writer, _) = self.deku.get_or_insert_with(|| {
            let written = Shared(Rc::new(Cursor::new(Vec::with_capacity(ROOM)).into()));
            (Writer::new(written.clone()), written)
        });
        let result = if ours.is_empty() { Ok(()) } else { writer.write_bytes(ours) };
        self.bytes.truncate(self.start);
        if let Err(error) = result.and_then(|()| write(writer)) {
            self.out.lose(Loss::Custom(error.to_string()));
        }
    }

    pub fn value<T: DekuWriter<A> + ?Sized, A>(&mut self, value: &T, args: A) {
        self.deku(|writer| value.to_writer(writer, args));
    }

    /// Writes the field `name` without deku and returns `true`, if it starts on a whole byte.
    #[inline]
    pub(super) fn own(&mut self, name: &str, write: impl FnOnce(&mut Vec<u8>, Out<'_>)) -> bool {
        let (out, is_aligned) = (self.out, self.bits.is_multiple_of(8));
        if is_aligned {
            out.field(name, || write(self.bytes, out));
        }
        is_aligned
    }

    pub(super) fn native<T: Wire>(&mut self, value: &T, endian: Endian) {
        let (out, start) = (self.out, self.bytes.len());
        self.has_ours = true;
        if T::SHAPE.width().is_none() {
            return value.encode(self.aligned(""), out);
        }
        value.encode(self.bytes, out);
        reorder(&mut self.bytes[start..], T::SHAPE, endian);
    }

    pub(super) fn body<T: Body<Plain, A>, A>(&mut self, value: &T, args: A) {
        let out = self.out;
        self.has_ours = true;
        let is_fixed = || T::LAYOUT.width(out.build()).is_some();
        let can_shift = !self.bits.is_multiple_of(8) && is_fixed();
        value.write(args, if can_shift { self.bytes() } else { self.aligned("") }, out);
    }

    pub fn list<T>(&mut self, entries: &[T], mut write: impl FnMut(&mut Self, &T)) {
        for (index, entry) in entries.iter().enumerate() {
            let losses = self.out.losses();
            write(self, entry);
            self.out.blame_entry(losses, index);
        }
    }

    /// Runs `write` on a scratch buffer, and returns that with the run's `has_ours`. The buffer
    /// starts with a zero for each byte of the struct so far, so that offsets come out right.
    fn trial(&self, write: &impl Fn(&mut Writing<'_>), out: Out<'_>) -> (Vec<u8>, bool) {
        let mut bytes = Vec::with_capacity(ROOM);
        let mut trial = Writing::new(&mut bytes, None, out);
        trial.bytes.resize(self.position() / 8, 0);
        write(&mut trial);
        let has_ours = trial.has_ours;
        trial.finish();
        (bytes, has_ours)
    }

    /// How many bytes `write` takes.
    pub fn measure(&self, write: impl Fn(&mut Writing<'_>)) -> usize {
        self.out.measure(|bytes, out| *bytes = self.trial(&write, out).0) - self.position() / 8
    }

    /// Writes the field `name`, after checking that `read` gives the same value back from exactly
    /// those bytes. deku makes no such check: it writes a list whatever its `count` says, and a
    /// field whatever its `cond` says.
    ///
    /// `value` is `None` for a field with a `map` and no `writer` to undo it. Then only the length
    /// is compared.
    pub fn checked<T: Debug + PartialEq>(
        &mut self,
        name: &str,
        value: Option<&T>,
        write: impl Fn(&mut Writing<'_>),
        read: impl FnOnce(&mut Reading<'_, '_>) -> Read<T>,
    ) {
        let (out, start) = (self.out, self.position() / 8);
        let losses = out.losses();
        let (bytes, has_ours) = self.trial(&write, out);
        let (again, end) = alone(&bytes, start, out.build(), read);
        let is_same = |again| has_ours || value.is_none_or(|value| equal(value, &again));
        if !(end.div_ceil(8) == bytes.len() && again.is_ok_and(is_same)) {
            if out.losses() == losses || has_ours {
                out.lose(Loss::Contradiction(READS_OTHERWISE.into()));
            }
        } else if self.bits.is_multiple_of(8) && end.is_multiple_of(8) {
            self.bytes.extend_from_slice(&bytes[start..]);
        } else {
            let before = self.position();
            write(self);
            self.deku(|_| Ok(()));
            self.bits = before + end - 8 * start;
        }
        out.blame(losses, name);
    }

    /// Takes the junk for the next padding, filled up with zeros to `len` entries. An entry is a
    /// byte, also where it stands for a bit.
    fn junk(&mut self, rule: &'static str, len: Option<i128>) -> Vec<u8> {
        let len = len.and_then(|len| len.try_into().ok()).filter(|len| *len <= MAX_PADDING);
        let Some(len) = len else {
            let why = Fault::BadLength(rule).to_string();
            self.out.lose_field("padding", Loss::Contradiction(why));
            return Vec::new();
        };
        let mut junk =
            self.padding.split_off(..self.padding.len().min(len)).unwrap_or(&[]).to_vec();
        junk.resize(len, 0);
        junk
    }

    pub fn pad_bytes(&mut self, rule: &'static str, len: Option<i128>) {
        let junk = self.junk(rule, len);
        self.bytes.extend(junk);
    }

    /// Writes `len` bits of padding. `U` is always `u8`; see `Reading::pad_bits`.
    pub fn pad_bits<U>(&mut self, rule: &'static str, len: Option<i128>, order: Order)
    where
        U: DekuWriter<(Endian, BitSize, Order)> + From<u8>,
    {
        for bit in self.junk(rule, len) {
            self.value(&U::from(bit & 1), (Endian::Big, BitSize(1), order));
            self.bits += 1;
        }
    }

    /// Puts what deku has written in the buffer, filled up to a whole byte.
    #[inline]
    pub fn finish(mut self) {
        if self.deku.is_some() {
            self.finish_deku();
        }
    }

    fn finish_deku(&mut self) {
        self.deku(Writer::finalize);
        let Some((_, written)) = &self.deku else { return };
        self.bytes.extend_from_slice(written.0.borrow().get_ref());
        let [junk, spare] = self.spare;
        let fits = (self.bits + usize::from(spare)).is_multiple_of(8);
        if let Some(last) = self.bytes[self.start..].last_mut().filter(|_| fits) {
            *last |= junk;
        }
    }
}
