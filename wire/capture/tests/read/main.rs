//! Reading files, from outside the crate and with messages of the tests' own.

mod formats;
mod hex;
mod messages;
mod objects;
mod rlp;
mod rofl;
pub mod writer;

use std::io::{self, Read};

use rift_capture::{Capture, Options};

/// All that a file gives: each packet in hex, and the text of each error.
fn items(file: impl AsRef<[u8]>) -> Vec<String> {
    items_with(&Options::new(), file.as_ref())
}

fn items_with(options: &Options, reader: impl Read) -> Vec<String> {
    options.read(reader).map_or_else(|error| vec![error.to_string()], drain)
}

fn drain(mut capture: Capture<impl Read>) -> Vec<String> {
    let mut items = Vec::new();
    while let Some(item) = capture.next_payload() {
        items.push(item.map_or_else(|error| error.to_string(), |it| const_hex::encode(it.bytes)));
    }
    assert!(capture.next_payload().is_none());
    items
}

/// Checks that each item starts as expected.
#[track_caller]
fn assert_starts(items: &[String], expected: &[&str]) {
    let is_alike = items.iter().zip(expected).all(|(item, start)| item.starts_with(start));
    assert!(is_alike && items.len() == expected.len(), "{items:#?} is not {expected:#?}");
}

/// A packet of command 0x51 about `id`.
fn packet(id: u32) -> Vec<u8> {
    [&[0x51][..], &id.to_le_bytes()].concat()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// A pipe that gives one byte at a time, and is interrupted before each.
struct Trickle<'a> {
    bytes: &'a [u8],
    was_interrupted: bool,
}

fn trickle(bytes: &[u8]) -> Trickle<'_> {
    Trickle { bytes, was_interrupted: false }
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.was_interrupted ^= true;
        if self.was_interrupted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        (&mut self.bytes).take(1).read(buffer)
    }
}
