//! The rules for monsters.
//!
//! The sources disagree on whether `CreateNeutral` may come outside an `EnterSight` from 1.0.0.25
//! to 1.0.0.129. The chapter says that it may, so no rule forbids it.

use super::table::rules;

rules! {
    /// What a client makes of `CreateNeutral`, which creates a monster.
    pub struct MonsterRules;

    /// How many times a monster's damage bonus is added.
    damage: i64 { "..1.0.0.103" => 2, "1.0.0.103.." => 1 }

    /// How many times its health bonus is added to its maximum health, and to its health.
    health: (i64, i64) {
        "1.0.0.25..=1.0.0.57" => (3, 3),
        "1.0.0.58..=1.0.0.62" => (3, 1),
        "1.0.0.63..=1.0.0.102" => (2, 2),
        "1.0.0.103.." => (1, 1),
    }

    /// Whether a monster of an unknown camp founds that camp where it stands. If not, it joins
    /// none.
    // After 1.0.0.102 it does not, although the message still has an icon for the camp.
    founds_camp: bool { "1.0.0.25..=1.0.0.102" => true, "..4.18" => false }

    /// Whether a monster turns towards its `facing`.
    turns: bool { "..1.0.0.104" => false, "1.0.0.104..4.18, 4.20" => true }
}
