//! The match's key, and how to tell whether it fits.

use std::str::FromStr;

use base64::prelude::*;
use blowfish::{
    Blowfish,
    cipher::{Block, BlockCipherDecrypt, KeyInit},
};

const KEY_LEN: usize = 16;

/// The key word from a client's launch arguments, or the key as 32 hex digits.
///
/// Builds differ on whether the word is base64 or the key itself, and for some it is not
/// recorded, so each reading is kept and the traffic decides.
#[derive(Clone)]
pub struct Key(Vec<Blowfish>);

/// A word too short to be a key.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a key is 16 bytes: 24 characters of base64, 32 hex digits, or the text itself")]
pub struct BadKey;

impl FromStr for Key {
    type Err = BadKey;

    fn from_str(word: &str) -> Result<Self, BadKey> {
        let word = word.trim();
        let decoded = [
            BASE64_STANDARD_NO_PAD.decode(word.trim_end_matches('=')).ok(),
            const_hex::decode(word).ok(),
        ];
        let decoded = decoded.into_iter().flatten().filter(|key| key.len() >= KEY_LEN);
        let readings = decoded.chain([word.into()]);
        let ciphers = readings
            .filter_map(|key| Blowfish::new_from_slice(&key[..key.len().min(KEY_LEN)]).ok());
        Some(Self(ciphers.collect())).filter(|key| !key.0.is_empty()).ok_or(BadKey)
    }
}

impl std::fmt::Debug for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Key(..)")
    }
}

impl Key {
    /// Deciphers the whole blocks of `payload`. The bytes after them were sent in the clear.
    pub(super) fn decipher(&self, reading: usize, payload: &mut [u8]) {
        self.0[reading].decrypt_blocks(Block::<Blowfish>::slice_as_chunks_mut(payload).0);
    }
}

/// For each reading of the key, the log-odds that it is the right one.
///
/// Real payloads are full of zero bytes, at least one in twenty, and a wrong key gives one in
/// 256. That holds on every build and needs no layout.
#[derive(Default)]
pub(super) struct Evidence([f64; 3]);

pub(super) enum Verdict {
    Fits(usize),
    Wrong,
    Open,
}

impl Evidence {
    /// ln((1/20) / (1/256)), and the same for any other byte.
    const ZERO: f64 = 2.549;
    const OTHER: f64 = -0.047;
    /// A wrong key gets this far about once in 160,000 connections.
    const SURE: f64 = 12.0;
    /// Some 5,000 bytes of noise.
    const HOPELESS: f64 = -200.0;

    pub(super) fn add(&mut self, key: &Key, payload: &[u8]) {
        for (reading, odds) in self.0.iter_mut().enumerate().take(key.0.len()) {
            let mut blocks = payload[..payload.len() / 8 * 8].to_vec();
            key.decipher(reading, &mut blocks);
            *odds += blocks
                .iter()
                .map(|byte| if *byte == 0 { Self::ZERO } else { Self::OTHER })
                .sum::<f64>();
        }
    }

    /// If there is `no_more` to come, even odds will do.
    pub(super) fn verdict(&self, key: &Key, no_more: bool) -> Verdict {
        let readings = self.0.iter().take(key.0.len()).enumerate().rev();
        match readings.max_by(|a, b| a.1.total_cmp(b.1)) {
            Some((reading, odds)) if *odds >= if no_more { 0.0 } else { Self::SURE } => {
                Verdict::Fits(reading)
            }
            Some((_, odds)) if *odds > Self::HOPELESS && !no_more => Verdict::Open,
            _ => Verdict::Wrong,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_blocks_are_deciphered() {
        let key: Key = "AAECAwQFBgcICQoLDA0ODw==".parse().unwrap();
        let mut payload = const_hex::decode("0263249aa34d999e8899aabb").unwrap();
        key.decipher(0, &mut payload);
        assert_eq!(const_hex::encode(payload), "00112233445566778899aabb");
    }
}
