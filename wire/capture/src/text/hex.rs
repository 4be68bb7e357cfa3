//! One packet a line, in hex as people paste it.

use std::io::Read;

use rift_wire::Sender;

use super::lines::Lines;
use crate::{
    error::{Error, Flaw},
    limits::MAX_PACKET,
    options::Options,
    payload::Label,
};

pub(crate) struct Hex<R> {
    lines: Lines<R>,
    sender: Sender,
    channel: u8,
    bytes: Vec<u8>,
}

impl<R: Read> Hex<R> {
    pub(crate) fn new(reader: R, options: &Options) -> Self {
        Self {
            lines: Lines::new(reader),
            sender: options.sender,
            channel: options.channel,
            bytes: Vec::new(),
        }
    }

    pub(crate) fn advance(&mut self) -> Option<Result<Label, Error>> {
        loop {
            let place = match self.lines.advance()? {
                Ok(place) => place,
                Err(error) => return Some(Err(error)),
            };
            let (line, bytes) = (self.lines.line(), &mut self.bytes);
            bytes.clear();
            return Some(match append(line, 0, bytes).or_else(|_| pasted(line, bytes)) {
                Err(flaw) => Err(flaw.at(place)),
                Ok(()) if bytes.len() > MAX_PACKET => Err(Flaw::PacketTooLong.at(place)),
                Ok(()) if bytes.is_empty() => continue,
                Ok(()) => Ok(Label {
                    place,
                    time: None,
                    sender: self.sender,
                    channel: self.channel,
                    connection: 1,
                }),
            });
        }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// Appends the bytes that `digits` spell. They start `offset` bytes into their line.
fn append(digits: &[u8], offset: usize, bytes: &mut Vec<u8>) -> Result<(), Flaw> {
    let start = bytes.len();
    bytes.resize(start + digits.len() / 2, 0);
    const_hex::decode_to_slice(digits, &mut bytes[start..]).map_err(|_| {
        bytes.truncate(start);
        let Some(index) = digits.iter().position(|byte| !byte.is_ascii_hexdigit()) else {
            return Flaw::OddHex(offset + 1);
        };
        let found =
            String::from_utf8_lossy(&digits[index..digits.len().min(index + 4)]).chars().next();
        let hint = match found {
            Some('{' | '[') => {
                "; hex takes no brackets, a replay takes --format rlp, and JSON lines go to `encode`"
            }
            Some(char::REPLACEMENT_CHARACTER | '\0') => "; a capture takes --format pcap, and UTF-16 needs a byte-order mark",
            _ => "",
        };
        Flaw::NotHex {
            found: found.unwrap_or_default().escape_debug().to_string(),
            column: offset + index + 1,
            hint,
        }
    })
}

fn pasted(line: &[u8], bytes: &mut Vec<u8>) -> Result<(), Flaw> {
    let line = &line[..memchr::memchr(b'#', line).unwrap_or(line.len())];
    if starts_with_offset(line) {
        return Err(Flaw::HexDump);
    }
    let (mut at, mut pieces, mut number) = (0, 0, None);
    while at < line.len() {
        if let Some(len) = separator(&line[at..]) {
            at += len;
            continue;
        }
        let is_marked = has_prefix(&line[at..]);
        let start = at + if is_marked { 2 } else { 0 };
        let ends = |at: &usize| separator(&line[*at..]).is_some() || has_prefix(&line[*at..]);
        at = (start..line.len()).find(ends).unwrap_or(line.len());
        pieces += 1;
        if is_marked && at - start > 2 {
            number.get_or_insert(start - 1);
        }
        match line[start..at] {
            // As in a C array, `0x5` is one byte.
            [digit] if is_marked && digit.is_ascii_hexdigit() => {
                append(&[b'0', digit], start, bytes)?;
            }
            [] => return Err(Flaw::OddHex(start - 1)),
            ref digits => append(digits, start, bytes)?,
        }
    }
    number.filter(|_| pieces > 1).map_or(Ok(()), |column| Err(Flaw::HexNumber(column)))
}

/// Whether this is a row of `xxd`, `od`, `hexdump -C` or Wireshark's dump.
fn starts_with_offset(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let (digits, rest) =
        line.split_at(line.iter().take_while(|byte| byte.is_ascii_hexdigit()).count());
    let is_set_off = matches!(rest, [b':' | b' ', b' ', ..] | [b'\t', ..]);
    // `od` has six digits and one space, and nobody groups a packet's first bytes in threes.
    let is_od = digits.len() == 6 && matches!(rest, [b' ', _, _, b' ', ..]);
    matches!(digits, [b'0', _, _, .., b'0']) && (is_set_off || is_od)
}

fn has_prefix(text: &[u8]) -> bool {
    matches!(text, [b'0' | b'\\', b'x' | b'X', ..])
}

/// The length of the separator that `text` starts with.
fn separator(text: &[u8]) -> Option<usize> {
    match text {
        [b' ' | b'\t' | b',' | b':', ..] => Some(1),
        // A no-break space from a web page, and the byte-order mark of a file that was appended.
        [0xc2, 0xa0, ..] => Some(2),
        [0xef, 0xbb, 0xbf, ..] => Some(3),
        _ => None,
    }
}
