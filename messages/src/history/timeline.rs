//! The things that happen in a match.

use rift_wire::{NetId, Vec2};

use super::names::Monster;
use crate::{ItemId, NameHash};

/// One line of a match's [timeline](super::Match::timeline).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// When, in seconds; `None` if the match is [untimed](super::Timing::Untimed).
    pub time: Option<f64>,
    /// What happened.
    pub what: Happening,
}

/// Something that happened. [`Match::unit`](super::Match::unit) and
/// [`Match::player`](super::Match::player) tell whom each id stands for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Happening {
    /// A champion died.
    Kill {
        /// The champion.
        victim: NetId,
        /// The unit that has the credit, which need not be a champion.
        killer: Option<NetId>,
        /// The champions that helped.
        assists: Vec<NetId>,
    },
    /// A turret, an inhibitor or a nexus fell.
    Structure {
        /// The structure.
        structure: NetId,
        /// The unit that has the credit. A nexus that falls to a surrender has none.
        killer: Option<NetId>,
        /// The champions that helped.
        assists: Vec<NetId>,
    },
    /// A large monster died.
    Monster {
        /// Which.
        monster: Monster,
        /// The unit that has the credit.
        killer: Option<NetId>,
    },
    /// A champion got an item. One that the game hands out looks the same as one that is paid for.
    Purchase {
        /// The champion.
        champion: NetId,
        /// The item.
        item: ItemId,
    },
    /// A champion gave up an item, and neither used it nor built another from it.
    Sale {
        /// The champion.
        champion: NetId,
        /// The item, if it is known what the slot held.
        item: Option<ItemId>,
    },
    /// A champion began a cast. Basic attacks, and the spells that other spells set off from
    /// slots of their own, are left out.
    Cast {
        /// The champion.
        champion: NetId,
        /// The spell.
        spell: NameHash,
        /// Its slot: 0 to 3 for the champion's own, and higher for those of items and for recall.
        slot: u8,
        /// Whether it is a summoner spell, whose slots are counted apart.
        summoner: bool,
        /// Where it was aimed.
        target: Vec2,
    },
}
