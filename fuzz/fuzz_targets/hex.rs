//! The readers of lines. What the hex reader reads, written as plain hex, reads the same.
#![no_main]

use rift_capture::{Format, Options, json::Objects};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Ok(mut objects) = Objects::new(text) {
        while objects.next_object().is_some() {}
    }
    let options = Options::new().format(Format::Hex);
    let read = rift_fuzz::packets(&options, text);
    let plain: Vec<_> = read.iter().map(const_hex::encode).collect();
    assert_eq!(rift_fuzz::packets(&options, plain.join("\n").as_bytes()), read);
});
