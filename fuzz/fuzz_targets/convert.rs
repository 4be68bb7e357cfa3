//! Moving a value between builds.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    rift_wire::testing::fuzz::convert::<rift_messages::Message>(input);
});
