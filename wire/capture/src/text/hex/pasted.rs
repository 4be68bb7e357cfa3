//! Putting packets together from hex that is more than plain digits.
//!
//! A packet is a line, an innermost array, or a string of several bytes.

use super::tokens::{Mark, Token, Tokens};
use crate::{
    ahead::Ahead,
    error::{Error, Flaw},
    limits::MAX_PACKET,
    payload::Label,
    place::Place,
};

/// The length of a full row of `xxd -i`, which writes no brackets when it reads a pipe.
const XXD_ROW: usize = 73;

pub(super) struct Pasted {
    /// Those that are finished.
    pub packets: Ahead,
    label: Label,
    bytes: Vec<u8>,
    draft: Draft,
    /// Where the outermost array opened, and how many are open.
    array: Option<(Place, usize)>,
    /// Where a `/*` opened.
    comment: Option<Place>,
    /// Whether the packet goes on up to a semicolon, and whether it goes on in the next line.
    in_declaration: bool,
    is_continued: bool,
}

/// What is known of the packet being put together.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate observation")]
struct Draft {
    place: Option<Place>,
    error: Option<Error>,
    pieces: usize,
    /// Where the first piece of several bytes is, that may be a number.
    wide: Option<(Place, usize)>,
    /// Where the first piece of an array is, that means another byte if it is decimal.
    decimal: Option<(Place, usize)>,
    /// Where the first piece without a mark is.
    bare: Option<(Place, usize)>,
    has_number: bool,
    has_escape: bool,
    /// Whether a piece without a mark cannot be decimal.
    is_surely_hex: bool,
    /// Whether it is a whole string, which another string does not continue.
    is_string: bool,
}

impl Pasted {
    pub(super) fn new(label: Label) -> Self {
        let (packets, bytes, draft) = Default::default();
        Self {
            packets,
            label,
            bytes,
            draft,
            array: None,
            comment: None,
            in_declaration: false,
            is_continued: false,
        }
    }

    /// Whether the next line continues something.
    pub(super) fn is_open(&self) -> bool {
        self.comment.is_some() || self.goes_on()
    }

    fn goes_on(&self) -> bool {
        self.array.is_some() || self.in_declaration || self.is_continued
    }

    pub(super) fn line(&mut self, place: Place, line: &[u8]) {
        let mut tokens = Tokens::new(line, self.comment.is_some());
        if !self.is_open() {
            self.in_declaration = tokens.skip_declaration();
        }
        self.is_continued =
            line.len() == XXD_ROW && line.starts_with(b"  0x") && line.ends_with(b",");
        // The column of the open quote, and how many bytes came before it.
        let mut string = None;
        while let Some((column, token)) = tokens.next() {
            match token {
                Token::Digits(mark, digits) => {
                    if !self.digits(mark, digits, (place, column), string.is_some()) {
                        self.spoil(place, || tokens.odd(column));
                    }
                }
                Token::Quote => {
                    if let Some((_, before)) = string.take() {
                        self.draft.is_string = self.bytes.len() > before + 1;
                        continue;
                    }
                    // Strings of escapes that only spaces set apart are one, as in C.
                    if self.draft.is_string && !self.draft.has_escape {
                        self.finish();
                    }
                    string = Some((column, self.bytes.len()));
                }
                Token::Comma if self.draft.is_string && string.is_none() => self.finish(),
                Token::Comma => {}
                Token::Continuation => self.is_continued = true,
                Token::Open
                    if self.array.is_some()
                        || self.draft.place.is_none() && self.draft.error.is_none() =>
                {
                    self.finish();
                    self.array.get_or_insert((place, 0)).1 += 1;
                }
                Token::Close if self.array.is_some() => {
                    self.finish();
                    self.array =
                        self.array.map(|(at, depth)| (at, depth - 1)).filter(|it| it.1 > 0);
                    self.in_declaration = false;
                }
                Token::Semicolon
                    if self.array.is_none() && (self.draft.is_string || self.bytes.is_empty()) =>
                {
                    self.in_declaration = false;
                }
                _ => self.spoil(place, || tokens.stray(column)),
            }
        }
        if let Some((column, _)) = string {
            self.spoil(place, || Flaw::OpenQuote(column));
        }
        self.comment = tokens.in_comment.then(|| self.comment.unwrap_or(place));
        if !self.goes_on() {
            self.finish();
        }
    }

    /// Appends the bytes of `digits`, and says whether they were whole.
    fn digits(&mut self, mark: Mark, digits: &[u8], at: (Place, usize), in_string: bool) -> bool {
        let is_element = self.array.is_some() && !in_string;
        let draft = &mut self.draft;
        draft.place.get_or_insert(at.0);
        draft.pieces += 1;
        draft.has_number |= mark == Mark::Number;
        draft.has_escape |= mark == Mark::Escape;
        if digits.len() > 2 && (mark != Mark::Bare || is_element) {
            draft.wide.get_or_insert(at);
        }
        if mark == Mark::Bare {
            draft.bare.get_or_insert(at);
            if matches!(digits, [b'1'..=b'9', _] | [b'1'..=b'9', _, _])
                && digits.iter().all(u8::is_ascii_digit)
            {
                draft.decimal = draft.decimal.or(is_element.then_some(at));
            } else {
                draft.is_surely_hex |= digits.len() > 1 || !digits[0].is_ascii_digit();
            }
        }
        let digits = match digits {
            // As in a C array, `0x5` is one byte.
            [digit] if mark != Mark::Bare || is_element => &[b'0', *digit],
            _ => digits,
        };
        let start = self.bytes.len();
        if start + digits.len() / 2 > MAX_PACKET {
            self.spoil(at.0, || Flaw::PacketTooLong);
            return true;
        }
        self.bytes.resize(start + digits.len() / 2, 0);
        let is_whole = !digits.is_empty()
            && const_hex::decode_to_slice(digits, &mut self.bytes[start..]).is_ok();
        if let (false, Some((place, column))) =
            (is_whole, self.draft.decimal.filter(|_| digits.len() == 3))
        {
            self.spoil(place, || Flaw::MaybeDecimal(column));
        }
        is_whole
    }

    /// Keeps a packet's first flaw.
    fn spoil(&mut self, place: Place, flaw: impl FnOnce() -> Flaw) {
        self.draft.error.get_or_insert_with(|| flaw().at(place));
    }

    fn finish(&mut self) {
        let mut draft = std::mem::take(&mut self.draft);
        match (draft.error.take().or_else(|| draft.doubt()), draft.place) {
            (Some(error), _) => self.packets.push(Err(error), &[]),
            (None, Some(place)) => {
                self.packets.push(Ok(Label { place, ..self.label }), &self.bytes);
            }
            (None, None) => {}
        }
        self.bytes.clear();
    }

    /// Takes the error of a line that could not be read, which spoils a packet that it is part of.
    pub(super) fn fail(&mut self, error: Error) {
        if self.goes_on() && self.draft.error.is_none() {
            self.draft.error = Some(error);
        } else {
            self.packets.push(Err(error), &[]);
        }
    }

    /// Ends the packet, at a line that cannot be part of it.
    pub(super) fn interrupt(&mut self) {
        if self.comment.is_some() || self.is_continued {
            return;
        } else if let Some((place, _)) = self.array.take() {
            self.spoil(place, || Flaw::OpenArray);
        }
        self.in_declaration = false;
        self.finish();
    }

    /// Ends all that is open, at the end of the file.
    pub(super) fn end(&mut self) {
        let comment = self.comment.take();
        self.is_continued = false;
        self.interrupt();
        if let Some(place) = comment {
            self.packets.push(Err(Flaw::OpenComment.at(place)), &[]);
        }
    }
}

impl Draft {
    /// Why the packet may not be what its writer meant.
    fn doubt(&self) -> Option<Error> {
        let decimal = self.decimal.filter(|_| self.has_number || !self.is_surely_hex);
        // Among escapes, a language takes other characters as they stand, digits too.
        let literal = self.bare.or(self.wide).filter(|_| self.has_escape);
        let wide = self.wide.filter(|_| self.pieces > 1);
        let error = |at: Option<(Place, usize)>, flaw: fn(usize) -> Flaw| {
            at.map(|(place, column)| flaw(column).at(place))
        };
        error(literal, Flaw::AmongEscapes)
            .or_else(|| error(decimal, Flaw::MaybeDecimal))
            .or_else(|| error(wide, Flaw::HexNumber))
    }
}
