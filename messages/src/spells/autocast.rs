//! The spell that a unit casts without being told to.

use rift_wire::{NetId, layout};

/// Picks the spell that a unit casts automatically.
///
/// Keep `slot` between -1 and the build's last slot, since clients before 1.0.0.128 use it
/// unchecked. The last is 50, then 51 from 1.0.0.99, then 62 from 1.0.0.140, where any slot out of
/// range is taken for none.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 40, "1.0.0.82" => 43, "1.0.0.103" => 44, "1.0.0.107" => 45, "1.0.0.110" => 33,
    "1.0.0.124" => 34, "1.0.0.144" => 31,
])]
pub struct Autocast {
    /// The unit that casts.
    #[layout(header)]
    pub unit: NetId,
    /// The spell's slot, or -1 for no spell.
    pub slot: i8,
    /// The slot to use when the unit strikes critically, or -1 for no spell.
    #[layout(builds = "1.0.0.140..", default = -1)]
    pub critical_slot: i8,
}

/// Tells the server that a unit's [`Autocast`] spell has changed on the client.
#[layout(sent(client, requests, reliable), builds = "0.8.13.26", command = 40)]
pub struct AutocastReport {
    /// The unit that casts.
    #[layout(header)]
    pub unit: NetId,
    /// The spell's slot, up to 22, or -1 for no spell.
    pub slot: i8,
}
