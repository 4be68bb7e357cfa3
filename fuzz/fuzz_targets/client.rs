//! The client model: each message does what it says or gets a finding, and what the client holds
//! stays consistent.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| drop(rift_tests::client::check(input)));
