//! The replay reader: its header, its table of entries, the cipher and gzip.
#![no_main]

use rift_capture::{Format, Keyframes, Options};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let keyframes = [Keyframes::Skip, Keyframes::Include, Keyframes::Only][file.len() % 3];
    rift_fuzz::packets(&Options::new().format(Format::Rofl).keyframes(keyframes), file);
});
