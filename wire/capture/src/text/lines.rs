//! The lines of a text.

use std::io::Read;

use super::window::Window;
use crate::{
    error::{Error, Flaw},
    limits::MAX_LINE,
    place::Place,
};

/// Goes through every line that is neither blank nor a `#` comment. A line ends in LF, CR or both.
pub(super) struct Lines<R> {
    window: Window<R>,
    number: u64,
    /// The length of the current line, which is at the start of the window.
    len: usize,
    has_failed: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(reader: R) -> Self {
        Self { window: Window::new(reader), number: 0, len: 0, has_failed: false }
    }

    pub(super) fn advance(&mut self) -> Option<Result<Place, Error>> {
        while !self.has_failed {
            let found = self.find_line();
            let place = Place::Line(self.number);
            match found {
                Ok(false) => break,
                Ok(true) if matches!(self.line().trim_ascii_start(), [] | [b'#', ..]) => {}
                Ok(true) => return Some(Ok(place)),
                Err(flaw) => {
                    self.has_failed = !matches!(flaw, Flaw::LineTooLong);
                    return Some(Err(flaw.at(place)));
                }
            }
        }
        None
    }

    pub(super) fn line(&self) -> &[u8] {
        &self.window.unread()[..self.len]
    }

    /// Leaves the current line, and says whether there is another.
    fn find_line(&mut self) -> Result<bool, Flaw> {
        let window = &mut self.window;
        window.consume(std::mem::take(&mut self.len));
        self.number += 1;
        // The rest of a line that was too long is still to be passed over.
        let is_at_end = matches!(window.unread(), [b'\n' | b'\r', ..]);
        if self.number > 1 && (is_at_end || window.skip_to(line_end)?) {
            let is_return = window.unread()[0] == b'\r';
            window.consume(1);
            if is_return
                && (!window.unread().is_empty() || window.extend()?)
                && window.unread()[0] == b'\n'
            {
                window.consume(1);
            }
        }
        let mut searched = 0;
        loop {
            let end = line_end(&window.unread()[searched..]).map(|end| searched + end);
            searched = end.unwrap_or(window.unread().len());
            if searched > MAX_LINE {
                return Err(Flaw::LineTooLong);
            } else if end.is_some() || !window.extend()? {
                self.len = searched;
                return Ok(end.is_some() || searched > 0);
            }
        }
    }
}

fn line_end(text: &[u8]) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', text)
}
