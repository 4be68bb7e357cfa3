//! JSON in.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    rift_wire::testing::fuzz::json::<rift_messages::Message>(input);
});
