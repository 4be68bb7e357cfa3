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
        let json = String::from_utf8(to.split_off(start)).expect("JSON is UTF-8");
        escape(&json, to);
    }
    to.push(b'\n');
    Ok(())
}

/// Only a string can hold such characters, so they can be escaped wherever they are in `json`.
#[cold]
fn escape(json: &str, to: &mut Vec<u8>) {
    let mut copied = 0;
    for (at, c) in json.char_indices().filter(|(_, c)| *c >= DELETE.into() && is_obeyed(*c)) {
        write!(to, "{}\\u{:04x}", &json[copied..at], u32::from(c))
            .expect("a `Vec` takes any bytes");
        copied = at + c.len_utf8();
    }
    to.extend_from_slice(&json.as_bytes()[copied..]);
}

/// Whether `c` is a control, or a mark that changes the direction of text.
fn is_obeyed(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
