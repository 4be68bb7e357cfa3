//! JSON that a terminal shows and does not obey.

use std::io::{self, Write};

use serde::Serialize;

/// Appends `value` to `to`, on one line.
pub fn to_json(value: &impl Serialize, to: &mut Vec<u8>) -> serde_json::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(to, TerminalSafe))
}

/// JSON escapes only the controls below 0x20. Terminals obey those from 0x7f to 0x9f too.
struct TerminalSafe;

impl serde_json::ser::Formatter for TerminalSafe {
    #[inline]
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        writer: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().fold(0, u8::max) < 0x7f {
            return writer.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| {
            // The rest are the marks that change the direction of text.
            if c.is_control() || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
                write!(writer, "\\u{:04x}", u32::from(c))
            } else {
                write!(writer, "{c}")
            }
        })
    }
}
