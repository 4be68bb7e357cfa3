//! The parts of a line of pasted hex.

use crate::error::Flaw;

/// What sets bytes apart and means nothing: among them a no-break space from a web page, and the
/// byte-order mark of a file that was appended.
const SPACES: [&str; 5] = [" ", "\t", ":", "\u{a0}", "\u{feff}"];
const QUOTES: [&str; 7] = ["\"", "'", "`", "‘", "’", "“", "”"];
/// What languages write before an array's bracket.
const ARRAY_WORDS: [&str; 4] = ["new byte[]", "[]byte", "vec!", "&"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Bare,
    /// `0x`
    Number,
    /// `\x`
    Escape,
}

pub(super) enum Token<'a> {
    Digits(Mark, &'a [u8]),
    Open,
    Close,
    Quote,
    Comma,
    Semicolon,
    /// A backslash that ends the line.
    Continuation,
    Stray,
}

pub(super) struct Tokens<'a> {
    line: &'a [u8],
    rest: &'a [u8],
    /// Whether a `/*` is open.
    pub in_comment: bool,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(line: &'a [u8], in_comment: bool) -> Self {
        Self { line, rest: line, in_comment }
    }

    /// Passes over what comes before the bytes in source code, such as `char packet[] =`. It says
    /// whether there was a declaration whose value is on the lines that follow.
    pub(super) fn skip_declaration(&mut self) -> bool {
        let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b" \t_[]<>:;,*&".contains(byte);
        let (name, rest) =
            self.line.split_at(self.line.iter().take_while(|it| is_name(it)).count());
        let value = rest.strip_prefix(b"=").unwrap_or(self.line).trim_ascii();
        let word = ARRAY_WORDS.iter().find_map(|word| value.strip_prefix(word.as_bytes()));
        let value = word.unwrap_or(value).trim_ascii_start();
        // `xxd -i` declares the length too.
        let is_length = name.trim_ascii_end().ends_with(b"_len") && value.ends_with(b";");
        let is_pending = value.is_empty() && name.contains(&b'[');
        if is_length || is_pending {
            self.rest = &[];
        } else if matches!(value, [b'{' | b'[' | b'"' | b'\'', ..] | [b'b', b'\'', ..]) {
            self.rest = &self.line[self.line.trim_ascii_end().len() - value.len()..];
        }
        is_pending
    }

    /// The next token and its column.
    pub(super) fn next(&mut self) -> Option<(usize, Token<'a>)> {
        loop {
            if self.in_comment {
                let end = memchr::memmem::find(self.rest, b"*/");
                (self.rest, self.in_comment) = (&self.rest[end? + 2..], false);
            }
            let column = self.line.len() - self.rest.len() + 1;
            let (len, token) = match self.rest {
                [] | [b'#', ..] | [b'/', b'/', ..] => return None,
                [b'/', b'*', rest @ ..] => {
                    (self.rest, self.in_comment) = (rest, true);
                    continue;
                }
                [b'0', b'x' | b'X', ..] => return Some((column, self.digits(Mark::Number, 2))),
                [b'\\', b'x' | b'X', ..] => return Some((column, self.digits(Mark::Escape, 2))),
                [b'b', b'\'', ..] => (2, Token::Quote),
                [digit, ..] if digit.is_ascii_hexdigit() => {
                    return Some((column, self.digits(Mark::Bare, 0)));
                }
                [b'{' | b'[', ..] => (1, Token::Open),
                [b'}' | b']', ..] => (1, Token::Close),
                [b',', ..] => (1, Token::Comma),
                [b';', ..] => (1, Token::Semicolon),
                [b'\\', rest @ ..] if rest.trim_ascii_start().is_empty() => {
                    (1, Token::Continuation)
                }
                rest => {
                    let find = |texts: &[&str]| {
                        texts.iter().find(|it| rest.starts_with(it.as_bytes())).map(|it| it.len())
                    };
                    if let Some(len) = find(&SPACES) {
                        self.rest = &rest[len..];
                        continue;
                    }
                    find(&QUOTES).map_or((1, Token::Stray), |len| (len, Token::Quote))
                }
            };
            self.rest = &self.rest[len..];
            return Some((column, token));
        }
    }

    fn digits(&mut self, mark: Mark, prefix: usize) -> Token<'a> {
        let text = &self.rest[prefix..];
        let ends = |at: &usize| {
            !text[*at].is_ascii_hexdigit() || matches!(text[*at..], [b'0', b'x' | b'X', ..])
        };
        let (digits, rest) = text.split_at((0..text.len()).find(ends).unwrap_or(text.len()));
        self.rest = match rest {
            // A dash joins single bytes. Anywhere else it may be a sign, or part of a date.
            [b'-', next, ..] if digits.len() == 2 && next.is_ascii_hexdigit() => &rest[1..],
            _ => rest,
        };
        Token::Digits(mark, digits)
    }

    /// Why the digits that have just been taken at `column` are not whole bytes.
    pub(super) fn odd(&self, column: usize) -> Flaw {
        match self.rest {
            [next, ..] if next.is_ascii_alphabetic() || b".-".contains(next) => {
                self.stray(self.line.len() - self.rest.len() + 1)
            }
            _ => Flaw::OddHex(column),
        }
    }

    /// The flaw of a character that has no place at `column`.
    pub(super) fn stray(&self, column: usize) -> Flaw {
        let text = &self.line[column - 1..];
        let found = String::from_utf8_lossy(&text[..text.len().min(4)]).chars().next();
        Flaw::NotHex { found: found.unwrap_or_default().escape_debug().to_string(), column }
    }
}
