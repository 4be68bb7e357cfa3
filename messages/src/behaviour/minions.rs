//! The rules for minions.

use super::{
    outcome::Outcome::{self, Ignored, Undefined},
    table::rules,
};

rules! {
    /// What a client makes of `SpawnFromBarracks`, which creates a lane minion.
    pub struct MinionRules;

    /// What comes of a minion's kind above 3.
    // The sources disagree from 1.0.0.74 to 1.0.0.81 and from 1.0.0.97 to 1.0.0.110, and the
    // chapter counts.
    odd_kind: Outcome {
        "1.0.0.74..=1.0.0.81, 1.0.0.97..=1.0.0.127, 1.0.0.132" => Ignored,
        "..=1.0.0.96" => Undefined,
    }

    /// Whether a minion whose spawn point the map lacks still removes the holder of its id.
    lost_evicts: bool { "4.20" => true }

    /// Whether the header of `SpawnFromBarracks` must be the new minion.
    header_names_minion: bool { "1.0.0.150..4.18" => true, "4.20" => false }
}
