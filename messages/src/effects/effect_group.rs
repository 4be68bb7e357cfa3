use rift_wire::{NetId, layout};

use crate::NameHash;

/// [`EffectAdded`](crate::EffectAdded) for many units at once, as when an aura reaches them.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.82" => 38, "1.0.0.103" => 39, "1.0.0.107" => 40, "1.0.0.110" => 101, "1.0.0.111" => 102,
    "1.0.0.117" => 103, "1.0.0.119" => 104, "1.0.0.124" => 107, "1.0.0.132" => 108,
    "1.0.0.138" => 110, "1.0.0.144" => 104, "1.0.0.150" => 101, "3.01" => 103, "4.11" => 104,
])]
pub struct EffectAddedGroup {
    /// The effect's category. The values are not recorded.
    pub kind: u8,
    /// Which effect they all get.
    pub effect: NameHash,
    /// The set of art and sounds that it uses.
    #[layout(builds = "1.0.0.149..")]
    pub package: NameHash,
    /// Seconds since it began.
    pub running_for: f32,
    /// Seconds until it ends. Most builds on record count them from now. Those before 1.0.0.111,
    /// and 1.0.0.132, 3.6 and 4.20, count from its beginning. The two agree while `running_for`
    /// is zero.
    pub lasts: f32,
    /// The units that get it.
    #[layout(len = u8)]
    pub entries: Vec<EffectAddedEntry>,
}

/// One unit of an [`EffectAddedGroup`].
#[layout]
pub struct EffectAddedEntry {
    /// The unit that gets the effect.
    pub unit: NetId,
    /// The unit that caused it.
    pub caster: NetId,
    /// The slot that it fills, within the limits of
    /// [`EffectAdded::slot`](crate::EffectAdded::slot).
    pub slot: u8,
    /// How many stacks it starts with. On 1.0.0.140, zero clears the slot.
    pub stacks: u8,
    /// Whether it goes without an icon. A client takes only the byte 1 for yes.
    #[layout(builds = "1.0.0.108..")]
    pub hidden: bool,
}

/// [`EffectCount`](crate::EffectCount) for many units at once.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.82" => 91, "1.0.0.97" => 92, "1.0.0.103" => 93, "1.0.0.107" => 94, "1.0.0.109" => 95,
    "1.0.0.110" => 190, "1.0.0.111" => 191, "1.0.0.117" => 192, "1.0.0.119" => 193,
    "1.0.0.124" => 197, "1.0.0.125" => 198, "1.0.0.126" => 199, "1.0.0.132" => 200,
    "1.0.0.135" => 202, "1.0.0.136" => 200, "1.0.0.138" => 202, "1.0.0.139" => 201,
    "1.0.0.141" => 203, "1.0.0.144" => 191, "1.0.0.150" => 188, "3.01" => 191, "4.1" => 190,
    "4.11" => 191,
])]
pub struct EffectCountGroup {
    /// Seconds until the effect ends: from now on 1.0.0.126 to 4.17, but from its beginning before
    /// 1.0.0.111 and on 4.20.
    pub lasts: f32,
    /// Seconds since it began.
    pub running_for: f32,
    /// The units that have it.
    #[layout(len = u8)]
    pub entries: Vec<EffectCountEntry>,
}

/// One unit of an [`EffectCountGroup`].
#[layout]
pub struct EffectCountEntry {
    /// The unit that has the effect.
    pub unit: NetId,
    /// The unit that caused it.
    pub caster: NetId,
    /// The effect's slot on that unit.
    pub slot: u8,
    /// How many stacks it has now. On 1.0.0.140, zero clears the slot.
    pub stacks: u8,
}

/// [`EffectReplaced`](crate::EffectReplaced) for many units at once. It cannot fill an empty slot.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.82" => 40, "1.0.0.103" => 41, "1.0.0.107" => 42, "1.0.0.110" => 32, "1.0.0.124" => 33,
    "1.0.0.144" => 30,
])]
pub struct EffectReplacedGroup {
    /// Seconds since the effect began.
    pub running_for: f32,
    /// Seconds until it ends. Most builds on record count them from now. Those before 1.0.0.111,
    /// and 3.6 and 4.4, count from its beginning.
    pub lasts: f32,
    /// The units that have it.
    #[layout(len = u8)]
    pub entries: Vec<EffectReplacedEntry>,
}

/// One unit of an [`EffectReplacedGroup`].
#[layout]
pub struct EffectReplacedEntry {
    /// The unit that has the effect.
    pub unit: NetId,
    /// The unit that caused it.
    pub caster: NetId,
    /// The effect's slot on that unit.
    pub slot: u8,
}

/// [`EffectRemoved`](crate::EffectRemoved) for many units at once.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.82" => 42, "1.0.0.103" => 43, "1.0.0.107" => 44, "1.0.0.110" => 147, "1.0.0.111" => 148,
    "1.0.0.117" => 149, "1.0.0.119" => 150, "1.0.0.124" => 154, "1.0.0.126" => 155,
    "1.0.0.132" => 156, "1.0.0.135" => 158, "1.0.0.136" => 156, "1.0.0.138" => 158,
    "1.0.0.139" => 157, "1.0.0.144" => 148, "1.0.0.150" => 145, "3.01" => 148, "4.1" => 147,
    "4.11" => 148,
])]
pub struct EffectRemovedGroup {
    /// Which effect they all lose.
    pub effect: NameHash,
    /// The units that lose it.
    #[layout(len = u8)]
    pub entries: Vec<EffectRemovedEntry>,
}

/// One unit of an [`EffectRemovedGroup`].
#[layout]
pub struct EffectRemovedEntry {
    /// The unit that loses the effect.
    pub unit: NetId,
    /// The effect's slot on that unit.
    pub slot: u8,
    /// Seconds by which it was cut short.
    #[layout(builds = "1.0.0.138..")]
    pub time_left: f32,
}
