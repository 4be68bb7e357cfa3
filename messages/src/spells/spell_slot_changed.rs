use rift_wire::{LongText, NetId, field::Terminated, layout};

/// Changes one thing about a unit's spell. On 4.20 this is the form for every client.
#[layout(sent(server, events, reliable), builds = "1.0.0.150..", command = 23)]
pub struct SpellSlotChanged {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// The spell, and what changes.
    pub spell: SlotChange,
}

/// [`SpellSlotChanged`] for only the client that owns the unit.
#[layout(sent(server, events, reliable), builds = "4.20", command = 293)]
pub struct SpellSlotChangedForOwner {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// The spell, and what changes.
    pub spell: SlotChange,
}

/// A spell slot, and a change to it.
#[layout(builds = "1.0.0.150..4.18", fields(u8 { slot: 6, summoner_spell }, tag(change): u8, change))]
#[layout(builds = "4.18..", fields(slot, u8 { summoner_spell }, tag(change): u32, change))]
pub struct SlotChange {
    /// The spell's slot.
    pub slot: u8,
    /// Whether `slot` counts among the summoner spells.
    pub summoner_spell: bool,
    /// What changes.
    pub change: SpellChange,
}

/// A change to a spell.
#[layout]
pub enum SpellChange {
    /// How it is aimed.
    #[layout(value = ["1.0.0.150" => 0, "4.18" => 1])]
    Targeting(u8),
    /// Which spell it is.
    #[layout(value = ["1.0.0.150" => 1, "4.18" => 2], as = Terminated)]
    Name(LongText),
    /// Its range, in world units.
    #[layout(value = ["1.0.0.150" => 2, "4.18" => 3])]
    Range(f32),
    /// How far its range can grow.
    #[layout(value = ["3.8" => 3, "4.18" => 4])]
    MaxRange(f32),
    /// The range that its indicator shows.
    #[layout(value = ["3.8" => 4, "4.18" => 5])]
    ShownRange(f32),
    /// Its icon.
    #[layout(value = ["1.0.0.150" => 3, "3.8" => 5, "4.18" => 6])]
    Icon(u8),
    /// The units that it is aimed from.
    #[layout(value = ["1.0.0.150" => 4, "3.8" => 6, "4.18" => 7])]
    Targets(SpellTargets),
    /// Any other kind, which a client ignores.
    #[layout(other)]
    Other(u32),
}

/// The units that a spell is aimed from.
#[layout(builds = "1.0.0.150..1.0.0.152", fields(units: 1))]
#[layout(builds = "1.0.0.152..", fields(len(units): u8, units))]
pub struct SpellTargets {
    /// The units; exactly one before 1.0.0.152.
    pub units: Vec<NetId>,
}
