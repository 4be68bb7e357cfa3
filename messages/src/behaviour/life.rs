//! The rules for life and death.

use super::table::rules;

rules! {
    /// What a client makes of a death, and of a return to life.
    pub struct LifeRules;

    /// Whether a death needs a killer to take effect.
    death_needs_killer: bool {
        "0.8.13.26, 0.9.25.24, 1.0.0.25..1.0.0.141, 1.0.0.147..3.01, 3.03..3.14, 4.17, 4.20" => true,
    }

    /// Whether there is a `ForceDeath`.
    has_forced_death: bool { "..1.0.0.103" => false, "1.0.0.103.." => true }

    /// Whether a unit that dies as a zombie lives on.
    zombie_lives: bool { "4.17" => true }

    /// The seconds after which a client removes a dead minion, monster or pet.
    corpse_lasts: f32 { "4.1..4.20" => 4.0 }

    /// Whether a champion that returns to life is put where the message says.
    return_places: bool { "..1.0.0.110" => false, "1.0.0.110.." => true }
}
