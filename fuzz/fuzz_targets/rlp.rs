//! The reader of unpacked replays.
#![no_main]

use rift_capture::{Format, Options};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    rift_fuzz::packets(&Options::new().format(Format::Rlp), text);
});
