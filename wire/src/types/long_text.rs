//! Text whose length varies on the wire.

use std::{
    borrow::Cow,
    fmt,
    str::{FromStr, Utf8Error},
};

use super::{
    Plain, Wire,
    junk::JunkSource,
    list::{refill, refilled},
    text::{Text, TextError, kept_text, text_methods, without_zero},
    traits::{Counted, anew},
};
use crate::{
    base::{
        Build, Fault, Loss,
        text::{Escaped, until_zero},
    },
    codec::{Input, Out, Read},
    decl::{Raw, Shape},
    value::{Edit, Keeper, Textual, Value, View},
};

/// Text of any length. It takes the whole of its [enclosure](crate::field), which a `size` usually
/// sets, unless it is [`Terminated`]. As with [`Text`], its value is the bytes before the first
/// zero.
#[derive(Clone)]
pub struct LongText {
    /// Just the text if `source` is `CLEAN`. Otherwise the field exactly as it was sent, with its
    /// junk.
    bytes: Vec<u8>,
    source: JunkSource,
}

text_methods!(LongText,);

impl LongText {
    /// Text from bytes in any encoding.
    ///
    /// # Errors
    /// If one is zero.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TextError> {
        Ok(Self { bytes: without_zero(bytes)?.to_vec(), source: JunkSource::CLEAN })
    }

    /// The text's bytes.
    #[must_use]
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        if self.source == JunkSource::CLEAN { &self.bytes } else { until_zero(&self.bytes) }
    }

    /// Reads the whole enclosure, which should be the text followed by `closing`. If it is anything
    /// else, all of it is kept.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode_closed(&mut self, input: &mut Input<'_>, closing: &[u8]) -> Read<()> {
        let sent = input.leaf(input.rest.len(), |bytes| Raw::Text(until_zero(bytes)))?;
        let (kept, source) = match until_zero(sent) {
            text if text.len() + closing.len() == sent.len() => (text, JunkSource::CLEAN),
            _ => (sent, JunkSource::of(input.build)),
        };
        refill(&mut self.bytes, kept);
        self.source = source;
        Ok(())
    }

    #[inline]
    fn encode_closed(&self, closing: &[u8], bytes: &mut Vec<u8>, out: Out<'_>) {
        out.end();
        if self.source.is_written_to(out) {
            return bytes.extend_from_slice(&self.bytes);
        }
        bytes.extend_from_slice(self.as_bytes());
        bytes.extend_from_slice(closing);
    }
}

impl Default for LongText {
    #[inline]
    fn default() -> Self {
        Self { bytes: Vec::new(), source: JunkSource::CLEAN }
    }
}

impl<const N: usize> From<Text<N>> for LongText {
    fn from(text: Text<N>) -> Self {
        Self { bytes: text.as_bytes().to_vec(), source: JunkSource::CLEAN }
    }
}

/// The junk is all that followed the value, from its zero on. It is empty where a closing zero
/// was due and not sent.
impl Keeper for LongText {
    kept_text!();

    fn junk(&self, build: Build) -> Option<Vec<u8>> {
        (self.source == JunkSource::of(build)).then(|| self.bytes[self.as_bytes().len()..].to_vec())
    }

    fn set_junk(&mut self, junk: &[u8], build: Build) {
        self.bytes.truncate(self.as_bytes().len());
        if let [_, after_zero @ ..] = junk {
            self.bytes.push(0);
            self.bytes.extend_from_slice(after_zero);
        }
        self.source = JunkSource::of(build);
    }
}

/// Sends a [`LongText`] with a closing zero that its size counts.
#[derive(Debug)]
pub enum Closed {}

impl Wire for LongText {
    const SHAPE: &'static Shape = &Shape::OpenText { closed: false };

    crate::__by_slices!(Plain);

    #[inline]
    fn decode(input: &mut Input<'_>, spare: Option<&mut Self>) -> Read<Self> {
        anew(spare, |text| text.decode_closed(input, &[]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode_over(&mut self, input: &mut Input<'_>) -> Read<()> {
        self.decode_closed(input, &[])
    }

    #[inline]
    fn encode(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        self.encode_closed(&[], bytes, out);
    }
}

impl Wire<Closed> for LongText {
    const SHAPE: &'static Shape = &Shape::OpenText { closed: true };

    crate::__by_slices!(Closed);

    #[inline]
    fn decode(input: &mut Input<'_>, spare: Option<&mut Self>) -> Read<Self> {
        anew(spare, |text| text.decode_closed(input, &[0]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode_over(&mut self, input: &mut Input<'_>) -> Read<()> {
        self.decode_closed(input, &[0])
    }

    #[inline]
    fn encode(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        self.encode_closed(&[0], bytes, out);
    }
}

/// Sends a [`Text`] or [`LongText`] followed by a zero, in at most `MAX` bytes with that zero.
#[derive(Debug)]
pub enum Terminated<const MAX: usize = { usize::MAX }> {}

/// Takes a text and its zero, and returns the text.
#[inline]
fn decode_terminated<'a>(input: &mut Input<'a>, max: usize) -> Read<&'a [u8]> {
    match until_zero(input.rest) {
        text if text.len() >= max => input.refuse(|| Fault::TextTooLong { max }),
        text if text.len() == input.rest.len() => input.refuse(|| Fault::Unterminated),
        text => input.leaf(text.len() + 1, |bytes| Raw::Text(until_zero(bytes))).map(|_| text),
    }
}

#[inline]
fn encode_terminated(text: &[u8], max: usize, bytes: &mut Vec<u8>, out: Out<'_>) {
    if text.len() >= max {
        out.lose(Loss::TextTooLong { len: text.len(), max: max - 1 });
    }
    bytes.extend_from_slice(text);
    bytes.push(0);
}

impl<const MAX: usize> Wire<Terminated<MAX>> for LongText {
    const SHAPE: &'static Shape = &Shape::Terminated { max: MAX };

    crate::__by_slices!(Terminated<MAX>);

    #[inline]
    fn decode(input: &mut Input<'_>, spare: Option<&mut Self>) -> Read<Self> {
        let text = decode_terminated(input, MAX)?;
        Ok(Self {
            bytes: refilled(spare.map(|spare| &mut spare.bytes), text),
            source: JunkSource::CLEAN,
        })
    }

    #[inline]
    fn encode(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        encode_terminated(self.as_bytes(), MAX, bytes, out);
    }
}

impl<const N: usize, const MAX: usize> Wire<Terminated<MAX>> for Text<N> {
    const SHAPE: &'static Shape = &Shape::Terminated { max: if MAX <= N { MAX } else { N + 1 } };

    crate::__by_slices!(Terminated<MAX>);

    #[inline]
    fn decode(input: &mut Input<'_>, _: Option<&mut Self>) -> Read<Self> {
        let (sent, mut text) = (decode_terminated(input, MAX.min(N + 1))?, Self::default());
        text.bytes[..sent.len()].copy_from_slice(sent);
        Ok(text)
    }

    #[inline]
    fn encode(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        encode_terminated(self.as_bytes(), MAX, bytes, out);
    }
}
