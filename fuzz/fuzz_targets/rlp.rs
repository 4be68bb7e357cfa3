//! The replay reader.
#![no_main]

libfuzzer_sys::fuzz_target!(
    |text: &[u8]| riftwire::input::rlp(text, &mut rift_fuzz::check).unwrap()
);
