//! The payloads of events that only put a notice on the screen.

use rift_wire::{Bytes, layout};

use super::forms::{InHistory, InWorld};
use crate::Side;

/// One of the notices at the start of a match.
#[layout(builds = "..1.0.0.147", fields())]
#[layout(builds = "1.0.0.147..3.01", fields(map))]
#[layout(builds = "3.01..", fields(end, map))]
#[layout(as = InWorld, builds = "..1.0.0.135", fields())]
#[layout(as = InWorld, builds = "1.0.0.135..1.0.0.147, 3.01..4.20", fields(end, map))]
#[layout(as = InWorld, builds = "1.0.0.147..3.01, 4.20", fields(map))]
#[layout(as = InHistory, builds = "..1.0.0.147, 3.01..", fields())]
#[layout(as = InHistory, builds = "1.0.0.147..3.01", fields(map))]
pub struct StartNotice {
    /// The map's number.
    pub map: Option<u32>,
}

/// How a vote on surrender stands. Only builds from 1.0.0.147 to 1.0.0.154 are known to say.
#[layout(builds = "..1.0.0.147, 3.01..", fields())]
#[layout(builds = "1.0.0.147..3.01", fields(in_favour, against, side: u16))]
pub struct Votes {
    /// How many are for it.
    pub in_favour: u32,
    /// How many are not.
    pub against: u32,
    /// The side that votes.
    pub side: Side,
}

/// The numbers that go into the text of an alert.
#[layout(builds = "..1.0.0.147, 3.01..4.20", fields())]
#[layout(builds = "1.0.0.147..3.01", fields(first, second))]
#[layout(builds = "4.20", fields(end, filler: 8))]
#[layout(as = InWorld, builds = "4.20", fields(end, filler: 8))]
#[layout(as = InHistory, builds = "4.20", fields())]
pub struct AlertNumbers {
    /// The first.
    pub first: u32,
    /// The second.
    pub second: u32,
    /// Eight bytes that may follow on 4.20, and that a client does not read.
    pub filler: Option<Bytes>,
}

/// The notice that a capture point has changed hands.
#[layout]
pub struct PointNotice {
    /// A number that goes into the text.
    #[layout(builds = "1.0.0.147..3.01")]
    pub number: u32,
}
