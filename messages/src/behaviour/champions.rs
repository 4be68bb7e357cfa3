//! The rules for champions.

use super::table::rules;

rules! {
    /// What a client makes of a new champion.
    pub struct ChampionRules;

    /// Whether a bot's champion gets a name from the client, in place of the one sent.
    names_bots: bool { "0.9.22.14..=1.0.0.62" => false, "1.0.0.63..4.18" => true }

    /// Whether a client gives its own champion the player's name.
    renames_player: bool { "0.9.25.24" => false, "1.0.0.25..4.18" => true }
}
