use rift_wire::{NetId, layout};

use crate::NameHash;

/// Gives a unit a buff or a debuff.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 37, "1.0.0.103" => 38, "1.0.0.107" => 39, "1.0.0.110" => 182, "1.0.0.111" => 183,
    "1.0.0.117" => 184, "1.0.0.119" => 185, "1.0.0.124" => 189, "1.0.0.125" => 190,
    "1.0.0.126" => 191, "1.0.0.132" => 192, "1.0.0.135" => 194, "1.0.0.136" => 192,
    "1.0.0.138" => 194, "1.0.0.139" => 193, "1.0.0.141" => 195, "1.0.0.144" => 183,
    "1.0.0.150" => 180, "3.01" => 183, "4.1" => 182, "4.11" => 183,
])]
pub struct EffectAdded {
    /// The unit that gets it.
    #[layout(header)]
    pub unit: NetId,
    /// The slot that it fills, by which later messages find it.
    ///
    /// Before 1.0.0.99 a slot above 31 makes the client fail. From then to 1.0.0.127 the client
    /// drops a message whose slot is too high: above 31, or from 1.0.0.121 above 63.
    pub slot: u8,
    /// Its category. The values are not recorded.
    pub kind: u8,
    /// How many stacks it starts with.
    pub stacks: u8,
    /// Whether it goes without an icon. Before 1.0.0.128 a client takes only the byte 1 for yes.
    #[layout(builds = "1.0.0.108..")]
    pub hidden: bool,
    /// Which effect it is. Before 1.0.0.128, one that the client does not know is not added.
    pub effect: NameHash,
    /// The set of art and sounds that it uses.
    #[layout(builds = "1.0.0.149..")]
    pub package: NameHash,
    /// Seconds since it began.
    #[layout(builds = "0.9.22.14..")]
    pub running_for: f32,
    /// Seconds from its beginning to its end. Real servers give a permanent one 25,000.
    pub lasts: f32,
    /// The unit that caused it.
    pub caster: NetId,
}

/// Changes how many stacks an effect has, and when it ends.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 83, "0.9.22.14" => 80, "1.0.0.63" => 86, "1.0.0.74" => 87, "1.0.0.82" => 90,
    "1.0.0.97" => 91, "1.0.0.103" => 92, "1.0.0.107" => 93, "1.0.0.109" => 94, "1.0.0.110" => 30,
    "1.0.0.124" => 31, "1.0.0.144" => 28,
])]
#[layout(builds = "..1.0.0.61, 1.0.0.63..")]
#[layout(builds = "1.0.0.61", fields(slot, stacks, time_left, _: 4, caster))]
pub struct EffectCount {
    /// The unit that has the effect.
    #[layout(header)]
    pub unit: NetId,
    /// The effect's slot, within the limits of [`EffectAdded::slot`].
    pub slot: u8,
    /// How many stacks it has now.
    pub stacks: u8,
    /// Seconds until it ends.
    pub time_left: f32,
    /// Seconds since it began.
    #[layout(builds = "1.0.0.63..")]
    pub running_for: f32,
    /// The unit that caused it. Before 1.0.0.99 one that the client does not hold counts as none.
    pub caster: NetId,
}

/// Refreshes an effect that a unit already has, with a new duration and caster.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 38, "1.0.0.82" => 39, "1.0.0.103" => 40, "1.0.0.107" => 41, "1.0.0.110" => 49,
    "1.0.0.124" => 50, "1.0.0.144" => 47, "4.11" => 48,
])]
pub struct EffectReplaced {
    /// The unit that has the effect.
    #[layout(header)]
    pub unit: NetId,
    /// The effect's slot, within the limits of [`EffectAdded::slot`].
    pub slot: u8,
    /// Seconds since it began.
    #[layout(builds = "0.9.25.21..")]
    pub running_for: f32,
    /// Seconds from its beginning to its end. Send nothing negative: old clients do not check.
    pub lasts: f32,
    /// The unit that caused it. Before 1.0.0.99 one that the client does not hold counts as none.
    pub caster: NetId,
}

/// Writes a number on an effect's icon.
#[layout(sent(server, events, reliable), builds = "3.9..", command = 265)]
pub struct EffectCounter {
    /// The unit that has the effect.
    #[layout(header)]
    pub unit: NetId,
    /// The slot that [`EffectAdded`] gave the effect.
    pub slot: u8,
    /// The number to show.
    pub counter: i32,
}

/// Takes an effect off a unit, which frees its slot.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 39, "1.0.0.82" => 41, "1.0.0.103" => 42, "1.0.0.107" => 43, "1.0.0.110" => 120,
    "1.0.0.111" => 121, "1.0.0.117" => 122, "1.0.0.119" => 123, "1.0.0.124" => 127,
    "1.0.0.132" => 128, "1.0.0.138" => 130, "1.0.0.144" => 124, "1.0.0.150" => 121, "3.01" => 123,
    "4.1" => 122, "4.11" => 123,
])]
pub struct EffectRemoved {
    /// The unit that loses it.
    #[layout(header)]
    pub unit: NetId,
    /// The effect's slot, within the limits of [`EffectAdded::slot`].
    pub slot: u8,
    /// Which effect was there.
    pub effect: NameHash,
    /// Seconds by which it was cut short. If it ran out, this is near zero and can be negative.
    #[layout(builds = "1.0.0.138..")]
    pub time_left: f32,
}
