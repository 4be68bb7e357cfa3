use rift_wire::{NetId, Vec3, layout};

use super::SpellCast;

/// Creates a missile that is already on its way, with all that a client needs to fly it onwards.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 67, "0.9.22.14" => 63, "1.0.0.74" => 64, "1.0.0.82" => 67, "1.0.0.97" => 68,
    "1.0.0.103" => 69, "1.0.0.107" => 70, "1.0.0.110" => 61, "1.0.0.117" => 62, "1.0.0.119" => 63,
    "1.0.0.124" => 65, "1.0.0.144" => 61, "1.0.0.150" => 58, "4.11" => 59,
])]
#[layout(builds = "..0.9.22.14", fields(at, cast))]
#[layout(builds = "0.9.22.14", fields(at, echo, velocity, u8 { line_flag }, cast))]
#[layout(builds = "0.9.22.16..", fields(at, caster_at, facing, velocity, start, end_at, unit_at,
    age, speed, life_spent, speed_change, speed_change_after, u8 { bounced }, cast))]
pub struct MissileState {
    /// The missile's id.
    #[layout(header)]
    pub missile: NetId,
    /// Where it is now. On 0.8.13.26 this must be finite.
    pub at: Vec3,
    /// Where the caster was when it was launched. Before 1.0.0.106, a client moves the cast's
    /// `chain_owner` there.
    pub caster_at: Vec3,
    /// The direction that it points in.
    pub facing: Vec3,
    /// How it is moving, in world units a second. On 0.9.22.14 only a line missile uses this.
    pub velocity: Vec3,
    /// Where its flight began.
    #[layout(builds = "1.0.0.111..")]
    pub start: Vec3,
    /// Where its flight ends. From 1.0.0.128 to 4.17, a client takes the height from its own
    /// terrain wherever that can be walked on.
    pub end_at: Vec3,
    /// Where the client places the caster, if `cast` does not settle that.
    pub unit_at: Vec3,
    /// How long it has existed, in seconds.
    #[layout(builds = "1.0.0.138..")]
    pub age: f32,
    /// Its speed, in world units a second. Before 1.0.0.128 only a line missile uses this.
    #[layout(builds = "1.0.0.104..")]
    pub speed: f32,
    /// How much of its flight is over, from 0 to 1. Before 1.0.0.128 this matters only if the spell
    /// fixes the time of flight. Real servers often leave junk here.
    #[layout(builds = "1.0.0.111..")]
    pub life_spent: f32,
    /// A single rise in `speed` that is still to come, in world units a second.
    #[layout(builds = "3.9..")]
    pub speed_change: f32,
    /// Seconds from the missile's creation on the client to that rise, or [`f32::MAX`] for never.
    #[layout(builds = "3.9..", default = f32::MAX)]
    pub speed_change_after: f32,
    /// Whether it has rebounded from something. From 1.0.0.138 to 4.17, a client disregards this
    /// unless `age` is above zero.
    pub bounced: bool,
    /// Three numbers that a line missile holds on to, for
    /// [`MissileReport::echo`](crate::MissileReport::echo).
    pub echo: Vec3,
    /// A switch in how a line missile is set up. What it changes is not recorded.
    pub line_flag: bool,
    /// The cast that launched it.
    pub cast: SpellCast,
}
