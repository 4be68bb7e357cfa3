//! Any file with nothing said about it: telling its format and its build, and its messages.
#![no_main]

use std::sync::LazyLock;

use rift_capture::Options;
use rift_messages::Message;

static OPTIONS: LazyLock<Options> =
    LazyLock::new(|| Options::new().key(rift_tests::files::KEY.parse().unwrap()));

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    rift_fuzz::packets(&OPTIONS, file);
    if let Ok(mut messages) = OPTIONS.read(file).and_then(|it| it.messages::<Message>()) {
        while messages.next_ref().is_some() {}
    }
});
