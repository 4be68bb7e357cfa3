//! The readers of lines. What the hex reader reads, written as plain hex, reads the same.
#![no_main]

use riftwire::input::hex;

fn packets(text: &[u8]) -> Vec<Vec<u8>> {
    let mut packets = Vec::new();
    hex(text, &mut |item| {
        packets.extend(item.as_ref().map(|packet| packet.bytes.to_vec()));
        rift_fuzz::check(item)
    })
    .unwrap();
    packets
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    riftwire::input::objects(text, |_, _| Ok(())).unwrap();
    let read = packets(text);
    let plain: Vec<_> = read.iter().map(const_hex::encode).collect();
    assert_eq!(packets(plain.join("\n").as_bytes()), read);
});
