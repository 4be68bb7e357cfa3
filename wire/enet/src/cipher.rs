//! Blowfish, as the game applies it.

use std::fmt;

use blowfish::{
    Blowfish,
    cipher::{Block, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit},
};

/// The longest key that Blowfish takes, in bytes.
const MAX_KEY: usize = 56;

/// Blowfish on each whole block of 8 bytes, in place. The bytes after the last one stay as they are.
///
/// A connection's key has 16 bytes. Replays also use other lengths: the one that hides their key is
/// the game's id in decimal.
///
/// ```
/// use rift_enet::Cipher;
///
/// let cipher = Cipher::new(1_234_567_890_u64.to_string().as_bytes())?;
/// let mut bytes = *b"8 hidden, not these";
/// cipher.encipher(&mut bytes[..15]);
/// assert!(bytes.ends_with(b", not these") && !bytes.starts_with(b"8 hidden"));
///
/// cipher.decipher(&mut bytes[..15]);
/// assert_eq!(&bytes, b"8 hidden, not these");
/// # Ok::<(), rift_enet::KeyLengthError>(())
/// ```
///
/// # Speed
///
/// Making a cipher costs as much as deciphering 4 KiB, so make it once. Blocks do not depend on one
/// another: cut a long run at any multiple of [`BLOCK`](Self::BLOCK), and threads can share one
/// cipher to work on the parts. Padding is the caller's to add and remove.
#[derive(Clone)]
pub struct Cipher(Blowfish);

/// Blowfish has no key of this many bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a Blowfish key has 1 to {MAX_KEY} bytes, and this has {0}")]
pub struct KeyLengthError(pub usize);

impl Cipher {
    /// The length of a block, in bytes.
    pub const BLOCK: usize = 8;

    /// The cipher with this key.
    ///
    /// # Errors
    /// If the key is empty or longer than 56 bytes.
    pub fn new(key: &[u8]) -> Result<Self, KeyLengthError> {
        // The library wants 4 bytes. Blowfish goes round and round its key, so a repeat is the same.
        let long_enough = if key.len() < 4 { &key.repeat(4) } else { key };
        Blowfish::new_from_slice(long_enough).map(Self).map_err(|_| KeyLengthError(key.len()))
    }

    /// Enciphers the whole blocks of `bytes`.
    pub fn encipher(&self, bytes: &mut [u8]) {
        self.0.encrypt_blocks(Block::<Blowfish>::slice_as_chunks_mut(bytes).0);
    }

    /// Deciphers the whole blocks of `bytes`.
    pub fn decipher(&self, bytes: &mut [u8]) {
        self.0.decrypt_blocks(Block::<Blowfish>::slice_as_chunks_mut(bytes).0);
    }
}

impl fmt::Debug for Cipher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cipher").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_blocks_are_deciphered() {
        let cipher = Cipher::new(&(0..16).collect::<Vec<_>>()).unwrap();
        let mut payload = const_hex::decode("0263249aa34d999e8899aabb").unwrap();
        cipher.decipher(&mut payload);
        assert_eq!(const_hex::encode(payload), "00112233445566778899aabb");
    }

    #[test]
    fn a_key_has_1_to_56_bytes() {
        // From Eric Young's vectors for keys of each length.
        let mut block = 0xfedc_ba98_7654_3210_u64.to_be_bytes();
        Cipher::new(&[0xf0]).unwrap().encipher(&mut block);
        assert_eq!(const_hex::encode(block), "f9ad597c49db005e");

        let refusals = [0, 56, 57].map(|len| Cipher::new(&vec![7; len]).err());
        assert_eq!(refusals, [Some(KeyLengthError(0)), None, Some(KeyLengthError(57))]);
    }
}
