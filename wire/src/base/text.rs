//! Bytes that are meant as text, and may be anything.

use std::fmt::{self, Write};

/// The bytes before the first zero.
#[inline]
pub(crate) fn until_zero(bytes: &[u8]) -> &[u8] {
    memchr::memchr(0, bytes).map_or(bytes, |len| &bytes[..len])
}

/// Shows bytes in quotes, with all that could upset a terminal escaped.
pub(crate) struct Escaped<'a>(pub &'a [u8]);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Ok(text) = str::from_utf8(self.0) {
            return write!(f, "{text:?}");
        }
        f.write_char('"')?;
        for chunk in self.0.utf8_chunks() {
            write!(f, "{}{}", chunk.valid().escape_debug(), chunk.invalid().escape_ascii())?;
        }
        f.write_char('"')
    }
}
