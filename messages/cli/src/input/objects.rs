//! JSON objects: one a line, or indented over several as `jq` prints them.

use std::io::{self, Read};

use super::{Flaw, MAX_LINE, Place, lines};

/// An object whose opening brace stood alone on its line.
struct Open {
    place: Place,
    indent: usize,
    text: Vec<u8>,
}

impl Open {
    fn whole(&self) -> Result<&[u8], Flaw> {
        if self.text.len() > MAX_LINE { Err(Flaw::LineTooLong) } else { Ok(&self.text) }
    }
}

/// Calls `each` on the text of every object, with its first line. Going by indentation, and not by
/// braces, lets it go on after a broken one. An array's commas and lone brackets are passed over.
pub fn objects(
    reader: impl Read,
    mut each: impl FnMut(Place, Result<&[u8], Flaw>) -> io::Result<()>,
) -> io::Result<()> {
    let (mut open, mut array) = (None::<Open>, None);
    lines(reader, |place, line| {
        let Ok(line) = line else { return each(place, line) };
        let (indent, content) = (line.len() - line.trim_ascii_start().len(), line.trim_ascii());
        let bare = content.strip_suffix(b",").unwrap_or(content);
        if let Some(object) = &mut open {
            let (closes, is_inside) = (
                bare == b"}" && indent <= object.indent,
                indent > object.indent || content.starts_with(b"\""),
            );
            if (closes || is_inside) && object.text.len() <= MAX_LINE {
                object.text.push(b' ');
                object.text.extend(if closes { bare } else { content });
            }
            if is_inside {
                return Ok(());
            }
            each(object.place, object.whole())?;
            open = None;
            if closes {
                return Ok(());
            }
        }
        match bare {
            b"[" => array = Some(place),
            b"]" => array = None,
            b"{" => open = Some(Open { place, indent, text: bare.into() }),
            _ => return each(place, Ok(&line[..indent + bare.len()])),
        }
        Ok(())
    })?;
    open.map_or(Ok(()), |object| each(object.place, object.whole()))?;
    array.map_or(Ok(()), |place| each(place, Err(Flaw::OpenArray)))
}
