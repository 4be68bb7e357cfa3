//! Five messages on build 4.20, written with binrw and by hand, and the stopwatch for them all.
//!
//! Both peers decode into the values of [`binrw_peer`], which hold what ours hold: text inline as
//! bytes, a `Vec` for each list, and a path resolved to its points. They know this one build and
//! keep no junk, which is less than our codec does.

pub mod binrw_peer;
pub mod by_hand;
pub mod shown;
pub mod stopwatch;
