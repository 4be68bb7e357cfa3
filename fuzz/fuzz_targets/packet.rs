//! Any bytes on any build.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    rift_wire::testing::fuzz::packet::<rift_messages::Message>(input);
});
