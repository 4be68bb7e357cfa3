//! What the targets for the file readers share.

use rift_capture::{MAX_PACKET, Options};

/// Reads `file` to its end and returns its packets. Each must be within the limit, and each error
/// must print as one line.
pub fn packets(options: &Options, file: &[u8]) -> Vec<Vec<u8>> {
    let check = |error: rift_capture::Error| {
        let text = error.to_string();
        assert!(!text.ends_with(": ") && !text.contains('\n'), "{text:?}");
    };
    let Ok(mut capture) = options.read(file).map_err(check) else { return Vec::new() };
    let mut packets = Vec::new();
    while let Some(item) = capture.next_payload() {
        if let Ok(payload) = item.map_err(check) {
            assert!(payload.bytes.len() <= MAX_PACKET);
            // A small gzip file can hold millions.
            if packets.len() < 1 << 10 {
                packets.push(payload.bytes.to_vec());
            }
        }
    }
    packets
}
