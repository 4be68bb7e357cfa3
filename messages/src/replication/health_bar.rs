use rift_wire::{Builds, NetId, builds, layout};

use crate::Side;

/// Shows or hides a unit's health bar, and can change its kind. Builds from 1.0.0.138 to 1.0.0.152
/// probably have it too, but neither its command nor its layout is recorded there.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.126" => 215, "1.0.0.132" => 216, "1.0.0.135" => 218, "1.0.0.136" => 216,
    "1.0.0.138" => none, "1.0.0.154" => 203, "3.01" => 206, "4.1" => 205, "4.11" => 206,
])]
#[layout(builds = "1.0.0.126..1.0.0.138", fields(shown))]
#[layout(builds = "1.0.0.154..", fields(u8 { shown, changes_kind }, kind, side))]
pub struct HealthBar {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// Whether the bar is drawn.
    pub shown: bool,
    /// Whether `kind` and `side` count.
    pub changes_kind: bool,
    /// The kind that the bar changes to. 4.20 has room for it even when nothing changes; the byte
    /// that earlier servers send in that case is a trailing one.
    #[deku(cond = "*changes_kind || ROOM_FOR_KIND.contains(build)")]
    pub kind: BarKind,
    /// The side that sees the change; [`Side::None`] for every side.
    #[deku(cond = "*changes_kind")]
    pub side: Side,
}

const ROOM_FOR_KIND: Builds = builds!("4.20");

/// A kind of health bar.
#[layout]
pub enum BarKind {
    /// The kind that the unit has. One without a bar gets one.
    #[layout(value = 0)]
    Same,
    /// That of a minion.
    #[layout(value = 1)]
    Unit,
    /// That of a champion.
    #[layout(value = 2)]
    Champion,
    /// Any other number, which acts as `Same`.
    #[layout(other)]
    Other(u8),
}
