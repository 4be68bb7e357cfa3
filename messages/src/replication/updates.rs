use rift_wire::{Bytes, NetId, field::Words, layout};

/// Carries the values of units that have changed: health, gold, armour and the like.
///
/// What each value is depends on the build and on the kind of unit, and the packet does not say. So
/// one that was read on one build is written for no other. A [`ValueTable`](crate::ValueTable)
/// reads and writes the values by name. A client answers with a [`TransientAck`].
#[layout(sent(server, transient, unreliable), local = "0.9.22.14..", command = [
    "0.9.22.14" => 129, "0.9.25.36" => 128, "1.0.0.63" => 131, "1.0.0.74" => 132, "1.0.0.82" => 136,
    "1.0.0.97" => 137, "1.0.0.98" => 138, "1.0.0.103" => 140, "1.0.0.107" => 141,
    "1.0.0.109" => 142, "1.0.0.110" => 194, "1.0.0.111" => 195, "1.0.0.117" => 196,
    "1.0.0.119" => 197, "1.0.0.124" => 202, "1.0.0.125" => 203, "1.0.0.126" => 204,
    "1.0.0.132" => 205, "1.0.0.135" => 207, "1.0.0.136" => 205, "1.0.0.138" => 207,
    "1.0.0.139" => 206, "1.0.0.141" => 208, "1.0.0.144" => 196, "1.0.0.150" => 193, "3.01" => 196,
    "4.1" => 195, "4.11" => 196,
])]
pub struct Replication {
    /// Orders this among the others. A client skips each group that it has had a later one for.
    pub sync_id: u32,
    /// The units.
    #[layout(len = u8)]
    pub units: Vec<ReplicatedUnit>,
}

/// A client's receipt for a [`Replication`].
///
/// A client sends one for each, in order, even if the values were too old to use. It sends none if
/// it lacks one of the units, or while it is playing back a recorded match.
#[layout(sent(client, requests, unsequenced), command = [
    "0.9.22.14" => 130, "0.9.25.36" => 129, "1.0.0.63" => 132, "1.0.0.74" => 133, "1.0.0.82" => 137,
    "1.0.0.97" => 138, "1.0.0.98" => 139, "1.0.0.103" => 141, "1.0.0.107" => 142,
    "1.0.0.109" => 143, "1.0.0.110" => 167, "1.0.0.111" => 168, "1.0.0.117" => 169,
    "1.0.0.119" => 170, "1.0.0.124" => 174, "1.0.0.125" => 175, "1.0.0.126" => 176,
    "1.0.0.132" => 177, "1.0.0.135" => 179, "1.0.0.136" => 177, "1.0.0.138" => 179,
    "1.0.0.139" => 178, "1.0.0.144" => 168, "1.0.0.150" => 165, "3.01" => 168, "4.1" => 167,
    "4.11" => 168,
])]
pub struct TransientAck {
    /// The [`sync_id`](Replication::sync_id) of the message that arrived.
    pub sync_id: u32,
}

/// The changed values of one unit, by group. A [`ValueTable`](crate::ValueTable) gives them names.
#[layout(fields(u8 { has(group0), has(group1), has(group2), has(group3), has(group4), has(group5) },
    unit, group0, group1, group2, group3, group5, group4))]
pub struct ReplicatedUnit {
    /// The unit.
    pub unit: NetId,
    /// A champion's gold and the costs of its spells.
    pub group0: Option<ValueRun>,
    /// Mostly how the unit fights.
    pub group1: Option<ValueRun>,
    /// More of that, for a champion.
    pub group2: Option<ValueRun>,
    /// Mostly its sight, speed and size, and a champion's health and level.
    pub group3: Option<ValueRun>,
    /// No server sends it.
    pub group4: Option<ValueRun>,
    /// Who can target a turret or a building.
    #[layout(builds = "1.0.0.143..")]
    pub group5: Option<ValueRun>,
}

impl ReplicatedUnit {
    /// The run of each group, by the group's number.
    #[must_use]
    #[inline]
    pub fn runs(&self) -> [Option<&ValueRun>; 6] {
        let Self { group0, group1, group2, group3, group4, group5, .. } = self;
        [group0, group1, group2, group3, group4, group5].map(Option::as_ref)
    }

    /// [`runs`](Self::runs), to change them.
    pub fn runs_mut(&mut self) -> [&mut Option<ValueRun>; 6] {
        let Self { group0, group1, group2, group3, group4, group5, .. } = self;
        [group0, group1, group2, group3, group4, group5]
    }
}

/// Some values of one group.
#[layout]
pub struct ValueRun {
    /// A bit for each value that is here. The lowest bit's comes first.
    pub which: u32,
    /// Before 3.04, the values: each an integer, or the bits of an `f32`.
    #[layout(builds = "..3.04")]
    #[deku(count = "which.count_ones()")]
    pub words: Words,
    /// From 3.04, the values at one to five bytes each. Integers and floats are packed differently,
    /// so it takes the unit's table to tell where each ends.
    #[layout(builds = "3.04..", len = u8)]
    pub packed: Bytes,
}
