use rift_wire::{NetId, layout};

use crate::{Side, other_sign::OtherSign};

/// Shows or hides a unit's health bar, and can change its kind. Builds from 1.0.0.138 to 1.0.0.152
/// probably have it too, but neither its command nor its layout is recorded there.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.126" => 215, "1.0.0.132" => 216, "1.0.0.135" => 218, "1.0.0.136" => 216,
    "1.0.0.138" => none, "1.0.0.154" => 203, "3.01" => 206, "4.1" => 205, "4.11" => 206,
])]
#[layout(builds = "1.0.0.126..1.0.0.138", fields(shown))]
#[layout(builds = "1.0.0.154..4.20", fields(u8 { shown, has(change) }, end, kind, change))]
#[layout(builds = "4.20", fields(u8 { shown, has(change) }, kind, change))]
pub struct HealthBar {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// Whether the bar is drawn.
    pub shown: bool,
    /// The kind that the bar changes to, if there is a `change`. Otherwise it means nothing, though
    /// real servers send it all the same, and 4.20 always has it.
    pub kind: Option<BarKind>,
    /// Present if the bar is to take on `kind`.
    pub change: Option<BarChange>,
}

/// Who sees a [`HealthBar`] change its kind.
#[layout(builds = "1.0.0.154..")]
pub struct BarChange {
    /// The side that does, or [`Side::None`] for every side.
    #[layout(width = i32, as = OtherSign)]
    pub side: Side,
}

/// A kind of health bar. Any number without a name acts as [`SAME`](Self::SAME), on every build.
#[layout]
pub struct BarKind(pub u8);

impl BarKind {
    /// The kind that the unit has. One without a bar gets one.
    pub const SAME: Self = Self(0);
    /// That of a minion.
    pub const UNIT: Self = Self(1);
    /// That of a champion.
    pub const CHAMPION: Self = Self(2);
}

/// Changes the strength of a shield, which a client draws on the unit's health bar.
///
/// A unit has three shields: against physical damage, against magic, and against both. The first
/// two flags pick one, and with neither set the message has no effect.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.111" => 100, "1.0.0.117" => 101, "1.0.0.119" => 102, "1.0.0.124" => 105,
    "1.0.0.132" => 106, "1.0.0.138" => 108, "1.0.0.144" => 102, "1.0.0.150" => 99, "3.01" => 101,
    "4.11" => 102,
])]
#[layout(fields(u8 { physical, magical, no_fade }, amount))]
pub struct ShieldAdded {
    /// The shielded unit.
    #[layout(header)]
    pub unit: NetId,
    /// Whether it is a shield that stops physical damage.
    pub physical: bool,
    /// Whether it is one that stops magic damage.
    pub magical: bool,
    /// Whether the bar shows the change without fading.
    pub no_fade: bool,
    /// The points of damage to add to the shield, or to take off if negative. A client rounds a
    /// shield of less than 0.001 down to nothing.
    pub amount: f32,
}

/// Puts a unit's resource bar into another of its looks. Builds before 3.03 may have it too, but it
/// is not recorded there.
#[layout(sent(server, events, reliable), command = ["3.03" => 147, "4.1" => 146, "4.11" => 147])]
#[layout(fields(_: u32, state))]
pub struct ResourceDisplay {
    /// The unit whose bar it is.
    #[layout(header)]
    pub unit: NetId,
    /// The number of the look, among those that the character's data defines.
    pub state: i32,
}

/// Changes which resource a unit's bar shows.
#[layout(sent(server, events, reliable), builds = "3.11..", command = 275)]
pub struct ResourceKindChanged {
    /// The unit whose bar it is.
    #[layout(header)]
    pub unit: NetId,
    /// The resource from now on.
    pub kind: ResourceKind,
}

/// What the bar under a unit's health measures.
#[layout]
pub enum ResourceKind {
    /// Mana, as most champions have.
    #[layout(value = 0)]
    Mana,
    /// Energy.
    #[layout(value = next)]
    Energy,
    /// Nothing, for a unit without a resource.
    #[layout(value = next)]
    None,
    /// A shield.
    #[layout(value = next)]
    Shield,
    /// Battle fury.
    #[layout(value = next)]
    BattleFury,
    /// Dragon fury.
    #[layout(value = next)]
    DragonFury,
    /// Rage.
    #[layout(value = next)]
    Rage,
    /// Heat.
    #[layout(value = next)]
    Heat,
    /// Gnar's fury.
    #[layout(value = next, builds = "4.11..")]
    GnarFury,
    /// Ferocity.
    #[layout(value = next, builds = "3.12..")]
    Ferocity,
    /// A blood well.
    #[layout(value = next, builds = "3.12..")]
    BloodWell,
    /// Wind.
    #[layout(value = next, builds = "3.15..")]
    Wind,
    /// The client's own catch-all, for a resource that is none of those.
    #[layout(value = next, builds = "3.12..")]
    Generic,
    /// A number that the build has no name for.
    #[layout(other)]
    Other(u8),
}
