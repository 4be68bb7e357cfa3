//! Text of a fixed width.

use std::{
    borrow::Cow,
    fmt,
    str::{FromStr, Utf8Error},
};

use super::{Fixed, Plain, Wire, junk::JunkSource, traits::Counted};
use crate::{
    base::{
        Build, Loss,
        text::{Escaped, until_zero},
    },
    codec::{Input, Out, Read},
    decl::{Event, Raw, Shape},
    value::{Edit, Keeper, Textual, Value, View},
};

/// Up to `N` bytes of text, held inline and sent padded with zeros.
///
/// Its value is the bytes before the first zero. They are usually UTF-8, but nothing makes a
/// sender keep to that. What a sender left after the zero is kept out of sight and goes back out
/// only on the same build.
///
/// ```
/// let name: rift_wire::Text<8> = "Annie".parse()?;
/// assert_eq!(name, "Annie");
/// assert!("Fiddlesticks".parse::<rift_wire::Text<8>>().is_err());
/// # Ok::<(), rift_wire::TextError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Text<const N: usize> {
    pub(super) bytes: [u8; N],
    source: JunkSource,
}

/// Why a string cannot be a field's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum TextError {
    #[error("the text is {len} bytes long and {max} fit")]
    TooLong { len: usize, max: usize },
    #[error("the text has a zero byte at {0}, which would end it")]
    Zero(usize),
}

pub(super) fn without_zero(bytes: &[u8]) -> Result<&[u8], TextError> {
    let len = until_zero(bytes).len();
    if len == bytes.len() { Ok(bytes) } else { Err(TextError::Zero(len)) }
}

/// The methods and impls that `Text` and `LongText` share. The type has to have `as_bytes`,
/// `from_bytes` and a field `bytes`.
macro_rules! text_methods {
    ($ty:ty, $($generics:tt)*) => {
        impl<$($generics)*> $ty {
            /// The text as a string.
            ///
            /// # Errors
            /// If it is not UTF-8.
            pub fn to_str(&self) -> Result<&str, Utf8Error> {
                str::from_utf8(self.as_bytes())
            }

            /// The text, with U+FFFD for what is not UTF-8. To print text from a packet, use
            /// `{:?}`, which also escapes control characters.
            #[must_use]
            pub fn to_string_lossy(&self) -> Cow<'_, str> {
                String::from_utf8_lossy(self.as_bytes())
            }

            /// Whether it has no bytes.
            #[must_use]
            pub fn is_empty(&self) -> bool {
                self.bytes.first().is_none_or(|first| *first == 0)
            }
        }

        impl<$($generics)*> FromStr for $ty {
            type Err = TextError;

            fn from_str(text: &str) -> Result<Self, TextError> {
                Self::from_bytes(text.as_bytes())
            }
        }

        impl<$($generics)*> TryFrom<&str> for $ty {
            type Error = TextError;

            fn try_from(text: &str) -> Result<Self, TextError> {
                text.parse()
            }
        }

        impl<$($generics)*> AsRef<[u8]> for $ty {
            fn as_ref(&self) -> &[u8] {
                self.as_bytes()
            }
        }

        impl<$($generics)*> fmt::Debug for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}", Escaped(self.as_bytes()))
            }
        }

        impl<$($generics)*> PartialEq for $ty {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                if other.is_empty() { self.is_empty() } else { self.as_bytes() == other.as_bytes() }
            }
        }

        impl<$($generics)*> Eq for $ty {}

        impl<$($generics)*> std::hash::Hash for $ty {
            fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
                self.as_bytes().hash(hasher);
            }
        }

        impl<$($generics)*> PartialEq<&str> for $ty {
            fn eq(&self, other: &&str) -> bool {
                self.as_bytes() == other.as_bytes()
            }
        }

        impl<$($generics)*> PartialOrd for $ty {
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }

        impl<$($generics)*> Ord for $ty {
            fn cmp(&self, other: &Self) -> std::cmp::Ordering {
                self.as_bytes().cmp(other.as_bytes())
            }
        }

        impl<$($generics)*> Counted for $ty {
            fn counted(&self) -> usize {
                self.as_bytes().len()
            }
        }

        impl<$($generics)*> Textual for $ty {
            fn set(&mut self, bytes: &[u8]) -> Result<(), String> {
                Self::from_bytes(bytes).map(|text| *self = text).map_err(|error| error.to_string())
            }
        }

        impl<$($generics)*> Value for $ty {
            fn view(&self) -> View<'_> {
                View::Keeper(self)
            }

            fn edit(&mut self) -> Edit<'_> {
                Edit::Keeper(self)
            }

            #[inline]
            fn same(&self, other: &Self) -> bool {
                self == other
            }
        }
    };
}
pub(super) use text_methods;

/// The methods of `Keeper` that say what a text is without its junk.
macro_rules! kept_text {
    () => {
        fn inner(&self) -> View<'_> {
            View::Text(self.as_bytes())
        }

        fn inner_mut(&mut self) -> Edit<'_> {
            Edit::Text(self)
        }

        fn is_blank(&self) -> bool {
            self.is_empty()
        }
    };
}
pub(super) use kept_text;

text_methods!(Text<N>, const N: usize);

impl<const N: usize> Text<N> {
    /// Text from bytes in any encoding.
    ///
    /// # Errors
    /// If there are more than `N`, or one is zero.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TextError> {
        let mut text = Self::default();
        let too_long = TextError::TooLong { len: bytes.len(), max: N };
        text.bytes.get_mut(..bytes.len()).ok_or(too_long)?.copy_from_slice(without_zero(bytes)?);
        Ok(text)
    }

    /// The text's bytes, without padding.
    #[must_use]
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        until_zero(&self.bytes)
    }

    /// All `N` bytes, with whatever the sender left after the zero. Some old clients read those.
    #[must_use]
    pub fn as_sent(&self) -> &[u8; N] {
        &self.bytes
    }

    #[inline(always)]
    fn sent(bytes: &[u8], build: Build) -> Self {
        let mut text = Self { bytes: [0; N], source: JunkSource::of(build) };
        text.bytes[..bytes.len()].copy_from_slice(bytes);
        text
    }

    /// Fills `field`, which starts as zeros and is at most `N` wide.
    #[inline(always)]
    fn send(&self, field: &mut [u8], out: Out<'_>) {
        let max = field.len();
        // A zero at `max` shows that the text fits, without a search for its end. Any other byte
        // there is either text that is too long or junk, which `fitted` sorts out.
        let surely_fits = self.bytes.get(max).is_none_or(|byte| *byte == 0);
        let is_ready =
            surely_fits && (self.source == JunkSource::CLEAN || self.source.is_written_to(out));
        let bytes = if is_ready { &self.bytes } else { &self.fitted(max, out) };
        field.copy_from_slice(&bytes[..max]);
    }

    /// The bytes for a field of width `max`, with junk from another build cleared. Reports a text
    /// that is too long.
    #[cold]
    fn fitted(&self, max: usize, out: Out<'_>) -> [u8; N] {
        let (mut bytes, len) = (self.bytes, self.as_bytes().len());
        if len > max {
            out.lose(Loss::TextTooLong { len, max });
        } else if !self.source.is_written_to(out) {
            bytes[len..].fill(0);
        }
        bytes
    }
}

impl<const N: usize> Default for Text<N> {
    #[inline(always)]
    fn default() -> Self {
        Self { bytes: [0; N], source: JunkSource::CLEAN }
    }
}

impl<const N: usize> Keeper for Text<N> {
    kept_text!();

    fn junk(&self, build: Build) -> Option<Vec<u8>> {
        let after = self.bytes.get(self.as_bytes().len() + 1..)?;
        let last = after.iter().rposition(|byte| *byte != 0)?;
        (self.source == JunkSource::of(build)).then(|| after[..=last].to_vec())
    }

    fn set_junk(&mut self, junk: &[u8], build: Build) {
        let after = self.as_bytes().len() + 1;
        self.bytes.iter_mut().skip(after).zip(junk).for_each(|(byte, junk)| *byte = *junk);
        self.source = JunkSource::of(build);
    }
}

impl<const N: usize> Fixed for Text<N> {
    const WIDTH: usize = N;
    const SHAPE: &'static Shape = &Shape::Text { width: N, cut_short: false };

    #[inline(always)]
    fn get(bytes: &[u8], build: Build) -> Self {
        Self::sent(bytes, build)
    }

    #[inline(always)]
    fn put(&self, bytes: &mut [u8], out: Out<'_>) {
        self.send(bytes, out);
    }
}

crate::__wire_by_fixed!(Text<N>, Plain, N, const N: usize);

/// Sends a [`Text`] or [`Bytes`](crate::Bytes) in `W` bytes. A layout spells it `name: 40`.
#[derive(Debug)]
pub enum Width<const W: usize> {}

impl<const N: usize, const W: usize> Fixed<Width<W>> for Text<N> {
    const WIDTH: usize = W;
    const SHAPE: &'static Shape = {
        assert!(W <= N, "a text is sent wider than it is held; declare it as the widest `Text<N>`");
        &Shape::Text { width: W, cut_short: false }
    };

    #[inline(always)]
    fn get(bytes: &[u8], build: Build) -> Self {
        Self::sent(bytes, build)
    }

    #[inline(always)]
    fn put(&self, bytes: &mut [u8], out: Out<'_>) {
        self.send(bytes, out);
    }
}

crate::__wire_by_fixed!(Text<N>, Width<M>, M, const N: usize, const M: usize);

/// For a [`Text`] that is last in its body and may stop after its zero. It is always written at
/// full width.
#[derive(Debug)]
pub enum CutShort {}

impl<const N: usize> Wire<CutShort> for Text<N> {
    const SHAPE: &'static Shape = &Shape::Text { width: N, cut_short: true };

    crate::__by_slices!(CutShort);

    #[inline(always)]
    fn decode(input: &mut Input<'_>, _: Option<&mut Self>) -> Read<Self> {
        if input.rest.len() < N && input.rest.contains(&0) {
            let bytes = input.leaf(input.rest.len(), |bytes| Raw::Text(until_zero(bytes)))?;
            input.see(|| Event::CutShort);
            return Ok(Self::sent(bytes, input.build));
        }
        <Self as Wire>::decode(input, None)
    }

    #[inline(always)]
    fn encode(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        <Self as Wire>::encode(self, bytes, out);
    }
}

/// For a field with deku's `map` or `reader`. A `String` is no field type by itself, since nothing
/// says how long it is.
impl Value for String {
    fn view(&self) -> View<'_> {
        View::Text(self.as_bytes())
    }

    fn edit(&mut self) -> Edit<'_> {
        Edit::Text(self)
    }
}

impl Textual for String {
    fn set(&mut self, bytes: &[u8]) -> Result<(), String> {
        str::from_utf8(bytes).map(|text| text.clone_into(self)).map_err(|error| error.to_string())
    }
}
