//! JSON objects, however they are laid out.

use std::{fmt, io::Read};

use super::lines::Lines;
use crate::{
    error::{Error, Flaw},
    limits::MAX_LINE,
    place::Place,
    progress::Progress,
    source::Source,
};

/// The text of each JSON object in a file: one a line, indented over several as `jq` prints them,
/// or in an array. The file may be gzip, and in UTF-16.
///
/// It does not parse them. It follows brackets, and goes by indentation to find the next object
/// after a broken one.
///
/// ```
/// use rift_capture::json::Objects;
///
/// let mut objects = Objects::new(&br#"[{"a": "}"}, {"b": [2]}]"#[..])?;
/// assert_eq!(objects.next_object().unwrap()?.1, br#"{"a": "}"}"#);
/// assert_eq!(objects.next_object().unwrap()?.1, br#"{"b": [2]}"#);
/// assert!(objects.next_object().is_none());
/// # Ok::<(), rift_capture::Error>(())
/// ```
pub struct Objects<R> {
    lines: Lines<Source<R>>,
    /// The current line, and how much of it has been read, while some is left.
    rest: Option<(Place, usize)>,
    /// Where the array opened, while it is open.
    array: Option<Place>,
    text: Vec<u8>,
}

impl<R: Read> Objects<R> {
    /// Reads from `reader`, which needs no buffer.
    ///
    /// # Errors
    /// If its first bytes cannot be read.
    pub fn new(reader: R) -> Result<Self, Error> {
        let lines = Lines::new(Source::new(reader, Progress::default())?);
        Ok(Self { lines, rest: None, array: None, text: Vec::new() })
    }

    /// The next object's first line and its text, which is lent until the next call. A line that
    /// starts no object is given as it is, for the parser to refuse.
    pub fn next_object(&mut self) -> Option<Result<(Place, &[u8]), Error>> {
        Some(self.advance()?.map(|place| (place, &self.text[..])))
    }

    fn advance(&mut self) -> Option<Result<Place, Error>> {
        self.text.clear();
        loop {
            let (place, at) = match self
                .rest
                .take()
                .map(Ok)
                .or_else(|| Some(self.lines.advance()?.map(|it| (it, 0))))
            {
                Some(Ok(rest)) => rest,
                Some(Err(error)) => return Some(Err(error)),
                None => return self.array.take().map(|place| Err(Flaw::OpenArray.at(place))),
            };
            let line = self.lines.line();
            let start = line.len() - line[at..].trim_ascii_start().len();
            match line.get(start) {
                None => continue,
                Some(b'[') => self.array = Some(place),
                Some(b']') => self.array = None,
                Some(b',') => {}
                Some(b'{') => return Some(self.object(place, start).map(|()| place)),
                Some(_) => {
                    self.text.extend_from_slice(&line[at..]);
                    return Some(Ok(place));
                }
            }
            self.rest = Some((place, start + 1));
        }
    }

    /// Gathers the object that opens at `start` in the current line.
    fn object(&mut self, first: Place, mut start: usize) -> Result<(), Error> {
        let indent_of = |line: &[u8]| line.len() - line.trim_ascii_start().len();
        let (indent, mut depth, mut place) = (indent_of(self.lines.line()), 0, first);
        if start == indent {
            // The parser's columns are then those of the line.
            start = 0;
        }
        loop {
            let line = &self.lines.line()[start..];
            let end = object_end(line, &mut depth);
            if self.text.len() <= MAX_LINE {
                self.text.extend_from_slice(&line[..end.unwrap_or(line.len())]);
            }
            if let Some(end) = end {
                self.rest = Some((place, start + end));
                break;
            }
            let Some(next) = self.lines.advance() else { break };
            (place, start) = (next?, 0);
            let line = self.lines.line();
            let is_next =
                depth == 1 || indent_of(line) <= indent && !self.text.ends_with(b"[") && depth > 0;
            if is_next && indent_of(line) <= indent && line.trim_ascii_start().starts_with(b"{") {
                self.rest = Some((place, 0));
                break;
            }
            self.text.push(b' ');
        }
        if self.text.len() > MAX_LINE { Err(Flaw::LineTooLong.at(first)) } else { Ok(()) }
    }
}

/// Follows the brackets of one line, and says where the outermost closes. No string spans lines.
fn object_end(line: &[u8], depth: &mut usize) -> Option<usize> {
    let mut bytes = line.iter().enumerate();
    let mut in_string = false;
    while let Some((index, byte)) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' if in_string => drop(bytes.next()),
            b'{' | b'[' if !in_string => *depth += 1,
            b'}' | b']' if !in_string => {
                *depth -= 1;
                if *depth == 0 {
                    return Some(index + 1);
                }
            }
            _ => {}
        }
    }
    None
}

impl<R> fmt::Debug for Objects<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Objects").finish_non_exhaustive()
    }
}
