//! Two mixes of messages, each written with binrw and by hand, and the stopwatch for them all.
//!
//! Both peers decode into the same values, which hold what ours hold: text inline as bytes, a `Vec`
//! for each list, and a path resolved to its points. They know one build and keep no junk, which is
//! less than our codec does.

pub mod movement;
pub mod shown;
mod slices;
pub mod stopwatch;

/// Five messages of the Units and Vision systems, on build 4.20.
pub mod five {
    pub mod by_binrw;
    pub mod by_hand;
}

/// The ten commonest messages of a real replay, on its build, 3.8.0.154.
pub mod ten {
    pub mod by_binrw;
    pub mod by_hand;
}
