//! The rules for sight.
//!
//! From 4.1 the chapter has health in `EnterSight` and a resource in `EnterLocalSight`. The layouts
//! have no room for them, so there is no rule for either.

use super::{
    outcome::Outcome::{self, Fails},
    table::rules,
};

rules! {
    /// What a client makes of the messages that bring a unit into sight or take it out.
    pub struct SightRules;

    /// Whether a client reads every field of a champion's or minion's `EnterSight`, even past the
    /// end of one that was cut short.
    // From 3.10 the Vision chapter lets the message end early, but the notes on framing say that
    // these clients read on, and they count.
    reads_whole: bool {
        "0.8.13.26" => false,
        "0.9.22.14..3.01, 3.10, 4.1, 4.10..4.20" => true,
    }

    /// Whether a client reads the body of `EnterSight` at all.
    reads_body: bool { "0.8.13.26" => false, "0.9.22.14.." => true }

    /// Whether `EnterSight` sets the slots of the unit's inventory that it lists.
    // The chapter takes the list for the whole inventory. Real servers list a champion's runes once
    // and later only what has changed, so the other slots must stay.
    states_items: bool { "..1.0.0.97" => false, "1.0.0.97.." => true }

    /// Whether `EnterSight` restates the layers of a unit's model.
    states_layers: bool { "..1.0.0.138" => false, "1.0.0.138.." => true }

    /// Whether a create message may travel inside `EnterSight`.
    carries_creation: bool { "..1.0.0.138" => false, "1.0.0.138.." => true }

    /// Whether the `targetable` in an `EnterSight` counts.
    heeds_targetable: bool { "1.0.0.138..1.0.0.143" => true }

    /// Whether a client reads the vitals of a unit's `EnterLocalSight`, even past the end of one
    /// that was cut short.
    reads_whole_local: bool { "1.0.0.142..3.01" => true }

    /// Whether `EnterLocalSight` just reveals the unit, and its vitals are ignored.
    local_only_reveals: bool { "..1.0.0.61" => true, "1.0.0.61.." => false }

    /// Whether a client keeps the health that it is sent between zero and the maximum.
    clamps_health: bool { "1.0.0.61..1.0.0.128" => true }

    /// Whether a client that already holds the unit mistakes the messages inside its
    /// `EnterLocalSight` for the vitals.
    misreads_carried_vitals: bool { "1.0.0.138..1.0.0.142" => true }

    /// Whether `LeaveLocalSight` hides a unit.
    local_leave_hides: bool { "..0.9.25.36, 3.10.." => true, "1.0.0.58..1.0.0.127" => false }

    /// Whether `UnitDied`, `InventorySnapshot`, `FloatingText` and `SpellSlotChanged` each have a
    /// second form, for fewer clients.
    // On 4.20 the sources disagree on whom the plain `UnitDied` is for. The chapter says every
    // client.
    has_narrow_forms: bool { "..4.20" => false, "4.20" => true }

    /// What comes of a `ParticleLeaveTeamSight` that names some other kind of object.
    not_a_particle: Outcome { "1.0.0.126, 1.0.0.140" => Fails }

    /// Whether floating text shows only over a unit that is in the client's local sight too.
    text_needs_local_sight: bool { "4.17" => true }
}
