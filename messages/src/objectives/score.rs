//! What the score panel shows.

use rift_wire::{NetId, field::Plain, layout};

use crate::{IsOrder, Side, other_sign::OtherSign};

/// Sets a score, in the modes that have one. Before 1.0.0.124 one message has both sides' scores,
/// and from then on each side gets its own.
///
/// From 1.0.0.126 to 4.17 the score appears only in the mode `ODIN`, after the first
/// [`CapturePointChanged`](crate::CapturePointChanged), on a scale that ends at 500. Ending the
/// match is left to the server. Send it once the match has started, as a client may drop it until
/// then.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.110" => 209, "1.0.0.111" => 210, "1.0.0.117" => 211, "1.0.0.119" => 212,
    "1.0.0.123" => 213, "1.0.0.124" => 219, "1.0.0.125" => 220, "1.0.0.126" => 221,
    "1.0.0.132" => 222, "1.0.0.135" => 224, "1.0.0.136" => 222, "1.0.0.138" => 224,
    "1.0.0.139" => 223, "1.0.0.141" => 225, "1.0.0.144" => 212, "1.0.0.150" => 209, "3.01" => 212,
    "4.1" => 211, "4.11" => 212,
])]
#[layout(builds = "..1.0.0.124", fields(order_score, chaos_score))]
#[layout(builds = "1.0.0.124..4.18", fields(side: i32, score))]
#[layout(builds = "4.18..", fields(side, score))]
pub struct TeamScore {
    /// The side whose score it is. Only Order and Chaos have one.
    #[layout(as = ["1.0.0.124" => OtherSign, "4.18" => Plain])]
    pub side: Side,
    /// That side's new total.
    pub score: i32,
    /// Order's total, before 1.0.0.124.
    pub order_score: i32,
    /// Chaos's total, before 1.0.0.124.
    pub chaos_score: i32,
}

/// Sets how many dragon buffs a side is shown to have.
///
/// A client hides both sides' counts until one of them is set to zero or more. From then on it
/// shows both, with zero for a side whose count is unset or negative.
#[layout(sent(server, events, reliable), builds = "4.20", command = 300)]
#[layout(fields(u8 { side: 1 }, counter, count))]
pub struct DragonBuffCount {
    /// The playing side that has the buffs.
    #[layout(as = IsOrder, default = Side::Chaos)]
    pub side: Side,
    /// Which count to set. A client knows only number zero, and drops the message for any other.
    pub counter: u32,
    /// The new total.
    pub count: i32,
}

/// Tells the score panel of the Ascension mode who is ascended. Without that panel on screen, a
/// client drops the message.
///
/// It is recorded for 4.17 and 4.20. The builds between are assumed to have it, and a few earlier
/// ones may.
#[layout(sent(server, events, reliable), builds = "4.17..", command = 292)]
pub struct AscendedUnit {
    /// The ascended unit, if there is one. A 4.17 client can be told before it holds the unit.
    pub unit: NetId,
}
