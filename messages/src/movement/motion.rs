use rift_wire::{Vec2, layout};

use super::{Movement, MovementAtSpeed};

/// A unit's place and motion at one moment.
#[layout(fields(tag(motion): u8, sync_id, motion))]
pub struct MovementState {
    /// Orders this among the unit's movement updates. It must never go backwards.
    pub sync_id: u32,
    /// What the unit is doing.
    pub motion: Motion,
}

impl MovementState {
    /// Whether a client whose latest sync id for the unit is `last` drops this. One that is 2^30
    /// or more behind has wrapped around, and counts as ahead.
    #[must_use]
    pub fn is_behind(&self, last: u32) -> bool {
        is_behind(self.sync_id, last)
    }
}

/// [`MovementState::is_behind`] for any sync id.
pub(crate) fn is_behind(sync_id: u32, last: u32) -> bool {
    (1..1 << 30).contains(&last.wrapping_sub(sync_id))
}

/// What a unit is doing on the ground.
#[layout]
pub enum Motion {
    /// Nothing is said.
    #[layout(value = 0)]
    Nothing,
    /// It dashes, leaps or is thrown along a path.
    #[layout(value = 1)]
    MovingAtSpeed(MovementAtSpeed),
    /// It walks a path.
    #[layout(value = 2)]
    Moving(Movement),
    /// It stands still.
    #[layout(value = 3)]
    Standing(Stance),
    /// Any other kind, which has nothing after it.
    #[layout(other)]
    Other(u8),
}

/// Where a unit stands. Its height comes from the terrain.
#[layout]
pub struct Stance {
    /// Its place, in world units.
    pub at: Vec2,
    /// The direction it faces.
    pub facing: Vec2,
}

impl Motion {
    /// Standing at `at`, facing along +z.
    #[must_use]
    pub fn standing(at: Vec2) -> Self {
        Self::Standing(Stance { at, facing: Vec2::new(0.0, 1.0), ..Default::default() })
    }
}
