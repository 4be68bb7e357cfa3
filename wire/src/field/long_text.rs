//! Text whose length varies on the wire.

use std::{
    borrow::Cow,
    fmt,
    io::{Read, Seek, Write},
    str::{FromStr, Utf8Error},
};

use deku::{DekuError, reader::Reader, writer::Writer};

use super::{
    Escaped, Text, TextError, Wire,
    text::{Home, text_methods, until_zero, without_zero},
};
use crate::{
    Build, Loss,
    codec::{Ctx, Out, ctx::invalid},
    schema::Shape,
    value::{Inspect, Keeper, Trait, Value},
};

/// Text of any length. It takes the whole of its enclosure, which a `size` usually sets, unless
/// it is [`Terminated`]. As with [`Text`], its value is the bytes before the first zero.
#[derive(Clone)]
pub struct LongText {
    /// The value alone if `home` is clean; otherwise the field exactly as it was sent.
    bytes: Vec<u8>,
    home: Home,
}

text_methods!(LongText,);

impl LongText {
    /// Text from bytes in any encoding.
    ///
    /// # Errors
    /// If one is zero.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TextError> {
        Ok(Self { bytes: without_zero(bytes)?.to_vec(), home: Home::CLEAN })
    }

    /// The text's bytes.
    #[must_use]
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        if self.home == Home::CLEAN { &self.bytes } else { until_zero(&self.bytes) }
    }

    /// Reads the whole enclosure, in which a careful sender follows the text with `closing`.
    #[inline]
    fn read_closed<R: Read + Seek>(
        &mut self,
        reader: &mut Reader<R>,
        ctx: Ctx,
        closing: &[u8],
    ) -> Result<(), DekuError> {
        ctx.rest(reader, &mut self.bytes)?;
        let len = until_zero(&self.bytes).len();
        self.home = Home::of(ctx.build());
        if self.bytes.len() - len == closing.len() {
            self.bytes.truncate(len);
            self.home = Home::CLEAN;
        }
        Ok(())
    }

    #[inline]
    fn write_closed<W: Write + Seek>(
        &self,
        writer: &mut Writer<W>,
        out: Out<'_>,
        closing: &[u8],
    ) -> Result<(), DekuError> {
        out.end();
        if self.home.is_at(out) {
            return writer.write_bytes(&self.bytes);
        }
        writer.write_bytes(self.as_bytes())?;
        writer.write_bytes(closing)
    }
}

impl Default for LongText {
    #[inline]
    fn default() -> Self {
        Self { bytes: Vec::new(), home: Home::CLEAN }
    }
}

impl<const N: usize> From<Text<N>> for LongText {
    fn from(text: Text<N>) -> Self {
        Self { bytes: text.as_bytes().to_vec(), home: Home::CLEAN }
    }
}

/// The junk is all that followed the value, from its zero on. It is empty where a closing zero
/// was due and not sent.
impl Keeper for LongText {
    fn junk(&self, build: Build) -> Option<Vec<u8>> {
        (self.home == Home::of(build)).then(|| self.bytes[self.as_bytes().len()..].to_vec())
    }

    fn set_junk(&mut self, junk: &[u8], build: Build) {
        self.bytes.truncate(self.as_bytes().len());
        if let [_, after_zero @ ..] = junk {
            self.bytes.push(0);
            self.bytes.extend_from_slice(after_zero);
        }
        self.home = Home::of(build);
    }
}

/// Sends a [`LongText`] with a closing zero that its size counts.
#[derive(Debug)]
pub enum Closed {}

impl Wire for LongText {
    const SHAPE: &'static Shape = &Shape::OpenText { closed: false };

    crate::__wire!(
        |text: &mut Self, reader, ctx| text.read_closed(reader, ctx, &[]),
        |text: &Self, writer, out| text.write_closed(writer, out, &[])
    );
}

impl Wire<Closed> for LongText {
    const SHAPE: &'static Shape = &Shape::OpenText { closed: true };

    crate::__wire!(
        |text: &mut Self, reader, ctx| text.read_closed(reader, ctx, &[0]),
        |text: &Self, writer, out| text.write_closed(writer, out, &[0])
    );
}

/// Sends a [`Text`] or [`LongText`] followed by a zero, in at most `MAX` bytes with that zero.
#[derive(Debug)]
pub enum Terminated<const MAX: usize = { usize::MAX }> {}

fn read_terminated<R: Read + Seek>(
    reader: &mut Reader<R>,
    ctx: Ctx,
    max: usize,
    mut push: impl FnMut(u8),
) -> Result<(), DekuError> {
    for _ in 0..max {
        match ctx.array(reader)? {
            [0] => return Ok(()),
            [byte] => push(byte),
        }
    }
    Err(invalid("the text is too long"))
}

fn write_terminated<W: Write + Seek>(
    text: &[u8],
    writer: &mut Writer<W>,
    out: Out<'_>,
    max: usize,
) -> Result<(), DekuError> {
    if text.len() >= max {
        out.lose(Loss::TextTooLong { len: text.len(), max: max - 1 });
    }
    writer.write_bytes(text)?;
    writer.write_bytes(&[0])
}

impl<const MAX: usize> Wire<Terminated<MAX>> for LongText {
    const SHAPE: &'static Shape = &Shape::Terminated { max: MAX };

    fn read<R: Read + Seek>(&mut self, reader: &mut Reader<R>, ctx: Ctx) -> Result<(), DekuError> {
        self.home = Home::CLEAN;
        self.bytes.clear();
        self.bytes.reserve(ctx.left(reader).min(32));
        read_terminated(reader, ctx, MAX, |byte| self.bytes.push(byte))
    }

    fn write<W: Write + Seek>(
        &self,
        writer: &mut Writer<W>,
        out: Out<'_>,
    ) -> Result<(), DekuError> {
        write_terminated(self.as_bytes(), writer, out, MAX)
    }
}

impl<const N: usize, const MAX: usize> Wire<Terminated<MAX>> for Text<N> {
    const SHAPE: &'static Shape = &Shape::Terminated { max: if MAX <= N { MAX } else { N + 1 } };

    fn read<R: Read + Seek>(&mut self, reader: &mut Reader<R>, ctx: Ctx) -> Result<(), DekuError> {
        *self = Self::default();
        let mut places = self.bytes.iter_mut();
        // A byte beyond the last place is followed by the error.
        read_terminated(reader, ctx, MAX.min(N + 1), |byte| {
            places.next().into_iter().for_each(|place| *place = byte);
        })
    }

    fn write<W: Write + Seek>(
        &self,
        writer: &mut Writer<W>,
        out: Out<'_>,
    ) -> Result<(), DekuError> {
        write_terminated(self.as_bytes(), writer, out, MAX)
    }
}
