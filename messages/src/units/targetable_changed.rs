use rift_wire::{NetId, layout};

use crate::SideMask;

/// Sets whether a unit can be targeted.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.129" => 243, "1.0.0.132" => 244, "1.0.0.135" => 241, "1.0.0.136" => 239,
    "1.0.0.138" => 241, "1.0.0.139" => 240, "1.0.0.141" => 242, "1.0.0.143" => none,
])]
pub struct TargetableChanged {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// Whether it can be targeted at all.
    pub targetable: bool,
    /// The sides that can target it.
    pub targetable_by: SideMask,
}
