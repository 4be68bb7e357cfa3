//! A match's key, as its user has it.

use std::{fmt, str::FromStr, sync::Arc};

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};

use crate::cipher::Cipher;

/// The length of a match's key, in bytes.
const LEN: usize = 16;
/// Shorter text is taken for a slip of the hand.
const SHORTEST_TEXT: usize = 4;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// The key of a match.
///
/// It parses from the key word that a client is launched with, from the whole launch argument that
/// has the word, or from 32 hex digits. Some builds take the word for base64 and others for the key
/// itself, so every reading is kept, and a [`Listener`](crate::Listener) finds the one that fits.
///
/// ```
/// use rift_enet::Key;
///
/// let key: Key = "AAECAwQFBgcICQoLDA0ODw==".parse()?;
/// let key: Key = "127.0.0.1 5119 AAECAwQFBgcICQoLDA0ODw== 1".parse()?;
/// let key: Key = "000102030405060708090a0b0c0d0e0f".parse()?;
/// let key = Key::from(*b"sixteen letters!");
/// # Ok::<(), rift_enet::BadKey>(())
/// ```
#[derive(Clone)]
pub struct Key(Arc<[Cipher]>);

/// A word too short to be a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a key is 16 bytes: 24 characters of base64, 32 hex digits, or the text itself")]
pub struct BadKey;

impl Key {
    /// A cipher for each thing that the word can mean, the likeliest first. There is at least one.
    #[must_use]
    pub fn readings(&self) -> &[Cipher] {
        &self.0
    }

    /// The cipher for the likeliest reading: hex or base64 if the word has 16 bytes of either, and
    /// else the text itself.
    #[must_use]
    pub fn cipher(&self) -> Cipher {
        self.0[0].clone()
    }

    fn of(readings: &[Vec<u8>]) -> Self {
        Self(
            readings
                .iter()
                .filter_map(|key| Cipher::new(&key[..key.len().min(LEN)]).ok())
                .collect(),
        )
    }
}

impl From<[u8; LEN]> for Key {
    fn from(key: [u8; LEN]) -> Self {
        Self::of(&[key.into()])
    }
}

impl FromStr for Key {
    type Err = BadKey;

    fn from_str(text: &str) -> Result<Self, BadKey> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let unquoted = text.trim_matches(['"', '\'', '‘', '’', '“', '”']);
        let word = match unquoted.split_whitespace().collect::<Vec<_>>()[..] {
            [.., _address, port, word, _player] if port.parse::<u16>().is_ok() => word,
            _ => unquoted,
        };
        let hex = unquoted.replace("0x", "").replace([' ', ':', '-', ','], "");
        // JSON may escape a slash, and a URL has an alphabet of its own.
        let base64 = word.replace("\\/", "/").replace('-', "+").replace('_', "/");

        let decoded =
            [const_hex::decode(hex).ok(), BASE64.decode(base64.trim_end_matches('=')).ok()];
        let decoded = decoded.into_iter().flatten().filter(|key| key.len() >= LEN);
        // What looks like a quote may belong to a key that is text.
        let literal = [word, text].into_iter().filter(|text| text.len() >= SHORTEST_TEXT);
        let mut readings: Vec<_> = decoded.chain(literal.map(Vec::from)).collect();
        readings.dedup();
        if readings.is_empty() { Err(BadKey) } else { Ok(Self::of(&readings)) }
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Key(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn means(word: &str, key: &[u8]) -> bool {
        let enciphered = |cipher: &Cipher| {
            let mut block = [0; 8];
            cipher.encipher(&mut block);
            block
        };
        let wanted = enciphered(&Cipher::new(key).unwrap());
        word.parse::<Key>().unwrap().readings().iter().any(|cipher| enciphered(cipher) == wanted)
    }

    #[test]
    fn a_key_as_people_have_it() {
        let key = const_hex::decode("fbff02030405060708090a0b0c0d0e0f").unwrap();
        for word in [
            "+/8CAwQFBgcICQoLDA0ODw==",
            "+/8CAwQFBgcICQoLDA0ODw",
            "+/8CAwQFBgcICQoLDA0ODw=",
            "-_8CAwQFBgcICQoLDA0ODw",
            r#""+\/8CAwQFBgcICQoLDA0ODw==""#,
            "\u{feff} +/8CAwQFBgcICQoLDA0ODw==\r\n",
            "+/8CAwQFBgcICQoLDA0ODxAREhMUFRYX",
            "192.0.2.1 5119 +/8CAwQFBgcICQoLDA0ODw== 47",
            r#""8394" "LoLLauncher.exe" "" "192.0.2.1 5119 +/8CAwQFBgcICQoLDA0ODw== 47""#,
            "0xFBFF02030405060708090A0B0C0D0E0F",
            "fb ff 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f",
            "fb:ff:02:03:04:05:06:07:08:09:0a:0b:0c:0d:0e:0f",
        ] {
            assert!(means(word, &key), "{word}");
        }
    }

    #[test]
    fn early_builds_take_the_text_itself() {
        assert!(means("AAECAwQFBgcICQoLDA0ODw==", b"AAECAwQFBgcICQoL"));
        assert!(means("'23456789abcdef!", b"'23456789abcdef!"));
        assert!(means("192.0.2.1 5119 secret 47", b"secret"));
        assert_eq!("abc".parse::<Key>().err(), Some(BadKey));
    }
}
