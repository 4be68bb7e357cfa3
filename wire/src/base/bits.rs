//! Bit fields. A *word* is an integer of up to eight bytes on the wire, whose bits may be shared
//! out among several fields.

/// Where a number sits in its word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Bits {
    /// Its lowest bit, counted from the word's lowest.
    pub shift: u32,
    /// How many bits it takes.
    pub width: u32,
    /// Whether it is in two's complement.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub signed: bool,
}

impl Bits {
    /// From its three fields.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub const fn new(shift: u32, width: u32, signed: bool) -> Self {
        Self { shift, width, signed }
    }

    /// The number's value in `word`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn of(self, word: u64) -> i128 {
        let top = word << (64 - self.shift - self.width);
        if self.signed {
            (top.cast_signed() >> (64 - self.width)).into()
        } else {
            (top >> (64 - self.width)).into()
        }
    }

    /// The least and the greatest number that it holds.
    #[inline]
    pub(crate) const fn range(self) -> (i128, i128) {
        let span = 1 << self.width;
        if self.signed { (-span / 2, span / 2 - 1) } else { (0, span - 1) }
    }
}

/// The lowest `bits` bits of `value`, in two's complement.
#[cfg_attr(not(debug_assertions), inline(always))]
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "that is the job")]
pub(crate) fn low_bits(value: i128, bits: u32) -> u64 {
    value as u64 & u64::MAX >> (64 - bits)
}

/// The little-endian number in up to eight bytes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn word_of(bytes: &[u8]) -> u64 {
    let mut word = [0; 8];
    word[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(word)
}

/// Reverses the low `len` bytes of `word` if it is sent big-endian. The same call undoes that.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn ordered(word: u64, len: usize, big: bool) -> u64 {
    if big { word.swap_bytes() >> (64 - 8 * len) } else { word }
}
