//! JSON objects, however they are laid out.

use std::{fmt, io::Read};

use super::window::Window;
use crate::{
    error::{Error, Flaw},
    format::Format,
    limits::MAX_LINE,
    place::Place,
    progress::Progress,
    source::Source,
};

/// The text of each JSON object in a file: one a line, indented over several as `jq` prints them,
/// or in an array of any length. The file may be gzip, and in UTF-16.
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
    window: Window<Source<R>>,
    progress: Progress,
    line: u64,
    indent: usize,
    /// Whether the current line has had more than blanks.
    is_under_way: bool,
    /// Where the array opened, while it is open.
    array: Option<Place>,
    text: Vec<u8>,
}

impl<R: Read> Objects<R> {
    /// Reads from `reader`, which needs no buffer.
    ///
    /// # Errors
    /// If its first bytes cannot be read, or are not text.
    pub fn new(reader: R) -> Result<Self, Error> {
        let progress = Progress::default();
        let mut source = Source::new(reader, progress.clone())?;
        if let found @ (Format::Pcap | Format::Rofl) = source.format()?.map_err(Flaw::Foreign)? {
            return Err(Flaw::BadRecord(format!("this is {found}, and not JSON")).into());
        }
        let window = Window::new(source);
        let (indent, is_under_way, array, text) = Default::default();
        Ok(Self { window, progress, line: 1, indent, is_under_way, array, text })
    }

    /// A handle that tells how far reading has come.
    #[must_use]
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// The next object's first line and its text, which is lent until the next call. Whatever stands
    /// where an object should is given as it is, for the parser to refuse.
    pub fn next_object(&mut self) -> Option<Result<(Place, &[u8]), Error>> {
        match self.advance() {
            Ok(Some(place)) if self.text.len() > MAX_LINE => Some(Err(Flaw::LineTooLong.at(place))),
            Ok(Some(place)) => Some(Ok((place, &self.text))),
            Ok(None) => self.array.take().map(|place| Err(Flaw::OpenArray.at(place))),
            Err(flaw) => {
                self.array = None;
                Some(Err(flaw.at(Place::Line(self.line))))
            }
        }
    }

    fn advance(&mut self) -> Result<Option<Place>, Flaw> {
        while let Some(first) = self.skip_blanks()? {
            let place = Place::Line(self.line);
            self.text.clear();
            match (first, self.array) {
                (b'[' | b']' | b',', _) => {
                    if first != b',' {
                        self.array = (first == b'[').then_some(place);
                    }
                    self.window.consume(1);
                    continue;
                }
                (b'#', _) => {
                    self.window.skip_to(line_end)?;
                    continue;
                }
                (b'{', _) => self.take_object()?,
                (_, Some(_)) => {
                    self.take_until(|text| text.iter().position(|it| b"{]\r\n".contains(it)))?;
                }
                (_, None) => self.take_until(line_end)?,
            }
            return Ok(Some(place));
        }
        Ok(None)
    }

    /// Passes over spaces and line ends, and gives the byte after them.
    fn skip_blanks(&mut self) -> Result<Option<u8>, Flaw> {
        let mut previous = 0;
        while !self.window.unread().is_empty() || self.window.extend()? {
            let byte = self.window.unread()[0];
            match (previous, byte) {
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') => {
                    (self.line, self.indent, self.is_under_way) = (self.line + 1, 0, false);
                }
                (_, b' ' | b'\t') => self.indent += usize::from(!self.is_under_way),
                _ => {
                    self.is_under_way = true;
                    return Ok(Some(byte));
                }
            }
            previous = byte;
            self.window.consume(1);
        }
        Ok(None)
    }

    /// Adds to the text up to the place that `find` finds, or to the end of the input.
    fn take_until(&mut self, mut find: impl FnMut(&[u8]) -> Option<usize>) -> Result<(), Flaw> {
        loop {
            let unread = self.window.unread();
            let found = find(unread);
            let len = found.unwrap_or(unread.len());
            if self.text.len() <= MAX_LINE {
                self.text.extend_from_slice(&unread[..len]);
            }
            self.window.consume(len);
            if found.is_some() || !self.window.extend()? {
                return Ok(());
            }
        }
    }

    /// Gathers an object. One that is never closed ends where the next seems to start: at a brace
    /// that is indented no more than its own.
    fn take_object(&mut self) -> Result<(), Flaw> {
        let (indent, mut braces, mut is_flat) = (self.indent, Braces::default(), false);
        loop {
            self.take_until(|unread| braces.end_within_line(unread))?;
            if braces.depth == 0 {
                return Ok(());
            }
            let Some(next) = self.skip_blanks()? else { return Ok(()) };
            let is_outside = self.indent <= indent;
            // An object that is spread over lines without indenting can only go by its braces.
            is_flat |= is_outside && next == b'"' && self.text == b"{";
            if is_outside && !is_flat && matches!(next, b'{' | b'#') {
                return Ok(());
            }
            // The parser refuses a line end in a string, and counts columns on from a space.
            let joint = if std::mem::take(&mut braces.in_string) { b'\n' } else { b' ' };
            self.text.extend((self.text.len() <= MAX_LINE).then_some(joint));
        }
    }
}

fn line_end(text: &[u8]) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', text)
}

/// Follows the nesting of an object.
#[derive(Default)]
struct Braces {
    depth: usize,
    in_string: bool,
    /// Whether the last byte was a backslash that escapes the next.
    is_escaped: bool,
}

/// The bytes that [`Braces`] has to stop at. Quotes are too frequent for that, and are only counted.
const IS_STOP: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], u8::MAX);
    while byte > 0 {
        table[byte as usize] = matches!(byte, b'{' | b'}' | b'\\' | b'\n' | b'\r');
        byte -= 1;
    }
    table
};

impl Braces {
    /// Where the object or the line ends, if either does within `text`.
    fn end_within_line(&mut self, text: &[u8]) -> Option<usize> {
        let mut at = 0;
        loop {
            let next = text.get(at)?;
            if std::mem::take(&mut self.is_escaped) && matches!(next, b'"' | b'\\') {
                at += 1;
            }
            let mut quotes = 0_usize;
            let stop = text[at..].iter().position(|byte| {
                quotes += usize::from(*byte == b'"');
                IS_STOP[usize::from(*byte)]
            });
            self.in_string ^= quotes % 2 == 1;
            at += stop?;
            match text[at] {
                b'\n' | b'\r' => return Some(at),
                byte if self.in_string => self.is_escaped = byte == b'\\',
                b'{' => self.depth += 1,
                b'}' => self.depth -= 1,
                _ => {}
            }
            at += 1;
            if self.depth == 0 {
                return Some(at);
            }
        }
    }
}

impl<R> fmt::Debug for Objects<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Objects").finish_non_exhaustive()
    }
}
