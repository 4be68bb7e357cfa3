//! The capture reader, with ENet and the cipher behind it.
#![no_main]

use std::sync::LazyLock;

use rift_capture::{Format, Options};

static OPTIONS: LazyLock<Options> = LazyLock::new(|| {
    Options::new().format(Format::Pcap).key(rift_tests::files::KEY.parse().unwrap())
});

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    rift_fuzz::packets(&OPTIONS, file);
});
