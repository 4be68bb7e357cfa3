//! Saying why some JSON was refused.

use serde_json::Error;

/// How many bytes of the input an error quotes.
pub(super) const QUOTED: usize = 24;

/// The error's text without its line and column, which count from the start of the value. Control
/// characters that it quotes are escaped.
#[must_use]
pub fn without_position(error: &Error) -> String {
    let (text, position) =
        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    let mut cause = String::new();
    for character in text.strip_suffix(&position).unwrap_or(&text).chars() {
        if character.is_control() {
            cause.extend(character.escape_debug());
        } else {
            cause.push(character);
        }
    }
    cause
}

/// An error of syntax in `text`, with the part where reading stopped.
#[must_use]
pub fn not_json(text: &[u8], error: &Error) -> String {
    let rest = &text[offset(text, error)..];
    let line = rest[..rest.len().min(QUOTED)].split(|byte| *byte == b'\n').next();
    let quoted = String::from_utf8_lossy(line.unwrap_or_default().trim_ascii_end());
    format!("this is not JSON: {} at {quoted:?}", without_position(error))
}

/// Where in `text` reading stopped.
pub(super) fn offset(text: &[u8], error: &Error) -> usize {
    let line_end =
        error.line().checked_sub(2).and_then(|n| memchr::memchr_iter(b'\n', text).nth(n));
    (line_end.map_or(0, |end| end + 1) + error.column().saturating_sub(1)).min(text.len())
}
