//! The rules for regions.

use super::{
    outcome::Outcome::{self, Accepted, Fails, Ignored},
    table::rules,
};

rules! {
    /// What a client makes of the regions that give a side sight of a place.
    pub struct RegionRules;

    /// The id that asks the client to choose one itself, so that no message can name the region
    /// later.
    // From 1.0.0.128 the layouts' notes count.
    anonymous: u32 { "..1.0.0.128" => 0, "1.0.0.128..4.1" => u32::MAX }

    /// Whether a region that repeats a live one in all but its id and lifetime only renews that.
    merges: bool { "..1.0.0.128" => true, "1.0.0.128..4.1" => false }

    /// Whether a second region under one id leaves the first in place, with no way to remove it.
    strands: bool { "0.8.13.26" => true }

    /// Whether a lifetime of zero lasts for ever. If not, the region ends at once.
    // From 1.0.0.128 to 3.10 the notes on objects count.
    zero_lifetime_lasts: bool { "..3.11" => false, "4.1.." => true }

    /// Whether a region's audience is a side's index.
    audience_is_side: bool { "..1.0.0.128" => true, "1.0.0.128..4.1" => false }

    /// What comes of a region that is not a circle.
    odd_shape: Outcome { "4.1..4.20" => Ignored, "4.20" => Accepted }

    /// What comes of a region attached to a unit that is not held.
    // From 1.0.0.128 the layouts' notes count. The chapter has `RegionAttached` from 4.1 too, but
    // its layouts end before that.
    loose: Outcome {
        "0.8.13.26" => Fails,
        "0.9.22.14..1.0.0.128" => Ignored,
        "1.0.0.128..4.1" => Accepted,
    }

    /// What comes of removing an unknown region.
    unknown_removed: Outcome { "1.0.0.126..4.20" => Ignored }

    /// What comes of moving an unknown region.
    unknown_moved: Outcome { "4.1..4.20" => Fails }
}
