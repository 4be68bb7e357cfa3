//! The capture reader, with ENet and the cipher behind it.
#![no_main]

use std::sync::LazyLock;

use rift_enet::Key;

static KEY: LazyLock<Key> = LazyLock::new(|| rift_tests::files::KEY.parse().unwrap());

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    riftwire::input::pcap(file, KEY.clone(), None, &mut rift_fuzz::check).unwrap();
});
