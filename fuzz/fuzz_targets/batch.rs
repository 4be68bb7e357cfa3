//! Batches.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    rift_wire::testing::fuzz::batch::<rift_messages::Message>(input);
});
