//! What a player sees and clicks when attacking.

use rift_wire::{NetId, layout};

/// Turns a champion's attack indicators on or off.
#[layout(sent(server, events, reliable), builds = "3.6..", command = 258)]
#[layout(builds = "..4.18")]
#[layout(builds = "4.18..", fields(champion, u8 { shown, on_minimap }))]
pub struct AttackIndicators {
    /// The header's net id, if it is not `champion`. Clients from 3.10 to 4.17 ignore it.
    #[layout(header, or = champion)]
    pub subject: Option<NetId>,
    /// The champion that they belong to.
    pub champion: NetId,
    /// Whether they are drawn.
    pub shown: bool,
    /// Whether the minimap has them as well.
    pub on_minimap: bool,
}

/// Picks which of a player's clicks become attacks on the ground. Only the champion's own client
/// has a use for it.
#[layout(sent(server, events, reliable), builds = "3.6..", command = 257)]
pub struct GroundAttackMode {
    /// The player's champion.
    pub champion: NetId,
    /// The clicks that attack. From 3.12 to 3.15 only `Off`, `Move` and `Select` are known to work,
    /// and 3.13 reads `MoveAndSelect` as `Select`.
    #[layout(width = ["3.6" => u32, "3.8" => u8])]
    pub mode: GroundAttackClick,
}

/// The clicks that attack the ground.
#[layout]
pub enum GroundAttackClick {
    /// None do.
    #[layout(value = 0)]
    Off,
    /// The click that would move the champion.
    #[layout(value = 1)]
    Move,
    /// The click that would select a unit.
    #[layout(value = 2)]
    Select,
    /// Both of those.
    #[layout(value = ["3.8" => 3])]
    MoveAndSelect,
    /// The click of an attack-move order.
    #[layout(value = ["3.8" => 4])]
    AttackMove,
    /// A mode for attacking at the cursor, which no click sets off.
    #[layout(value = ["3.8" => 5])]
    AtCursor,
    /// Any other number.
    #[layout(other)]
    Other(u32),
}

/// Switches the hover indicator that a unit carries. [`HoverTarget`] aims it.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.154" => 243, "3.01" => 246, "4.1" => 245, "4.11" => 246,
])]
pub struct HoverIndicator {
    /// The unit that carries it.
    #[layout(header)]
    pub unit: NetId,
    /// Whether it is on.
    pub enabled: bool,
}

/// Aims a unit's [`HoverIndicator`].
#[layout(sent(server, events, reliable), command = [
    "1.0.0.154" => 242, "3.01" => 245, "4.1" => 244, "4.11" => 245,
])]
pub struct HoverTarget {
    /// The unit that carries the indicator.
    #[layout(header)]
    pub unit: NetId,
    /// The unit that it points to.
    pub target: NetId,
}
