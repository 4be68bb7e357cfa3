//! Recognising the rows of a hex dump, whose offsets would pass for data.
//!
//! A dump is refused and not read: it does not show where one packet ends and the next starts, and
//! some tools swap its bytes in pairs or print them in octal.

/// The most digits that an offset has.
const WIDEST: usize = 16;

pub(super) enum Row {
    First,
    Later,
}

#[derive(Default)]
pub(super) struct Dumps {
    /// The width and the value of the last line's offset, if it had one.
    last: Option<(usize, u64)>,
}

impl Dumps {
    /// Which row of a dump `line` is, if any.
    pub(super) fn row(&mut self, line: &[u8]) -> Option<Row> {
        let line = line.trim_ascii();
        let last = self.last.take();
        // It stands for rows that repeat the one before.
        if line == b"*" {
            self.last = last;
            return last.map(|_| Row::Later);
        }
        // Only the last row of a dump can be an offset with nothing after it.
        if last.is_none() && memchr::memchr3(b' ', b'\t', b':', line).is_none() {
            return None;
        }
        let (digits, rest) = split_digits(line.strip_prefix(b"0x").unwrap_or(line));
        if digits.len() > WIDEST || !matches!(rest, [b' ' | b'\t' | b':', ..] | []) {
            return None;
        }
        let offset = u64::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?;
        let follows = last.is_some_and(|(width, last)| {
            width == digits.len() && offset > last && (digits[0] == b'0' || offset - last <= 0x20)
        });
        let row =
            if follows { Row::Later } else { is_offset(digits, rest).then_some(Row::First)? };
        self.last = Some((digits.len(), offset));
        Some(row)
    }
}

fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take(WIDEST + 1).take_while(|it| it.is_ascii_hexdigit()).count())
}

/// Whether `digits` are an offset, going by them and by the `rest` of their line.
fn is_offset(digits: &[u8], rest: &[u8]) -> bool {
    let (next, after) = split_digits(rest.strip_prefix(b":").unwrap_or(rest).trim_ascii_start());
    let (width, zeros) = (digits.len(), digits.iter().take_while(|it| **it == b'0').count());
    let is_round = zeros > 0 && digits.ends_with(b"0");
    match rest {
        _ if next.is_empty() => false,
        [b':', b' ' | b'\t', ..] => !after.starts_with(b":") && (width >= 4 || zeros == width),
        _ if width < 4 => false,
        [b' ', b' ', ..] | [b'\t', ..] => is_round || zeros >= 3,
        // The offsets of `od`. Nobody groups a packet's first bytes in threes.
        [b' ', ..] if matches!(width, 6 | 7) => is_round || zeros >= 3,
        // Groups of one size are data, and so is a command and most of a net id.
        _ => next.len() != width && (zeros >= 4 || is_round && zeros >= width / 2),
    }
}
