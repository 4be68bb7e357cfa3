//! Names that several systems share, and that are not net ids.

use rift_wire::{field::Vacant, layout};

/// A player's account, which outlasts the match. A client is given its own when it is launched.
#[layout]
pub struct PlayerId(pub i64);

impl PlayerId {
    /// No player, as in an empty seat or a bot's. Any negative id says the same.
    pub const NONE: Self = Self(-1);
}

/// The hash of the name of a spell, script, model or the like in the client's data.
#[layout]
pub struct NameHash(pub u32);

impl Vacant for crate::ItemId {
    fn is_vacant(&self) -> bool {
        self.0 == 0
    }
}
