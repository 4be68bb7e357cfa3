//! Whether a key fits a connection, judged without knowing any message.
//!
//! Under a wrong key every different block deciphers to fresh noise. Under the right one, many blocks
//! have several zero bytes or are text. Each block multiplies a key's odds by how much likelier it is
//! as part of a message than as noise. On noise that factor averages 1, so a wrong key reaches odds of
//! `n` about once in `n` connections at most, whatever they carry.
//!
//! A block that was seen before is passed over. It would decipher to the same noise again, and one
//! lucky zero in it would count as many times as it is repeated.

use std::collections::HashSet;

use crate::cipher::Cipher;

type Block = [u8; Cipher::BLOCK];

/// The odds at which a key is accepted at once.
const SURE: f64 = 1e9;
/// The odds that must do when there is no more traffic to go by.
const LIKELY: f64 = 1e4;
/// The same, for a key that has fitted another connection of the capture.
const LIKELY_AGAIN: f64 = 1e2;
/// Below this, the traffic speaks against a key.
const UNLIKELY: f64 = 0.1;
/// Odds sink no lower, so the right key recovers from payloads that do look like noise.
const FLOOR: f64 = 1e-5;
/// No registration is longer than this.
const LONGEST_REGISTRATION: usize = 64;

pub enum Verdict {
    /// With the index of the cipher.
    Fits(usize),
    Wrong,
    Unproven,
    /// No payload was long enough to be enciphered.
    Needless,
}

#[derive(Default)]
pub struct Evidence {
    /// For each cipher. It is empty until there is a block to judge.
    odds: Vec<f64>,
    seen: HashSet<Block>,
}

impl Evidence {
    pub fn add(&mut self, ciphers: &[Cipher], payload: &[u8]) {
        for block in payload.as_chunks().0 {
            if self.sure().is_none() && self.seen.insert(*block) {
                self.odds.resize(ciphers.len(), 1.0);
                for (odds, cipher) in self.odds.iter_mut().zip(ciphers) {
                    *odds = odds.max(FLOOR) * likeness(deciphered(cipher, *block));
                }
            }
        }
    }

    /// Takes what may be a client's registration, and says whether it proves a key.
    ///
    /// A registration is in the clear, and has the player's id a second time as one enciphered block.
    pub fn add_registration(&mut self, ciphers: &[Cipher], payload: &[u8]) -> bool {
        let payload = &payload[..payload.len().min(LONGEST_REGISTRATION)];
        let blocks =
            || payload.windows(Cipher::BLOCK).filter_map(|block| Block::try_from(block).ok());
        let proven = ciphers.iter().position(|cipher| {
            blocks()
                .map(|proof| deciphered(cipher, proof))
                .any(|id| blocks().any(|block| block == id))
        });
        if let Some(index) = proven {
            self.odds.resize(ciphers.len(), 1.0);
            self.odds[index] = f64::INFINITY;
        }
        self.seen.extend(blocks().take(1));
        proven.is_some()
    }

    pub fn sure(&self) -> Option<usize> {
        self.odds.iter().position(|odds| *odds >= SURE)
    }

    /// The decision once no more traffic will come. `has_fitted` says for each cipher whether it
    /// fitted another connection.
    pub fn verdict(&self, has_fitted: &[bool]) -> Verdict {
        let best = self.odds.iter().copied().enumerate().rev().max_by(|a, b| a.1.total_cmp(&b.1));
        match best {
            _ if self.seen.is_empty() => Verdict::Needless,
            Some((index, odds))
                if odds >= if has_fitted[index] { LIKELY_AGAIN } else { LIKELY } =>
            {
                Verdict::Fits(index)
            }
            Some((_, odds)) if odds < UNLIKELY => Verdict::Wrong,
            _ => Verdict::Unproven,
        }
    }
}

fn deciphered(cipher: &Cipher, mut block: Block) -> Block {
    cipher.decipher(&mut block);
    block
}

/// How much likelier `block` is in a message than in noise.
fn likeness(block: Block) -> f64 {
    // In noise each byte has a chance of 1 in 256, so a chance times 256 compares the two.
    let with_zeros = |share: f64| -> f64 {
        let chance = |byte| if byte == 0 { share } else { (1.0 - share) / 255.0 };
        block.into_iter().map(|byte| chance(byte) * 256.0).product()
    };
    let is_text = block.iter().all(|byte| (b' '..=b'~').contains(byte));
    let as_text = if is_text { (256.0_f64 / 95.0).powi(8) } else { 0.0 };
    // The shares of a message's blocks that look like noise, have some zeros, have many, or are text.
    0.4 + 0.4 * with_zeros(0.25) + 0.15 * with_zeros(0.7) + 0.05 * as_text
}
