//! The rules for pets.
//!
//! On some builds from 1.0.0.75 to 1.0.0.129 the chapter has both the owner and the pet in the
//! header. The layout decides that, so there is no rule for it.

use self::EffectFor::{Nobody, OwnersNode, OwnersSide, PetsNode};
use super::{
    table::rules,
    units::Copied::{self, Link, Stats},
};

rules! {
    /// What a client makes of `SpawnPet`.
    pub struct PetRules;

    /// Whether a new pet removes its owner's earlier one. If not, it kills it.
    // The sources disagree up to 0.9.25.24, and the chapter counts.
    removes_earlier: bool { "..0.9.25.36" => true, ".." => false }

    /// Whether a pet takes its owner's side, in place of the one in the message.
    takes_side: bool { "..3.12" => true, "3.12.." => false }

    /// Whether a pet starts out in sight if its owner is.
    // From 1.0.0.25 to 1.0.0.74 the chapter gives it only its owner's side.
    takes_sight: bool { "1.0.0.25..=1.0.0.74" => false, "..=1.0.0.128" => true }

    /// When the pet's effect and spell level count.
    effect: EffectFor {
        "..1.0.0.128" => OwnersNode,
        "1.0.0.128" => PetsNode,
        "1.0.0.129..1.0.0.144" => OwnersSide,
        "1.0.0.144.." => Nobody,
    }

    /// What a pet copies from the unit that it is a clone of.
    // The sources disagree up to 1.0.0.57, and the chapter counts.
    copies: Copied { "1.0.0.25..=1.0.0.57" => Link, "1.0.0.58..=1.0.0.74" => Stats }
}

/// When a client uses the effect and spell level of a new pet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EffectFor {
    /// If the owner is on the client's node.
    OwnersNode,
    /// If the pet is.
    PetsNode,
    /// If the owner is on the client's side.
    OwnersSide,
    /// Never.
    Nobody,
}
