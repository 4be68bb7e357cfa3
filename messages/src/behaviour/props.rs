//! The rules for props.
//!
//! Three things hold on every build, although the sources disagree on some. The offset moves only
//! scenery, and a change of look uses its name: both as the layout's note says, against the
//! chapter. Linking an effect does not use `value`.

use super::{
    outcome::Outcome::{self, Fails},
    table::rules,
};

rules! {
    /// What a client makes of `MapProp` and `MapPropChanged`.
    pub struct PropRules;

    /// Whether scenery and active props are told apart: new scenery takes over scenery of the same
    /// name, and an active prop faces along its rotation.
    have_kinds: bool { "1.0.0.110..1.0.0.124" => false, "1.0.0.124..4.18" => true }

    /// What comes of a `MapProp` whose art cannot be loaded.
    unloadable: Outcome { "1.0.0.126" => Fails }

    /// Whether the ninth byte of the name in a `MapPropChanged` is read again as a count of
    /// effects.
    rereads_name: bool { "1.0.0.110..1.0.0.124" => true, "1.0.0.124.." => false }

    /// Whether an animation's `option` removes the prop afterwards.
    // The sources disagree on 1.0.0.126 and 1.0.0.127, and the chapter counts.
    animation_removes: bool { "1.0.0.126..=1.0.0.127" => false, "1.0.0.124.." => true }

    /// Whether an animation's start and length must both be zero or both not.
    animation_needs_both_times: bool { "4.18.." => true }
}
