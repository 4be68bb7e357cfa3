//! Saying why some JSON was refused.

use serde_json::Error;

/// How many bytes of the input an error quotes.
pub(super) const QUOTED: usize = 24;

/// The error's text without its line and column, which count from the start of the value.
#[must_use]
pub fn without_position(error: &Error) -> String {
    let (text, position) =
        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    text.strip_suffix(&position).unwrap_or(&text).into()
}

/// An error of syntax, with the part of `text` where reading stopped.
#[must_use]
pub fn not_json(text: &[u8], error: &Error) -> String {
    let line = text.split(|byte| *byte == b'\n').nth(error.line().saturating_sub(1));
    let rest = line.and_then(|line| line.get(error.column().saturating_sub(1)..)).unwrap_or(&[]);
    let quoted = String::from_utf8_lossy(rest[..rest.len().min(QUOTED)].trim_ascii_end());
    format!("this is not JSON: {} at {quoted:?}", without_position(error))
}
