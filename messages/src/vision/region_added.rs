use rift_wire::{ClientId, NetId, RegionId, Vec3, field::Ground, layout};

use crate::Side;

/// Adds a region: a circle of ground with sight of its own.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 89, "0.9.22.14" => 86, "1.0.0.63" => 92, "1.0.0.74" => 93, "1.0.0.82" => 97,
    "1.0.0.97" => 98, "1.0.0.103" => 99, "1.0.0.107" => 100, "1.0.0.109" => 101,
    "1.0.0.110" => 116, "1.0.0.111" => 117, "1.0.0.117" => 118, "1.0.0.119" => 119,
    "1.0.0.124" => 123, "1.0.0.132" => 124, "1.0.0.138" => 126, "1.0.0.144" => 120,
    "1.0.0.150" => 117, "3.01" => 119, "4.1" => 35,
])]
#[layout(builds = "..4.1", fields(audience: u32, client_id, sight_radius, at, lifetime, marker,
    u32 { flag, second }, extra, other_extra))]
#[layout(builds = "4.1..4.20", fields(side: u32, shape: i32, client_id, object, unit, marker, sight_from,
    at as Ground, lifetime, line_of_sight_radius, grass_radius, size_multiplier, size_additive,
    u32 { line_of_sight, grant_sight, reveal_hidden }, base_radius))]
#[layout(builds = "4.20", fields(side: u32, shape: i32, object, unit, marker, sight_from,
    at as Ground, lifetime, line_of_sight_radius, grass_radius, size_multiplier, size_additive,
    u8 { line_of_sight, grant_sight, reveal_hidden }, base_radius))]
pub struct RegionAdded {
    /// The region's id, by which [`RegionRemoved`](crate::RegionRemoved) names it.
    pub marker: RegionId,
    /// Its centre.
    pub at: Vec3,
    /// How long it lasts, in seconds. Zero ends it at once up to 3.10, and never from 4.1.
    pub lifetime: f32,
    /// The client that it belongs to.
    pub client_id: ClientId,

    /// Who gets its sight.
    pub audience: Audience,
    /// How far it sees, in world units.
    pub sight_radius: f32,
    /// What this does is not recorded.
    pub flag: bool,
    /// Only stored.
    #[layout(builds = "..1.0.0.150")]
    pub second: bool,
    /// Only stored and compared.
    #[layout(builds = "..1.0.0.150")]
    pub extra: u32,
    /// Only stored and compared.
    #[layout(builds = "0.9.22.14..1.0.0.150")]
    pub other_extra: u32,

    /// The side that owns it.
    pub side: Side,
    /// Its shape. 4.20 makes a circle whatever this says.
    pub shape: RegionShape,
    /// An object to store with it, to no visible effect.
    #[layout(builds = "4.18..")]
    pub object: NetId,
    /// The unit that it moves with, if any.
    pub unit: NetId,
    /// The unit whose sight it shares, if any.
    pub sight_from: NetId,
    /// How far its line of sight is tested, in world units.
    pub line_of_sight_radius: f32,
    /// How far it gives cover, in world units.
    pub grass_radius: f32,
    /// Scales `base_radius`.
    #[layout(default = 1.0)]
    pub size_multiplier: f32,
    /// Added to the scaled radius, in world units.
    pub size_additive: f32,
    /// Whether walls block its sight.
    pub line_of_sight: bool,
    /// Whether it lifts the fog. `sight_from` and `reveal_hidden` count only with this.
    pub grant_sight: bool,
    /// Whether it exposes hidden units.
    pub reveal_hidden: bool,
    /// Its radius before scaling, in world units.
    pub base_radius: f32,
}

/// Who gets a region's sight before 4.1. The names hold up to 1.0.0.127. After that only 2 is on
/// record, and means the one client in `client_id`.
#[layout]
pub struct Audience(pub u32);

impl Audience {
    /// [`Side::Order`].
    pub const ORDER: Self = Self(0);
    /// [`Side::Chaos`].
    pub const CHAOS: Self = Self(1);
    /// Everyone.
    pub const ALL: Self = Self(2);
    /// [`Side::Neutral`].
    pub const NEUTRAL: Self = Self(3);
    /// Whoever is on none of those sides.
    pub const REST: Self = Self(4);
}

/// A region's shape.
#[layout]
pub enum RegionShape {
    /// A circle.
    #[layout(value = 0)]
    Circle,
    /// Any other number, for which a client before 4.20 makes nothing.
    #[layout(other)]
    Other(i32),
}
