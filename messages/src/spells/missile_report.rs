use rift_wire::{Bytes, NetId, Vec3, layout};

use super::SpellCast;

/// A client's account of a line missile's flight. It needs no answer, and clients before 0.9.25.36
/// never send it.
///
/// From 1.0.0.25 to 1.0.0.58 it also comes padded to 209 bytes, and then only `at`, `velocity` and
/// `cast` mean anything. On 1.0.0.58 that size cuts off a cast with ten hits or more, and such a
/// packet does not decode.
#[layout(sent(client, requests, reliable), command = [
    "0.9.22.14" => 63, "1.0.0.74" => 64, "1.0.0.82" => 67, "1.0.0.97" => 68, "1.0.0.103" => 69,
    "1.0.0.107" => 70, "1.0.0.110" => 61, "1.0.0.117" => 62, "1.0.0.119" => 63, "1.0.0.124" => 65,
    "1.0.0.144" => 61, "1.0.0.150" => 58, "4.10" => none,
])]
#[layout(builds = "0.9.22.14", fields(at, echo, travel, flags, cast_bytes: 128))]
#[layout(
    builds = "0.9.22.16..1.0.0.25",
    fields(at, caster_at, travel, velocity, end_at, target_at, flags, cast_bytes)
)]
#[layout(
    builds = "1.0.0.25..1.0.0.111",
    fields(at, caster_at, travel, velocity, end_at, target_at, age, flags, cast, filler)
)]
#[layout(builds = "1.0.0.111..", fields(at, caster_at, travel, velocity, start, end_at, target_at,
    age, speed, _: 4, speed_change, speed_change_after, flags, cast_bytes))]
pub struct MissileReport {
    /// The missile that it is about.
    #[layout(header)]
    pub missile: NetId,
    /// Where the client has it now.
    pub at: Vec3,
    /// The server's own [`MissileState::echo`](crate::MissileState::echo).
    pub echo: Vec3,
    /// The server's latest [`MissileState::caster_at`](crate::MissileState::caster_at), on every
    /// build where this was checked.
    pub caster_at: Vec3,
    /// The whole flight, as a vector from its start to its end.
    pub travel: Vec3,
    /// How the missile is moving, in world units a second.
    pub velocity: Vec3,
    /// In the place of [`MissileState::start`](crate::MissileState::start), but junk on every build
    /// where this was checked.
    pub start: Vec3,
    /// Where the flight ends.
    pub end_at: Vec3,
    /// Where its target is, or else the point that it was aimed at.
    pub target_at: Vec3,
    /// How long it has flown, in seconds.
    #[layout(builds = "1.0.0.104..")]
    pub age: f32,
    /// Its speed, in world units a second.
    #[layout(builds = "1.0.0.138..")]
    pub speed: f32,
    /// In the place of [`MissileState::speed_change`](crate::MissileState::speed_change). Whether
    /// it means the same is not recorded.
    #[layout(builds = "3.9..")]
    pub speed_change: f32,
    /// Likewise for [`MissileState::speed_change_after`](crate::MissileState::speed_change_after).
    #[layout(builds = "3.9..")]
    pub speed_change_after: f32,
    /// The byte that held `bounced` or `line_flag` in the latest
    /// [`MissileState`](crate::MissileState), on every build where this was checked.
    pub flags: u8,
    /// The cast that launched it, from 1.0.0.25 to 1.0.0.110.
    pub cast: SpellCast,
    /// That cast on the other builds, where its layout is not recorded. Junk can follow it. On
    /// 0.9.22.14 it must be 128 bytes, and so the default is that many zeros.
    #[layout(default = Bytes::from(vec![0; 128]))]
    pub cast_bytes: Bytes,
    /// The junk that brings the padded form up to 209 bytes.
    #[layout(builds = "1.0.0.25..1.0.0.61")]
    pub filler: Bytes,
}
