//! The replicated values that are sets of bits.

use std::ops::BitOr;

use crate::SideMask;

/// Some slots of a spell book, with bit `n` for slot `n`.
///
/// ```
/// let castable = rift_messages::SpellMask(0b1001);
/// assert!(castable.contains(3) && !castable.contains(1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SpellMask(pub u32);

impl SpellMask {
    /// Whether `slot` is among them.
    #[must_use]
    pub fn contains(self, slot: u8) -> bool {
        self.0.checked_shr(slot.into()).is_some_and(|bits| bits & 1 == 1)
    }
}

/// What a unit may do, and what ails it.
///
/// The bits are named as the LeagueSandbox server names them for 4.20. The lowest three agree with
/// real traffic of older builds. Do not rely on the others there, since some are known to move.
///
/// ```
/// use rift_messages::ActionState;
///
/// let rooted = ActionState::CAN_ATTACK | ActionState::CAN_CAST;
/// assert!(rooted.contains(ActionState::CAN_CAST) && !rooted.contains(ActionState::CAN_MOVE));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ActionState(pub u32);

impl ActionState {
    /// It may make basic attacks.
    pub const CAN_ATTACK: Self = Self(1);
    /// It may cast spells.
    pub const CAN_CAST: Self = Self(1 << 1);
    /// It may move.
    pub const CAN_MOVE: Self = Self(1 << 2);
    /// Something keeps it from moving.
    pub const CANNOT_MOVE: Self = Self(1 << 3);
    /// It is in stealth.
    pub const STEALTHED: Self = Self(1 << 4);
    /// It is revealed.
    pub const REVEALED: Self = Self(1 << 5);
    /// It is taunted.
    pub const TAUNTED: Self = Self(1 << 6);
    /// It is feared.
    pub const FEARED: Self = Self(1 << 7);
    /// It is running away.
    pub const FLEEING: Self = Self(1 << 8);
    /// Something keeps it from attacking.
    pub const CANNOT_ATTACK: Self = Self(1 << 9);
    /// It is asleep.
    pub const ASLEEP: Self = Self(1 << 10);
    /// It sees only what is close by.
    pub const NEAR_SIGHTED: Self = Self(1 << 11);
    /// It walks through other units.
    pub const GHOSTED: Self = Self(1 << 12);
    /// It is charmed.
    pub const CHARMED: Self = Self(1 << 15);
    /// Its model is hidden.
    pub const NOT_DRAWN: Self = Self(1 << 16);
    /// Its particles show even so.
    pub const PARTICLES_DRAWN: Self = Self(1 << 17);
    /// It can be targeted. Real servers of 3.8 and 4.12 set the bit below this one instead.
    pub const TARGETABLE: Self = Self(1 << 23);

    /// Whether every bit of `other` is set.
    #[must_use]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOr for ActionState {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl SideMask {
    /// The [`TARGETABLE_TO_TEAM`](crate::value::TARGETABLE_TO_TEAM) of a unit that any side can
    /// target.
    pub const EVERYONE: Self = Self(0x200_0000);
    /// That of a unit that no side can target.
    pub const NOBODY: Self = Self(0x180_0000);
}
