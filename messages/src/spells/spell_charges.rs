use rift_wire::{NetId, layout};

/// Sets a spell's charges. For a champion, send it only to that champion's client.
#[layout(sent(server, events, reliable), builds = "3.8.0.154..", command = 263)]
pub struct SpellCharges {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// Whether `slot` counts among the summoner spells.
    pub summoner_spell: bool,
    /// The spell's slot.
    pub slot: u32,
    /// How many uses are left.
    pub charges: i32,
    /// How many it can hold. Less than zero keeps the spell's own limit.
    pub most_charges: i32,
    /// Seconds spent on the next charge so far; on 4.17, seconds still to wait.
    pub recharge_for: f32,
    /// Seconds that one charge takes.
    pub recharge_time: f32,
}
