//! Sides, in each of the ways they are sent.

use rift_wire::{Build, Loss, codec::Out, field::Number, layout, schema::Meaning};

/// A side of the match.
#[layout]
pub enum Side {
    /// No side. What that means depends on the field.
    #[layout(value = 0)]
    None,
    /// The first playing side, blue.
    #[layout(value = 100)]
    Order,
    /// The second playing side.
    #[layout(value = 200)]
    Chaos,
    /// Monsters and props.
    #[layout(value = 300)]
    Neutral,
    /// Any other number.
    #[layout(other)]
    Other(u32),
}

/// Sends a playing side as a yes or no: yes for [`Side::Order`], no for [`Side::Chaos`].
#[derive(Debug)]
pub enum IsOrder {}

impl Number<IsOrder> for Side {
    const MEANING: Meaning = Meaning::YesNo;

    #[inline]
    fn from_raw(raw: i128, _: Build) -> Self {
        std::hint::select_unpredictable(raw == 0, Self::Chaos, Self::Order)
    }

    #[inline]
    fn to_raw(&self, out: Out<'_>) -> i128 {
        if !matches!(self, Self::Order | Self::Chaos) {
            return is_order_by_number(*self, out).into();
        }
        (*self == Self::Order).into()
    }
}

/// Kept apart, so that the two usual sides are told apart without a branch.
#[cold]
fn is_order_by_number(side: Side, out: Out<'_>) -> bool {
    if !matches!(side, Side::Other(100 | 200)) {
        out.lose(Loss::Custom(format!("only Order or Chaos fits here, not {side:?}")));
    }
    side == Side::Other(100)
}

/// A side as the team-sight messages number it, from 0 to 3. The meanings of 0 and 1 are inferred
/// from real traffic, and that of 3 is not recorded.
#[layout]
pub struct SideIndex(pub u8);

impl SideIndex {
    /// [`Side::Order`].
    pub const ORDER: Self = Self(0);
    /// [`Side::Chaos`].
    pub const CHAOS: Self = Self(1);
    /// [`Side::Neutral`].
    pub const NEUTRAL: Self = Self(2);
}

impl Side {
    /// Its number in the team-sight messages, if it has one.
    #[must_use]
    pub fn index(self) -> Option<SideIndex> {
        match self {
            Self::Order => Some(SideIndex::ORDER),
            Self::Chaos => Some(SideIndex::CHAOS),
            Self::Neutral => Some(SideIndex::NEUTRAL),
            Self::None | Self::Other(_) => None,
        }
    }
}

/// A bit for each side. Which bit is whose is not recorded.
#[layout]
pub struct SideMask(pub u32);
