//! What the targets for the file readers share.

use riftwire::input::{Item, MAX_PACKET};

/// Checks one item of a reader: a packet within the limit, or an error that can be shown.
pub fn check(item: Item<'_>) -> std::io::Result<()> {
    match item {
        Ok(packet) => assert!(packet.bytes.len() <= MAX_PACKET),
        Err((place, flaw)) => assert!(!format!("{place}: {flaw}").ends_with(": ")),
    }
    Ok(())
}
