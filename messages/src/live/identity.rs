//! How a client shows who it is, and which build it runs.

use rift_enet::Cipher;
use rift_wire::{Build, Text};

use super::conduct::Conduct;
use crate::PlayerId;

/// The highest client id that a client accepts.
pub(super) const LAST_CLIENT: u32 = 252;

const PREFIX: &str = "Version ";

/// What a holder of the key puts in `Register`.
pub(super) fn proof(cipher: &Cipher, player: PlayerId) -> [u8; 8] {
    let mut block = player.0.to_le_bytes();
    cipher.encipher(&mut block);
    block
}

/// A build as `Register` has it.
pub(super) fn number(build: Build) -> u32 {
    let (major, minor, _, last) = build.parts();
    u32::from(major) * 10_000_000 + u32::from(minor) * 100_000 + last % 100_000
}

/// The listed build with this [`number`].
pub(super) fn numbered(version: u32) -> Option<Build> {
    Build::all().find(|build| number(*build) == version)
}

/// A build as `ClientVersion` and `VersionSync` have it.
pub(super) fn text<const N: usize>(build: Build) -> Text<N> {
    format!("{PREFIX}{build} [PUBLIC]").parse().unwrap_or_default()
}

/// The build that such a [`text`] names.
pub(super) fn named(text: &[u8]) -> Option<Build> {
    let mut words = text.split(|byte| !matches!(byte, b'0'..=b'9' | b'.'));
    str::from_utf8(words.find(|word| word.contains(&b'.'))?).ok()?.parse().ok()
}

/// The [`text`] in a `ClientVersion` of any build, whatever its command and layout.
pub(super) fn text_in(payload: &[u8]) -> Option<&[u8]> {
    let start = payload.windows(PREFIX.len()).position(|bytes| bytes == PREFIX.as_bytes())?;
    payload[start..].split(|byte| *byte == 0).next()
}

/// Whether a server of one build can serve a client of the other.
pub(super) fn agree(server: Build, client: Build) -> bool {
    let patch = |build: Build| (build.parts().0, build.parts().1);
    server.known() == client.known()
        || Conduct::of(server).patch_is_enough && patch(server) == patch(client)
}

#[cfg(test)]
mod tests {
    use rift_wire::{Packet, build};

    use super::*;
    use crate::Message;

    #[test]
    fn every_build_is_read_back_from_its_text_and_its_number() {
        assert_eq!(number(build!("4.20")), 42_000_315);
        for build in Build::all() {
            assert_eq!(named(text::<256>(build).as_bytes()), Some(build));
            assert_eq!(numbered(number(build)), Some(build));
        }
    }

    #[test]
    fn builds_that_agree_have_the_same_layouts() {
        let messages = Message::CATALOG.messages();
        let pairs: Vec<_> =
            Build::all().zip(Build::all().skip(1)).filter(|it| agree(it.0, it.1)).collect();
        assert!(pairs.contains(&(build!("4.17"), build!("4.17.0.267"))), "{pairs:?}");
        for (one, next) in pairs {
            for era in messages.iter().flat_map(|message| message.eras()) {
                assert_eq!(era.contains(one), era.contains(next), "{one} and {next}");
            }
        }
    }
}
