//! Changes to what a slot holds, what it costs and whether it is on.

use rift_wire::{NetId, layout};

use crate::NameHash;

/// Replaces the spell that a slot holds.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.124" => 115, "1.0.0.132" => 116, "1.0.0.138" => 118, "1.0.0.144" => 112,
    "1.0.0.150" => 109, "3.01" => 111, "4.11" => 112,
])]
#[layout(builds = "..4.4, 4.5..", fields(unit, spell, slot))]
#[layout(builds = "4.4", fields(unit, spell, u8 { slot: 6, summoner_spell }))]
pub struct SpellInSlot {
    /// The unit whose slot it is.
    pub unit: NetId,
    /// The new spell.
    pub spell: NameHash,
    /// The slot that it goes in.
    pub slot: u8,
    /// Whether `slot` counts among the summoner spells.
    pub summoner_spell: bool,
}

/// Sets the state of a spell that stays on until it is turned off.
#[layout(sent(server, events, reliable), builds = "3.13..", command = 280)]
#[layout(builds = "..4.18")]
#[layout(builds = "4.18..", fields(slot, u8 { on }))]
pub struct SpellToggled {
    /// The unit whose spell it is.
    #[layout(header)]
    pub unit: NetId,
    /// The spell's slot, which cannot be a summoner spell's. Up to 4.17, the last that works is 62.
    pub slot: u32,
    /// Whether the spell is now active.
    pub on: bool,
}

/// Adjusts the cost of a champion's spell. Send it only to that champion's client.
#[layout(sent(server, events, reliable), builds = "3.7..", command = 260)]
pub struct SpellCostChanged {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// How `amount` applies to the cost.
    #[layout(width = ["3.7" => u32, "3.8.0.154" => u8])]
    pub kind: SpellCostKind,
    /// The spell's slot.
    pub slot: i32,
    /// The size of the adjustment.
    pub amount: f32,
}

/// How a [`SpellCostChanged`] applies.
#[layout]
pub enum SpellCostKind {
    /// As points of mana, or of whatever the champion uses instead.
    #[layout(value = 0)]
    Flat,
    /// In proportion to the cost.
    #[layout(value = 1)]
    Multiplier,
    /// Any other number.
    #[layout(other)]
    Other(u32),
}
