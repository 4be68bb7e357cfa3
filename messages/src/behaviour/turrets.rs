//! The rules for turrets.

use self::UnknownTurret::{Nothing, RemovesHolder, TakesLast};
use super::table::rules;

rules! {
    /// What a client makes of `CreateTurret`, which on most builds gives an id to a turret of the
    /// map.
    pub struct TurretRules;

    /// Whether it builds a new turret. If not, it names one of the map's.
    builds: bool { "0.8.13.26" => true, "0.9.25.24.." => false }

    /// Whether a turret's name must match in case.
    // The sources disagree from 1.0.0.110 to 1.0.0.126, and the chapter counts.
    case_counts: bool {
        "0.9.25.24..=1.0.0.109" => false,
        "1.0.0.110..=1.0.0.129, 1.0.0.132..=1.0.0.140, 1.0.0.150, 3.03..4.18, 4.20" => true,
    }

    /// What every turret's name ends in.
    suffix: &'static str { "1.0.0.140.." => "_A" }

    /// What comes of a name that the map lacks.
    // On 1.0.0.140 and from 3.10 to 3.15, the layout's note counts.
    unknown: UnknownTurret {
        "0.9.25.24..=1.0.0.109, 1.0.0.150" => Nothing,
        "1.0.0.110..=1.0.0.129, 3.03..4.18, 4.20" => RemovesHolder,
        "1.0.0.132..1.0.0.139, 1.0.0.140" => TakesLast,
    }

    /// Whether naming a dead turret rebuilds it.
    // The sources disagree from 1.0.0.110 to 1.0.0.126, and the chapter counts.
    rebuilds: bool {
        "0.9.25.24..=1.0.0.109" => false,
        "1.0.0.110..=1.0.0.140, 1.0.0.143..4.18" => true,
    }

    /// Whether a turret that was named twice answers to its second id in `LevelUp` and the
    /// team-sight messages.
    second_id_works: bool { "0.9.25.24..4.1" => true, "4.17" => false }
}

/// What a client does with a turret's name that its map lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnknownTurret {
    /// Nothing.
    Nothing,
    /// It removes whatever holds the id.
    RemovesHolder,
    /// It gives the id to the map's last turret, and fails if there is none.
    TakesLast,
}
