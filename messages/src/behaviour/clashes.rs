//! The rules for an id that is taken.

use self::Clash::{BothAnswer, KeepsBoth, NewWins, OldWins, Replaces, ReplacesIfMarked, Stops};
use super::table::rules;

rules! {
    /// What comes of creating an object under an id that the client holds, for each message that
    /// creates.
    pub struct ClashRules;

    /// For any message whose own rule is `None`, or that has none.
    // From 4.1 the old object keeps its id only where the message's own note says nothing else.
    otherwise: Clash {
        "0.8.13.26" => Stops,
        "0.9.25.24..1.0.0.61" => NewWins,
        "1.0.0.96, 1.0.0.126, 4.1..4.17, 4.18..4.20" => OldWins,
    }

    /// For `CreateChampion`.
    // The sources disagree up to 1.0.0.110, and the chapter counts.
    champion: Clash {
        "1.0.0.25..=1.0.0.57, 1.0.0.63..=1.0.0.129, 1.0.0.140, 3.03..4.18, 4.20" => Replaces,
        "1.0.0.61, 1.0.0.132" => KeepsBoth,
        "1.0.0.150" => ReplacesIfMarked,
    }

    /// For `SpawnBot`.
    // The sources disagree on who answers on 1.0.0.126, and the chapter counts.
    bot: Clash {
        "1.0.0.126..=1.0.0.129, 1.0.0.140" => BothAnswer,
        "1.0.0.130..1.0.0.140" => KeepsBoth,
        "1.0.0.150" => ReplacesIfMarked,
        "3.03..4.20" => Replaces,
    }

    /// For `SpawnFromBarracks`.
    minion: Clash { "1.0.0.127" => KeepsBoth, "3.10, 4.17, 4.20" => Replaces }

    /// For `SpawnUnit`.
    // The sources disagree from 1.0.0.74 to 1.0.0.110 and on 1.0.0.126, and the chapter counts.
    unit: Clash {
        "1.0.0.63..=1.0.0.86, 1.0.0.97..=1.0.0.124, 1.0.0.129, 3.03.." => Replaces,
        "1.0.0.87..=1.0.0.96, 1.0.0.125..=1.0.0.128, 1.0.0.140" => BothAnswer,
        "1.0.0.61, 1.0.0.132..1.0.0.140" => KeepsBoth,
        "1.0.0.150" => ReplacesIfMarked,
    }

    /// For `CreateNeutral`.
    monster: Clash { "3.10, 4.17, 4.20" => Replaces }

    /// For `SpawnPet`. A pet whose owner is not held is not created, but still removes the holder
    /// where a pet replaces it.
    // The layout's note counts here, against the notes on objects.
    pet: Clash { "..1.0.0.143" => BothAnswer, "1.0.0.143.." => Replaces }

    /// For `CreateTurret`.
    turret: Clash {
        "1.0.0.110..=1.0.0.129, 3.03..4.18, 4.20" => Replaces,
        "1.0.0.150" => ReplacesIfMarked,
    }

    /// For `MapProp`.
    // The sources disagree on who answers on 1.0.0.126, and the chapter counts.
    prop: Clash { "1.0.0.126..=1.0.0.127" => BothAnswer, "1.0.0.124..4.18, 4.20" => Replaces }

    /// For `CreateFollower`.
    follower: Clash { "4.17" => Replaces }
}

/// What a client does when a message creates an object under an id that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Clash {
    /// It stops.
    Stops,
    /// It removes the old object first.
    Replaces,
    /// It does that only if a soft reconnect has marked the old object.
    ReplacesIfMarked,
    /// Both exist, and the id moves to the new one.
    NewWins,
    /// Both exist, and the id stays with the old one.
    OldWins,
    /// Both exist, and both answer to the id.
    BothAnswer,
    /// Both exist; which of them answers is not recorded.
    KeepsBoth,
}
