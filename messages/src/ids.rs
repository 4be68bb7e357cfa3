//! Names that several systems share, and that are not net ids.

use std::fmt;

use rift_wire::{field::Vacant, layout};

/// A player's account, which outlasts the match. A client is given its own when it is launched.
#[layout]
pub struct PlayerId(pub i64);

impl PlayerId {
    /// No player, as in an empty seat or a bot's. Any negative id says the same.
    pub const NONE: Self = Self(-1);
}

/// Stands for the name of a spell, effect, particle, bone or the like in the client's data.
///
/// A hash cannot be turned back into its name, so compare it with those of the names that you know.
///
/// ```
/// use rift_messages::NameHash;
///
/// const FLASH: NameHash = NameHash::of("SummonerFlash");
///
/// let spell = NameHash(0x0649_6EA8);
/// assert!(matches!(spell, FLASH));
/// assert_eq!(NameHash::from("summonerflash"), FLASH);
/// assert_eq!(NameHash::of("123456789"), NameHash(0x0678_AEE9));
/// assert_eq!(NameHash::of(""), NameHash::NONE);
/// assert_eq!(FLASH.to_string(), "0x06496ea8");
/// ```
#[layout]
pub struct NameHash(pub u32);

impl NameHash {
    /// No name.
    pub const NONE: Self = Self(0);

    /// The hash of `name`: the ELF hash of its bytes, with `A` to `Z` in lower case.
    #[must_use]
    pub const fn of(name: &str) -> Self {
        let (mut hash, mut rest) = (0_u32, name.as_bytes());
        while let [byte, after @ ..] = rest {
            hash = (hash << 4).wrapping_add(byte.to_ascii_lowercase() as u32);
            let top = hash & 0xF000_0000;
            hash ^= top | top >> 24;
            rest = after;
        }
        Self(hash)
    }
}

impl From<&str> for NameHash {
    fn from(name: &str) -> Self {
        Self::of(name)
    }
}

impl fmt::Display for NameHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#010x}", self.0)
    }
}

impl Vacant for crate::ItemId {
    fn is_vacant(&self) -> bool {
        self.0 == 0
    }
}
