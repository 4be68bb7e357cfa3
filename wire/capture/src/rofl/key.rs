//! The key of a replay's entries.

use base64::prelude::*;
use rift_enet::Cipher;

/// The entries' cipher, from the key word, which is itself enciphered under the game's id.
pub(super) fn cipher(game_id: u64, word: &[u8]) -> Option<Cipher> {
    let mut key = BASE64_STANDARD.decode(word).ok()?;
    Cipher::new(game_id.to_string().as_bytes()).ok()?.decipher(&mut key);
    let padding = usize::from(*key.last()?);
    let (key, rest) = key.split_at_checked(key.len().checked_sub(padding)?)?;
    let is_padded =
        (1..=Cipher::BLOCK).contains(&padding) && rest.iter().all(|it| usize::from(*it) == padding);
    Cipher::new(key).ok().filter(|_| is_padded)
}
