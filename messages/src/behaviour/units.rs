//! The rules for units.

use self::Copied::{Link, Stats, StatsAndItems};
use super::{
    outcome::Outcome::{self, Fails, Ignored},
    table::rules,
};

rules! {
    /// What a client makes of `SpawnUnit`, and of messages about a unit of any kind.
    pub struct UnitRules;

    /// Whether the `targetable` of a `SpawnUnit` counts.
    spawns_targetable: bool { "1.0.0.129..=1.0.0.142" => true }

    /// What comes of a `SpawnUnit` whose art cannot be loaded.
    unloadable: Outcome {
        "0.8.13.26, 1.0.0.58..=1.0.0.62" => Fails,
        "1.0.0.63..=1.0.0.129, 1.0.0.132.." => Ignored,
    }

    /// What a `SpawnUnit` copies from the unit that it is a clone of.
    // The sources disagree on stats up to 1.0.0.57 and on items on 1.0.0.74, and the chapter
    // counts.
    copies: Copied {
        "..0.9.25.36, 1.0.0.25..=1.0.0.57" => Link,
        "1.0.0.58..=1.0.0.62" => Stats,
        "1.0.0.63..=1.0.0.129, 1.0.0.132.." => StatsAndItems,
    }

    /// Whether `LevelUp` counts for champions only.
    only_champions_level: bool { "..3.11" => true, "4.1.." => false }

    /// Whether `SpellLevel` adds one to a spell's rank. If not, it sets the rank.
    spell_level_adds: bool { "..4.5" => true, "4.5.." => false }

    /// Whether `AppearancePopped` takes every layer off a unit's model, whichever it names.
    pop_clears_layers: bool { "..1.0.0.128" => true, "1.0.0.128.." => false }
}

/// What a clone gets from its original.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Copied {
    /// Nothing; the two are only linked.
    Link,
    /// Its health and other stats.
    Stats,
    /// Those and its items.
    StatsAndItems,
}
