//! Telling a file's format by its first bytes.

use std::fmt;

/// A kind of file that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Packets in hex, one a line.
    Hex,
    /// An unpacked replay: `.rlp.json`.
    Rlp,
    /// A capture: `.pcap` or `.pcapng`.
    Pcap,
    /// A spectator's replay: `.rofl`.
    Rofl,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Hex => "hex text",
            Self::Rlp => "an unpacked replay",
            Self::Pcap => "a pcap or pcapng capture",
            Self::Rofl => "a .rofl replay",
        })
    }
}

/// A kind of file that is recognised, and cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Foreign {
    #[error("this is a .rofl replay of {0}, and only builds from 0.8.13.26 to 4.20 can be read")]
    UncoveredPatch(String),
    #[error(
        "this is a .rofl replay in the later format (RIOT {0:02x} {1:02x}), whose packets are scrambled; only replays up to patch 4.20 can be read"
    )]
    LaterRofl(u8, u8),
    #[error(
        "this is a .lrf recording of LOLReplay, which cannot be read; unpack it to .rlp.json first"
    )]
    Lrf,
    #[error("this is a {0} file; unpack it first")]
    Packed(&'static str),
    #[error("this looks like UTF-16 without a byte-order mark; save it as UTF-8")]
    BareUtf16,
    #[error("this is binary data, and neither a .rofl replay nor a pcap or pcapng capture")]
    Binary,
}

pub(crate) const GZIP: &[u8] = b"\x1f\x8b";

const PCAP: [u32; 4] = [0xa1b2_c3d4, 0xa1b2_3c4d, 0xa1b2_cd34, 0x0a0d_0d0a];
const PACKED: [(&[u8], &str); 7] = [
    (GZIP, "twice-compressed gzip"),
    (b"PK\x03\x04", "zip"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"\xfd7zXZ", "xz"),
    (b"BZh", "bzip2"),
    (b"7z\xbc\xaf", "7z"),
    (b"Rar!", "rar"),
];
/// Enough bytes for every binary format's mark.
const MARK: usize = 12;

/// The format of a file that begins with `start`, or `None` while more bytes are needed to tell. It
/// always answers if `is_all` says that no more will come.
pub(crate) fn sniff(start: &[u8], is_all: bool) -> Option<Result<Format, Foreign>> {
    // A live pipe may stop after one short line.
    let is_line = start.ends_with(b"\n")
        && !start.trim_ascii().is_empty()
        && !start.iter().copied().any(is_control);
    if start.len() < MARK && !is_all && !is_line {
        return None;
    }
    let mark = &start[..start.len().min(MARK)];
    if let Some((_, name)) = PACKED.iter().find(|(magic, _)| mark.starts_with(magic)) {
        return Some(Err(Foreign::Packed(name)));
    }
    Some(match *mark {
        [b'R', b'I', b'O', b'T']
        | [b'R', b'I', b'O', b'T', 0]
        | [b'R', b'I', b'O', b'T', 0, 0, ..] => Ok(Format::Rofl),
        [b'R', b'I', b'O', b'T', low @ ..=8, high, ..] => Err(Foreign::LaterRofl(low, high)),
        // The mark of pcapng is all line ends, which text may start with too.
        [b'\n', b'\r', b'\r', b'\n', ..] if !mark.iter().copied().any(is_control) => {
            return text(start, is_all).map(Ok);
        }
        [a, b, c, d, ..]
            if PCAP.iter().any(|magic| {
                [magic.to_le_bytes(), magic.to_be_bytes()].contains(&[a, b, c, d])
            }) =>
        {
            Ok(Format::Pcap)
        }
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            let narrow: Vec<_> = start[2..].iter().copied().filter(|byte| *byte != 0).collect();
            Ok(text(&narrow, is_all)?)
        }
        [a, 0, b, 0, c, 0, d, 0, ..] | [0, a, 0, b, 0, c, 0, d, ..]
            if ![a, b, c, d].into_iter().any(is_control) =>
        {
            Err(Foreign::BareUtf16)
        }
        // Four bytes, the length of the JSON, and its brace.
        [_, _, _, _, _, _, _, 0, b'{', ..] => Err(Foreign::Lrf),
        _ if is_binary(start) => Err(Foreign::Binary),
        _ => Ok(text(start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start), is_all)?),
    })
}

/// Text has few control characters besides the escapes of a terminal; noise has one in ten bytes.
fn is_binary(start: &[u8]) -> bool {
    let sample = &start[..start.len().min(512)];
    let count = sample.iter().filter(|byte| is_control(**byte) && **byte != 0x1b).count();
    count > 1 && count * 25 > sample.len()
}

fn is_control(byte: u8) -> bool {
    byte.is_ascii_control() && !byte.is_ascii_whitespace()
}

/// Whether a line is words or a Markdown fence, which may stand above either format.
fn is_heading(line: &[u8]) -> bool {
    let is_word = line.iter().any(|byte| {
        byte.is_ascii_alphabetic() && !byte.is_ascii_hexdigit() && !b"xX".contains(byte)
    });
    line.starts_with(b"``") || is_word && !line.iter().any(|byte| b"[{\"#/".contains(byte))
}

/// Hex may be in brackets and quotes too, so it takes an object's first key to make a text JSON.
fn text(start: &[u8], is_all: bool) -> Option<Format> {
    let lines = start.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
    let lines = lines.filter(|line| {
        !matches!(line, [b'#', ..] | [b'/'] | [b'/', b'/', ..]) && !is_heading(line)
    });
    let mut signs = lines.flatten().filter(|byte| !matches!(byte, b' ' | b'\t' | b'['));
    match (signs.next(), signs.next()) {
        (Some(b'{'), Some(b'"' | b'}')) | (Some(b']'), _) => Some(Format::Rlp),
        (None | Some(b'{'), None) if !is_all => None,
        _ => Some(Format::Hex),
    }
}
