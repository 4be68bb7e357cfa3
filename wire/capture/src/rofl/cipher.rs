//! The cipher of a replay's entries.

use base64::prelude::*;
use blowfish::{
    Blowfish,
    cipher::{Block, BlockCipherDecrypt, KeyInit},
};

pub(super) const BLOCK: usize = 8;

pub(super) struct Cipher(Blowfish);

impl Cipher {
    /// From the key word, which is itself enciphered under the game's id.
    pub(super) fn new(game_id: u64, word: &[u8]) -> Option<Self> {
        let mut key = BASE64_STANDARD.decode(word).ok()?;
        // Blowfish cycles through its key, so repeating a short id to the least length changes nothing.
        let id = game_id.to_string();
        Self::with_key(id.repeat(4_usize.div_ceil(id.len())).as_bytes())?.decipher(&mut key);
        let padding = usize::from(*key.last()?);
        let (key, rest) = key.split_at_checked(key.len().checked_sub(padding)?)?;
        let is_padded =
            (1..=BLOCK).contains(&padding) && rest.iter().all(|it| usize::from(*it) == padding);
        Self::with_key(key).filter(|_| is_padded)
    }

    fn with_key(key: &[u8]) -> Option<Self> {
        Blowfish::new_from_slice(key).ok().map(Self)
    }

    /// Deciphers the whole blocks of `bytes`.
    pub(super) fn decipher(&self, bytes: &mut [u8]) {
        self.0.decrypt_blocks(Block::<Blowfish>::slice_as_chunks_mut(bytes).0);
    }
}
