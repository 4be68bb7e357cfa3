//! The capture reader, with ENet and the cipher behind it.
#![no_main]

use std::{io::Read, sync::LazyLock};

use rift_capture::{Format, Key, Options};

static KEY: LazyLock<Key> = LazyLock::new(|| rift_tests::files::KEY.parse().unwrap());

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let options = Options::new().format(Format::Pcap).key(KEY.clone());
    rift_fuzz::packets(&options, file);
    // A gzip file may hold more than its size, and damage in it may show sooner or later.
    if file.starts_with(b"\x1f\x8b") {
        return;
    }
    let whole = items(&options, file);
    assert!(whole.iter().flatten().map(|(_, bytes)| bytes.len()).sum::<usize>() <= file.len());

    // Neither a key given twice nor a file that comes in pieces changes anything.
    let (first, rest) = file.split_at(file.last().map_or(0, |at| usize::from(*at) % file.len()));
    assert_eq!(items(&options.key(KEY.clone()), first.chain(rest)), whole);
});

/// Each payload with all that is said of it, and `None` for each error.
fn items(options: &Options, file: impl Read) -> Vec<Option<(String, Vec<u8>)>> {
    let Ok(mut capture) = options.read(file) else { return Vec::new() };
    let mut items = Vec::new();
    while let Some(item) = capture.next_payload() {
        items.push(item.ok().map(|payload| {
            assert!(payload.channel < 8 && payload.connection > 0 && payload.time.is_some());
            (format!("{} {:?}", payload.place, payload.envelope()), payload.bytes.to_vec())
        }));
    }
    items
}
