//! The blocks inside a replay's chunk, which changes to a whole file seldom reach through the
//! cipher and gzip. The packets that they give, written as blocks, read the same.
#![no_main]

use rift_capture::Options;
use rift_tests::rofl::{Replay, blocks};

fn packets(content: &[u8]) -> Vec<Vec<u8>> {
    rift_fuzz::packets(&Options::new(), &Replay::new("3.8.0.154").chunk(1, content).to_bytes())
}

libfuzzer_sys::fuzz_target!(|content: &[u8]| {
    let read = packets(content);
    assert_eq!(packets(&blocks(read.iter().map(|packet| (0.0, 3, packet)))), read);
});
