//! JSON that a terminal shows and does not obey.

use std::io::Write;

use serde::Serialize;

/// The lowest control that JSON does not escape. Terminals obey those from here to 0x9f too.
const DELETE: u8 = 0x7f;

/// Appends `value` to `to` as a line.
pub fn json_line(value: &impl Serialize, to: &mut Vec<u8>) -> serde_json::Result<()> {
    let start = to.len();
    serde_json::to_writer(&mut *to, value)?;
    if to[start..].iter().copied().fold(0, u8::max) >= DELETE {
        escape(&to.split_off(start), to);
    }
    to.push(b'\n');
    Ok(())
}

/// Only a string can hold such characters, so they can be escaped wherever they are in `json`.
#[cold]
fn escape(json: &[u8], to: &mut Vec<u8>) {
    for c in String::from_utf8_lossy(json).chars() {
        let turns_text_around = matches!(
            c,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        );
        if c.is_control() || turns_text_around {
            write!(to, "\\u{:04x}", u32::from(c)).expect("a `Vec` takes any bytes");
        } else {
            to.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
}
